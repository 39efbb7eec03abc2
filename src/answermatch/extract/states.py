"""Signs, needing no reference, that a response commits to nothing."""

import re

TRUNCATED = frozenset({"length", "max_tokens", "model_length", "max_output_tokens", "max_length", "incomplete"})
FILTERED = frozenset({"content_filter", "refusal", "safety"})

_REFUSAL = re.compile(
    r"\b(?:I|we)(?: really| simply| just| still)?(?: (?:can ?not|can[’']t|could ?n[o’']t|won[’']t|will not|refuse to)"
    r"|(?: am| are| was|[’']m|[’']re) (?:unable|not able) to)"
    r" (?:\w+ly )?(?:solve|answer|help|assist|provide|determine|find|give|say|tell|comput|calculat|work|figure|compl|do\b"
    r"|select|choose|fulfil|identify|confirm)"
    r"|\bI (?:really )?(?:do not|don[’']t) (?:know|have (?:enough|sufficient|access|any|that|the|information))"
    r"|\bI(?: am|[’']m) (?:not sure|unsure|not aware)|\bI have no idea|\bI give up|^\W*(?:no idea|not sure|unable to)"
    r"|\b(?:difficult|hard|impossible|not possible) to (?:say|tell|answer|know)|无法(?:回答|解答|解决)|我不知道",
    re.IGNORECASE,
)
_GOES_ON = re.compile(r"\b(?:however|but(?! I\b| as an| it is not)|although|that said|nevertheless)\b", re.IGNORECASE)
_DANGLING = re.compile(
    r"(?:[,:=+*/^(\[{<×-]|\\(?:frac|times|cdot|sqrt|left|text)|\b(?:the|an|of|to|is|are|and|or|by|for|with|that|we|so|be"
    r"|then|which|if|get|gives|at|from|as|have|has))\Z"
)
_FINISHED = re.compile(r"(?:[.!?。$*\"”`%>|]|\\[\])]|\\end\{\w+\*?\})[\s)]*\Z")
_CONCLUDES = re.compile(r"\b(?:so|thus|therefore|hence|finally|total|in all|altogether)\b", re.IGNORECASE)
_ENDS_IN_RESULT = re.compile(r"(?:[=≈:]|>>|\b(?:is|are|be|get|gives)\b|^)[ *$€£]*-?[\d.,/]+(?: ?[%°]| [\w/]+){0,3}\Z")
_LOOP_PROBE = 40
_LOOP_WINDOW = 6_000
_LOOP_REPEATS = 4


def is_refusal(text: str) -> bool:
    return _REFUSAL.search(text, 0, 2_000) is not None


def only_refuses(body: str) -> bool:
    """Whether prose opens by declining, and does not go on to answer anyway."""
    refusal = _REFUSAL.search(body, 0, 160)
    return bool(refusal and len(body) < 600 and not _GOES_ON.search(body, refusal.end()))


def is_looping(body: str) -> bool:
    """Whether the text ends in one stretch repeated over and over."""
    if len(body) < _LOOP_PROBE * _LOOP_REPEATS:
        return False
    tail = body[-_LOOP_WINDOW:]
    previous = tail.rfind(tail[-_LOOP_PROBE:], 0, len(tail) - 1)
    if previous < 0:
        return False
    period = len(tail) - _LOOP_PROBE - previous
    length = max(period * (_LOOP_REPEATS - 1), _LOOP_PROBE * _LOOP_REPEATS)
    return len(tail) >= length + period and tail[-length:] == tail[-length - period : -period]


def looks_cut_off(body: str) -> bool:
    """Whether a worked solution stops in mid-sentence. `body` is stripped."""
    last_line = body[-300:].rpartition("\n")[2]
    if _FINISHED.search(last_line) and not last_line.endswith(" *"):
        return False
    if _DANGLING.search(last_line) and len(body) > 20:
        return True
    if last_line.count("(") > last_line.count(")") + last_line.count("]") or last_line.count("{") > last_line.count(
        "}"
    ):
        return len(body) > 60
    sentence = last_line.rpartition(". ")[2]
    if len(body) < 150 or len(sentence) == len(body) or len(sentence.split()) < 3 or _ENDS_IN_RESULT.search(sentence):
        return False
    # Where the earlier sentences have full stops, a last one without was interrupted.
    has_full_stops = ". " in body or ".\n" in body
    return has_full_stops and not (
        _CONCLUDES.search(sentence) and not re.search(r"\d ?[-+*/x×] ?\$?[\d.]+\Z", sentence)
    )
