"""Wordings that tie a question to its options."""

import re
from collections.abc import Callable

from answermatch.multiple_choice.questions import Question


def _pattern(*alternatives: str) -> re.Pattern[str]:
    return re.compile("|".join(alternatives), re.IGNORECASE)


_CLAIM = r"(?:statement|option|choice|answer|alternative|sentence|claim|assertion|scenario|situation|description)s?"
# Spaces are optional in places because scanned questions often lose them.
_POINTS_AT_OPTIONS = _pattern(
    r"\b(?:which|what|who|whom|one|all|any|none)(?: \w+){0,2}? ?(?:of|among|from) ?the ?(?:follow|below)",
    r"\bwhich(?:,? if any,?| ones?)? (?:\w\w )?(?:the )?following\b",
    r"\bwhich(?: one)? (?:of|among) the (?:given|listed|offered|proposed)\b",
    r"(?<!each )\b(?:of|among|from) the following(?:,| is\b| are\b|:?\W*$)",
    r"\b(?:of|among|from) the following(?: [\w-]+){1,4},? (?:which|who)\b[^.?]*\?",
    r"\b(?:the|these) (?:given |following |above |answer |listed )(?:options|choices|alternatives|answers)\b",
    r"\b(?:options|choices|answers|those) (?:given |listed |shown )?(?:below|provided|listed)\b",
    r"\b(?:choose|select|pick|mark|circle|identify) (?:an?|the) (?:\w+ )?(?:option|choice|statement)\b",
    r"\b(?:select|choose|check|mark) (?:all that|two|three)\b",
    r"\bwhich\b[^.?]{0,60}\b(?:listed|below\b(?! (?:the|an?|\d)))",
    r"\bodd one out\b|\bthe following\W*$",
)
_WHICH_OF_THESE = _pattern(r"\b(?:which|who)(?:,? if any,?| ones?)? (?:of|among) (?:these|those)\b")
_FORM = "(?:number|fraction|decimal|ratio|value|measurement|point|word|set|list|pair|group|rule|expression|equation)s?"
_PICKS_A_CLAIM = _pattern(
    rf"\bwhich (?:one |\w+ )?{_CLAIM}\b",
    rf"(?:^|, )which (?:\w+ )?{_FORM} (?:of \w+ )?(?:has|have|shows|can|could|"
    r"(?:is|are) (?:in order|ordered|equi?[va]|greater|less|between|(?:the )?(?:closest|most reas)|an? |another))",
    r"\b(?:which|what)(?: one)? (?:is|are|was) (?:\w+ly )?(?:true|false|correct|incorrect|wrong|accurate)\b",
    r"\b(?:is|are|be) (?:true|false|correct|incorrect) (?:of|about|regarding|concerning|that\W*$)",
    r"(?:^|[.?:] *)which(?: one)? (?:is|are|was|were|has|have|does|would|best|can|will)\b(?![^?]* or )",
)
_IS_NOT = r"(?:is|are|was|were|does|do|did|would|can)(?: ?not|n['’]t)\b"
_ASKS_FOR_EXCEPTION = _pattern(
    # A question for an amount or a cause may stress a word too, and still has one answer.
    r"^(?!.*\b(?:how (?:many|much)|probability|chance|why|the (?:\w+ )?reason)\b)"
    r".*(?-i:\b(?:EXCEPT|(?:CAN)?NOT|LEAST|FALSE|INCORRECT)\b)",
    r"\bexcept(?: for)?(?: which| one)?[\W_]*$",
    r"(?:^|[,:] )(?:which|what|who)\b(?: (?!(?:if|when|that|who|percent\w*|fraction|proportion)\b)[\w-]+){0,4}? "
    rf"{_IS_NOT}",
    rf"\b(?:of|for|in|to) which [\w-]+ {_IS_NOT}[^.]*\?",
    r"\b(?:least likely|(?:does|do) not (?:include|belong)|(?:is|are) not[\W_]*$)",
)
_INSTANCE = (
    "(?:example|way|reason|cause|feature|characteristic|advantage|disadvantage|benefit|problem|consequence|criticism"
    "|limitation|drawback|implication|symptom|method|factor)"
)
_ASKS_FOR_ONE_OF_MANY = _pattern(
    rf"(?:^|[.?,:] *)(?:an?|one) (?:\w+ )?{_INSTANCE}\b[^.?]*$",
    rf"(?:^|[.?,:] *)(?:what|which|name|give|identify)(?: is| was| would be)? "
    rf"(?:an?|one) (?:\w+ )?(?:{_INSTANCE}|of)\b",
    r"(?:^|[.?] *)one of the\b[^.?]*$",
    r"^(?!.*\bmost\b).*\b(?:includes?|including|such as|(?:could|might|may|can) be)[\s:_.]*$",
)
_SEVERAL_BLANKS = re.compile(r"___[^_]*[^\W_][^_]*___")
_LABEL = r"\(?(?:[A-J]|[a-j](?=\)))\)?"
_NUMERAL = r"\(?(?:I{1,3}|I?V|VI{1,2})\)?"
_AND = r"(?:,? (?:and|or|nor|&) |, ?)"
_ANSWER_NAMES_OPTIONS = _pattern(
    r"\b(?:all|none|both|neither|any|either|each|one|two)(?: \w+)? (?:of )?(?:the )?"
    r"(?:above|below|preceding|foregoing)\W*$",
    r"^(?:all|none|both|neither|any|either|each) (?:of )?(?:the )?"
    r"(?:above|these|them|other (?:option|answer|choice)|option|choice|answer)",
    r"^(?:both|neither|either|all|all three)(?: (?:is|are) (?:correct|true|false|right|wrong))?\W*$",
    rf"^(?:both|neither|either|only|options?|choices?|answers?) (?:{_LABEL}|[a-e])"
    rf"(?:{_AND}(?:{_LABEL}|[a-e]))+(?: only| are \w+)?\W*$",
    r"\b(?:option|choice)s? \(?(?-i:[A-J])\b",
)
_LIST_OF_LABELS = re.compile(rf"{_LABEL}(?:{_AND}{_LABEL})+(?: only)?\W*")
_NUMERALS = _pattern(
    rf"(?:(?:both|neither|only|statements?) )*(?-i:{_NUMERAL}(?:(?:{_AND}| ){_NUMERAL})*)(?: only| alone)?\W*"
)
_TRUTH_VALUES = _pattern(r"(?:true|false|(?:not )?wrong)(?:[,;] ?(?:true|false|(?:not )?wrong))+\W*")
_DECLINES = _pattern(
    r"^(?:(?:it|this|the answer) )?(?:cannot|can't|can not) be (?:determined|answered|calculated)",
    r"^(?:there is )?(?:not enough|insufficient) (?:information|data)|^i have no comment",
)
_ASKS_SOMETHING = _pattern(
    r"[?？_\d=:]|\.\.\.|…|\b(?:wh(?:at|ich|o|y|en|ere)|how|find|calculate|compute|determine|solve|evaluate|estimate|name|give"
    r"|state|write|identify|explain|describe|discuss|define|distinguish|differentiate|compare|contrast|list|express|show"
    r"|convert|translate|simplify|spell|complete|derive|outline|trace|predict|prove|factor|classify|select|choose"
    r"|design|enumerate|illustrate|comment|sketch|add|subtract|multiply|divide|round|expand|tell|provide|rewrite)",
    r"\b(?:is|are|was|were|be|as|an?|the|of|by|to|in|called|that)\W*$",
)
_STUB_WORDS = 4
_SENTENCE_END = re.compile(r"(?<=[a-z)\"”]{2}[.?!])[\"”]?\s+(?=[A-Z])|\n+")


