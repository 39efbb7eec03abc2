"""Splitting an answer into its parts, each with what names it."""

import re
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from answermatch.values import units
from answermatch.values.figures import left_over
from answermatch.values.language import Language
from answermatch.values.markup import (
    ALIGNED,
    INEQUALITY,
    TEXT_COMMAND,
    between,
    plain,
    standard_characters,
    top_level,
    unwrap,
    without_dollars,
)
from answermatch.values.math.spelling import unglued
from answermatch.values.scanner import dates_in, scan
from answermatch.values.text import words_of
from answermatch.values.value import Value, has_prose, parse

MAX_PARTS = 24


class Part(NamedTuple):
    value: Value
    label: str = ""
    """The words or the symbol that name it."""
    number: int = 0
    """2 for "(b)", "(2)" or "(ii)"."""
    is_whole: bool = True
    """False where the value was found among other words."""

    @property
    def is_words(self) -> bool:
        return not (self.value.is_plain or self.value.quantity) and has_prose(self.value.text)


_SERIES = {
    name: at
    for series in ("a b c d e f g h", "1 2 3 4 5 6 7 8", "i ii iii iv v")
    for at, name in enumerate(series.split(), 1)
}
_ENUMERATOR = re.compile(
    r"(?:\\text\w*\{ ?)?(?<![^\s,;{*])(?:[Pp]art )?"
    r"(?:\(([a-hA-H1-8]|(?i:i{2,3}|iv?|v))\)|([a-h1-8]|i{2,3}|iv?)\)|(?:^|(?<=\n))([a-h\d])\.(?= ))"
    r"(?: ?\})?\**:?(?:\\[ ,;])?(?=[\s\\$\d\[A-Z])"
)
_SEPARATOR = (
    r"(?<!\\)(?:;|,(?!\d{3}(?!\d))|(?<!\d),)(?: <and>)?|\n|(?<=[a-z%$)])\.\s(?=[A-Z])|\\q?quad\b|\\\\"
    r"|\\text\{[ ,]*<and> ?\}|<and>"
)
_LABEL = (
    r"(?:[-*•] )?(.{1,80}?)(?:(?!(?<=\d) : \d)(?<! )\s*:\**(?!\d)|\s<states>(?=\s))"
    r"\s*(?:\}\s*)?(?:\\[ ,;])?(?:<roughly> )?(\S.*)"
)
_CONDITION = re.compile(rf"(?:\\text\{{ ?)?(?:where|such that|\w+ed (?:at|when))\b|\([^()]*{INEQUALITY}[^()]*\)$")
_FOR_ALL = re.compile(r",? ?(?:\\text\{ ?)?for (?:all|every|any)(?: real)?[ }]++[a-z](?: ?(?:\\in|∈) ?\S+)?$")
_DELIMITER = re.compile(r"\\[()\[\]]|\$\$|(?<!\\)\$(?! ?\d)|(?<![\w)])\*\*|\*\*(?![\d(])")
_ALIGNED = re.compile(rf"{ALIGNED}((?:(?!\\begin).)*)\\end\{{\1\}}", re.DOTALL)
_TABLE = re.compile(r"\|.*\n[-|: ]+\r?\n((?s:\|.*))")
_BELOW_A_LABEL = re.compile(r"(?<=[^\W\d]{2})(?::?(?:\*\*)?:?\n +[-*•] |:(?:\*\*)?\n\s*+(?=\\\[|\$\$)..\s*+)")
_JOINED_TEXT = re.compile(r"(\\text\{ ?[^\W\d][^{}]*?)(, (?:and )?| and )(?=[^{}]*\})")
_OPEN_TEXT = re.compile(r"\\text\w*\{(?![^{}]*\}) ?")
_UNTIL = re.compile(r",? (?:to|until|through) | ?- ?")
_YEAR = re.compile(r"(?:the )?1[4-9]\d\ds?(?: [a-z].*)?")
_WORDED_RATIO = re.compile(r"\d\d? [a-z ]+: ?\d\d? [a-z]")
_SYMBOL = re.compile(r"[(\[|]?[^\W\dπ]|(?:19|20)\d\d$")
_GIVES_A_FIGURE = re.compile(r"(?:: | [a-z])\D{0,9}\d[^:]*$")
MAX_CHARS = 1_500


@lru_cache(maxsize=256)
def split(text: str, language: Language) -> tuple[Part, ...]:
    """One part if the text is a single value, or too long or too broken up to be a list of them."""
    whole = parse(text, language)
    if whole.is_plain or len(text) > MAX_CHARS:
        return (Part(whole),)
    text = _without_layout(without_dollars(standard_characters(whole.text)))
    text = _FOR_ALL.sub("", text) if "for " in text else text
    marks = list(top_level(_ENUMERATOR, text))
    numbers = [_SERIES.get(mark[mark.lastindex or 0].lower(), 0) for mark in marks]
    if len(marks) < 2 or numbers != list(range(1, len(marks) + 1)):
        marks = []
    pieces = [
        (piece, number)
        for number, stretch in enumerate(between((mark.span() for mark in marks), text))
        for piece in _pieces(stretch, language)
        if number or not marks or re.search(r"\d", piece)
    ]
    has_condition = len(pieces) > 1 and not marks and _CONDITION.match(pieces[1][0]) and not has_prose(pieces[0][0])
    if has_condition or not 0 < len(pieces) <= MAX_PARTS:
        return (Part(whole),)
    return tuple(_part(piece, number, language) for piece, number in pieces)


