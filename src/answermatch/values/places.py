"""Telling an address, such as "Lyon, France", from a list of places."""

import re
from functools import cache

from answermatch.values.language import ENGLISH, locale
from answermatch.values.text import normalise

_FURTHER_NAMES = re.compile(r"(?:, (?:the )?[A-Z][\w.]*+(?: [A-Z][\w.]*+){0,2}+){1,3}+(?!,? (?:and|or)\b)")
_STATE, _COUNTRY = 1, 2


@cache
def _ranks() -> dict[str, int]:
    countries = [*locale("en").territories.values(), *ENGLISH.words("countries")]
    return dict.fromkeys(map(normalise, countries), _COUNTRY) | dict.fromkeys(
        map(normalise, ENGLISH.words("provinces")), _STATE
    )


def address_end(place: str, text: str, start: int) -> int:
    """Past the names after a place, if they lead to a region that is larger than any before it. Otherwise `start`."""
    names = _FURTHER_NAMES.match(text, start)
    if names is None:
        return start
    *inner, outer = (_ranks().get(normalise(name), 0) for name in (place, *names[0].split(", ")[1:]))
    return names.end() - names[0].endswith(".") if outer > max(inner) else start
