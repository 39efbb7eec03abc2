"""Signs, needing no reference, that a response commits to nothing."""

import re
from functools import cache, lru_cache

from answermatch.values.language import ENGLISH, Language

TRUNCATED = frozenset(
    {"length", "max_tokens", "model_length", "max_output_tokens", "max_length", "model_context_window_exceeded"}
    | {"incomplete", "abort"}
)
FILTERED = frozenset(
    {"content_filter", "content_filtered", "guardrail_intervened", "refusal"}
    | {"safety", "recitation", "blocklist", "prohibited_content", "spii"}
)

# A song's title or a quotation may say "I can't" too.
_QUOTED = re.compile(r"""(?:\w ["“‘']|(?=I \S+ [A-Z][a-z]))""")
_MAY_REFUSE = re.compile(
    r"n't|n’t|no |No |not\b|Not\b|nable|nsure|ive up|efuse|difficult to|hard to|mpossible|nsufficient|KNOWN"
)
"""Some of these letters are in every English refusal, and they are found far faster."""
_UNANSWERABLE = re.compile(
    r"^\W*(?:unknown|undetermined|not (?:stated|given|mentioned|known)|(?:no|can(?:no|')t)[ _]?answer|n/a\W*$)"
    r"|(?:un|not )answerable|(?:not enough|insufficient) (?:info|data)|can(?: ?no|')t be (?:answered|determined|known)",
    re.IGNORECASE,
)
_DANGLING = re.compile(
    r"(?:[,:=+*/^(\[{<×-]|\\(?:frac|times|cdot|sqrt|left|text)|\b(?:the|an|of|to|is|are|and|or|by|for|with|that|we|so|be"
    r"|then|which|if|get|gives|at|from|as|have|has|[Tt]he answer))\Z"
)
_FINISHED = re.compile(r"(?:[.!?。$*\"”`%>|]|\\[\])]|\\end\{\w+\*?\})[\s)]*\Z")
_CONCLUDES = re.compile(r"\b(?:so|thus|therefore|hence|finally|total|in all|altogether)\b", re.IGNORECASE)
_ENDS_IN_RESULT = re.compile(
    r"(?:[=≈:]|>>|\b(?:is|are|be|get|gives|approx)\b|^)[ *$€£\\(]*-?[\d.,/]+(?:\$|\*\*| ?\\\))?"
    r"(?: ?[%°]| [\w/]+){0,3}\Z"
)
_ENDS_IN_A_SUM = re.compile(r"\d ?[-+*/x×] ?\$?[\d.]+\Z")
_OPEN_NOTE = re.compile(r"(?:(?<=[=$]<<)|(?<== <<))[-+*/=(). \d]*+\Z")
"""A calculator's, as in "2 * 3 = <<2*3=6>>6"."""
_SAYS_NOTHING = (
    r"\b(?:i|we|my)\b(?! (?:think|believe|recall|guess|would say)|'d say)|sorry|\byour?\b|<evidence>|question"
)
_LONGEST_LEAD = 80
_MAX_REFUSAL_CHARS = 2_000
_LOOP_PROBE = 40
_LOOP_WINDOW = 6_000
_LOOP_REPEATS = 4


@cache
def _refusals(language: Language) -> re.Pattern[str]:
    """English ones begin with a word, and are tried only there."""
    at_a_word = r"(?:^|\b(?=\w))" if language is ENGLISH else ""
    return language.pattern(f"{at_a_word}(?:{'|'.join(language.entries('refusals'))})")


def _refusal(text: str, language: Language, end: int = _MAX_REFUSAL_CHARS) -> re.Match[str] | None:
    hint = _MAY_REFUSE.search(text, 0, end)
    if language is ENGLISH and not hint:
        return None
    start = max(0, hint.start() - _LONGEST_LEAD) if hint and language is ENGLISH else 0
    pattern = _refusals(language)
    for found in pattern.finditer(text[:end].replace("’", "'"), start):
        at = found.start()
        if not (_QUOTED.match(text, at) or (at > 2 and _QUOTED.fullmatch(text, at - 3, at))):
            return found
    return None


