"""Finding a reference, word for word, in an answer, and telling whether the answer stands by it."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from itertools import accumulate, islice
from typing import NamedTuple

from answermatch.match.estimate.case import Case
from answermatch.match.estimate.focus import CONCLUDES
from answermatch.match.estimate.lexicon import (
    ALTERING_WORDS,
    CREDITS,
    FUNCTION_WORDS,
    GENERIC_WORDS,
    LINKING_WORDS,
    NEGATING_PREFIXES,
    NEGATIONS,
    TITLES,
)
from answermatch.match.estimate.passage import Passage, is_number
from answermatch.values.text import ARTICLES

_MAX_MENTIONS = 6
_CLAUSE_GAP = re.compile(r"[,;:()\n]| - |[.!?] ")
_ITEM_GAP = re.compile(r"[,;] |\n")
_NEW_CLAUSE = frozenset(("but", "however", "because", "which", "who", "although", "though", "while"))
_REJECTS = frozenset(("unlike", "except", "excluding", "than", "wrongly", "mistakenly", "incorrectly", "mistaken"))
_REJECTED = re.compile(
    r"(?:(?:is|are|was|were|would|does|did|can|could|will) (?:\w+ly )?(?:not|never)"
    r"|(?:is|are|was|would be) (?:\w+ )?(?:wrong|incorrect|false|unlikely"
    r"|impossible|ruled|excluded|misconception|myth))\b"
)
_GUESSES = frozenset(
    ("maybe", "perhap", "possibly", "either", "whether", "might", "could", "guess", "if", "sorry", "unsure", "unclear")
)
_BELIEF = re.compile(
    r"\b(?:(?:many|some|people|most|you|one|I)(?: \w+)? (?:think|thought|believed?|assumed?|say|guess|expect)"
    r"|(?:often|commonly|widely) (?:thought|believed|assumed|mistaken)|at first|tempting|misconception|myth)\b",
    re.IGNORECASE,
)
_BUT = re.compile(r"\b(?:but|however|yet|actually|in fact)\b", re.IGNORECASE)
_CORRECTS = re.compile(r"\b(?:actually|in fact|in reality|but (?:it|the \w+(?: \w+)?) is)\b", re.I)
_WITHDRAWS = re.compile(
    r"\b(?:wait[,.!:]|on second thought|correction:|I mean\b|scratch that|just kidding|(?<=[.?!] )(?:no|actually),"
    r"|(?:that|this|which)(?: is|'s) (?:wrong|incorrect|false|not (?:true|right|correct|so))\b)",
    re.IGNORECASE,
)
_SIGNS = re.compile(r"[+*/^=±×·√∞]|(?<=[ (])-")
_JOINING_GAP = re.compile(r"[-_^{}()]*| ?[+*/^=±×·] ?[{(]?")
_BEFORE_AN_ANSWER = LINKING_WORDS | {"is", "was", "are", "were", "be", "by"}
_NEVER_DETAIL = frozenset(("non", "anti", "pseudo", "quasi", "semi", "fake", "vice", "deputy", "inverse", "reverse"))
_IN_PLACE_NAMES = frozenset(("north", "south", "east", "west", "new"))
_MAKES_A_COMPOUND = re.compile(
    r"\w*(?:[lhm]?(?:orid|omid|odid|oxid|lfid|trid|drid)e|(?:ph|lf|itr|bon)[ai]te|(?:kin|synth|reduct|oxid|gen)ase)"
)
_SUPERLATIVE = re.compile(r"\b(?:\w{3,}est|most|least|best|first|main)\b", re.IGNORECASE)
_TRAILS = re.compile(r"\b(?:followed by|ahead of|compared (?:with|to)) (?:the )?$")
_MIN_GLUED_CHARS = 4
_MAX_ITEM_WORDS = 3
_ENDS_AN_ITEM = FUNCTION_WORDS - ARTICLES
_SAYS_NOTHING = FUNCTION_WORDS | NEGATIONS | {"yes", "true", "false"}
_LOOSE_WORDS = (FUNCTION_WORDS | LINKING_WORDS) - {*NEGATING_PREFIXES, "s", "i", "me", "on", "he", "an"}


class Mention(NamedTuple):
    alias: Passage
    start: int
    end: int
    """The answer's words from `start` up to `end`."""
    glued: bool
    """It begins or ends inside a word."""


