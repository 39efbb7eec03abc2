"""Finding the places where a response says "this is my answer"."""

import json
import re
from collections import deque
from collections.abc import Iterator
from itertools import islice, takewhile
from typing import NamedTuple

from answermatch.extract.sentences import sentence_end
from answermatch.extract.states import dangles
from answermatch.extract.tool_use import is_in_a_program
from answermatch.records import Answer
from answermatch.values.language import ENGLISH, any_of, either, in_any_language
from answermatch.values.markup import CROSSES, closing_brace

MAX_MARKS = 32
"""How many markers of a sort are looked at, from the end."""

FIRM = ("boxed", "tag", "json")
"""The rules whose markers enclose the answer."""

_MAX_PHRASE_CHARS = 100_000
_FIRST_WINDOW = 1_000
_LONGEST_STEM = 10


class Mark(NamedTuple):
    start: int
    end: int
    rule: str
    """boxed, tag, json, hashes, label ("Answer:") or phrase ("the answer is")."""
    outer_start: int
    outer_end: int
    text: str | None = None
    """The answer, where it is not just the text between start and end."""


_BOX_OPENING = re.compile(r"(?:ed)?\s*+(?:(\{)|(?<=ed )(-?[\w.]{1,30}+)(?=\s*[$\\]|\s*$))")
_TAG = re.compile(
    r"<(/?)(?:answer(?: \w+=[^<>]{1,40})?|final[_ ]?answer|final|solution|result|conclusion)>"
    r"|<(\|)(?:begin|(end))_of_box\|>|\[(/)?(?-i:ANSWER)\]|\[\[ ## (?:(?:final_)?answer|(\w+)) ## \]\]",
    re.IGNORECASE,
)
_LAST_CALL = re.compile(r"(?:Finish\[|final_answer\()(.{1,500})[\])]\Z")
"""How an agent hands in its answer."""
JSON_FIELD = r"""[{,]\s{0,40}(["'])(?:%s)\1\s{0,9}:\s{0,40}"""
"""A pattern for the start of a field, given one for its name."""
_ONLY_FIELD = r"""\A\{\s*+"(?:response|reply|result|output)":\s*+(?="(?:[^"\\]|\\.)*+"\s*+\}\Z)"""
_ANSWER_FIELD = re.compile(JSON_FIELD % "(?:final[_ ]?)?answer(?:_choice|_letter)?" + f"|{_ONLY_FIELD}", re.IGNORECASE)
_JSON_SCALAR = re.compile(
    r"'((?:[^'\\]|\\.)*+)'|\"((?:[^\"\\]|\\.)*+)\"|(-?\d[\d.eE+-]*+|true|false)|(\[[^{}]{0,2000}?\])(?=\s*[,}])"
)
_LATEX_ESCAPE = re.compile(r"\\\\|\\(?=frac|times|text|theta|tan|beta|binom|boxed|begin|right|rho|neq?\b|[^\"/bfnrtu])")

