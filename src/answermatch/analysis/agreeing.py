"""The agreement between the raters of a table of ratings, with the rows where they differ."""

from msgspec.structs import replace

from answermatch.analysis.ratings import Ratings
from answermatch.files import jsontext
from answermatch.files.writer import Writer
from answermatch.stats.names import counted
from answermatch.stats.raters import Disagreement, Raters, compare_raters, disagreeing_rows


def measure_agreement(ratings: Ratings, writer: Writer | None, *, own_model: str | None, examples: int) -> Raters:
    """Writes every row of disagreement with each rater's score, and keeps the first few as examples."""
    result = compare_raters(
        ratings.raters,
        people=ratings.people,
        clusters=[entry.question for entry in ratings.entries],
        models=[entry.model for entry in ratings.entries],
        own_model=own_model,
    )
    shown: list[Disagreement] = []
    for place in disagreeing_rows(ratings.raters, ratings.people)[: None if writer else examples]:
        entry, scores = ratings.entries[place], {name: column[place] for name, column in ratings.raters.items()}
        if writer:
            writer.write({**jsontext.decode(entry.encoded), "ratings": scores})
        if len(shown) < examples:
            shown.append(Disagreement(entry.source, entry.line, entry.id, entry.reference, entry.answer, scores))
    notes = [*ratings.notes, *result.notes]
    if ratings.errors:
        notes.append(
            f"Errors: {counted(ratings.errors, 'row')} had an error verdict or no readable label. "
            "They are left out, not counted as wrong."
        )
    return replace(result, examples=shown, errors=ratings.errors, notes=notes)
