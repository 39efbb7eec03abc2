"""Answers in several parts: splitting a text into them, and comparing two lists of them."""

import re
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from answermatch.values import units
from answermatch.values.compare import compare_values, is_name
from answermatch.values.figures import left_over
from answermatch.values.finding import (
    DIFFERENT,
    GRANTED,
    PARTLY,
    SAME,
    UNKNOWN,
    Finding,
    Terms,
    different,
    misshapen,
    same,
    unsure,
    worst,
)
from answermatch.values.formulas import UNREAD, compact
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
from answermatch.values.quantities import compare_quantities
from answermatch.values.scanner import dates_in, scan
from answermatch.values.text import SIDES, normalise, opposite, words_of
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
    r"(?:\(([a-hA-H1-8]|(?i:i{2,3}|iv?|v))\)|([a-h1-8]|i{2,3}|iv?)\)|(?:^|(?<=\n))(\d)\.(?= ))"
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
_DELIMITER = re.compile(r"\\[()\[\]]|\$\$|(?<!\\)\$(?! ?\d)|(?<![\w)])\*\*|\*\*(?![\d(])")
_ALIGNED = re.compile(rf"{ALIGNED}((?:(?!\\begin).)*)\\end\{{\1\}}", re.DOTALL)
_TABLE = re.compile(r"\|.*\n[-|: ]+\r?\n((?s:\|.*))")
_JOINED_TEXT = re.compile(r"(\\text\{ ?[^\W\d][^{}]*?)(, (?:and )?| and )(?=[^{}]*\})")
_OPEN_TEXT = re.compile(r"\\text\w*\{(?![^{}]*\}) ?")
_UNTIL = re.compile(r",? (?:to|until|through) | ?- ?")
_YEAR = re.compile(r"(?:the )?1[4-9]\d\ds?(?: [a-z].*)?")
_WORDED_RATIO = re.compile(r"\d\d? [a-z ]+: ?\d\d? [a-z]")
_SYMBOL = re.compile(r"[(\[|]?[^\W\dπ]|(?:19|20)\d\d$")
_GIVES_A_FIGURE = re.compile(r"(?:: | [a-z])\D{0,9}\d[^:]*$")
_IN_WORDS = unsure(UNKNOWN, "words", "it is in words")
_MAX_CHARS = 1_500


@lru_cache(maxsize=256)
def split(text: str, language: Language) -> tuple[Part, ...]:
    """One part if the text is a single value, or too long or too broken up to be a list of them."""
    whole = parse(text, language)
    if whole.is_plain or len(text) > _MAX_CHARS:
        return (Part(whole),)
    text = _without_layout(without_dollars(standard_characters(whole.text)))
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
    return _JOINED_TEXT.sub(r"\1}\2\\text{", text)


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
        is_named = is_symbol or re.search(r"[^\W\d_]{2}", labelled[1])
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


def compare_parts(
    given: Sequence[Part], wanted: Sequence[Part], terms: Terms, *, as_set: bool = False
) -> tuple[Finding, list[tuple[Part | None, Part, Finding]]]:
    """The finding, and what stood against each part of the reference. Raises LimitError."""
    if as_set:
        aligned = _as_set(given, wanted, terms)
        return _overall(aligned), aligned
    by_label = _by_number(given, wanted) or _by_label(given, wanted)
    pairs = by_label or (list(given) if len(given) == len(wanted) else None)
    aligned = (
        [(ours, theirs, _pair(ours, theirs, terms)) for ours, theirs in zip(pairs, wanted, strict=True)]
        if pairs
        else []
    )
    finding = _overall(aligned)
    if not by_label and finding.level < GRANTED:
        unordered = _as_set(given, wanted, terms)
        found = sum(each.level >= GRANTED for _, _, each in unordered)
        if found == len(wanted) == len(given):
            return _in_another_order(unordered, terms), unordered
        if not pairs:
            aligned, finding = unordered, _overall(unordered)
            if found == len(given) < len(wanted):
                return unsure(PARTLY, "part_missing", finding.reason), aligned
    if len(given) > len(wanted):
        finding = finding.at_most(GRANTED, "extra_part", "the answer has more parts than the reference")
    elif not by_label and _are_named_otherwise(given, wanted):
        finding = finding.at_most(GRANTED, "other_name", "the values agree in order, but are named otherwise")
    return finding, aligned


