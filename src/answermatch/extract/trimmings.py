"""What a chat model puts around and between its words: pleasantries, sources, what it crosses out, and odd spaces.

These are blanked, respelled or cut from the end, so that positions still index the response.
"""

import re
from itertools import islice, pairwise

from answermatch.extract.sentences import CONCLUSION_CHARS
from answermatch.extract.tool_use import without_tool_turns
from answermatch.values.language import ENGLISH
from answermatch.values.markup import CROSSES, PRECISION, PRECISION_AFTER, as_spaces, plain_spaces

_EMOJI = "\u2600-\u2604\u2705\u2714\u2728\u2b50\ufe0f\u200d\U0001f300-\U0001faff"
_OPENING = ENGLISH.pattern(
    rf"\s*+(?:(?:[{_EMOJI}]++|<greeting>(?:[!.,]| to help[^\d.!\n]{{0,40}}[.!])|(?:assistant|response):"
    r"|#++ (?:step-by-step )?<heading>:?(?=\r?\n)"
    r"|(?:based on|according to) (?:[a-z]+ ){1,3}?<evidence>(?: [a-z]+){0,3},)\s++"
    r"|here(?: is|['’]s) (?:the|an?|my) [^\d:.\n]{0,60}:\n\s*+(?=[^\n]{60}))++(?=\S)"
)
_CLOSING = ENGLISH.pattern(rf"(?:[-\s*_{_EMOJI}]*+<farewell>[^\d\n\\]{{0,200}}+|\s++-{{3,}}+)++")
_SOURCES = ENGLISH.pattern(
    r"\n[ #*]*+<sources>\**:?\**(?:\s++(?=[\[\d*•-]|http)(?![^\n]*(?:answer|boxed))[^\n]{1,400}+){1,30}+\Z"
)
_LIST_AT_END = re.compile(r"(?:[ #*]*+\w++\**:\**)?\s*+(?:[\[\d*•-]|http)")
_LINK = r"\]\((?:https?|www)(?:[^()\s]|\([^()\s]{0,80}+\)){1,500}+\)"
_CITATION = re.compile(
    rf"(?: ?(?:【\d[^【】\n]{{0,40}}†[^【】\n]{{0,40}}】"
    rf"|\(\[[^\[\]\n]{{1,80}}{_LINK}\)|\[\[?\d\d?\]?{_LINK}))++([.,;:]?)"
)
_LINK_TARGET = re.compile(_LINK)
_ASKS_FOR_A_LINK = r"\b(?:url|link|website|web address)\b"
_FOOTNOTE = re.compile(r"\.(?<=[\w)].)(?:(?:\[\d\d?\])++|[¹²³⁴-⁹]++)(?!\S)| (?<=[\dA-Z)] )(?:\[\d\d?\])++\.(?!\S)")
_BREAK = re.compile(r"</?p>|<br ?/?>")
_QUOTE_MARK = re.compile(r"(?<![^\n])> (?=[^\W\d]{2}|[*A-Z])")
_TRAILING_EMOJI = re.compile(rf"(?<=[\w.!*])[ {_EMOJI}]++\Z")
_STRUCK = re.compile(r"(?<!~)~~(?![ ~])[^~\n]{1,200}+(?<! )~~(?!~)")
_TICK = r"[✅✓✔☑]\ufe0f?|[-–—:] \**[Cc]orrect\b(?! \w)\**"
_JUDGED = re.compile(rf"(?P<tick>{_TICK})|[{CROSSES}]|(?P<worded>[-–—:] \**[Ii]ncorrect\b(?! \w))")
_TICK_OR_BULLET = re.compile(rf"{_TICK}|^ *[-*•] ")
_MAY_BE_ROUNDED = re.compile(r" to (?:\w+ ?(?:d\.? ?p|s\.? ?f|decimal|sig)|the nearest)")
_COUNTS_PLACES = re.compile("(?:ow many|umber of) (?:sig|decimal)")
_WIDTHS, _MAX_WRAPPED_CHARS = range(60, 121), 20_000
_GOES_ON = re.compile(r"(?![-*•#>|] |\(?\w[.)] |[A-Z][\w ]{0,20}:)\S")
_IN_A_SENTENCE = re.compile(r"(?:[^\s=|]++ ){7,}+[^\s=]*[\w,]")
_NO_DENIAL = re.compile(
    r"(?:none other than|nothing (?:but|other than)|can(?:not|['’]t) be anything (?:but|other than)) "
)
_LAST_CHARS = 300
_MAX_JUDGED = 30
_OPENING_CHARS = 500
_CLOSING_LINES = 3


