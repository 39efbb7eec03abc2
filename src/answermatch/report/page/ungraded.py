"""The rows of `audit`, `convert` and `agree`, told as verdicts so that one browser shows them all."""

from collections.abc import Iterable, Iterator
from contextlib import suppress

from msgspec.structs import replace

from answermatch.errors import InputError
from answermatch.files.columns import Columns
from answermatch.files.rows import Binder, Row
from answermatch.files.verdicts import read_verdicts
from answermatch.records import Verdict
from answermatch.report.page.records import Entry, Tag
from answermatch.stats.names import as_name


def audited(row: Row) -> Entry:
    guess, gold = row.given["audit"], row.given["reference"].split(", ")
    reason = f"from the options alone, the classifier picks {guess['pick']}"
    is_right = guess["right"]
    verdict = Verdict("correct" if is_right else "incorrect", float(is_right), "", reason, guess["pick"], kind="choice")
    tags = [*_named(row, "category"), *_named(row, "id")]
    facts = [("Confidence in the right option", f"{guess['confidence']:.0%}")]
    for name, pick in guess["shortcuts"].items():
        tags += [("applies", name), *[("shortcut_right", name)] * (pick in gold)]
        facts.append((name.replace("_", " ").capitalize(), f"{pick} {'✓' if pick in gold else '✗'}"))
    return Entry(without(row, "audit"), verdict, tags, {"facts": facts})


def converted(row: Row) -> Entry:
    decision = row.given["conversion"]
    cause, detail = decision.get("reason"), decision.get("detail")
    outcome = "error" if cause == "error" else "dropped" if cause else "kept"
    tags = [*_named(row, "category"), *[("dropped_for", cause)] * (outcome == "dropped")]
    verdict = Verdict("error" if outcome == "error" else "correct", None, "", detail or outcome, kind="choice")
    return Entry(row, verdict, tags, outcome=outcome)


def disputed(row: Row) -> Entry:
    (trusted, truth), *others = row.given["ratings"].items()
    is_match = truth >= 0.5
    scores = [(name, score) for name, score in others if score is not None]
    against = [name for name, score in scores if (score >= 0.5) != is_match]
    tags = [*_named(row, "model"), *(("false_reject" if is_match else "false_accept", name) for name in against)]
    (graded,) = read_verdicts([row])
    reason = f"{'a match' if is_match else 'no match'} for {trusted}, but not for {' or '.join(against)}"
    verdict, facts = Verdict("incorrect", 0.0, "", reason), [(name, f"{score:.3g}") for name, score in scores]
    if graded.verdict.status != "error":
        verdict = replace(
            graded.verdict, status="incorrect", reason=f"{reason}; the grader says: {graded.verdict.reason}"
        )
    outcome = "false_reject" if is_match else "false_accept"
    return Entry(without(row, "ratings"), verdict, tags, {"facts": [(trusted, f"{truth:.3g}"), *facts]}, outcome)


def bound(rows: Iterable[Row], columns: Columns) -> Iterator[Row]:
    """With their columns under the usual names. The rows may come from files of different layouts, or be broken."""
    binders: dict[tuple[str, ...], Binder] = {}
    for row in rows:
        if (layout := tuple(row.given)) not in binders:
            with suppress(InputError):
                binders[layout] = Binder.for_sample("", columns, [row.given], cells=False)
        yield binders[layout].bind(0, row.given) if layout in binders else row


def without(row: Row, *columns: str) -> Row:
    """For columns that the page shows in a form of its own."""
    gone = {*columns, *(row.renamed.get(column) for column in columns)}
    return replace(row, fields={name: value for name, value in row.fields.items() if name not in gone})


def _named(row: Row, column: str) -> Iterator[Tag]:
    if name := as_name(row.fields.get(column)):
        yield column, name
