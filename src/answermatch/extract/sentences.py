"""Where sentences end, and which of them conclude."""

import re
from collections.abc import Sequence
from itertools import compress
from operator import not_
from typing import NamedTuple

from answermatch.values.language import Language

CONCLUSION_CHARS = 3_000
"""How far from the end a conclusion is looked for."""


class Span(NamedTuple):
    start: int
    end: int


_MAX_SENTENCE_CHARS = 5_000
_SIGNOFF = r"[\W_]{0,12}+<signoff>(?P<heading>(?:(?: \w+){0,3}[*:]++)?\s*+\Z)?"
_ENDS_A_CHECK = r"^\W*(?:#|\*\*[^*]++\*\*\W*$|<so>|<interjections>)|<but>|<not>|<wrong>|n['’]t|≠|\\neq?\b|<answer>"
_TURN = r"(?P<concession>(?<!\S)(?-i:Although|Though|While) [^,]*+, )|(?P<but>[,;] <but>)"
_FIGURE = re.compile(r"\d")
_MAY_END = re.compile(r"[.?!。।\n$\\]")
_END = re.compile(
    r"\$\$[^$]{1,1000}+\$\$|\\\[(?s:.{1,1000}?)\\\]|\$(?![\d.,]++(?: [a-z]|[.,]? [A-Z]))[^$\n]{0,300}+\$(?!\d)"
    r"|\\\([^\n]{0,300}?\\\)|\n(?=\s{0,9}(?:\\\[|\$\$))(?<![\].$]\n)"
    r"|\.(?:(?<=\b[A-Z]\.)(?! (?:The|This|It|So|Th[eu])\b)|(?<=\b(?:Mr|Ms|Dr"
    r"|St|Mt|Jr|No|Rs|vs)\.)|(?<=\b(?:Mrs|e\.g|i\.e|[ap]\.m)\.)"
    r"|(?<=approx\.))(?= ?\w)|\.(?<=\b(?:Jan|Feb|Mar|Apr|Ju[nl]|Aug|Sep|Oct|Nov|Dec|min)\.)(?= \d)"
    r"|\.(?<=\b(?:hr|ft|lb)\.)(?= \d)|\.(?:(?<=\b\d\.)|(?<=\b\d\d\.))(?= [^\W\d]{3,9} \d{4}\b)"
    r"|\.(?<=\d\.)(?: \d\d?\.(?= \d{4}\b)|(?<=\d{4}\.) \d\d?\.(?= \d\d?\.))"
    r"|(?P<stop>(?<!\.)[.?](?=[*\"”')]{0,3}(?:\s|$))|[。।\n]|(?:(?<=\w[^\W\d])|(?<=[a-z]{2}\)))!(?=\s|$)"
    r"|!(?= [A-Z]))"
)


def sentence_end(text: str, start: int, end: int) -> int:
    """Math, displayed or not, stays in its sentence."""
    limit = min(end, start + _MAX_SENTENCE_CHARS)
    while hint := _MAY_END.search(text, start, limit):
        found = _END.match(text, hint.start(), limit)
        if found and found.lastgroup:
            return found.start()
        start = (found or hint).end()
    return end


def sentences(text: str, start: int, end: int) -> list[Span]:
    spans = []
    while start < end:
        stop = sentence_end(text, start, end)
        if text[start:stop].strip(" \t\r*\n"):
            spans.append(Span(start, stop))
        start = stop + 1
    return spans


def signoffs(text: str, spans: Sequence[Span], language: Language) -> list[bool]:
    """For each sentence, whether it is a sign-off or a check, or stands under such a heading until that finds fault."""
    found, is_under = [], False
    for span in spans:
        opening = language.pattern(_SIGNOFF).match(text, *span)
        is_under = is_under and not language.pattern(_ENDS_A_CHECK).search(text[slice(*span)])
        found.append(is_under or opening is not None)
        is_under |= bool(
            opening and opening["heading"] is not None and _FIGURE.search(text, spans[0].start, span.start)
        )
    return found


def closing_sentences(body: str, language: Language) -> list[Span]:
    """From the last backwards, without sign-offs and checks."""
    found = sentences(body, len(body) - len(body[-CONCLUSION_CHARS:].lstrip()), len(body))
    return (list(compress(found, map(not_, signoffs(body, found, language)))) or found)[::-1]


def conclusion(text: str, language: Language) -> str:
    """The rest of the sentence after the last "so" or "therefore" that opens a clause."""
    leads = language.pattern(r"(?:^|[.,;\n])\W{0,3}(?:<and> )?<so>[,: ]+").finditer(text[-CONCLUSION_CHARS:])
    rest = next((lead.string[lead.end() :] for lead in list(leads)[-1:]), "")
    return rest[: sentence_end(rest, 0, len(rest))]


def turn_in(body: str, span: Span, language: Language) -> re.Match[str] | None:
    """The "but" of a sentence, or the concession that it opens with. Its point comes after that."""
    return language.pattern(_TURN).search(body, *span)


def before_reason(body: str, start: int, end: int, language: Language) -> int:
    """Where "63" ends in "63 because 7 * 9 gives it"."""
    reason = language.pattern(r"[,，]? ?<because>").search(body, start, end) if end - start > 8 else None
    return reason.start() if reason and reason.start() > start else end
