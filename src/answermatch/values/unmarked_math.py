"""Formulas typed into prose with no math delimiters. One goes on for as long as what follows is no word."""

import re
from collections.abc import Iterator

from answermatch.values import units
from answermatch.values.limits import LimitError
from answermatch.values.markup import between, standard_characters, top_level
from answermatch.values.math.compare import is_formula
from answermatch.values.symbols import is_compound
from answermatch.values.value import FUNCTION, GREEK_NAME, has_prose, parse

MATH = (
    r"\$\$[^$]{1,1000}+\$\$|(?<!\\)\$(?!\d[\d,.]*+(?:$|[,.]? [A-Za-z]{2}| ?[-+*/=x×÷] ?\$|[).,]+\s))"
    r"(?:[^$\\\n]|\\.){1,500}+\$(?!\d)|\\\(.{1,500}?\\\)|\\\[(?s:.{1,1000}?)\\\]"
)
"""With delimiters."""
_SIGN = re.compile(
    r"[\^_¹²³⁴-⁹ⁿ₀-₉√∞∪∈≠⌊⌈α-ωΔΘħℏℓ]|[|*·!(\[=<>≤≥+−/-](?:(?<=\|)[-\w]|(?<=\)\()|(?<=\[\[)|(?<=\b[CP]\()\w+,"
    r"|(?<=[\w)][*·])\(?-?[A-Za-z]|(?<=[\w)]!)[/*)(]|(?<=\b[nk]!)|(?<=[A-Za-z] [-+−/<>≤≥])(?<![A-Za-z]...) "
    r"|(?<=[=+−/<>≤≥]) ?[-−(]*+(?:\d++ ?)?[A-Za-z]{1,3}\b(?! [a-z]{2})|(?<=[(\[])-?inf)"
    r"|(?:sin|cos|tan|log|ln|sqrt|exp|sec\(|csc|cot)(?<![a-z]{5})(?![a-z]{2})"
)
"""Without one, the letters are more likely a unit or a name."""
_GREEK_PROSE = re.compile("[άέήίόύώ]")
_OPERATOR = "[-−+=/<>≤≥]"
_WORD = (
    rf"(?:[A-Za-z]{{0,2}}[aeiouy][a-z]{{0,2}}(?<=\w\w)|[AaI]|\(?(?:[a-h]|i+)\))(?![^\s.,;:*])"
    rf"(?! {_OPERATOR} )(?<!{_OPERATOR} .)(?<!{_OPERATOR} ..)(?<!{_OPERATOR} ...)"
)
"""Beside an operator it is none."""
_NAME = rf"{FUNCTION}(?![a-z]{{2}})|{GREEK_NAME}\b|[A-Za-z]{{4,9}}+(?=[(*/^_])|(?<=[*/(_{{])[A-Za-z]{{4,9}}+"
"""That of a function, a Greek letter or a subscript, if the parser knows it."""
_PIECE = (
    rf"(?:[A-Za-z]{{1,3}}+(?![A-Za-z])|{_NAME}|\d++(?:\.\d++)?|\*\*?(?= ?[\w(])|!(?!$|\s[A-Z]|\n)"
    r"|'(?![st]\b|[a-z]{2})(?<=\w.)|(?<=\S)\||\|(?=\S)|[-+/^=<>()\[\]{}_±·×÷°½¼¾²³¹Α-ωħℏℓ⁰-₉∀-⋿⌈-⌋])"
)
_CHUNK = rf"(?:{FUNCTION}(?= )|(?!{_WORD}){_PIECE}{{1,90}}+)(?![^\s.,;:*]|[.,]\w)"
_RUN = re.compile(
    rf"{MATH}|(?<![^\s*])(?<![=+−}}\d] )(?![-−+*/=≈<>|] |\*)(?P<run>{_CHUNK}(?:,? {_CHUNK}){{0,60}}+)(?! \\)"
)
_COMMA = re.compile(", ")


def formulas_in(text: str) -> Iterator[tuple[int, int]]:
    """Those with symbols. Sums of figures and measures are found piece by piece."""
    for found in _RUN.finditer(text) if _SIGN.search(text) and not _GREEK_PROSE.search(text) else ():
        run, start = found["run"], found.start()
        for piece in between((comma.span() for comma in top_level(_COMMA, run)), run) if run else ():
            if _SIGN.search(piece) and _is_formula(piece):
                yield start, start + len(piece)
            start += len(", ") + len(piece)


def _is_formula(text: str, *, may_be_a_unit: bool = True) -> bool:
    if (has_prose(text) and re.search("[A-Za-z]{4}", text)) or is_compound(text):
        return False
    value = parse(text[1:-1] if text[0] + text[-1] == "()" else text)
    if value.sides and value.quantity:
        return any(_SIGN.search(side) and _is_formula(side, may_be_a_unit=False) for side in value.sides[:-1])
    unit = may_be_a_unit and units.as_unit(standard_characters(text))
    if value.quantity or value.is_plain or (unit and units.meaning(unit)):
        return False
    try:
        return is_formula(text)
    except LimitError:
        return False