def without_trimmings(body: str, question: str) -> str:
    """`body` has no space at its end."""
    body = without_tool_turns(body)
    if "~~" in body:
        body = _STRUCK.sub(_blank, body)
    if "ncorrect" in body or not body.isascii():
        body = _without_crossed_lines(body)
    if not body.isascii():
        body = plain_spaces(body)
        if emoji := _TRAILING_EMOJI.search(body, max(0, len(body) - 12)):
            body = body[: emoji.start()]
    if "†" in body or "](" in body:
        body = _CITATION.sub(lambda cited: cited[1].ljust(len(cited[0])), body)
        if not ENGLISH.finds(_ASKS_FOR_A_LINK, question):
            body = _LINK_TARGET.sub(lambda link: "]".ljust(len(link[0])), body)
    if ".[" in body or "]." in body or not body.isascii():
        body = _FOOTNOTE.sub(lambda note: ".".ljust(len(note[0])), body)
    if "other than " in body or "thing but " in body:
        body = _NO_DENIAL.sub(as_spaces, body)
    if ")" in body:
        body = PRECISION.sub(as_spaces, body)
    if _MAY_BE_ROUNDED.search(body, end := max(0, len(body) - _LAST_CHARS)) and not _COUNTS_PLACES.search(question):
        body = body[:end] + PRECISION_AFTER.sub(lambda figure: figure[1].ljust(len(figure[0])), body[end:])
    if "<p>" in body or "<br" in body:
        body = _BREAK.sub(_blank, body).rstrip()
    if "\n" in body:
        body = _unwrapped(body)
    if "> " in body:
        body = _QUOTE_MARK.sub("  ", body)
    if opening := _OPENING.match(body, 0, _OPENING_CHARS):
        body = "\n" * opening.end() + body[opening.end() :]
    for _ in range(_CLOSING_LINES):
        at = body.rfind("\n")
        if at < 0 or not _CLOSING.fullmatch(body, at) or body[:at].isspace():
            break
        body = body[:at].rstrip()
    if _LIST_AT_END.match(body, body.rfind("\n") + 1):
        sources = _SOURCES.search(body, max(0, len(body) - CONCLUSION_CHARS))
        body = body[: sources.start()] if sources and body[: sources.start()].strip() else body
    return body.rstrip()


def _blank(found: re.Match[str]) -> str:
    return "\n" * len(found[0])


def _unwrapped(body: str) -> str:
    """Prose that was broken at a fixed width, in whole lines. Such a break comes only where no further word fits."""
    if len(body) > _MAX_WRAPPED_CHARS or (width := max(map(len, lines := body.split("\n")))) not in _WIDTHS:
        return body
    is_full = [
        len(line) + len(after.partition(" ")[0]) >= width
        and _GOES_ON.match(after)
        and not (line[-1:] + after[:1]).isdigit()
        for line, after in pairwise(lines)
    ]
    if not any(full and _IN_A_SENTENCE.fullmatch(line) for full, line in zip(is_full, lines, strict=False)):
        return body
    return "".join(line + (" " if full else "\n") for line, full in zip(lines, is_full, strict=False)) + lines[-1]


def _without_crossed_lines(body: str) -> str:
    """Of a list that ticks one line and crosses out the others, that line. One "incorrect" may be half an answer."""
    signs = list(islice(_JUDGED.finditer(body, max(0, len(body) - CONCLUSION_CHARS)), _MAX_JUDGED))
    lines = {body.rfind("\n", 0, sign.start()) + 1: sign for sign in signs}
    crossed = {start: sign for start, sign in lines.items() if not sign["tick"]}
    may_be_half_an_answer = len(crossed) == 1 and any(sign["worded"] for sign in crossed.values())
    if may_be_half_an_answer or not 1 < len(signs) == len(lines) == len(crossed) + 1:
        return body
    for start, sign in lines.items():
        line = body[start : start + CONCLUSION_CHARS].partition("\n")[0]
        kept = _TICK_OR_BULLET.sub(as_spaces, line) if sign["tick"] else "\n" * len(line)
        body = body[:start] + kept + body[start + len(line) :]
    return body.rstrip()