_NOUNS = in_any_language("answer")
_HAN_NOUNS = [noun for noun in _NOUNS if noun >= "\u3040"]
_STEMS = (*_NOUNS, "####", "a:")
_ASCII_STEMS = tuple(stem for stem in _STEMS if stem.isascii())
_ADJECTIVE = f"(?: (?:{either(in_any_language('final'))})){{0,2}}"
_ASIDE = (
    r"(?: (?:to|for) (?:the|this|your) (?:\w+ )?(?:question|problem|puzzle|riddle)| here| then|, (?:therefore|then),"
    r"| \((?![A-Za-z]\))[^()\n]{1,30}\)(?=\**:))?"
)
_VERB = either(in_any_language("is"))
_PHRASE = re.compile(
    rf"(?P<hashes>(?<!#)####(?!#))|(?P<letter_a>^(?-i:A):)"
    rf"|(?<![^\W_]){any_of(set(_NOUNS) - set(_HAN_NOUNS))}s?"
    rf"{_ADJECTIVE}{_ASIDE}[*_]{{0,3}}+\}}? ?"
    rf"(?:(?!(?:(?<=answer )|(?<=answers ))to)(?P<verb>{_VERB})[*_]{{0,3}}+ ?[:：]?"
    r"|[:：=](?:-(?= ))?|[-–—] |(?P<heading>$))"
    rf"|(?!答[^案え:：]){any_of(_HAN_NOUNS)}[*_]{{0,3}}+ ?"
    rf"(?:(?P<han_verb>{_VERB})[:：]?|[:：]|】)",
    re.IGNORECASE | re.MULTILINE,
)
DISBELIEVES = r"(?:not|n['’]t) (?:think|believe|confirm)|unclear whether"
DOUBTS_THAT = rf"(?:\bI doubt|\b(?:false|not true)(?= that)|{DISBELIEVES})(?: that)? the (?:\w+ )??"
ATTRIBUTES = (
    r"(?:you|they|user|students?|people|many|others|\w*book|key|hint|might|may) (?:\w+ )?"
    r"(?:think|believe|assume|guess|said|says?|claim\w*|suggest\w*|wrote|seem like)(?: that)? the"
)
_NOT_OURS = re.compile(
    r"\b(?:wrong|incorrect|no(?: correct)?|previous|initial|earlier|original|(?:second|next)[ -](?:best|closest)"
    r"|tempting|intuitive|naive|instinctive|distractor"
    rf"|(?:an)?other|remaining|intermediate|long(?:er)?|alternative|two possible|{ATTRIBUTES}"
    r"|(?:whether|suppose|assume|(?:to|me|us) (?:get|find|reach|work out|calculate)|verify\w*|check\w*|why \w+ is"
    r"|how (?:I|we|you|to)(?: \w+){1,3}|behind|for|of|in|hope|if) (?:the|my|our|this|that)(?: final)?|of) $"
    rf"|{DOUBTS_THAT}$",
    re.IGNORECASE,
)
"""What makes it another answer than the response's, or one that is only spoken of."""
_HEADING_LINE = re.compile(r"[ #*_]*(?:(?:the|final|correct) )*$", re.IGNORECASE)
_NOT_A_VALUE = re.compile(
    r"(?:based (?:up)?on|given (?:that|the|below)"
    r"|(?:in|on) (?:the )?(?:\w+ )?(?:paragraph|section|table|passage|document|page))\b"
    r"|given [^,]*+,|(?:provided|presented|shown|see) below|\[insert|<your|(?:\.\.\.|…|_{3,}+|\(X\))\W*$",
    re.IGNORECASE,
)
_SAID_OF_IT = ENGLISH.pattern(
    r"(?:(?:indeed|also|still) )?(?:(?:(?:in)?correct|right)\W*$"
    r"|<predicates>(?! (?!<function>|\w+(?:ly|ing)\b|below|above)[a-z])"
    r"|independent of|in (?:the )?(?:form|box|terms)|not (?!enough|possible|defined|determin|guilty|valid|true))"
)
"""After "the answer is", these speak of the answer. After a colon, or before a noun, they are the answer."""
_ANNOUNCES = re.compile(r"(?:\w+ ){0,2}(?:simple|complicated|nuanced|straightforward|twofold)[.:] +[A-Z]")
_FILLER = re.compile(
    r"(?:[ \t:：,]|— |[*_]{2}(?=[\s:]|$)"
    r"|(?<=\n)(?:> (?![-\d])|#{1,3} )|(?<! )\}|\}(?= ?[^\s)\]}>.])"
    r"|(?!(?-i:[A-Z])\w+[ .*]*+\n)(?:for sure|definitely|therefore|thus|then|simply|indeed"
    r"|just(?! [a-z]{3})|clearly|actually|as follows"
    r"|(?:found|confirmed|calculated) to be|the following"
    r"|(?:most )?likely|probably|(?:the )?(?:final |correct )?answer is)\b(?![\s.*]*+\Z))*+",
    re.IGNORECASE,
)
_BLANK = re.compile(r"\s*+")
_BLOCK = re.compile(r"\\\[(.{0,5000}?)\\\]|\$\$(.{0,5000}?)\$\$|```\w*\n(.{0,5000}?)```", re.DOTALL)
_DISPLAY = r"\\\[(?s:.{0,500}?)\\\]|\$\$[^$]{0,500}+\$\$"
_LABEL = r"(?:\*\*)?(?:Part )?\(?(?:{})[.)]\**:?\**"
_ITEM = _LABEL.format(r"[a-z]|\d\d?|i+|iv") + "|[-*•]"
_REST = rf" [^\n]*+(?:\n(?:  ++[^\n]*+|(?<=:\n)\s*+(?:{_DISPLAY})))*+"
_BULLETS = re.compile(rf"(?:{_ITEM}){_REST}(?:\n\s*+(?:{_ITEM}){_REST}){{1,40}}+")
_IN_TURN = re.compile(rf"{_LABEL.format('a|i|1')}{_REST}\s++{_LABEL.format('b|ii|2')} ")
_VALUES = re.compile(rf"(?:\s*+(?:{_DISPLAY}|(?=.*[\d=]).{{1,120}}+$)){{2,40}}+", re.MULTILINE)
"""Short lines that each have a value."""
_FIRST_ITEM = re.compile(r"(?<=\n)(?:1[.)]|[-*•]) (?=\S)")
_HEADING_TEXT = re.compile(r"[ *]*(?:\d+[.):] +\**[^\W\d]|[^\W\d]{2,}[ :])")
_ROWS = re.compile(r"(?:[^\n.:?!]{1,120}+(?:\.\d[^\n.:?!]{0,40}+)*+(?:\n|\Z)){2,60}+(?=\n|\Z)")
_NUMBER_ON_LAST_LINE = re.compile(
    r"(?:(####)|A:|(?:Final )?[Aa]nswer:|The (?:final )?answer (is):?) ?"
    r"(-?(?:[1-9]\d?\d?(?:,\d{3})++|\d++)(?:\.\d++)?)\.?"
)
_CELL = re.compile(r"-?\d++(?:[./:-]\d++)*+|(?<!\w)[^\W\d](?!\w)|[^\w\s,\[\]=$%()`*-]")
_MAX_GRID_CHARS = 10_000
_QUALIFIES = re.compile(rf" or|n.t |but|[≠{CROSSES}]|\\ne|~~")
_OPERATES_BEFORE = re.compile(
    r"(?:(?:[$=]|\\[(\[]) ?(?:-|\\pm)|\bis -(?! )|\b(?:negative|minus) (?:\$|\\\()?|[\d)}] ?(?:[-+/^×·]|\\cdot|\\times)"
    r"|(?:\^|\\sqrt|\\[dt]?frac(?:\{[^{}]*\})?)\{) ?\Z"
)
_OPERATES_AFTER = re.compile(r" ?(?:\\(?:pi|sqrt)\b|(?:[+/^]\{?|\\cdot) ?\d|!(?:\$|\\\)))")
_ENDS_A_SIDE = re.compile(r"[=≈$\n]|\\[()\[\]]")
_TERMS_CHARS = 40
_FINAL_ANSWER = re.compile(r"\b(?:final|correct)\b.{0,16}answer", re.IGNORECASE)
_NUMBER_IN_CLOSING_BOX = re.compile(
    r"\\boxed\{((?:[-+\d/^]|\.\d| (?=\\frac)|\\(?:[dt]?frac|sqrt|pi|circ|%)|\{-?\d++\}|(?<=\d)[a-z](?![a-z]))++)\}"
    r"(?:(?:\$|\\\)) (?!or\b)((?:square |cubic )?[a-z]{1,15}+)"
    r"(?: (?!or|no|wrong|incorrect|maybe|but|though|if|unless|could|might)[a-z]{2,15}+){0,4})?(?:[\s$.]|\\[)\]])*+"
)


