"""Finding the value in a sentence, and the sentence that concludes."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from answermatch.extract.markers import SENTENCE_END
from answermatch.records import Kind
from answermatch.values import units
from answermatch.values.dates import find_moments
from answermatch.values.markup import TEXT_COMMAND, standard_characters, unwrap
from answermatch.values.math.spelling import WORDED_VALUES
from answermatch.values.number_words import PHRASE, SCALES, parse_words
from answermatch.values.numbers import CURRENCY, DIGITS, parse_number

CONCLUSION_CHARS = 3_000
"""How far from the end a conclusion is looked for."""


class Span(NamedTuple):
    start: int
    end: int


_FUNCTION = r"(?:arc)?(?:sin|cos|tan)h?|cot|sec|csc|log|ln|exp|sqrt|pi|inf(?:inity)?|abs|floor|ceil"
_PROSE_WORD = re.compile(
    rf"(?<![\\\w{{])(?!(?:{_FUNCTION}|and|mod|max|min|or)\b)(?:[A-Za-z]{{3,}}+|is|to|of|in|it|we|so|at|if)\b"
    r"|[\u0400-\u0e7f\u3040-\ud7af]",
    re.IGNORECASE,
)
_TWO_LETTERS = re.compile(r"[A-Za-z](?<![\\\w{].)[A-Za-z]")
_GROUP = r"\{(?:[^{}]|\{[^{}]{0,80}+\}){0,80}+\}"
_ATOM = (
    rf"(?:{CURRENCY} ?)?(?:(?:\d{{1,3}}(?:\.\d{{3}})++,\d++|{DIGITS})(?:[eE][+-]?\d++)?(?: \d++/\d++)?"
    rf"|[½⅓⅔¼¾π∞√]|(?:ln|log|sin|cos|tan|sqrt) (?=\d)|(?:{_FUNCTION})\b|(?<=\d)[xyzab]{{2,3}}\b"
    r"|(?:xyz?|xz|yz|abc?|ac|bc)(?=[\^²]| ?[+*/]| - )|\|\w{1,4} ?[-+] ?\w{1,4}\|"
    rf"|\\[a-zA-Z]++(?:{_GROUP}){{0,2}}"
    rf"|\((?:(?:[^()\n]{{0,1}}[\d\\π√]|[a-z] ?[-+*/^] ?(?![a-z]{{2}}))"
    rf"(?:(?![A-Za-z]{{4}})[^()\n]|\([^()\n]{{0,40}}+\)){{0,80}}+)[)\]]"
    rf"|\[[-\d][^\[\]\n]{{0,80}}?[)\]]|{_GROUP}|[a-zA-Zα-ωħℏ](?![a-zA-Z'’]))"
)
_OPERATOR = (
    r"(?: ?(?:\*\*(?=[\d(])|[-+*/^=×·÷±≈<>≤≥−∪∩]=?(?!\*)) ?[-−]?| x (?=[\d$])|:(?=\d)"
    r"|(?<=\d) (?=pi\b|π|[xy](?:[.^²]|$))|[_²³⁰¹⁴-⁹⁻]{0,4}+)"
)
_VALUE = re.compile(
    r"(?P<math>\$\$[^$]{1,1000}+\$\$|(?<!\\)\$(?!\d[\d,.]*+(?:$|[,.]? [A-Za-z]{2}| ?[-+*/=x] ?\$))"
    r"(?:[^$\\\n]|\\.){1,500}+\$(?!\d)"
    r"|\\\(.{1,500}?\\\)|\\\[(?s:.{1,1000}?)\\\])"
    rf"|(?P<plain>(?:(?<![\w)])[-−]|(?<=is )±|(?<=are )±)?(?<![A-Za-z\d\\'’_])"
    rf"{_ATOM}(?:{_OPERATOR}{_ATOM}){{0,60}}+[²³⁰¹⁴-⁹⁻]{{0,4}}+)"
    rf"|(?P<words>(?i:{PHRASE.pattern}))"
)
_CALCULATOR_NOTE = re.compile(r"<<[^<>\n]{0,200}>>|\[\d{1,2}\](?=[.,\[]|$)")
_POWER = r"\^\{?[-−]?\d\}?|⁻?[¹²³]"
_FURTHER_UNIT = "|".join(sorted((units.SYMBOLS | units.LETTERS) - {"in", "A", "sq", "cu", "bar"}))
_SUFFIX = re.compile(
    rf"(?:st|nd|rd|th)\b|(?: (?:{'|'.join(SCALES)})\b|(?:bn|[KkMB])\b|[万亿])?(?: ?(?:\\?%|per ?cent\b))?"
    r"(?P<unit> ?(?:(?:square|cubic|degrees|basis|solar|Earth|Jupiter) )?(?:[°º]? ?[A-Za-zµμΩÅ]++|°)"
    rf"(?:-in\b|(?:/| per |[·⋅])°?[A-Za-zµμ]++|/\([A-Za-z°]++[ ·⋅*][A-Za-z°]++\)|{_POWER}|°[CF]"
    rf"|[ -](?:{_FURTHER_UNIT})(?![A-Za-z\d'’_(]| ?[=<>])){{0,8}})?"
)
_NOT_A_UNIT = re.compile(
    r" ?(?:in|a|an|as|at|on|of|for|the|each|per|more|less|left|from|with|when|after|because|since|which|that"
    r"|overall|total|today|now|here|again|too|will|would|can|has|have|had|so|by)\b",
    re.IGNORECASE,
)
_HAS_VALUE = re.compile(r"[\d½⅓⅔¼¾π∞√=<>≤≥^+]|\\[a-z]|\bpi\b")
_JOINS = re.compile(r"[ *]*(?:,|,? ?\(?(?P<or>or)(?: (?:maybe|perhaps|possibly))?|,? ?and)[ *]+")
_RANGE_JOIN = re.compile(r" to | ?– ?")
_NEGATED = re.compile(
    r"(?:\bnot|n[’']t|\bnever|\bcannot|≠|rather than|instead of)(?: (?:be|equal|to|exactly|just|in))*[ *]*$",
    re.IGNORECASE,
)
_BOUNDED = re.compile(r"\b(?:(?:more|less|greater|fewer|smaller|larger) than|between) $", re.IGNORECASE)
_INCLUSIVE_BOUND = re.compile(r"\bat (?:least|most) $", re.IGNORECASE)
_ASKS_FOR_EXTREME = re.compile(
    r"\b(?:min|max|least|most|fewest|smallest|largest|greatest|need|must|requir|should|enough|can|could|ha\w+ to)",
    re.IGNORECASE,
)
_LABELS = re.compile(
    r"\b(?:problem|question|step|exercise|part|case|figure|table|equation|rule|page) #?$", re.IGNORECASE
)
_CIRCUMSTANCE = re.compile(
    r"\b(?:after|in|for|over|per|from|on|within|when|if|with|during|across|among|every|out of|all|the|those|these) $",
    re.IGNORECASE,
)
_COMPARED = re.compile(r"\b(?:below|above|before|after|than|versus|compared (?:to|with)|(?:up|down) from) $")
_PREDICATE = re.compile(
    r"(?:\b(?:is|are|be|was|were|equals?|get|gives?)|[:=是为])[ *\n]*(?:(?:approximately|about|exactly) )?$"
)
_REASON = re.compile(r",? (?:because|since|as (?:we|I|it|the|shown)|which|given that|assuming)\b|，?因为")
_AFTERTHOUGHT = re.compile(
    r"[\W_]{0,12}+(?:I hope|hope this|let me know|if you|feel free|please|note\b|p\.s\.|confidence"
    r"|(?:to |let's |let me )?(?:check|verify|double-check)|verification|source|learn more)",
    re.IGNORECASE,
)
_ONLY_A_LEAD = re.compile(r"[ *_(]*+(?:(?i:about|approximately|around|roughly|[~≈])[ *_(]*+)?")
_NAME_IS_ROUGHLY = re.compile(r"[^0-9=<>≈$\\]{1,30}≈")
_DIGITS = re.compile(DIGITS)
_WRITTEN_NUMBER = re.compile(r"[.,]?\d++(?:[.,]\d++)*+")
_PRONOUN = re.compile(r"(?i:one|first|second|a second|half|third)")


def has_prose(text: str) -> bool:
    if "\\" in text:
        text = TEXT_COMMAND.sub("", text)
    return bool((not text.isascii() or _TWO_LETTERS.search(text)) and _PROSE_WORD.search(text))


def before_reason(body: str, start: int, end: int) -> int:
    """Where "63" ends in "63 because 7 * 9 gives it"."""
    reason = _REASON.search(body, start, end)
    return reason.start() if reason and reason.start() > start else end


def sentences(body: str, start: int, end: int) -> list[Span]:
    spans, at = [], start
    for found in SENTENCE_END.finditer(body, start, end):
        if found.lastgroup:
            spans.append(Span(at, found.start()))
            at = found.end()
    return [span for span in (*spans, Span(at, end)) if body[span.start : span.end].strip(" \t\r*")]


def closing_sentences(body: str) -> Iterator[Span]:
    """From the last backwards, without sign-offs and checks. Displayed math stays with its sentence."""
    start = len(body) - len(body[-CONCLUSION_CHARS:].lstrip())
    joined = re.sub(
        r"(?<!\s)\s*+(?:\\\[.{1,1000}?\\\]|\$\$[^$]{1,1000}+\$\$)",
        lambda block: re.sub(r"\n|\.(?=\s)", " ", block.group()),
        body[start:],
        flags=re.DOTALL,
    )
    found = sentences(joined, 0, len(joined))
    kept = [span for span in found if not _AFTERTHOUGHT.match(joined, span.start)] or found
    return (Span(start + span.start, start + span.end) for span in reversed(kept))


def values_in(body: str, start: int, end: int, kind: Kind) -> list[Span]:
    """The numbers, formulas or dates between two positions."""
    text = _CALCULATOR_NOTE.sub(lambda note: "\0" * len(note.group()), body[start:end])
    if kind == "date":
        return [Span(start + first, start + last) for _, first, last in find_moments(text)]
    spans: list[Span] = []
    spelled: list[Span] = []
    for found in _VALUE.finditer(text):
        first, last = found.span()
        if spans and start + first < spans[-1].end:
            continue  # a part of the last value's unit
        if found["words"]:
            if _PRONOUN.fullmatch(found["words"]) and not (
                _PREDICATE.search(text[:first][-20:]) and len(text) - last < 3
            ):
                continue
            if parse_words(found["words"]) is None:
                continue
        elif not _HAS_VALUE.search(found.group()) and not (kind == "math" and _PREDICATE.search(text[:first][-20:])):
            continue
        elif text[last:].lstrip(" =$")[:1] == "\0":
            continue  # the sum before a calculator note; its result follows the note
        suffix = _SUFFIX.match(text, last)
        if suffix:
            unit = suffix["unit"]
            is_unit = unit and not _NOT_A_UNIT.match(unit) and units.is_unit(standard_characters(unit.strip()))
            last = suffix.end() if is_unit or not unit else suffix.start("unit")
        (spelled if found["words"] else spans).append(Span(start + first, start + last))
    if spans or spelled or kind != "math":
        return spans or spelled
    return [Span(*worded.span()) for worded in WORDED_VALUES.finditer(body, start, end)]


def _grouped(body: str, spans: list[Span], kind: Kind) -> list[Span]:
    """Join "2, 3 and 5", "41 or 42" and "5 to 7" into one value each."""
    groups = spans[:1]
    for span in spans[1:]:
        previous = groups[-1]
        gap = body[previous.end : span.start]
        join = _JOINS.fullmatch(gap)
        is_range = _RANGE_JOIN.fullmatch(gap) and not body[: previous.start].endswith("from ")
        is_mixed = gap in (" ", " and ", ", ") and parse_number(body[previous.start : span.end])
        if (
            is_range
            or is_mixed
            or (join and (kind == "math" or join["or"] or _lead(body, previous).endswith("between ")))
        ):
            groups[-1] = Span(previous.start, span.end)
        else:
            groups.append(span)
    return groups


def _lead(body: str, span: Span) -> str:
    return body[max(0, span.start - 30) : span.start]


def pick_value(body: str, start: int, end: int, kind: Kind, question: str, *, marked: bool) -> Span | None:
    """The value that a sentence asserts: the first after a marker, else the last that is not a mere circumstance."""
    spans = _grouped(body, values_in(body, start, end, kind), kind)
    spans = [s for s in spans if not (_NEGATED.search(_lead(body, s)) or _LABELS.search(_lead(body, s)))]
    if not spans:
        return None
    if marked and _ONLY_A_LEAD.fullmatch(body, start, spans[0].start):
        chosen = spans[0]
    else:
        stated = [span for span in spans if span.start < before_reason(body, start, end)] or spans
        chosen = max(stated, key=lambda span: (*_prominence(body, span, question), span.start))
    # "At least 5" is the plain answer to "how many are needed?".
    is_extreme = not question or _ASKS_FOR_EXTREME.search(question)
    if bound := _BOUNDED.search(_lead(body, chosen)) or (
        not is_extreme and _INCLUSIVE_BOUND.search(_lead(body, chosen))
    ):
        return Span(chosen.start - len(bound.group()), chosen.end)
    return chosen


def stated_values(body: str, start: int, end: int) -> list[str]:
    """The 1 and the 3 of "the minimum is 1 and the maximum is 3"."""
    spans = values_in(body, start, before_reason(body, start, end), "math")
    stated = [span for span in spans if _PREDICATE.search(_lead(body, span))]
    gaps = [body[one.end : other.start] for one, other in pairwise(stated)]
    is_list = all(re.search(r"[,;]|\b(?:and|while)\b", gap) and not re.search(r"\b(?:or|so|if)\b", gap) for gap in gaps)
    return [unwrap(body[span.start : span.end]) for span in stated] if is_list else []


def _prominence(body: str, span: Span, question: str) -> tuple[bool, ...]:
    lead, text = _lead(body, span), body[span.start : span.end]
    is_result = bool(_PREDICATE.search(lead)) or "=" in text or lead.endswith(">>")
    return (
        lead.endswith("**"),
        not _COMPARED.search(lead) and not body.startswith(" of which", span.end),
        not _CIRCUMSTANCE.search(lead.rstrip("$")),
        is_result or not is_given(text, question),
    )


def is_given(value: str, question: str) -> bool:
    """Whether the question itself states this number."""
    digits = _DIGITS.search(value)
    return bool(digits and digits.group() in question and digits.group() in _WRITTEN_NUMBER.findall(question))


def result_of(body: str, span: Span) -> Span:
    """The number that ends a calculation: 20 in "4 * 5 = 20"."""
    sign = body.rfind("=", span.start, span.end)
    if sign < 0 and (named := _NAME_IS_ROUGHLY.match(body, *span)):
        sign = named.end() - 1
    if sign < 0 or " or " in body[span.start : span.end] or body[span.start] in "$\\" or body[sign - 1] in "<>!":
        return span
    return Span(sign + 1, span.end) if parse_number(body[sign + 1 : span.end]) else span
