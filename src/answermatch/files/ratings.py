"""What a cell says about a match: a label as people and programs write it, a score, or a verdict."""

from collections.abc import Iterable, Mapping
from typing import Any

from answermatch.errors import InputError
from answermatch.files.columns import ITEM_COLUMNS, Columns
from answermatch.records import Status

LABEL, VERDICT = "label", "verdict"
BY_LABEL = "label"
"""The `decided_by` of a verdict that a label replaced."""
OwnValues = Mapping[str, str]
"""A user's own labels, each with the usual spelling that it stands for."""

# C, P, I and N are Inspect's scores.
_MATCH = "true yes y t c match matches matched correct right good pass passed resolved accept accepted ✓ ✔"
_NO_MATCH = "false no n f i no_match mismatch incorrect wrong bad fail failed unresolved reject rejected ✗ ✘"
_NO_ANSWER = ("no_answer", "not_attempted")
_NO_LABEL = "na n/a #n/a nan null none - ? unsure unknown undecided error"
_WORDS: dict[str, float | None] = {
    **dict.fromkeys(_MATCH.split(), 1.0),
    **dict.fromkeys([*_NO_MATCH.split(), *_NO_ANSWER], 0.0),
    **dict.fromkeys(["", *_NO_LABEL.split()]),
    "p": 0.5,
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


def own_values(given: Mapping[Any, Any] | None) -> OwnValues:
    for value, meaning in (given or {}).items():
        try:
            read_rating(meaning)
        except ValueError:
            raise InputError(f"--label-values {value}={meaning}: after = put 1, 0, no_answer, or nothing") from None
    return {_spelling(value): _spelling(meaning) for value, meaning in (given or {}).items()}


def read_rating(value: Any, own: OwnValues | None = None) -> float | None:
    """The chance of a match, or None for no label. Raises ValueError for anything else, and for an error verdict."""
    if isinstance(value, dict) and "status" in value:
        if value["status"] == "error":
            raise ValueError(f"not graded: {value.get('reason') or 'an error'}")
        value, own = value["status"] if value.get("score") is None else value["score"], None
    text = _spelling(value, own)
    if text in _WORDS:
        return _WORDS[text]
    try:
        score = float(text.replace(",", "."))
    except ValueError:
        score = -1
    if not 0 <= score <= 1:
        raise ValueError(
            f"{str(value)[:40]!r} is not a label; a label is 1 or 0, yes or no, or a score from 0 to 1, "
            "and --label-values A=1,B=0 names others"
        )
    return score


def read_label(value: Any, own: OwnValues | None = None) -> Status | None:
    """The same as a status, where 0.5 and above is a match."""
    if (score := read_rating(value, own)) is None:
        return None
    return "correct" if score >= 0.5 else "no_answer" if _spelling(value, own) in _NO_ANSWER else "incorrect"


def _spelling(value: Any, own: OwnValues | None = None) -> str:
    text = "_".join(str(value).casefold().split()).removesuffix(".0")
    return own.get(text, text) if own else text