def usual_ending(body: str) -> Answer | None:
    """A number in the only box with nothing after it, or on a last, labelled line that no marker outranks."""
    at = body.find("box")
    if (
        at > 0
        and (box := _NUMBER_IN_CLOSING_BOX.fullmatch(body, at - 1))
        and not _QUALIFIES.search(body, max(0, at - 40), at)
        and (body[at - 3 : at - 1] in ("\\(", "[\n") or not formula_around(body, box.start(1)))
    ):
        return Answer(box[1], "answered", "boxed", box.span(1), True, (), body, None, box[2] or "")
    line = _NUMBER_ON_LAST_LINE.fullmatch(body, body.rfind("\n") + 1) if at < 0 or "oxed" not in body else None
    if line and "</" not in body and not ("nswer" in body and _FINAL_ANSWER.search(body, 0, line.start())):
        rule = "hashes" if line[1] else "phrase" if line[2] else "label"
        return Answer(line[3], "answered", rule, line.span(3), True, (), body)
    return None


def boxes(body: str) -> Iterator[Mark]:
    """From the last to the first. An unclosed box has an end of -1."""
    at, limit = len(body), len(body)
    for _ in range(MAX_MARKS):
        at = body.rfind("box", 0, at)
        if at < 0:
            return
        is_fbox = body[at - 2 : at] == "\\f"
        is_box = (is_fbox or body.startswith("ed", at + 3)) and not is_in_a_program(body, at)
        if is_box and (opening := _BOX_OPENING.match(body, at + 3)):
            start = max(0, at - 1 - is_fbox)
            if opening[2]:
                if body[start] == "\\":
                    yield Mark(*opening.span(2), "boxed", start, opening.end())
                continue
            # Searching only up to the next box keeps many unclosed boxes from costing quadratic time.
            end = closing_brace(body if limit == len(body) else body[:limit], opening.end())
            if end < 0 and limit < len(body):
                continue
            limit = start
            yield Mark(opening.end(), end, "boxed", start, end + 1)


