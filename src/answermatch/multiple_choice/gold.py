"""Locating the right answer among a question's options, in the notation of its file."""

from collections.abc import Sequence

from msgspec.structs import replace

from answermatch.files.read_as import READ_AS
from answermatch.files.rows import Row
from answermatch.files.sources import suffix_of
from answermatch.match.references import references
from answermatch.multiple_choice.layouts import Layout
from answermatch.notation.column import Notation
from answermatch.notation.readings import OF_OPTIONS, Chosen, read
from answermatch.notation.survey import Survey


def in_notation(rows: Sequence[Row], layouts: Sequence[Layout | str], stated: Chosen) -> list[Layout | str]:
    """The layouts with any index counted from 0, or why that cannot be done.

    The reader has done this where the options are a list in one column, but knows no other layout.
    """
    source = rows[0].source if rows else ""
    survey = Survey(
        source, ("reference", "choices"), Notation(suffix_of(source) in (".csv", ".tsv"), stated), OF_OPTIONS
    )
    unread = {}
    for at, (row, layout) in enumerate(zip(rows, layouts, strict=True)):
        if isinstance(layout, Layout) and layout.choices and not ("choices" in row.fields and READ_AS in row.given):
            unread[at] = layout, {"reference": layout.gold, "choices": layout.choices}
            survey.add(row.line, unread[at][1])
    chosen = {**(survey.chosen() or {}), **{name: stated[name] for name in OF_OPTIONS if name in stated}}
    survey.report()
    found = list(layouts)
    for at, (layout, fields) in unread.items():
        try:
            found[at] = replace(layout, gold=read(layout.gold, fields, chosen)[0])
        except ValueError as problem:
            found[at] = str(problem)
    return found


def locate(layout: Layout) -> list[int]:
    """The places of the right options. Raises UnusableError."""
    letters = references(layout.gold, "choice", "", layout.choices)[0].text
    return [ord(letter) - ord("A") for letter in letters.split(", ")]
