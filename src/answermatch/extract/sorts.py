"""The sort of value that a question asks for, by its words: a price is money, and "how far" a length."""

import re
from collections.abc import Sequence
from functools import cache

from answermatch.values import units
from answermatch.values.language import ENGLISH
from answermatch.values.text import FORMS, Words
from answermatch.values.value import Value

ORDINAL = re.compile(r"(?:the )?(?:first|second|third|\w+(?:th|\d(?:st|nd|rd)))\b", re.IGNORECASE)
_MONEY = frozenset({"usd", "eur", "gbp", "yen", "yuan", "inr"})


def _of_unit(name: str) -> object:
    """Its dimension. A name that is no unit is a sort of its own."""
    unit = units.meaning(name)
    return name if unit is None else "$" if any(base in _MONEY for base, _ in unit.dimension) else unit.dimension


@cache
def _named() -> dict[str, set[object]]:
    sorts: dict[str, set[object]] = {}
    for unit, _, words in (entry.partition(": ") for entry in ENGLISH.entries("measured")):
        for word in words.split():
            sorts.setdefault(" ".join(FORMS[each][1] for each in word.split("_")), set()).add(_of_unit(unit))
    return sorts


def sort_of(value: Value) -> object:
    """None for a formula."""
    size = value.quantity or (value.ends[0] if value.ends else None)
    if value.moment or value.year:
        return "date"
    if size is None or size.notation == "percent":
        return size and "%"
    if ORDINAL.match(value.text):
        return "ordinal"
    return _of_unit(size.unit) if units.meaning(size.unit) else "count"


def sorts_in(asking: Words) -> list[set[object]]:
    """Those that its words name, in order. Of "interest rate" the last counts, and "how many hours" is no count."""
    found: dict[int, set[object]] = {}
    for at, stem in enumerate(asking.stems):
        pair = _named().get(" ".join(asking.stems[at : at + 2]))
        is_unit = "count" in found.get(at, ()) and units.meaning(asking.words[at])
        own = {_of_unit(asking.words[at])} if is_unit else pair or _named().get(stem)
        if own and at + 1 not in found:
            found.pop(at, None)
            found[at + 1 + bool(pair)] = own  # by where the words end
    return list(found.values())


def of_sort(value: Value, asked: Sequence[set[object]]) -> list[str]:
    """The cues of a value, against the sorts in its question."""
    if (sort := sort_of(value)) is None:
        return []
    own = sort if isinstance(sort, str) else "measure"
    fit = "asked" if asked and sort in asked[0] else "named" if any(sort in each for each in asked) else "unasked"
    return [f"sort_{own}", *[f"sort_{fit}", f"sort_{own}_{fit}"] * bool(asked)]