def formula_around(body: str, start: int) -> str:
    """The side of an equation in which the box that holds this place is only a term, as in "-\\boxed{8}\\pi"."""
    opening = body.rfind("\\boxed{", max(0, start - 20), start)
    if opening < 0 or (closing := closing_brace(body, opening + len("\\boxed{"))) < 0:
        return ""
    lead, rest = body[max(0, opening - _TERMS_CHARS) : opening], body[closing + 1 : closing + _TERMS_CHARS]
    if not (_OPERATES_BEFORE.search(lead) or _OPERATES_AFTER.match(rest)):
        return ""
    terms = _ENDS_A_SIDE.split(rest)[0]
    is_a_blank = rest.startswith("=", len(terms))  # as in "3 + \\boxed{8} = 11"
    return "" if is_a_blank else (_ENDS_A_SIDE.split(lead)[-1] + body[opening : closing + 1] + terms).strip()


def tags(body: str) -> Iterator[Mark]:
    """From the last to the first. A tag that is never closed runs to the end, as stop sequences leave it."""
    if body.endswith(("]", ")")) and (call := _LAST_CALL.search(body, body.rfind("\n") + 1)):
        yield Mark(*call.span(1), "tag", *call.span())
    if "<" not in body and "[ANSWER]" not in body and "[[ ##" not in body:
        return
    closing = None
    for tag in reversed(deque(_TAG.finditer(body), MAX_MARKS)):
        if tag[1] or tag[3] or tag[4] or tag[5]:
            closing = tag
        elif closing:
            yield Mark(tag.end(), closing.start(), "tag", tag.start(), closing.end())
            closing = None
        elif body.find("<", tag.end()) < 0 and not re.match(r" ?(?:tags?|and)\b", body[tag.end() : tag.end() + 6]):
            yield Mark(tag.end(), len(body), "tag", tag.start(), len(body))


def json_fields(body: str, start: int, opening: re.Pattern[str] = _ANSWER_FIELD) -> Iterator[Mark]:
    """From the last to the first, but a final answer before those of its steps."""
    if body.find("{", start) < 0 or (body.find('"', start) < 0 and body.find("'", start) < 0):
        return
    fields = sorted(deque(opening.finditer(body, start), MAX_MARKS), key=lambda field: "final" in field[0].lower())
    for field in reversed(fields[-4:]):
        if value := _JSON_SCALAR.match(body, field.end()):
            group = value.lastindex or 0
            yield Mark(*value.span(group), "json", field.start(), value.end(), _json_text(value[group], group))


def _json_text(raw: str, group: int) -> str:
    if group == 4:
        return re.sub(r"[\"']", "", raw[1:-1] if '"' in raw or "'" in raw else raw)
    try:
        # Models forget to double LaTeX's backslashes, which would turn \frac into a form feed.
        return str(json.loads('"' + _LATEX_ESCAPE.sub(r"\\\\", raw) + '"', strict=False))
    except ValueError:
        return raw


