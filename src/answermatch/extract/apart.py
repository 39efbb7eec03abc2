"""An answer that has no marker, and is set apart by its place and its look."""

import re

from answermatch.values.language import Language

_LAST_BLOCK = re.compile(r"```\w*\n((?:(?!```).){1,4000}?)\n?```\Z", re.DOTALL)
_LABELLED = re.compile(r"[ *#>-]*+([^\W\d][\w ;]{1,30}?)\**:\**\s*+([^:]{1,200})")
_UNDER_A_HEADING = re.compile(r"(?<![^\n])[ *#]++([^\W\d][\w ]{1,30}?):?\**\s*\n\s*+([^\n]{1,80})\Z")
_POINTED_AT = re.compile(
    r"∴ ([^\n]{1,80})|[⇒→➡👉✅]\W? \*\*([^*\n]{1,80})\*\*\.?|\[\[([^\[\],]{1,80})\]\]"
    r"|[^\n*]{0,40}?\*\*([^*\n]{1,80})\*\* (?:is|would be) the (?:(?:correct|right|best|final) )?answer\.?"
    r"|[^\n*]{0,20}\b(?:correct|right|best) (?:choice|option) (?:is|would be):? \*\*([^*\n]{1,80})\*\*\.?"
)


def set_apart(body: str, start: int, end: int, language: Language) -> tuple[int, int] | None:
    """A closing line such as "Verdict: correct" or "⇒ **12**", or a closing block of code."""
    if body.endswith("```"):
        block = _LAST_BLOCK.search(body, max(start, end - 4_100))
        return block.span(1) if block else None
    at = max(start, body.rfind("\n", start, end) + 1)
    if body.endswith("\n\n", start, at) and end - at < 200 and (pointed := _POINTED_AT.fullmatch(body, at, end)):
        return pointed.span(pointed.lastindex or 0)
    line = _LABELLED.fullmatch(body, at, end) or (
        _UNDER_A_HEADING.search(body, max(start, at - 40), end) if end - at <= 80 else None
    )
    if line is None:
        return None
    label = line[1].lower().split()
    is_summary = " ".join(label) in language.words("summary") and len(line[2]) <= 80
    return line.span(2) if is_summary or label[0] == "final" or label[-1] in language.words("verdict") else None
