import pytest


def test_the_explanation_shows_what_was_read(cli):
    outcome = cli("check", r"So it is \boxed{0.5}", "--reference", r"\frac12")
    lines = {line[:12].strip(): line[12:].strip() for line in outcome.out.splitlines()}
    assert (outcome.code, lines["Status"], lines["Answer"], lines["State"]) == (0, "correct", "0.5", "answered")
    assert "«" in lines["Span"]
    assert lines["Read by"] and lines["Decided by"] and lines["Reason"]


@pytest.mark.parametrize("value", ["-5", "-h", "-x + 1", r"-\frac{1}{2}", "[1, 2]"])
def test_values_are_taken_as_typed(cli, value):
    assert cli("check", value, "--reference", value, "--json").json["status"] == "correct"


def test_any_of_several_references(cli):
    assert cli("check", "Bombay", "--reference", "Mumbai", "--reference", "Bombay", "--json").json["score"] == 1


@pytest.mark.parametrize("choices", [["--choices", "Venus", "--choices", "Mars"], ["--choices", '["Venus", "Mars"]']])
def test_choices(cli, choices):
    assert cli("check", "The answer is Mars.", "--reference", "B", *choices, "--json").json["status"] == "correct"


def test_an_unusable_reference_is_code_3(cli):
    assert cli("check", "4", "--reference", "").code == 3


def test_escapes_and_markup_stay_text(cli):
    outcome = cli("check", "The answer is [bold]x\x1b[2J", "--reference", "y")
    assert "\x1b" not in outcome.out
    assert "[bold]" in outcome.out