def phrases(body: str, start: int = 0, *, letter_a: bool = True) -> Iterator[Mark]:
    """Marks such as "the answer is" from the last to the first, each with the line or block that follows it."""
    for found in islice(_phrases_backwards(body, start), MAX_MARKS):
        lead = body[max(0, found.start() - 40) : found.start()]
        if (found["letter_a"] and not letter_a) or _NOT_OURS.search(lead) or is_in_a_program(body, found.start()):
            continue
        if found["heading"] is not None and not _HEADING_LINE.fullmatch(lead.rpartition("\n")[2]):
            continue
        if found["hashes"] and _HEADING_TEXT.match(body, found.end()) and "\n" in body[found.end() :][:500].strip():
            continue
        begin, end = _payload(body, found.end(), is_plural=found[0].lower().startswith("answers"))
        if found["letter_a"] and body.startswith("\nB:", end):
            continue
        said = body[begin : min(sentence_end(body, begin, min(end, begin + 60)), end)]
        is_a_clause = found["verb"] and ":" not in body[found.start() : begin]
        is_spoken_of = (is_a_clause or lead.lower().endswith(("check ", "your "))) and _SAID_OF_IT.match(said)
        if begin < end and not (is_spoken_of or _NOT_A_VALUE.match(said) or _ANNOUNCES.match(body, begin)):
            rule = "hashes" if found["hashes"] else "phrase" if found["verb"] or found["han_verb"] else "label"
            yield Mark(begin, end, rule, found.start(), end)


def _phrases_backwards(body: str, start: int) -> Iterator[re.Match[str]]:
    """Plain searches for the key words are some fifty times faster than running the pattern over the whole text."""
    stems = _ASCII_STEMS if body.isascii() else _STEMS
    end, size, last_end = len(body), _FIRST_WINDOW, -1
    while end > start:
        begin = max(start, end - size)
        # "İ" is the one letter that changes its length in lower case.
        window = body[begin : end + _LONGEST_STEM].replace("İ", "I").lower()
        places = set()
        for stem in stems:
            at = window.find(stem)
            while 0 <= at < end - begin:
                places.add(begin + at)
                at = window.find(stem, at + 1)
        for at in sorted(places, reverse=True):
            if (found := _PHRASE.match(body, at)) and found.end() != last_end:
                last_end = found.end()
                yield found
        end, size = begin, size * 4


def _skip(pattern: re.Pattern[str], body: str, at: int) -> int:
    found = pattern.match(body, at)
    return found.end() if found else at


def _payload(body: str, at: int, *, is_plural: bool) -> tuple[int, int]:
    for _ in range(3):
        same_line = _skip(_FILLER, body, at)
        at = _skip(_FILLER, body, _skip(_BLANK, body, same_line))
        is_below = "\n" in body[same_line:at]
        items = _BULLETS.match(body, at) if is_below or _IN_TURN.match(body, at) else None
        if items := items or (_VALUES.match(body, at) if is_plural else None):
            return items.span()
        if block := _BLOCK.match(body, at):
            return block.span(block.lastindex or 0)
        if is_below and (rows := _ROWS.match(body, at)):
            return rows.span()
        at = _skip(_FIRST_ITEM, body, at)
        end = body.find("\n", at, at + _MAX_PHRASE_CHARS)
        end = min(len(body), at + _MAX_PHRASE_CHARS) if end < 0 else end
        line = body[at:end].rstrip(" *\r")
        leads_on = line.endswith(":") or (
            line[-1:].islower() and _BLOCK.match(body, _skip(_BLANK, body, end)) and dangles(line)
        )
        if not leads_on or sentence_end(line, 0, min(len(line), 500)) < len(line):
            return at, _past_like_rows(body, at, end)
        at = end
    return at, at


def _past_like_rows(body: str, start: int, end: int) -> int:
    """A grid, or a list of moves, may begin on its marker's line. Its rows differ only in their cells."""
    if end == len(body):
        return end
    first, _, rest = body[start : start + _MAX_GRID_CHARS].partition("\n")
    shape = _CELL.sub("0", first.strip())
    if shape.count("0") < 2 or "=" in shape:
        return end
    others = rest.split("\n")
    like = takewhile(lambda row: shape in (_CELL.sub("0", row.strip()), _CELL.sub("0", row.strip(" .\r"))), others)
    return end + sum(1 + len(row) for row in like)
