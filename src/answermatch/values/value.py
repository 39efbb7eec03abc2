"""One typed value, read from the whole of a text."""

import re
from fractions import Fraction
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from answermatch.values.dates import Moment, parse_moment
from answermatch.values.language import ENGLISH, Language, any_of
from answermatch.values.latex import usual_latex
from answermatch.values.limits import MAX_VALUE_CHARS
from answermatch.values.localise import localised
from answermatch.values.markup import INEQUALITY, TEXT_COMMAND, between, plain, top_level, unwrap
from answermatch.values.math.names import FUNCTIONS, GREEK
from answermatch.values.numbers import Quantity, parse_number, parse_range
from answermatch.values.spoken import in_symbols


class Value(Struct, frozen=True):
    """With none of the fields set, it is a formula, a string of symbols or words: the reference's type says which."""

    text: str
    quantity: Quantity | None = None
    """The number that it is, or that its chain of equalities ends in."""
    moment: Moment | None = None
    ends: tuple[Quantity, Quantity] | None = None
    """Of a range. Beside a quantity, the range that is stated around it."""
    sides: tuple[str, ...] = ()
    """Of a chain such as "v = 2 * 3 = 6 m/s"."""
    aside: str = ""
    """What stands in brackets after a number."""

    @property
    def is_plain(self) -> bool:
        """Whether it is a number, a date or a range, and nothing else."""
        return not self.sides and bool(self.quantity or self.moment or self.ends)

    @property
    def result(self) -> "Value":
        """The number that a chain ends in, or else the value itself."""
        return Value(self.sides[-1], self.quantity) if self.sides and self.quantity else self

    @property
    def before_aside(self) -> str:
        """The text, without its aside."""
        return self.text.rpartition("(")[0].strip() if self.aside else self.text

    @property
    def year(self) -> int | None:
        is_year = len(self.text) == 4 and self.text.isdecimal() and "1000" <= self.text <= "2100"
        return int(self.text) if is_year else self.moment.year if self.moment else None


