"""Signs, needing no reference, that a response commits to nothing."""

import re

TRUNCATED = frozenset({"length", "max_tokens", "model_length", "max_output_tokens", "max_length", "incomplete"})
FILTERED = frozenset({"content_filter", "refusal", "safety"})

# A song's title or a quotation may say "I can't" too.
_OWN_WORDS = r"""(?<!\w ["“‘'])(?!(?-i:I \S+ [A-Z][a-z]))"""
_REFUSAL = re.compile(
    rf"\b{_OWN_WORDS}(?:I|we)(?: really| simply| just| still)?"
    r"(?: (?:can ?not|can[’']t|could ?n[o’']t|won[’']t|will not|refuse to)"
    r"|(?: am| are| was|[’']m|[’']re) (?:unable|not able) to)"
    r" (?:\w+ly )?(?:solve|answer|help|assist|provide|determine|find|give|say|tell|comput|calculat|work|figure|compl"
    r"|do\b|select|choose|fulfil|identify|confirm)"
    rf"|\b{_OWN_WORDS}I (?:really )?(?:do not|don[’']t)"
    r" (?:know|have (?:enough|sufficient|access|any|that|the|information))"
    r"|\bI(?: am|[’']m) (?:not sure|unsure|not aware)|\bI have no idea|\bI give up|^\W*(?:no idea|not sure|unable to)"
    r"|\b(?:difficult|hard|impossible|not possible) to (?:say|tell|answer|know)|无法(?:回答|解答|解决)|我不知道",
    re.IGNORECASE,
)
_MAY_REFUSE = re.compile(r"[Ii][ ’']|[Ww][Ee][ ’']|[Oo][Tt]? |[无我]")
"""Some of these letters are in every refusal, and they are found far faster."""
_GOES_ON = re.compile(r"\b(?:however|but(?! I\b| as an| it is not)|although|that said|nevertheless)\b", re.IGNORECASE)
_GUESSES_ANYWAY = re.compile(r"\bbut\b(?:(?!\b(?:page|problem|question|section)\b)\D){0,200}+\d")
_DANGLING = re.compile(
    r"(?:[,:=+*/^(\[{<×-]|\\(?:frac|times|cdot|sqrt|left|text)|\b(?:the|an|of|to|is|are|and|or|by|for|with|that|we|so|be"
    r"|then|which|if|get|gives|at|from|as|have|has|[Tt]he answer))\Z"
)
_FINISHED = re.compile(r"(?:[.!?。$*\"”`%>|]|\\[\])]|\\end\{\w+\*?\})[\s)]*\Z")
_CONCLUDES = re.compile(r"\b(?:so|thus|therefore|hence|finally|total|in all|altogether)\b", re.IGNORECASE)
_ENDS_IN_RESULT = re.compile(r"(?:[=≈:]|>>|\b(?:is|are|be|get|gives)\b|^)[ *$€£]*-?[\d.,/]+(?: ?[%°]| [\w/]+){0,3}\Z")
_ENDS_IN_A_SUM = re.compile(r"\d ?[-+*/x×] ?\$?[\d.]+\Z")
_LOOP_PROBE = 40
_LOOP_WINDOW = 6_000
_LOOP_REPEATS = 4


def is_refusal(text: str) -> bool:
    return _REFUSAL.search(text, 0, 2_000) is not None


def only_refuses(body: str) -> bool:
    """Whether prose opens by declining, and does not go on to answer anyway."""
    refusal = len(body) < 600 and _MAY_REFUSE.search(body, 0, 160) and _REFUSAL.search(body, 0, 160)
    return bool(refusal and not _GOES_ON.search(body, refusal.end()))


def declines(sentence: str) -> bool:
    """Whether a sentence refuses, and does not go on to guess, as "I can't tell, but maybe 4" does."""
    refusal = _REFUSAL.search(sentence, 0, 2_000)
    return bool(refusal and not _GUESSES_ANYWAY.search(sentence, refusal.end()))


def is_looping(body: str) -> bool:
    return loop_period(body) > 0


def loop_period(body: str) -> int:
    """The length of the stretch that the text repeats over and over at its end, or 0."""
    if len(body) < _LOOP_PROBE * _LOOP_REPEATS:
        return 0
    previous = body.rfind(body[-_LOOP_PROBE:], -_LOOP_WINDOW, -1)
    if previous < 0:
        return 0
    period = len(body) - _LOOP_PROBE - previous
    length = max(period * (_LOOP_REPEATS - 1), _LOOP_PROBE * _LOOP_REPEATS)
    return period if len(body) >= length + period and body[-length:] == body[-length - period : -period] else 0


def loop_start(body: str, period: int) -> int:
    """Where the repeating begins, to within one period."""
    start = len(body) - period
    for stride in (period * (1 + 1_000 // period), period):
        while start - stride >= 0 and body.startswith(body[start - stride : start], start - stride + period):
            start -= stride
    return start


def looks_cut_off(body: str) -> bool:
    """Whether a worked solution stops in mid-sentence. `body` is stripped."""
    last_line = body[-300:].rpartition("\n")[2]
    if _FINISHED.search(last_line) and not last_line.endswith(" *"):
        return False
    if _DANGLING.search(last_line) and len(body) > 20:
        return True
    count = last_line.count
    if count("(") > count(")") + count("]") or count("{") > count("}"):
        return len(body) > 60
    sentence = last_line.rpartition(". ")[2]
    if len(body) < 150 or len(sentence) == len(body) or len(sentence.split()) < 3 or _ENDS_IN_RESULT.search(sentence):
        return False
    # Where the earlier sentences have full stops, a last one without was interrupted.
    has_full_stops = ". " in body or ".\n" in body
    return has_full_stops and not (_CONCLUDES.search(sentence) and not _ENDS_IN_A_SUM.search(sentence))
