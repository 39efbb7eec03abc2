"""What a cell says about a match: a label as people and programs write it, a score, or a verdict."""

from collections.abc import Iterable
from typing import Any

from answermatch.files.columns import ITEM_COLUMNS, Columns

LABEL, VERDICT = "label", "verdict"

_MATCH = "true yes y t match matches matched correct right pass passed accept accepted ✓ ✔"
_NO_MATCH = "false no n f no_match mismatch incorrect wrong fail failed reject rejected no_answer ✗ ✘"
_NO_LABEL = "na n/a #n/a nan null none - ? unsure unknown undecided error"
_WORDS: dict[str, float | None] = {
    **dict.fromkeys(_MATCH.split(), 1.0),
    **dict.fromkeys(_NO_MATCH.split(), 0.0),
    **dict.fromkeys(["", *_NO_LABEL.split()]),
}


class _AnyRater(Columns):
    """No one column is required, but a header or a row has some rater's, as a title or a wrapper does not."""

    def count_required(self, names: Iterable[str]) -> int:
        raters = [self.mapping.get(name) or name for name in self.optional if name not in ITEM_COLUMNS.wanted]
        roots = tuple({*raters, *(name.partition(".")[0] for name in raters)})
        return 0 if Columns(required=roots).count_required(names) else -1


def rating_columns(raters: Iterable[str]) -> Columns:
    # A rater's column goes by its own name, so that one called "prediction" is not taken for the response.
    return _AnyRater(optional=tuple(dict.fromkeys([*raters, LABEL, VERDICT, *ITEM_COLUMNS.wanted])))


def read_rating(value: Any) -> float | None:
    """The chance of a match, or None for no label. Raises ValueError for anything else, and for an error verdict."""
    if isinstance(value, dict) and "status" in value:
        if value["status"] == "error":
            raise ValueError(f"not graded: {value.get('reason') or 'an error'}")
        value = value["status"] if value.get("score") is None else value["score"]
    text = "_".join(str(value).casefold().split())
    if text in _WORDS:
        return _WORDS[text]
    try:
        score = float(text.replace(",", "."))
    except ValueError:
        score = -1
    if not 0 <= score <= 1:
        raise ValueError(f"{str(value)[:40]!r} is not a label; use 1 or 0, yes or no, or a score from 0 to 1")
    return score