def mentions(case: Case, aliases: Iterable[Passage]) -> Iterator[Mention]:
    """Spaces, punctuation, articles and plurals make no difference, so "gall bladder" mentions "gallbladders"."""
    answer = case.answer
    places = [at for at, word in enumerate(answer.words) if not _is_article(answer, at, word)]
    pieces = [_piece(answer.words[at]) for at in places]
    starts, letters = [0, *accumulate(map(len, pieces))], "".join(pieces)
    for alias in aliases:
        wanted = _letters(alias)
        for at in islice(_occurrences(wanted, letters), _MAX_MENTIONS * 4):
            first, last = bisect_right(starts, at) - 1, bisect_left(starts, at + len(wanted))
            extra = {letters[starts[first] : at], letters[at + len(wanted) : starts[last]]} - {""}
            # Text copied from a page loses the spaces around a bold name: "Leonardo da Vinciwho".
            glued = bool(extra) and not (len(alias.content) > 1 and extra <= _LOOSE_WORDS)
            start, end = places[first], places[last - 1] + 1
            if (not glued or len(wanted) >= _MIN_GLUED_CHARS) and _same_signs(alias, answer, start, end):
                yield Mention(alias, start, end, glued)


def _same_signs(alias: Passage, answer: Passage, start: int, end: int) -> bool:
    """Punctuation is ignored, but x + y is not x - y, and (-)-menthol is not menthol."""
    wanted = _SIGNS.findall("x".join(alias.gaps))
    return wanted == _SIGNS.findall("x".join(["", *answer.gaps[start + 1 : end], ""])) or (
        bool(wanted) and wanted == _SIGNS.findall("x".join(answer.gaps[start : end + 1]))
    )


def _is_article(text: Passage, at: int, word: str) -> bool:
    """Or the "to" of a range, which a dash may stand for."""
    if word == "to":
        return 0 < at < len(text.words) - 1 and is_number(text.words[at - 1]) and is_number(text.words[at + 1])
    return word in ARTICLES and not (word == "a" and (text.gaps[at + 1] != " " or at in text.content))


def _piece(word: str) -> str:
    # Fences keep 1 and 2 from being 12, and 12 from being found in 123.
    return f"[{word}]" if is_number(word) else word


def _letters(alias: Passage) -> str:
    """Without the "in" of "in 1757"."""
    first = 1 if len(alias.words) > 1 and alias.words[0] in ("in", "on", "at") and not alias.capitals[0] else 0
    return "".join(_piece(w) for at, w in enumerate(alias.words) if at >= first and not _is_article(alias, at, w))


def _occurrences(wanted: str, letters: str) -> Iterator[int]:
    at = letters.find(wanted) if wanted else -1
    while at >= 0:
        yield at
        at = letters.find(wanted, at + 1)


def _clause_before(answer: Passage, at: int) -> list[int]:
    """The places of the words that lead up to `at` in its clause, nearest first."""
    places: list[int] = []
    while at > 0 and len(places) < 12 and not _CLAUSE_GAP.search(answer.gaps[at]):
        at -= 1
        if answer.words[at] in _NEW_CLAUSE:
            break
        places.append(at)
    return places


def is_negated(case: Case, start: int, end: int) -> bool:
    """ "not Sydney", "rather than Sydney" and "Sydney is not", unless the "not" is the question's own."""
    answer, words = case.answer, case.answer.words
    if words[max(0, start - 2) : start] in (["anything", "but"], ["anywhere", "but"], ["anyone", "but"]):
        return True
    question_negates = not NEGATIONS.isdisjoint(case.asked)
    for distance, at in enumerate(_clause_before(answer, start)):
        word, following = words[at], words[at + 1]
        if distance > 1 and '"' in answer.gaps[at + 1]:
            break  # what stands before is in a title
        if word in ("no", "non", "without") and distance > 3:
            continue
        if word in NEGATIONS and following not in ("only", "just", "until") and not is_number(following):
            if word not in case.asked or (distance < 2 and word != "without"):
                return True
        elif distance == 0 and word == "not":
            return True
        if distance < 2 and word not in case.asked and (word in _REJECTS or (word, following) == ("instead", "of")):
            return True
    follows = not _CLAUSE_GAP.search(answer.gaps[end]) and not question_negates
    return follows and _REJECTED.match(" ".join(words[end : end + 5])) is not None


def is_tentative(case: Case, mention: Mention) -> bool:
    """Whether its sentence has led up to it with "maybe", "could be" or "if"."""
    answer, clause = case.answer, case.answer.clauses[mention.start]
    lead = [answer.words[at] for at in range(max(0, mention.start - 20), mention.start) if answer.clauses[at] == clause]
    return any(word in _GUESSES and word not in case.question.words for word in lead)


