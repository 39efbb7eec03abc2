"""What the shipped model knows of a question: a few named numbers."""

import math
import re
from collections.abc import Sequence
from statistics import fmean

from rapidfuzz import fuzz

from answermatch.multiple_choice.convert.rules import asking_part
from answermatch.multiple_choice.questions import Question

_WORD = re.compile(r"(?<![\\\w])[^\W\d_]{3,}")
_NUMBER = re.compile(r"\d+(?:[.,]\d+)*")
_ASKING = {
    "essay": r"\b(?:explain|describe|discuss|distinguish|define|compare|contrast|differentiate"
    r"|illustrate|outline|trace|list|comment)\b",
    "why_or_how": r"\bwhy\b|\bhow (?!many|much|long|far|fast|old|large|high|often)",
    "definition": r"^what (?:is|are)(?: meant by)?(?: \S+){1,3}$|\b(?:difference between|meant by|defined as)\b",
    "computation": r"\b(?:calculate|compute|find|determine|solve|evaluate|estimate|how (?:many|much|long|far))\b",
    "fact": r"^(?:who|when)\b|\b(?:name of|called|known as|referred to as|termed|term|stand for)\b"
    r"|\b(?:what|which) (?!is|are|was|were|would|will|do|did|can|should)\w+",
    "judgement": r"\b(?:most|best|likely|probably|should|major|main|primary|appropriate)\b",
    "yes_or_no": r"(?:^|, )(?:is|are|was|will|would|should|can|did|does|may)\b[^,]*\?",
}
_ASKING_PATTERNS = {name: re.compile(pattern, re.IGNORECASE) for name, pattern in _ASKING.items()}
_LAW = re.compile(r"\b(?:court|defendant|plaintiff|statute|sued|jurisdiction|convicted|prevail|admissible)\b")
_OPINION = re.compile(r"\b(?:according to|claims?|argues?|view|believe[sd]?|suggests?|theory|passage)\b", re.IGNORECASE)
_NAME = re.compile(r"(?:[A-Z][\w.'-]* )+[A-Z][\w'-]*\.?")
_CLAUSE = re.compile(r"\b(?:is|are|was|were|has|have|will|would|can|may|not|it|they|that)\b", re.IGNORECASE)
_BARE_VALUE = re.compile(r"(?=.*\d)[\W\d]+[^\W\d]{0,4}")
_CLINICAL = re.compile(r"\d-(?:year|month|day|week)-old\b|\bpatient\b")
_REASONED = re.compile(r"\b(?:because|since|due to|unless|if)\b", re.IGNORECASE)


def cues(question: Question) -> dict[str, float]:
    text, answer = question.text.strip(), question.references[0]
    asked = asking_part(text)
    words, numbers = len(_WORD.findall(answer)), len(_NUMBER.findall(answer))
    choices = question.choices or question.references
    option_words = [len(_WORD.findall(choice)) for choice in choices]
    found = {name: float(bool(pattern.search(asked))) for name, pattern in _ASKING_PATTERNS.items()}
    return found | {
        # "What is Peru's capital?" is worded like a request for a definition, but a word or two answer it.
        "definition": found["definition"] * (words > 2),
        "answer_words": math.log1p(min(words, 40)),
        "option_words": math.log1p(min(sum(option_words) / len(option_words), 40)),
        "answer_has_number": float(bool(numbers)),
        "answer_is_computed": float(bool(numbers) and words <= 6 * numbers and bool(re.search(r"\d", text))),
        "answer_is_value": float(bool(_BARE_VALUE.fullmatch(answer))),
        "options_are_variants": _variants(answer, choices),
        "options_with_numbers": sum(bool(re.search(r"\d", choice)) for choice in choices) / len(choices),
        "answer_is_name": float(bool(_NAME.fullmatch(answer))),
        "answer_is_clause": float(bool(_CLAUSE.search(answer))),
        "answer_parts": math.log1p(min(len(re.findall(r"[,;] |\band\b", answer)), 5)),
        "answer_gives_reason": float(bool(_REASONED.search(answer))),
        "question_words": math.log(min(max(len(text.split()), 5), 200) / 30),
        "question_numbers": math.log1p(min(len(_NUMBER.findall(text)), 5)),
        "unfinished": float("?" not in asked and not text.endswith(".")),
        "law": float(bool(_LAW.search(text))),
        "clinical": float(bool(_CLINICAL.search(text))),
        "opinion": float(bool(_OPINION.search(text))),
    }


def _variants(answer: str, choices: Sequence[str]) -> float:
    """Options that are one text with a part changed show that the question leaves little to choose."""
    others = [choice.strip()[:400] for choice in choices if choice.strip() != answer]
    return fmean(fuzz.ratio(answer[:400], other) for other in others) / 50 if others else 1.0