_FUNCTION = r"(?:arc|a)?(?:sin|cos|tan)h?|cot|sec|csc|log|ln|exp|sqrt|pi|inf(?:inity)?|abs|floor|ceil"
FUNCTION = f"(?:{_FUNCTION})"
CALLED = rf"(?:{any_of(FUNCTIONS)}|[A-Za-z]{{1,2}}(?:sin|cos|tan|exp|ln))(?=\()"
"""Any that the parser knows, though "sign" is a word where no bracket follows. It may be glued to a factor."""
GREEK_NAME = any_of(name for name in GREEK if name.isascii())
_SPELLED = rf"(?<=[*/]){GREEK_NAME}|{GREEK_NAME}(?=[*/^_])|(?<=[a-z]\(){GREEK_NAME}(?=\))"
"""A Greek letter's name is a variable beside a sign."""
_PROSE_WORD = re.compile(
    rf"(?<![\\\w{{∠△])(?<!\\angle )(?<!\\triangle )(?!(?:(?i:{_FUNCTION}|hbar|and|mod|max|min|or)|abc|xyz)\b)"
    rf"(?!(?:{CALLED}|{_SPELLED})(?![a-z]))"
    r"(?:[A-Za-zÀ-ž]{3,}+|(?i:is|to|of|in|it|we|so|at|if|i\.e))\b"
    r"|(?![或且])[ά-ίό-ώ\u0400-\u0e7f\u3040-\ud7af]"
)
_FACTORS = re.compile(
    r"(?<![\\A-Za-z])(?:[A-Za-z]{0,3}[a-z][A-Z][A-Za-z]{0,3}|(?i:[b-df-hj-np-tv-xz]){3,5}"
    rf"|(?:(?<=\}} )|(?<=\d\}}))[A-Z][A-Za-z]{{2}}|{GREEK_NAME})(?![A-Za-z])"
)
"""In a formula, letters that cannot be a word are a product, as "NkT" and "mgl" are. "theta" is a symbol."""
_SUBSCRIPT = re.compile(r"_\{[^{}]{1,40}+\}")
"""Its words are part of a name."""
_TWO_LETTERS = re.compile(r"[A-Za-z](?<![\\\w{].)\.?[A-Za-z]")
_EQUALS = re.compile(
    r"=(?<![<>!:=]=)(?<!\\sum_[a-z]=)(?<!\\sum_[a-z] =)|≈|\\(?:approx|simeq)\b"
    rf"|(?P<other>{INEQUALITY}|(?<!\\)(?:;|,(?!\d))|\\(?:quad|\\)|\n\n"
    r"|(?:\\text\w*\{[ ,]*)?\b(?:or|and)\b(?! a (?:half|quarter))"
    r"|(?<=[\d$)}])(?: |\\text\{){1,3}(?:at|when|for|if)\b)"
)
_RARE_APPROX = re.compile(r"[≃≅≒~](?:(?<!~)|(?<=[^\W\d] ~)(?= -?\d))")
_LEADS_IN = re.compile("(?:=>|[=∴⇒⟹→•])(?![=>])")
_ASIDE = re.compile(r"(.*?[^\s\\]) ?(?<=[ a-zA-Z°%])\((?:i\.e\.,? )?([^()]{1,120})\)")
_TAKES_BRACKETS = re.compile(rf"(?<![A-Za-z]){CALLED}\($")
_GLUED_LETTERS = re.compile(r"[\d}][a-zA-Z]{2,3}$")
_OF_A_FORMULA = re.compile(r"[\w}] ?[-+/] ?(?:[\d\\]|[^\W\d](?![a-z]{2})|sin|cos|tan)")
_SPREAD = re.compile(
    r"\(?((?:- ?)?\d++(?:\.\d++)?)( ?[^\s\d(±\\+]++)? ?\(?(?:±|\\pm|\+/-) ?(\d++(?:\.\d++)?)\)?(.*?)(?:(?<=\w)\))?",
    re.ASCII,
)
_ACCEPTED = re.compile(r"(?:accept|range|allow|anything|tolera)[^\d-]*?((?:between |from )?[-$]?\d.*)", re.IGNORECASE)
_DECADE = re.compile(r"(?:the )?([12]\d\d0)'?s|(?:the |(?:the )?['’])([3-9]0)'?s")
_CENTURY = re.compile(r"(?:[Tt]he )?([\w-]{1,20}(?:st|nd|rd|th))[ -][Cc]entury(?: (?:(BCE?)|AD|CE))?")
_AMBIGUOUS = re.compile(r"(?<![\d.,])[1-9]\d{0,2}[.,]\d{3}(?![.,]?\d)")
_DIRECTED = r"(?:an? )?(?:(?:(<fall>)|<rise>) (?:by |of )?(?P<after>.+)|(?P<before>.+) (?:(<fall>)|<rise>))"
_ARROWS = {"↑": "up ", "↓": "down ", "▼": "down "}
_MAX_REMARK_CHARS = 160


def has_prose(text: str) -> bool:
    if "\\" in text or "^" in text or "=" in text or "/(" in text or "<su" in text or "rac{" in text:
        text = _FACTORS.sub(" ", TEXT_COMMAND.sub("", _SUBSCRIPT.sub("", usual_latex(text))))
    return bool((not text.isascii() or _TWO_LETTERS.search(text)) and _PROSE_WORD.search(text))


def parse(text: str, language: Language = ENGLISH) -> Value:
    return Value(text) if len(text) > MAX_VALUE_CHARS else _parse(text, language)