def is_alternative(case: Case, mention: Mention) -> bool:
    """Whether it is offered beside others with "or"."""
    answer, words = case.answer, case.answer.words
    sentence = answer.sentences[mention.start]
    for at in range(max(0, mention.start - 2), min(len(words), mention.end + 8)):
        if words[at] == "or" and not mention.start <= at < mention.end and answer.sentences[at] == sentence:
            between = range(mention.end, at)
            if len(between) < 2 or "," in answer.gaps[mention.end]:
                return True
    return False


def is_listed(case: Case, mention: Mention) -> bool:
    """Whether it is one of three or more short items. "In Munich, Bavaria, Germany" is one place, not a list."""
    answer = case.answer
    if mention.start and answer.words[mention.start - 1] in ("in", "at", "near") and answer.capitals[mention.start]:
        return False
    if case.marked and len(_ITEM_GAP.findall(answer.text)) >= len(_ITEM_GAP.findall(mention.alias.text)) + 2:
        return has_neighbours(case, mention)
    return _items_beside(answer, mention.end, 1) + _items_beside(answer, mention.start, -1) >= 2


def has_neighbours(case: Case, mention: Mention) -> bool:
    """Whether a list goes on before or after it."""
    return _items_beside(case.answer, mention.end, 1) + _items_beside(case.answer, mention.start, -1) > 0


def _items_beside(answer: Passage, gap: int, step: int) -> int:
    """How many items of a list there are from a gap onwards or backwards."""
    items = length = 0
    while 0 < gap < len(answer.words) and items < 2:
        at = gap if step > 0 else gap - 1
        separates = answer.words[at] in ("and", "or") or any(sign in answer.gaps[gap] for sign in ",;/\n")
        if separates:
            items, length = items + (length > 0), 0
        elif not length and answer.words[at - step] not in ("and", "or"):
            break
        if answer.words[at] not in ("and", "or"):
            if answer.words[at] in _ENDS_AN_ITEM or length >= _MAX_ITEM_WORDS:
                return items
            length += 1
        gap += step
    return items + (length > 0)


def is_extended(case: Case, mention: Mention) -> bool:
    """Whether a word beside it may make it something else: "West Virginia", "sodium chloride", "non-polar"."""
    answer = case.answer
    before, after = mention.start - 1, mention.end
    return (before >= 0 and _alters(case, mention, before, answer.gaps[mention.start])) or (
        after < len(answer.words) and _alters(case, mention, after, answer.gaps[after])
    )


def is_altered(case: Case, mention: Mention) -> bool:
    """Whether a word beside it does make it something else, as "West", "non" and "chloride" do."""
    answer, before = case.answer, mention.start - 1
    goes_on = case.is_bare and answer.gaps[mention.end] == " " and mention.end in case.news
    if goes_on and _MAKES_A_COMPOUND.fullmatch(answer.words[mention.end]):
        return True
    if before < 0 or answer.gaps[mention.start] not in (" ", "-") or answer.words[before] in case.asked:
        return False
    word = answer.words[before]
    return word in _NEVER_DETAIL or (word in _IN_PLACE_NAMES and answer.capitals[before] and case.is_bare)


def _alters(case: Case, mention: Mention, at: int, gap: str) -> bool:
    answer, word, leads = case.answer, case.answer.words[at], at < mention.start
    if gap != " ":
        return _JOINING_GAP.fullmatch(gap) is not None
    # A footnote's number after a full name, as in "John Hurt 1."
    is_full_name = case.asks_who and mention.end - mention.start > 1 and not case.is_bare
    if is_full_name and not leads and len(word) == 1 and is_number(word) and answer.gaps[at + 1][:1] in (".", ""):
        return False
    if at not in answer.content or word in LINKING_WORDS or (leads and word in TITLES):
        return False
    if word in ALTERING_WORDS or (is_number(word) and not leads):
        return word not in case.asked
    if answer.stems[at] in case.asked:
        return answer.capitals[at] and word not in GENERIC_WORDS and case.is_short
    if case.is_bare:
        return True
    edge, several = mention.start if leads else mention.end - 1, mention.end - mention.start > 1
    if (leads and several) or (case.asks_who and answer.capitals[edge] and not several):
        return False  # an adjective, or the rest of a person's name, only adds detail
    is_name = answer.capitals[edge] and (edge > 0 or several or mention.alias.capitals[-1])
    return not is_name or answer.capitals[at]


