"""The one scanner: the numbers, ranges, dates and formulas in a text, with their places."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import zip_longest
from operator import itemgetter
from typing import NamedTuple

from answermatch.values import spoken, units
from answermatch.values.dates import MAY_HOLD_ONE, MOMENT
from answermatch.values.language import ENGLISH, Language, any_of, either
from answermatch.values.localise import HAN_NUMBER, date_pattern
from answermatch.values.markup import ALIGNED, END_SIGN, OTHER_SIGNS, as_spaces, standard_characters, top_level
from answermatch.values.math.spelling import ALL_BUT, WORDED_VALUES
from answermatch.values.number_words import PHRASE, VOCABULARY, parse_words
from answermatch.values.numbers import CURRENCY, DIGITS, HEIGHT
from answermatch.values.suffixes import suffix_end, unit_end
from answermatch.values.unmarked_math import MATH, formulas_in
from answermatch.values.unmarking import Unmarked
from answermatch.values.value import FUNCTION, Value, parse


class Found(NamedTuple):
    start: int
    end: int
    value: Value


_GROUP = r"\{(?:[^{}]|\{[^{}]{0,80}+\}){0,80}+\}"
_OPERATOR = (
    r"(?:[²³⁴-⁹]? ?(?:\*\*(?=-?[\d(])|[-+*/^=×·÷±≈≃≅<>≤≥−∪∩]=?(?!\*)| !=) ?[-−]?| [xX] (?=[\d$])"
    r"|(?<=[)\]]) U (?=[(\[])|\^\+|(?::| : )(?=\d)| over (?=\d)"
    r"| ?(?:\\(?:cdot|times|div|approx|pm|[lgn]eq?)\b|\+/-) ?-?|(?<=\d) (?=\\?pi\b|\\sqrt|[xy](?:\.|$))|"
    rf"(?:{spoken.AFTER})?{spoken.BETWEEN}|[_²³⁰¹⁴-⁹⁻]{{0,4}}+)"
)
_AFTER_A_VERB = "(?:(?<= is )|(?<= are )|(?<= was )|(?<= be )|(?<=[=≈] ))"
_SPACED = r"\d{1,3}(?:(?:[\u00a0\u2009\u202f]|\\,| (?=0))\d{3})++(?!\d)(?:\.\d++)?"
_SUBSTANCE = re.compile(
    r"(?: of)? [A-Z][a-z]?+(?:[A-Z][a-z]?+|[\d₀-₉]|_\{\d++\}|\([A-Z][A-Za-z\d₀-₉]{0,6}\)){1,16}+(?![\w'’-])"
)
_OF_A_UNIT = re.compile("(?: of)? an? ([a-z]{3,}+)")
_SPAN_IN_BRACKETS = re.compile(r"(?<=[^\W\d]{3} )\((?:[12]\d{3} ?[-–] ?\d{2,4}|[\d.,]++–[\d.,]++ [^\W\d]++)\)")
"""As in "Brahms (1833–1897)". Other brackets hold a difference."""
_LONGEST_JOIN = 9
_START = itemgetter(0)
_HAS_VALUE = re.compile(r"[\d½⅓⅔¼¾π∞√=<>≤≥^+]|\\[a-z]|\bpi\b")
_NOTE = re.compile(
    r"https?://\S++|<<(?![\d.]++>)[^<>\n]{0,200}>>|\[\^?\d{1,2}\^?\](?=[.,\[]|$)|(?<=[a-z]{5})\[\d\d?\]"
    r"|(?<=[)\"])\d{1,3}(?=\.(?!\d))"
)
_BESIDE_MATH = re.compile(
    rf"\$ ?{END_SIGN} ?\$|(?:\\(?:q?quad|hfill) ?)?{END_SIGN}(?= ?(?:\$|\\\]|$))"
    r"|\\(?:tag|label)\{[^{}]{0,40}\}|\\nonumber"
)
_DOTTED = re.compile(r"\d(?<![\d.]\d)\d*+(?!(?:\.\d{3})++(?![.\d]\d|\d))(?:\.\d++){2,}+")
"""An address, a version or a section."""
_CITED_YEAR = re.compile(r"(?:(?<=[ a-z]1\d{3})|(?<=[ a-z]20\d\d))[1-9]{1,3}(?=[.,](?!\d)|$)")
_GOES_ON = re.compile(rf" ?(?=(?:\$|\\\() ?(?:[\\^{{~]|10\^))(?:{MATH})(?: ?10\^\{{?-?\d\d?\}}?)?")
_SEPARATOR = re.compile(r"(?<!\\)(?:;|,(?!\d{3}))|\\q?quad\b|\\(?:implies|[Rr]ightarrow|Longrightarrow)\b|\\\\(?!\s*&)")
_ALIGNED = re.compile(
    rf"(?:(\$\$|\\\[)\s{{0,9}}+|(?=\\begin\{{(?!aligned|gathered|split|array))){ALIGNED}"
    r"(?P<rows>(?:(?!\\begin)[^$]){1,900}?)\\end\{(?P=layout)\}(?(1)\s{0,9}+(?:\$\$|\\\]))"
)
_ALIGNMENT = re.compile(r"\\\\(?=[\s&]*+(?:=|\\approx))|(?<!\\)&|\n")
_RANGE_JOIN = r"(?P<to> ?<to> ?)| ?– ?|,? <and> |, | "
_DIRECTION_BEFORE = r"(?:<fall>|<rise>) (?:by |of )(?:<roughly> )?$"
# After other words it may be part of a phrase, as in "al menos 7".
_SIGN_BEFORE = r"(?:^|<is>|<states>|[:：=]) ?(<minus> ?)$"


def _no_plain_word(language: Language) -> str:
    """A test that spares most words the whole pattern for a value."""
    words = (*VOCABULARY, *spoken.OPENERS, *language.numbers)
    return rf"(?=(?![A-Za-z]{{2}})|(?i:{any_of(word[:4] for word in words)})|{FUNCTION}|{CURRENCY}|[xyzab][xyzabc])"


@cache
def _value_pattern(language: Language) -> re.Pattern[str]:
    digits = rf"\d{{1,3}}(?:\.\d{{3}})++,\d++|\d++,\d\d?(?= ?[%€]| euro)|{_SPACED}|{DIGITS}"
    if language.has_decimal_comma:
        digits = rf"\d{{1,3}}(?:[. \u00a0\u202f]\d{{3}})++(?!\d)(?:,\d++)?|\d++,\d++(?!,\d)|{DIGITS}"
    han = (
        rf"(?:{HAN_NUMBER}|\d++)分[之の](?:{HAN_NUMBER}|\d++)|{HAN_NUMBER}|"
        if language.code in ("zh", "ja", "ko")
        else ""
    )
    atom = (
        rf"(?:{spoken.BEFORE})?(?:\\?{CURRENCY} ?)?"
        rf"(?:{han}{HEIGHT}|(?:{digits})(?:[eE][+-]?\d++| E[+-]\d++)?(?: \d++/\d++)?"
        rf"|[½⅓⅔¼¾π∞√]|(?:ln|log|sin|cos|tan|sqrt) (?=\d)|{FUNCTION}\b|(?<=\d)[xyzab]{{2,3}}\b"
        r"|(?:xyz?|xz|yz|abc?|ac|bc)(?=[\^²]| ?[+*/]| - )|\|\w{1,4} ?[-+] ?\w{1,4}\|"
        rf"|\\[a-zA-Z]++(?:{_GROUP}){{0,2}}"
        r"|\((?:[a-z]|(?:[^()\n]?(?:[\d\\π√∞]|inf\b)|[a-z] ?[-−+*/^] ?(?![a-z]{2}))"
        r"(?:(?![A-Za-z]{4}|=)[^()\n]|\([^()\n]{0,40}+\)){0,80}+)[)\]]"
        rf"|\[[-\d][^\[\]\n]{{0,80}}?[)\]]|{_GROUP}|[a-zA-Zα-ωħℏ](?![^\W\d_]|['’]))"
    )
    words = PHRASE.pattern + (f"|{either(list(language.numbers))}" if language.numbers else "")
    return re.compile(
        rf"(?=[$\\])(?P<math>{MATH})|(?<![A-Za-z\d\\'’_À-žΆ-ώ])(?! ){_no_plain_word(language)}"
        rf"(?:(?P<plain>(?:(?<!\))[-−△▲]|(?<!\d )(?<![%)\d])–|{_AFTER_A_VERB}[-−–+±] ?)?"
        rf"{atom}(?:{_OPERATOR}{atom}){{0,60}}+[²³⁰¹⁴-⁹⁻]{{0,4}}+(?:{spoken.AFTER})?)|(?P<words>(?i:{words})))"
    )


def scan(text: str, language: Language = ENGLISH, *, years: bool = False) -> list[Found]:
    """`years`: a year is asked for, so "19982." is 1998 with a footnote."""
    text = text if text.isascii() else text.translate(OTHER_SIGNS)
    if (bare := Unmarked.of(text)) is None:
        return _scan(text, language, years)
    return [Found(*bare.in_the_text(start, end), value) for start, end, value in _scan(bare.text, language, years)]


def _scan(text: str, language: Language, years: bool) -> list[Found]:
    if "<<" in text or "[" in text or ")" in text or '"' in text or "://" in text:
        text = _NOTE.sub(_blank, text)
    if "\\" in text:
        text = _BESIDE_MATH.sub(as_spaces, text)
        text = _ALIGNED.sub(_as_display, text) if "\\begin{" in text else text
    if years:
        text = _CITED_YEAR.sub(_blank, text)
    dates = list(dates_in(text, language))
    text = _DOTTED.sub(_blank, _without(dates, text))
    formulas = list(_formulas(text, language))
    found = _joined(text, sorted([*formulas, *_values(_without(formulas, text), language)], key=_START), language)
    found = list(_with_substances(text, found, language))
    found = found or [Found(*worded.span(), Value(worded[0])) for worded in WORDED_VALUES.finditer(text)]
    return sorted([*dates, *found], key=_START)


def _blank(found: re.Match[str]) -> str:
    return "\0" * len(found[0])


def _as_display(aligned: re.Match[str]) -> str:
    """As one stretch of math of the same length, in which a row that opens with "=" goes on from the last."""
    start, end = aligned.span("rows")
    rows = _ALIGNMENT.sub(as_spaces, aligned["rows"])
    return "$$".ljust(start - aligned.start()) + rows + "$$".rjust(aligned.end() - end)


def _without(found: list[Found], text: str) -> str:
    for start, end, _ in found:
        text = text[:start] + "\0" * (end - start) + text[end:]
    return text


def _formulas(text: str, language: Language) -> Iterator[Found]:
    for found in ALL_BUT.finditer(text) if "ll real" in text else ():
        yield Found(*found.span(), Value(found[0]))
    for start, end in formulas_in(text):
        end = unit_end(text, text[start:end], end, language)
        yield Found(start, end, parse(text[start:end], language))


def dates_in(text: str, language: Language) -> Iterator[Found]:
    end = 0
    for own in date_pattern(language).finditer(text) if language.months else ():
        if (value := parse(own[0], language)).moment:
            yield Found(*own.span(), value)
            end = own.end()
    for hint in MAY_HOLD_ONE.finditer(text, end):
        for start in range(max(end, hint.start() - len("Wednesday, the 22nd of ")), hint.start() + 1):
            is_edge = (
                not start or not (text[start - 1].isalnum() and text[start - 1].isascii()) or start == hint.start()
            )
            if (is_edge and text[start].isalnum() and not text.endswith(("/", ":", " : ", "."), 0, start)) or not start:
                date = MOMENT.match(text, start)
                if date and date.end() > hint.start() and (value := parse(date[0])).moment:
                    yield Found(start, date.end(), value)
                    end = date.end()
                    break


def _values(text: str, language: Language) -> Iterator[Found]:
    pattern = _value_pattern(language)
    at = 0
    while found := pattern.search(text, at):
        start, at = found.span()
        written = found[0]
        if found["words"]:
            number = parse_words(written)
            if number and number < 1 and (whole := _OF_A_UNIT.match(text, at)) and units.meaning(whole[1]):
                yield Found(start, at := whole.end(), parse(text[start:at], language))
                continue
            if (number is None and written.lower() not in language.numbers) or written == "half":
                continue
        elif found["math"]:
            width = 1 if written[0] == "$" and written[1] != "$" else 2
            if end := _continued(text, start, at, language):
                yield Found(start, at := end, parse(text[start:end], language))
                continue
            *earlier, (first, last) = _pieces(text, start + width, at - width)
            yield from (Found(*span, parse(text[slice(*span)], language)) for span in earlier)
            unit = text[at : unit_end(text, text[first:last].rstrip(".,"), at, language)]
            yield Found(first, at + len(unit) if unit else last, parse(text[first:last].rstrip(".,") + unit, language))
            at += len(unit)
            continue
        elif (written.isascii() and not _HAS_VALUE.search(written)) or written == "一":
            continue
        elif text[at : at + 6].lstrip(" =$")[:1] == "\0" and "=" in text[at : at + 4]:
            continue  # the sum before a calculator note; its result follows the note
        elif _SPAN_IN_BRACKETS.fullmatch(text, start, at) and (span := parse(written[1:-1], language)).ends:
            yield Found(start + 1, at - 1, span)
            continue
        at = _continued(text, start, at, language) or unit_end(text, written, at, language)
        at = cold.end() if (cold := spoken.BELOW_ZERO.match(text, at)) else at
        if text.endswith(("by ", "of ", "ly ", "ut "), 0, start) and (
            lead := language.pattern(_DIRECTION_BEFORE).search(text, max(0, start - 30), start)
        ):
            start = lead.start()
        elif language is not ENGLISH and (
            sign := language.pattern(_SIGN_BEFORE).search(text, max(0, start - 30), start)
        ):
            start = sign.start(1)
        yield Found(start, at, parse(text[start:at], language))


def _continued(text: str, start: int, end: int, language: Language) -> int | None:
    """The end of a quantity that goes on in a math span, as "3 $\\times 10^8$ m/s" and "25$^\\circ$C" do."""
    if not (more := _GOES_ON.match(text, end)):
        return None
    ends = suffix_end(text, more.end(), language), more.end()
    return next((each for each in ends if parse(text[start:each], language).quantity), None)


def _pieces(text: str, start: int, end: int) -> list[tuple[int, int]]:
    """Math that holds several statements, as "x = 1, \\quad y = 2" does, is several values."""
    inner = text[start:end]
    separators = top_level(_SEPARATOR, inner) if inner.count("=") > 1 else ()
    cuts = [edge for found in separators if found[0] != "\\\\" or "matrix}" not in inner for edge in found.span()]
    edges = [0, *cuts, len(inner)]
    pieces = [(inner[a:b], start + a) for a, b in zip(edges[::2], edges[1::2], strict=True)]
    spans = [(at + len(piece) - len(piece.lstrip()), at + len(piece.rstrip())) for piece, at in pieces if piece.strip()]
    return spans or [(start, end)]


def _joined(text: str, values: list[Found], language: Language) -> list[Found]:
    """ "5 to 7", "between 5 and 7" and "1 hour 30 minutes" are one value each."""
    found: list[Found] = []
    for each in values:
        is_near = found and each.start - found[-1].end <= _LONGEST_JOIN
        if is_near and (join := language.pattern(_RANGE_JOIN).fullmatch(text, found[-1].end, each.start)):
            start = found[-1].start
            lead = text[max(0, start - 12) : start]
            if between := language.pattern("<between> $").search(lead):
                start -= len(between[0])
            whole = parse(text[start : each.end], language)
            # "From 5 to 7" is a change, and so is "from 5 in 2018 to 7".
            is_a_change = join["to"] and language.finds(r"\bin $" if found[-1].value.year else "<from> ?$", lead)
            if whole.is_plain and not is_a_change:
                found[-1] = Found(start, each.end, whole)
                continue
        found.append(each)
    return found


def _with_substances(text: str, values: list[Found], language: Language) -> Iterator[Found]:
    """The H₂O of "2 mol of H₂O" belongs to the measure, and is no value of its own."""
    end = 0
    for each, after in zip_longest(values, values[1:]):
        if each.end <= end:
            continue
        of = _SUBSTANCE.match(text, each.end) if text[each.end - 1].isalpha() else None
        is_whole = of and not (after and after.start < of.end() < after.end)
        if of and is_whole and units.substance_in(standard_characters(text[each.start : of.end()])):
            yield Found(each.start, end := of.end(), parse(text[each.start : end], language))
        else:
            yield each