def _are_named_otherwise(given: Sequence[Part], wanted: Sequence[Part]) -> bool:
    ours, theirs = ([part.label or names_of(part) for part in side] for side in (given, wanted))
    return all(ours + theirs) and ours != theirs


def _overall(aligned: list[tuple[Part | None, Part, Finding]]) -> Finding:
    if not aligned:
        return UNREAD
    finding = worst(*(each for _, _, each in aligned))
    if finding.level == SAME:
        return same("every part matches")
    at, (ours, theirs, _) = next(entry for entry in enumerate(aligned, 1) if entry[1][2].level == finding.level)
    against = f"{ours.value.text[:40]} against" if ours else "nothing matches"
    return Finding(finding.level, f"part {at}, {against} {theirs.value.text[:40]}: {finding.reason}", finding.doubts)


def _pair(given: Part | None, wanted: Part, terms: Terms) -> Finding:
    if given is None:
        return _IN_WORDS if wanted.is_words else misshapen("it is missing")
    if given.is_words or wanted.is_words:
        return _in_words(given.value.text, wanted.value.text, terms)
    # A name has had its say in the alignment, but the left side of an equation is no name.
    ours, theirs = given.value, wanted.value
    is_equation = ours.sides and theirs.sides and not is_name(theirs.sides[0]) and not has_prose(theirs.sides[0])
    finding = compare_values(*((ours, theirs) if is_equation else (ours.result, theirs.result)), terms)
    if not (given.is_whole and wanted.is_whole):
        if not finding.level and given.label and ours.quantity and theirs.quantity and not ours.quantity.direction:
            sizes = compare_quantities(ours.quantity.scaled(Fraction(-1)), theirs.quantity, terms)
            if sizes.level == SAME:
                return unsure(PARTLY, "worded_sign", "the sizes agree, and words may stand for the sign")
        finding = finding.at_most(GRANTED, "among_words", "the values agree, but there are words around them")
    return under_label(finding, given.label, wanted.label, terms) if given.label and not is_equation else finding


def under_label(finding: Finding, said: str, label: str, terms: Terms) -> Finding:
    """What the reference says of its value beyond the question, as "it falls by a factor of", must be said too."""
    if not finding.level or not (has_prose(label) or re.search(r"\b\d", label)):
        return finding
    ours, theirs = words_of(said[-_MAX_CHARS:]), words_of(label)
    if words := opposite(set(ours.words), set(theirs.words)):
        return finding.at_most(UNKNOWN, "words", f'the values agree, but "{words[0]}" is not "{words[1]}"')
    known = {*ours.stems, *words_of(terms.question[-_MAX_CHARS:]).stems}
    light = terms.language.words("function linking states heading")
    unsaid = [
        word for word, stem in zip(theirs.words, theirs.stems, strict=True) if stem not in known and word not in light
    ]
    if not unsaid or not (terms.question or has_prose(said) or not SIDES.keys().isdisjoint(unsaid)):
        return finding
    return finding.at_most(GRANTED, "among_words", f'the values agree, but the answer lacks "{unsaid[0]}"')


def _in_words(given: str, wanted: str, terms: Terms) -> Finding:
    if normalise(given) == normalise(wanted):
        return same("the same words")
    ours, theirs = (set(words_of(text).words) - terms.language.words("function") for text in (given, wanted))
    if (
        len(ours - theirs) > 2
        or " or " in given
        or terms.language.finds("<not>|<hedge>|<instead>", " ".join(ours ^ theirs))
    ):
        return _IN_WORDS
    if len(theirs - ours) == 1 and (words := opposite(ours, theirs)):
        return different(f'"{words[0]}" is not "{words[1]}"')
    if theirs and theirs <= ours:
        return unsure(GRANTED, "among_words", "the same words, among a few others")
    return _IN_WORDS