def asking_part(text: str) -> str:
    """The sentence that asks. A passage before it may say "not" or "which" in any sense."""
    sentences = [part for part in _SENTENCE_END.split(text[-3000:].strip()) if part.strip()] or [""]
    asked = [part for part in sentences[-3:] if "?" in part]
    return " ".join((asked[-1] if asked else sentences[-1]).split())


def _points_at_options(question: Question) -> bool:
    text = " ".join(question.text.split())
    if _POINTS_AT_OPTIONS.search(text):
        return True
    these = _WHICH_OF_THESE.search(text)
    # "These" may be things that the question has just listed, the right one among them.
    return these is not None and not _mentions(text[: these.start()], question.references[0])


def _mentions(text: str, answer: str) -> bool:
    words = set(re.findall(r"\w+", answer.casefold())) - {"and", "the"}
    return bool(words) and words <= set(re.findall(r"\w+", text.casefold()))


def _answer_names_options(question: Question) -> bool:
    for right in question.references:
        # "A and B" may name the blood groups or the points that the question speaks of.
        is_list = _LIST_OF_LABELS.fullmatch(right) and not re.search(r"\b[B-H]\b|\([a-h]\)", question.text)
        if is_list or _ANSWER_NAMES_OPTIONS.search(right):
            return True
    return False


def _answer_is_code(question: Question) -> bool:
    """Only the options show that the answer should take a form such as "I and III" or "True, False"."""
    right = question.references[0]
    # A numeral alone may be a cranial nerve or a clotting factor.
    return bool(_TRUTH_VALUES.fullmatch(right) or (_NUMERALS.fullmatch(right) and re.search(r"\bII\b", question.text)))


def _asks_nothing(question: Question) -> bool:
    """A bare statement whose options name fallacies, say, or a stub such as "A wave transfers"."""
    text = question.text.strip()
    if not text.isascii() and not re.search(r"[A-Za-z]{2} [A-Za-z]{2}", text):
        return False
    if text.endswith((".", "!", '."')):
        return not _ASKS_SOMETHING.search(text)
    return len(text.split()) <= _STUB_WORDS and not re.search(r"[?_\d=]", text) and not _ASKS_SOMETHING.match(text)


def _asks(pattern: re.Pattern[str]) -> Callable[[Question], object]:
    return lambda question: pattern.search(asking_part(question.text))


RULES: dict[str, tuple[str, Callable[[Question], object]]] = {
    "answer_names_options": ("the right option speaks of the other options", _answer_names_options),
    "points_at_options": ("the question points at its options", _points_at_options),
    "picks_a_claim": ("the question asks which option is right, and names no kind of thing", _asks(_PICKS_A_CLAIM)),
    "asks_for_exception": ("the question asks for the exception among its options", _asks(_ASKS_FOR_EXCEPTION)),
    "one_of_many": ("the question asks for one of many right answers", _asks(_ASKS_FOR_ONE_OF_MANY)),
    "asks_nothing": ("only the options show what is being asked", _asks_nothing),
    "answer_is_code": ("the answer is a code that only the options explain", _answer_is_code),
    "several_blanks": ("several blanks can be filled in many ways", lambda one: _SEVERAL_BLANKS.search(one.text)),
    "answer_declines": (
        "the right option declines to answer",
        lambda question: any(map(_DECLINES.search, question.references)),
    ),
}


def broken_rule(question: Question) -> str | None:
    """The name of the first rule that the question breaks."""
    return next((name for name, (_, breaks) in RULES.items() if breaks(question)), None)