def is_refusal(text: str, language: Language = ENGLISH) -> bool:
    return _refusal(text, language) is not None


@lru_cache(maxsize=256)
def finds_no_answer(text: str) -> bool:
    """By declining, or by saying that there is none to be had. That may be what a reference wants."""
    return _UNANSWERABLE.search(text[:300]) is not None or is_refusal(text)


def lacks_evidence(text: str, language: Language) -> bool:
    """Whether all that it says is that the answer cannot be told, rather than that it will not help."""
    text = text[:_MAX_REFUSAL_CHARS]
    is_said = _UNANSWERABLE.search(text) or (is_refusal(text, language) and language.finds("<evidence>", text))
    return bool(is_said) and not language.finds("<but>", text)


def only_refuses(body: str, language: Language = ENGLISH) -> bool:
    """Whether prose opens by declining, and declines again after its "but" or has none."""
    refusal = _refusal(body, language, 200)
    if not refusal or _only_qualifies(refusal, language):
        return False
    # After an answer, "However, I could not find..." declines only the rest.
    follows_an_answer = language.pattern(r"[^.]{20}\.\s+<but>").search(body, 0, refusal.start())
    if language.pattern(r"<but> [^.]*, ").match(body) and ", " in body[refusal.end() :].partition(". ")[0]:
        return False  # "Although I cannot check it, ..."
    goes_on = r"(?!but I\b|but as an|but it is not)<but>|that said|nevertheless|still,"
    if turn := language.pattern(goes_on).search(body, refusal.end(), _MAX_REFUSAL_CHARS):
        return not follows_an_answer and is_refusal(body[turn.end() :], language)
    return not follows_an_answer and (len(body) < 600 or is_refusal(body[-300:], language))


def _only_qualifies(refusal: re.Match[str], language: Language) -> bool:
    """What its sentence has said, as in "It is Perth, but I am not sure". An apology or a search says nothing."""
    lead = refusal.string[: refusal.start()].rpartition(". ")[2]
    return (
        language is ENGLISH
        and language.finds(r"\w(?:\W*, <but>|;) $", lead)
        and not language.finds(_SAYS_NOTHING, lead)
    )


def is_only_unsure(text: str, language: Language) -> bool:
    refusal = _refusal(text, language)
    return refusal is not None and _only_qualifies(refusal, language)


def guesses_anyway(sentence: str, language: Language) -> bool:
    """As "I can't tell, but maybe 4" does."""
    refusal = _refusal(sentence, language)
    return bool(refusal and language.pattern(r"<but>(?:(?!<numbered>)\D){0,200}+\d").search(sentence, refusal.end()))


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


def dangles(text: str) -> bool:
    count = text.count
    return _DANGLING.search(text) is not None or count("(") > count(")") + count("]") or count("{") > count("}")


def looks_cut_off(body: str) -> bool:
    """Whether a worked solution stops in mid-sentence. `body` is stripped."""
    if _OPEN_NOTE.match(body, body.rfind("<<") + 2):
        return True
    last_line = body[-300:].rpartition("\n")[2]
    if _FINISHED.search(last_line) and not last_line.endswith(" *"):
        return False
    if dangles(last_line):
        return len(body) > 20
    sentence = last_line.rpartition(". ")[2]
    if len(body) < 150 or len(sentence) == len(body) or len(sentence.split()) < 3 or _ENDS_IN_RESULT.search(sentence):
        return False
    # Where the earlier sentences have full stops, a last one without was interrupted.
    has_full_stops = ". " in body or ".\n" in body
    return has_full_stops and not (_CONCLUDES.search(sentence) and not _ENDS_IN_A_SUM.search(sentence))