def _without_layout(text: str) -> str:
    """Aligned equations as plain lines, the rows of a table as labelled ones, and an "and" outside its \\text."""
    if rows := _ALIGNED.fullmatch(text):
        return re.sub(r"\\\\(?:\[\w+\])?", "\n", " ".join(re.sub(r"(?<!\\)&|\\hline", " ", rows[2]).split()))
    if rows := _TABLE.fullmatch(text):
        return "\n".join(": ".join(map(str.strip, row.strip("| \r").split("|"))) for row in rows[1].split("\n"))
    return _JOINED_TEXT.sub(r"\1}\2\\text{", under_its_label(text))


def under_its_label(text: str) -> str:
    """With a value that is displayed or indented below some words on their line."""
    return _BELOW_A_LABEL.sub(": ", text) if "\n" in text else text


def _pieces(text: str, language: Language) -> list[str]:
    cuts = top_level(language.pattern(_SEPARATOR), text)
    spans = [
        cut.span() for cut in cuts if not (language.has_decimal_comma and re.match(r"\d,\d", text[cut.start() - 1 :]))
    ]
    if dates := list(dates_in(text, language)):
        # A date keeps its comma, and the two ends of a period are two parts.
        gaps = [(one.end, two.start) for one, two in pairwise(dates) if _UNTIL.fullmatch(text, one.end, two.start)]
        kept = [(date.start, date.end) for date in dates] + gaps
        spans = sorted(gaps + [span for span in spans if not any(start <= span[0] < end for start, end in kept)])
    pieces = map(unwrap, between(spans, text))
    cleaned = (piece if parse(piece, language).is_plain else unwrap(_DELIMITER.sub("", piece)) for piece in pieces)
    return [piece.removeprefix("- ") if "\n" in text else piece for piece in cleaned if re.search(r"[^\W_]", piece)]


def _part(text: str, number: int, language: Language) -> Part:
    value, label = parse(text, language), ""
    rest = text
    while not value.is_plain and (labelled := language.pattern(_LABEL).fullmatch(rest)):
        is_symbol = _SYMBOL.match(labelled[1]) and _GIVES_A_FIGURE.match(rest, labelled.end(1))
        is_named = is_symbol or (label and _SYMBOL.fullmatch(labelled[1])) or re.search(r"[^\W\d_]{2}", labelled[1])
        if not is_named or language.pattern("<not>|<hedge>|<or>").search(labelled[1]):
            break
        if _WORDED_RATIO.match(rest):
            break
        if value.quantity and not re.search(r"\d", labelled[2]):
            break  # the "of" in "m = 2 g of Ag" states nothing
        if labelled[1].endswith(" out"):
            break  # nor does that of "1 out of 5"
        if labelled[2].count("}") > labelled[2].count("{"):
            break  # the label goes on
        if labelled[0].endswith(f" of {labelled[2]}") and _YEAR.fullmatch(labelled[2]):
            break  # "the Act of 1933" is a name
        label, rest = f"{label} {_OPEN_TEXT.sub('', labelled[1])}", labelled[2]
        value = parse(rest, language)
    if value.sides and len(value.sides[0]) < 60:
        label = f"{label} {value.sides[0]}"
    part = Part(value, label.strip(), number)
    if part.is_words:
        found = scan(plain(text), language)
        if len(found) == 2 and found[1].value.year and (size := found[0].value.quantity) and size.unit:
            found = found[:1]  # the year says which figure it is
        return (
            Part(found[0].value, plain(text).replace(found[0].value.text, ""), number, False)
            if len(found) == 1
            else Part(Value(text), "", number)
        )
    return part


def names_of(part: Part) -> frozenset[str]:
    """What a figure counts names it too, as in "3 red". A symbol keeps its case, since R is not r."""
    quantity = part.value.quantity
    is_counted = quantity and quantity.unit and not units.meaning(quantity.unit)
    counted = (quantity.unit if is_counted else " ".join(left_over(part.value.result))) if quantity else ""
    label = TEXT_COMMAND.sub(r" \1 ", unglued(part.label)) + f" {counted}"
    symbols = {re.sub(r"[\\{}_]", "", name) for name in re.findall(r"(?<!\w)\\?\w(?:_\{?\w+\}?)?(?!\w)|\\\w+", label)}
    stems = {stem for stem in words_of(label).stems if len(stem) > 2} - {"the", "for"}
    return frozenset(symbols - {"a"} or symbols) | stems
