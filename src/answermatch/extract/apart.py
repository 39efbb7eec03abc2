"""An answer that has no marker, and is set apart by its place, its look or the words that choose it."""

import re

from answermatch.extract.markers import DISBELIEVES, JSON_FIELD, json_fields
from answermatch.extract.sentences import CONCLUSION_CHARS, Span, before_reason, closing_sentences
from answermatch.values.language import Language
from answermatch.values.text import yes_or_no

_LAST_BLOCK = re.compile(r"```\w*\n((?:(?!```).){1,4000}?)\n?```\Z", re.DOTALL)
_LABELLED = re.compile(r"[ *#>-]*+([^\W\d][\w ;]{1,30}?)\**(?::|(?<=Ans)\.)\**\s*+([^:]{1,200})")
_UNDER_A_HEADING = re.compile(r"(?<![^\n])[ *#]++([^\W\d][\w ]{1,30}?):?\**\s*\n\s*+(?:#++ )?([^\n]{1,80})\Z")
_POINTED_AT = re.compile(
    r"∴ ([^\n]{1,80})|[⇒→➡👉✅]\W? \*\*([^*\n]{1,80})\*\*\.?|\[\[([^\[\],]{1,80})\]\]"
    r"|\*\*(?!Step|Note|Please|\d+\. |(?:[^ *]*+ ){6}[a-z]{3})([^*:\n]{1,80})(?<![.!?])\*\*"
)
_ONE_TOKEN = re.compile(r"-?[^\W_\u0e00-\ud7af][\w/.'-]*+(?<![.'-])")
_ELEMENT = re.compile(r"<(output|response|reply)>([^<>]{1,200})</\1>\Z")
_ANSWERS_ITSELF = r"\? (<yes>|<no>)\.?$"
CHOOSES = (
    r"\bI(?:[’'](?:d|ll|m)| would| will| shall| am)? (?:have to )?<choose>"
    r"|\b(?:my|our|final) (?:final )?(?:pick|choice|selection|guess)(?: is| would be|:)"
)
"""A template for what stands before a choice."""
_THE_ANSWER = r"the (?:(?:only )?(?:correct|right|best|final) (?:answer|choice|option|one)|answer)"
_CHOSEN = (
    rf"(?:{CHOOSES}|{_THE_ANSWER}(?<!answer) (?:is|would be)"
    r"|(?:^(?:that|this) leaves(?! \W?\d\S* )|, (?:so )?it (?:has to|must) be)(?=(?: \S+){1,3}$))"
    r":? (?!not\b|to\b)(.{1,120})$"
    r"|^(?:<so>,? |I (?:think|believe) )?"
    r"(?:(?:that|this) makes (.{1,80}?)|(?!(?:this|it|which)\b|.*\bthat\b)([^,;]{1,80}?) (?:is|would be))"
    rf" {_THE_ANSWER}$"
)
_EXPLAINED = (
    r"\s*+((?:[^\n:?#]|:(?=\w)){1,200}+)\n\s*+[*#]*+ ?"
    r"(?:explanation|reason|reasoning|justification|rationale|note|here(?: is|.s) why)\**:"
)
_MAY_CHOOSE = re.compile(
    r"I[ ’'][a-z]|pick|choice|selection|guess|answer|option|one (?:is|wo)|leaves|t (?:has to|must) be"
)
_UNCHOSEN = rf"\b(?:if|whether|unless|neither|none|doubt|false|not true)\b|{DISBELIEVES}"
_CLOSING_CHARS, _LONGEST_FIELD = 400, 200


def set_apart(body: str, start: int, end: int, language: Language) -> tuple[int, int] | None:
    """A closing line such as "Verdict: correct", "⇒ **12**" or "12", a closing block of code or a closing choice.

    Of a JSON object, the field with such a name. Failing those, a first line before "Explanation:".
    """
    if body.endswith("```"):
        block = _LAST_BLOCK.search(body, max(start, end - 4_100))
        return block.span(1) if block else None
    if body[start : start + 1] + body[end - 1 : end] == "{}":
        for field in json_fields(body, max(start, end - 4_100), language.pattern(JSON_FIELD % "<verdict>|<final>")):
            if 0 < field.end - field.start <= _LONGEST_FIELD:
                return field.start, field.end
    at = max(start, body.rfind("\n", start, end) + 1)
    if body.endswith("\n\n", start, at) and end - at < 200:
        if pointed := _POINTED_AT.fullmatch(body, at, end):
            return pointed.span(pointed.lastindex or 0)
        if _stands_alone(body[at:end], body[max(start, at - CONCLUSION_CHARS) : at].rstrip()):
            return at, end
    if reply := language.pattern(_ANSWERS_ITSELF).search(body, max(start, end - 10), end):
        return reply.span(1)
    if body.endswith(">", start, end) and (element := _ELEMENT.search(body, max(start, end - 250), end)):
        return element.span(2)
    has_label = body.find(":", at, end) > 0 or body.find("Ans.", at, end) >= 0
    line = (has_label and _LABELLED.fullmatch(body, at, end)) or (
        _UNDER_A_HEADING.search(body, max(start, at - 40), end) if at > start and end - at <= 80 else None
    )
    if line:
        label = line[1].lower().split()
        is_summary = " ".join(label) in language.words("summary") and len(line[2]) <= 80
        if is_summary or label[0] == "final" or label[-1] in language.words("verdict"):
            return line.span(2)
    explained = language.pattern(_EXPLAINED).match(body, start, end) if at > start else None
    return _chosen(body, end, language) or (explained.span(1) if explained else None)


def _stands_alone(line: str, before: str) -> bool:
    """Whether a last paragraph is one word or figure, other than the "However" or "4" with which a cut one opens."""
    if not _ONE_TOKEN.fullmatch(line):
        return False
    if line.isdecimal():
        return f"\n{int(line) - 1}. " not in before
    may_open = line.isalpha() and line[0].isupper() and (line.istitle() or len(line) <= len("QED"))
    is_a_name = may_open and re.search(rf"[a-z,] \W{{0,2}}{line}\b", before)
    return bool(not may_open or is_a_name or before.endswith(":") or yes_or_no(line) is not None)


def _chosen(body: str, end: int, language: Language) -> Span | None:
    """What the last sentence settles on, as in "I'll go with Perth" and "That makes Perth the right answer"."""
    offset = max(0, end - _CLOSING_CHARS)
    if not _MAY_CHOOSE.search(body, offset, end) or not (closing := closing_sentences(body[offset:end], language)):
        return None
    first, last = (offset + edge for edge in closing[0])
    sentence = body[first : before_reason(body, first, last, language)].rstrip()
    bare = sentence.lstrip()
    found = language.pattern(_CHOSEN).search(bare)
    if found is None or body[last : last + 1] == "?" or language.pattern(_UNCHOSEN).search(bare):
        return None
    return Span(*(first + len(sentence) - len(bare) + edge for edge in found.span(found.lastindex or 0)))