@lru_cache(maxsize=2_048)
def _parse(text: str, language: Language) -> Value:
    if text.isdigit() and text.isascii():
        return Value(text, parse_number(text))
    text = _RARE_APPROX.sub("≈", unwrap(usual_latex(text)))
    text = unwrap(text[lead.end() :]) or text if (lead := _LEADS_IN.match(text)) else text
    if " " in text and (formula := in_symbols(text)) != text:
        spoken = _parse(formula, language)
        if spoken.quantity or not has_prose(formula):
            return spoken
    english = localised(text, language) if language is not ENGLISH or not text.isascii() or " " in text else text
    if moment := parse_moment(english):
        return Value(text, moment=moment)
    if decade := _DECADE.fullmatch(english):
        start = Fraction(decade[1] or f"19{decade[2]}")
        return Value(text, ends=(Quantity(start), Quantity(start + (9 if start % 100 or start == 2000 else 100))))
    if (century := _CENTURY.fullmatch(english)) and (nth := parse_number(century[1])):
        end = 100 * (1 - nth.value if century[2] else nth.value)
        return Value(text, ends=(Quantity(end - 100), Quantity(end)))
    if quantity := _quantity(text, english, language):
        return Value(text, quantity)
    if "=" in text or "≈" in text or "\\approx" in text or "\\simeq" in text:
        signs = list(top_level(_EQUALS, text))
        if signs and not any(sign["other"] for sign in signs):
            sides = tuple(side.strip(" &\n") for side in between((sign.span() for sign in signs), text))
            last = _parse(sides[-1].strip("$") if text.count("$") % 2 == 0 and text[0] == "$" else sides[-1], language)
            return Value(text, last.quantity, sides=sides, aside=last.aside) if sides[0] else last
    if len(text) > _MAX_REMARK_CHARS:
        return Value(text)
    if ends := parse_range(english):
        return Value(text, ends=ends)
    return _with_remark(text, language) or Value(text)


def _quantity(text: str, english: str, language: Language) -> Quantity | None:
    words = plain(english) if "\\text" in english else english
    words = _ARROWS[words[0]] + words[1:].lstrip() if words[:1] in _ARROWS else words
    if (
        " " in words
        and _may_have_direction(words, language)
        and (directed := language.pattern(_DIRECTED).fullmatch(words))
    ):
        size = parse_number(directed["after"] or directed["before"])
        if size and size.value >= 0:
            return replace(size, direction=-1 if directed[1] or directed[4] else 1)
    quantity = parse_number(english)
    if quantity and english is not text and language.has_decimal_comma and _AMBIGUOUS.search(text):
        as_english = parse_number(text)
        return replace(quantity, otherwise=as_english.value) if as_english and not quantity.notation else quantity
    return quantity


def _may_have_direction(text: str, language: Language) -> bool:
    words = text.lower().split()
    is_plain = language.words("fall").isdisjoint(words) and language.words("rise").isdisjoint(words)
    return language is not ENGLISH or not is_plain


def _with_remark(text: str, language: Language) -> Value | None:
    """A number with its uncertainty, or with something in brackets after it."""
    if spread := _SPREAD.fullmatch(plain(text) if "pm" in text else text):
        centre, width = parse_number(spread[1] + (spread[2] or spread[4])), parse_number(spread[3] + spread[4])
        if centre and width and spread[2] and spread[2].strip() != spread[4].strip():
            width = width.scaled(abs(centre.value)) if spread[4].strip() == "%" else None
        if centre and width and (centre.unit or centre.notation or width.step) and 4 * width.value < abs(centre.value):
            return Value(
                text, centre, ends=(centre.scaled(Fraction(1), -width.value), centre.scaled(Fraction(1), width.value))
            )
    found = _ASIDE.fullmatch(text) if text.endswith(")") else None
    head = _parse(found[1], language) if found and not _TAKES_BRACKETS.search(text, 0, found.end(1) + 1) else None
    if not (found and head and head.is_plain):
        return None
    if head.quantity and (accepted := _ACCEPTED.search(found[2])) and (ends := parse_range(accepted[1])):
        return Value(text, head.quantity, ends=ends)
    is_factor = (
        not (" (" in text and re.search(r"[A-Za-z]{2}|[=<>%≈]", found[2])) and head.quantity and not head.quantity.unit
    )
    has_factors = head.quantity and (head.quantity.letter or _GLUED_LETTERS.search(found[1]))  # as 2mg may
    is_product = has_factors and _OF_A_FORMULA.search(found[2]) and not _parse(found[2], language).quantity
    return None if (is_factor or is_product) and not head.year else replace(head, text=text, aside=found[2])
