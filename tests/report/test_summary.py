import io

import pytest
from msgspec.structs import replace
from rich.console import Console

from answermatch.records import Verdict, error
from answermatch.report.summary import print_summary
from answermatch.report.terminal import percent
from answermatch.stats.tally import Tally

RIGHT = Verdict("correct", 1.0, "number", "")
GUESS = Verdict("undecided", 0.2, "guess", "")


def summary_of(*rows):
    tally = Tally()
    for model, verdict in rows:
        tally.add({"model": model}, verdict)
    return tally.summary("sig")


def shown(summary, views=None):
    console = Console(file=io.StringIO(), width=80)
    print_summary(console, summary, views)
    return console.file.getvalue()


def test_a_few_undecided_rows_show_the_range_and_the_remedy():
    text = " ".join(shown(summary_of(*[(None, RIGHT)] * 9, (None, GUESS))).split())
    assert text.startswith("Accuracy 90.0% (9 of 10;")
    assert "could be 90.0% to 100.0%; give --matcher" in text


@pytest.mark.parametrize(
    ("right", "wrong", "guessed", "bounds"), [(6, 2, 2, "60.0% to 80.0%"), (0, 19, 1, "0.0% to 5.0%")]
)
def test_a_largely_guessed_accuracy_leads_with_its_range(right, wrong, guessed, bounds):
    verdicts = [RIGHT] * right + [Verdict("incorrect", 0.0, "number", "")] * wrong + [GUESS] * guessed
    text = shown(summary_of(*((model, verdict) for model in "ab" for verdict in verdicts)))
    assert text.startswith(f"Accuracy is from {bounds}, since") and "--matcher" in text.splitlines()[1]
    assert "interval" not in text


def test_model_names_stay_text_and_fit():
    text = shown(summary_of(("[red]a\x1b[2J\ud800", RIGHT), ("long-name-" * 7, RIGHT), ("b", error("bad"))))
    assert r"[red]a\x1b[2J" in text
    assert "\x1b" not in text and "…" not in text
    assert max(map(len, text.splitlines())) <= 80


def test_a_further_section_is_listed_or_drawn_by_its_view():
    summary = replace(summary_of((None, RIGHT)), sections={"model_calls": {"made": 3}})
    assert "Model calls made 3" in " ".join(shown(summary).split())
    assert "3 calls" in shown(summary, {"model_calls": lambda figures: f"{figures['made']} calls"})


def test_rounding_never_claims_none_or_all():
    assert [percent(share) for share in (0, 0.00001, 0.99999, 1)] == ["0.0%", "0.001%", "99.999%", "100.0%"]