def is_echo(case: Case, alias: Passage) -> bool:
    """Whether the question has every word of the reference, so that repeating the question would mention it."""
    return all(alias.stems[at] in case.asked for at in alias.content) and not is_sorted_list(case, alias)


def is_sorted_list(case: Case, alias: Passage) -> bool:
    """Whether the reference is the question's own items, put in the order that it asks for."""
    if not case.asks_for_order or len(alias.content) < 3 or not case.asked.issuperset(alias.stems):
        return False
    return " ".join(alias.stems) not in " ".join(case.question.stems)


def may_be_overruled(case: Case, mention: Mention) -> bool:
    """Whether the response goes on to a correction or a conclusion, or only reports what others think."""
    text, start = case.answer.text, case.answer.starts[mention.start]
    follows = _CORRECTS.search(text, start) or _WITHDRAWS.search(text, start) or CONCLUDES.search(text, start + 1)
    return bool(follows or _BELIEF.search(text, 0, start + 60))


def is_withdrawn(case: Case, mention: Mention) -> bool:
    """ "Sydney. No, wait: Canberra.", or "Many think it is Sydney, but it is Canberra."."""
    text, start = case.answer.text, case.answer.starts[mention.start]
    if _WITHDRAWS.search(text, start, start + 150):
        return True
    return bool(_BELIEF.search(text, max(0, start - 80), start) and _BUT.search(text, start, start + 100))


def is_aside(case: Case, mention: Mention) -> bool:
    """Whether the answer to the question is given elsewhere, as in "It is Canberra. Sydney is only the largest."."""
    answer = case.answer
    clause = answer.clauses[mention.start]
    elsewhere = [at for at in case.news if answer.clauses[at] != clause and not mention.start <= at < mention.end]
    beside = [at for at in answer.content if answer.clauses[at] == clause and not mention.start <= at < mention.end]
    if not elsewhere or (clause == 0 and not beside):
        return False
    restated = case.restated()
    if not restated:
        return clause > 0 or answer.words[0] not in ("it", "he", "she", "they")
    main, most = restated.most_common(1)[0]
    if 2 * restated[clause] > most or (clause == 0 and restated[clause] >= 2):
        return False
    if _has_asked_verb(case, clause) and not _has_asked_verb(case, main):
        return False
    rivals = [at for at in elsewhere if answer.clauses[at] == main and not is_number(answer.words[at])]
    # A name can only give way to another name.
    is_name = any(answer.capitals[mention.start : mention.end]) and any(mention.alias.capitals)
    return any(_is_asserted(answer, at) and (answer.capitals[at] or not is_name) for at in rivals)


def _has_asked_verb(case: Case, clause: int) -> bool:
    """Whether a clause says "portrayed" where the question says "played"."""
    words = {word for word, own in zip(case.answer.words, case.answer.clauses, strict=True) if own == clause}
    return any(not verbs.isdisjoint(case.question.words) and not verbs.isdisjoint(words) for verbs in CREDITS)


def is_passed_over(case: Case, mention: Mention) -> bool:
    """Whether the first sentence ends "is Canberra", and the second only opens with the reference."""
    answer, last = case.answer, mention.start - 1
    if last < 2 or (answer.sentences[last], answer.sentences[mention.start]) != (0, 1) or not is_aside(case, mention):
        return False
    before_the_name = next((at for at in range(last, 0, -1) if not answer.capitals[at]), last)
    return before_the_name < last and last in case.news and answer.words[before_the_name] in ("is", "was", "by")


def is_runner_up(case: Case, mention: Mention) -> bool:
    """ "The largest is A, followed by B" does not answer B."""
    start = case.answer.starts[mention.start]
    return bool(_SUPERLATIVE.search(case.question.text) and _TRAILS.search(case.answer.text, max(0, start - 20), start))


def _is_asserted(answer: Passage, at: int) -> bool:
    """Whether a word opens its sentence, or follows "is" or "by", where an answer would stand."""
    lead = [word for word in answer.words[max(0, at - 2) : at] if word != "the"][-1:]
    opens = at == 0 or answer.sentences[at - 1] != answer.sentences[at] or ":" in answer.gaps[at]
    return opens or not _BEFORE_AN_ANSWER.isdisjoint(lead)


def says_something(alias: Passage) -> bool:
    """ "No", "A" or "others" can stand in any sentence."""
    return any(len(alias.words[at]) > 1 and alias.words[at] not in _SAYS_NOTHING for at in alias.content)
