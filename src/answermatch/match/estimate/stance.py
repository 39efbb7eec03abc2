"""Whether a text says yes or no, and whether it declines to say."""

import re

from answermatch.match.estimate.case import Case
from answermatch.match.estimate.lexicon import NEGATIONS, SIDES
from answermatch.values.text import yes_or_no

_SOFTENER = re.compile(
    r"^(?:typically|generally|usually|probably|in general|mostly|so|therefore|thus|based on [^,]{1,80}),? ", re.I
)
_NOTHING = re.compile(r"(?:there (?:is|are|was|were) )?(?:none|nothing)\.?", re.IGNORECASE)
_DECLINES = re.compile(
    r"\b(?:sorry|unknown|unclear|not (?:\w+ )?(?:clear|sure|able|possible|known|enough|find|determine|provided?"
    r"|specif\w+|available|include|contain|give|say|mention\w*|have (?:access|enough|the|any))|unable"
    r"|no (?:\w+ )?information|please (?:provide|specify)|more (?:context|information|details)|insufficient)\b",
    re.IGNORECASE,
)
_ONLY_ASKS = frozenset(("whether", "if"))


def polarity(text: str) -> bool | None:
    """The yes or no that a text opens with."""
    return False if _NOTHING.fullmatch(text) else yes_or_no(_SOFTENER.sub("", text[:200]))


def polarities(case: Case) -> tuple[bool, bool | None] | None:
    """The reference's yes or no, and the answer's. None if the reference has neither."""
    wanted = polarity(case.aliases[0].text)
    return None if wanted is None else (wanted, polarity(case.answer.text))


def agrees(case: Case) -> bool:
    """Whether the answer says the reference's yes or no, outright or by taking up the question."""
    both = polarities(case)
    return both is not None and both[0] == (implied_polarity(case) if both[1] is None else both[1])


def implied_polarity(case: Case) -> bool | None:
    """ "You do not need one" is a no, and so is "it fell" where the question is whether it rose."""
    answer = case.answer
    question = case.question
    claim = {
        question.stems[at]
        for at in question.content
        if question.sentences[at] == 0 and not question.capitals[at] and question.words[at].isalpha()
    }
    for clause, shared in case.restated().most_common(3):
        places = [at for at, own in enumerate(answer.clauses) if own == clause]
        words = {answer.words[at] for at in places}
        if shared < 2 or declines(case):
            break
        if words.isdisjoint(_ONLY_ASKS):
            asked, said = ({side for word in each for side in SIDES.get(word, ())} for each in (question.words, words))
            opposes = asked.isdisjoint(said) and any(a == b for a, _ in asked for b, _ in said)
            says_yes = words.isdisjoint(NEGATIONS) != opposes
            # A sentence that only names the subject and gives a figure has said nothing yet.
            return None if says_yes and 2 * len(claim & {answer.stems[at] for at in places}) < len(claim) else says_yes
    return None


def declines(case: Case) -> bool:
    return _DECLINES.search(case.answer.text, 0, 300) is not None
