import pytest


@pytest.fixture
def rows(save):
    """The country tells good from bad, the currency is always right, and the note never."""
    reference = {"country": "FR", "currency": "EUR", "note": "x"}
    given = [(1, "FR")] * 4 + [(0, "DE")] * 3 + [(0, "FR"), (None, "FR")]
    return save(
        "rows.jsonl",
        [
            {"reference": reference, "response": reference | {"country": country, "note": "y"}, "ok": label}
            for label, country in given
        ],
    )


def test_every_field_is_measured_and_flagged(cli, rows):
    found = cli("aspects", rows, "--label", "ok", "--json").json
    assert (found["good"], found["bad"], found["unlabelled"]) == (4, 4, 1)
    assert {name: (each["separation"], each["flag"]) for name, each in found["aspects"].items()} == {
        "country": (0.75, None),
        "currency": (0.0, "nearly_always_passes"),
        "note": (0.0, "nearly_always_fails"),
    }
    assert "Nearly always passes  currency" in cli("aspects", rows, "--label", "ok").out


def test_named_aspects(cli, rows):
    flags = ["--aspect", "where=country", "--aspect", "code=regex:[A-Z]{3}", "--aspect", "function:builtins:len"]
    found = cli("aspects", rows, "--label", "ok", *flags, "--benign", "code", "--chain", "--json").json
    assert {name: each["rows"] for name, each in found["aspects"].items()} == {"where": 8, "code": 5, "len": 5}
    assert found["verdict"]["separation"] == 0.75


def test_the_label_does_not_decide_the_verdict_that_it_measures(cli, examples):
    found = cli("aspects", examples / "code/patches.jsonl", "--json").json
    assert (found["label"], found["verdict"]["passes_good"]) == ("tests_pass", 0.5)


@pytest.mark.parametrize(
    ("flags", "cause"),
    [([], "--label"), (["--label", "response"], "a label is 1 or 0"), (["--benign", "x"], "no aspect has this name")],
)
def test_bad_usage(cli, rows, flags, cause):
    outcome = cli("aspects", rows, *flags)
    assert (outcome.code, cause in outcome.err) == (2, True)