def _by_number(given: Sequence[Part], wanted: Sequence[Part]) -> list[Part | None] | None:
    ours = {part.number: part for part in given}
    numbers = {part.number for part in wanted}
    if 0 in ours or 0 in numbers or len(ours) < len(given) or len(numbers) < len(wanted):
        return None
    return [ours.get(part.number) for part in wanted]


def names_of(part: Part) -> frozenset[str]:
    """What a figure counts names it too, as in "3 red". A symbol keeps its case, since R is not r."""
    quantity = part.value.quantity
    is_counted = quantity and quantity.unit and not units.meaning(quantity.unit)
    counted = (quantity.unit if is_counted else " ".join(left_over(part.value.result))) if quantity else ""
    label = TEXT_COMMAND.sub(r" \1 ", unglued(part.label)) + f" {counted}"
    symbols = {re.sub(r"[\\{}_]", "", name) for name in re.findall(r"(?<!\w)\\?\w(?:_\{?\w+\}?)?(?!\w)|\\\w+", label)}
    stems = {stem for stem in words_of(label).stems if len(stem) > 2} - {"the", "for"}
    return frozenset(symbols - {"a"} or symbols) | stems


def _by_label(given: Sequence[Part], wanted: Sequence[Part]) -> list[Part | None] | None:
    """Each label of the reference must have more in common with one of the answer's than with any other."""
    written = {compact(part.label): part for part in given if part.label}
    if len(written) == len(given) and sorted(written) == sorted(compact(part.label) for part in wanted):
        return [written[compact(part.label)] for part in wanted]
    ours, pairs = [names_of(part) for part in given], []
    for part in wanted:
        names = names_of(part)
        shared = [len(names & each) / len(names | each) if each else 0 for each in ours]
        if not any(shared) or shared.count(max(shared)) > 1:
            return None
        pairs.append(shared.index(max(shared)))
    return [given[at] for at in pairs] if len(set(pairs)) == len(pairs) else None


def _as_set(given: Sequence[Part], wanted: Sequence[Part], terms: Terms) -> list[tuple[Part | None, Part, Finding]]:
    unused, aligned = list(given), []
    for part in wanted:
        closest: tuple[Part | None, Part, Finding] = None, part, _pair(None, part, terms)
        for candidate in unused:
            if (finding := _pair(candidate, part, terms)).level > max(closest[2].level, DIFFERENT):
                closest = candidate, part, finding
        if closest[0] and closest[2].level >= GRANTED:
            unused.remove(closest[0])
        aligned.append(closest)
    return aligned


def _in_another_order(aligned: list[tuple[Part | None, Part, Finding]], terms: Terms) -> Finding:
    """Units can tell which value is which, and names may. Without either, only the order does."""
    finding, pairs = _overall(aligned), [(ours, theirs) for ours, theirs, _ in aligned if ours]
    kinds = {_kind(theirs) for ours, theirs in pairs if bool(_kind(ours)) == bool(_kind(theirs))}
    if len(kinds) == len(pairs) and not any(part.number for pair in pairs for part in pair):
        return finding
    is_named = all(names_of(ours) and not ours.number for ours, _ in pairs)
    if not is_named and (terms.wants_order or all(theirs.number for _, theirs in pairs)):
        return different("the right values, in another order")
    return finding.at_most(PARTLY, "named_order" if is_named else "other_order", "the same values, in another order")


def _kind(part: Part) -> object:
    quantity = part.value.quantity
    unit = units.meaning(quantity.unit) if quantity else None
    return (unit and unit.dimension) or (quantity and (quantity.unit or quantity.notation)) or ""
