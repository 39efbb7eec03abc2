"""Formulas typed into prose with no math delimiters. One goes on for as long as what follows is no word."""

import re
from collections.abc import Iterator

from answermatch.values import units
from answermatch.values.limits import LimitError
from answermatch.values.markup import standard_characters
from answermatch.values.math.compare import is_formula
from answermatch.values.value import FUNCTION, has_prose, parse

MATH = (
    r"\$\$[^$]{1,1000}+\$\$|(?<!\\)\$(?!\d[\d,.]*+(?:$|[,.]? [A-Za-z]{2}| ?[-+*/=x×÷] ?\$|[).,]+\s))"
    r"(?:[^$\\\n]|\\.){1,500}+\$(?!\d)|\\\(.{1,500}?\\\)|\\\[(?s:.{1,1000}?)\\\]"
)
"""With delimiters."""
_SIGN = re.compile(
    r"[\^¹²³√α-ωΘ₂]|\)\(|\*(?<=[a-z]\*)[a-z]|\b[nk]!|[−+] [A-Za-z]|= \d*[A-Za-z]{1,3}/"
    r"|(?:sin|cos|tan|log|ln|sqrt|exp)(?<![a-z]{5})(?![a-z]{2})"
)
"""Without one, the letters are more likely a unit or a name."""
_GREEK_PROSE = re.compile("[άέήίόύώ]")
_POWER_OF_TEN = re.compile(r"10[\^⁻¹²³⁴-⁹]")
_WORD = (
    r"(?:[A-Za-z]{0,2}[aeiouy][a-z]{0,2}(?<=\w\w)|[AaI](?! [-−+=/])(?<![-−+=/] .)"
    r"|(?<![-−+=/] )\(?(?:[a-h]|i+)\))(?![^\s.,;:*])"
)
_NAME = r"[A-Za-z]{4,9}+(?=[(*/^_])|(?<=[*/(])[A-Za-z]{4,9}+"
"""That of a function or a Greek letter, if the parser knows it."""
_PIECE = (
    rf"(?:{FUNCTION}(?![a-z]{{2}})|[A-Za-z]{{1,3}}+(?![A-Za-z])|{_NAME}|\d++(?:\.\d++)?"
    r"|\*\*?(?= ?[\w(])|'(?=\()|!(?=[ )/.])|[-−+±/^=≈·×()_√α-ωΑ-Ωħℏ½¼¾²³⁰¹⁴-⁹⁻₀-₉])"
)
_CHUNK = rf"(?:{FUNCTION}(?= )|(?!{_WORD}){_PIECE}{{1,60}}+)(?![^\s.,;:*]|[.,]\w)"
_RUN = re.compile(rf"{MATH}|(?<![^\s*])(?<![=+−}}] )(?![-−+*/=≈] |\*)(?P<run>{_CHUNK}(?: {_CHUNK}){{0,30}}+)(?! \\)")


def formulas_in(text: str) -> Iterator[tuple[int, int]]:
    """Those with no number for a result. Sums and measures are found piece by piece."""
    for found in _RUN.finditer(text) if _SIGN.search(text) and not _GREEK_PROSE.search(text) else ():
        if (run := found["run"]) and _SIGN.search(run) and _is_formula(run):
            yield found.span()


def _is_formula(text: str) -> bool:
    if has_prose(text) and re.search("[A-Za-z]{4}", text):
        return False
    value = parse(text[1:-1] if text[0] + text[-1] == "()" else text)
    unit = units.as_unit(standard_characters(text))
    if value.quantity or value.is_plain or (unit and units.meaning(unit)) or _POWER_OF_TEN.search(text):
        return False
    try:
        return is_formula(text)
    except LimitError:
        return False
