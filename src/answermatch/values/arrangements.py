"""Words whose arrangement is the answer: a label for each place, a value for each name, or a ranking."""

import re
from functools import lru_cache
from itertools import groupby

from answermatch.values.finding import Finding, different, same
from answermatch.values.language import Language
from answermatch.values.text import Words, words_of

_RANKING = re.compile(r"[^<>=]{1,40}+(?:(?:>[^<>=]{1,40}+){1,12}|(?:<[^<>=]{1,40}+){1,12})")
_CLAUSE_GAP = re.compile(r"(?:^|\s)\(?\d\d?[).] |[,;.\n]\s*+(?:and )?(?:\(?\d\d?[).] )?| and ")
_GIVES = re.compile(r"(\S.{0,30}?)(?: (?:is|are|was|has|gets) |: | ?= ?)(\S.{0,30})")
_LINKS = frozenset({"a", "an", "the", "is", "are", "was", "has", "get", "gets", "and", "both", "while", "so", "="})
_MAX_CHARS = 600

Assignment = dict[str, str]
"""By the stem that tells each name from the others, that of its value."""


def compare_arrangements(answer: Words, reference: Words, language: Language) -> Finding | None:
    """None unless both are such arrangements, and have nothing else."""
    if max(len(answer.text), len(reference.text)) > _MAX_CHARS or len(reference.words) < 2:
        return None
    return _by_place(answer, reference) or _by_rank(answer, reference) or _by_name(answer, reference, language)


def _by_place(answer: Words, reference: Words) -> Finding | None:
    """A list that comes back to a label is no set. Nor is one of yes and no, such as "Wrong, Not wrong"."""
    if "," not in reference.text or answer.text.count(",") != reference.text.count(","):
        return None
    given, wanted = ([words_of(item).key for item in side.text.split(",")] for side in (answer, reference))
    labels = sorted({*given, *wanted}, key=len)
    is_yes_or_no = {*labels} <= {("yes",), ("no",), ("unknown",)} or labels[1:] == [("not", *labels[0])]
    if given == wanted or not (is_yes_or_no or len(labels) == len({*wanted}) < len(list(groupby(wanted)))):
        return None
    at = next(at for at, pair in enumerate(zip(given, wanted, strict=True)) if pair[0] != pair[1])
    ours, theirs = (" ".join(side[at])[:40] for side in (given, wanted))
    return different(f'at place {at + 1} the answer has "{ours}", and the reference "{theirs}"')


def _by_rank(answer: Words, reference: Words) -> Finding | None:
    if not (_RANKING.fullmatch(reference.text) and _RANKING.fullmatch(answer.text)):
        return None
    given, wanted = (
        [item.strip() for item in re.split("[<>]", side.text)][:: -1 if "<" in side.text else 1]
        for side in (answer, reference)
    )
    if sorted(given) != sorted(wanted):
        return None
    return same("the same ranking") if given == wanted else different(f"the answer ranks {' > '.join(given)[:80]}")


def _by_name(answer: Words, reference: Words, language: Language) -> Finding | None:
    wanted = _assignment(reference, language)
    if not (wanted and (given := _assigned(said := _names_and_values(answer, wanted), wanted))):
        return None
    others = {word for word, stem in zip(answer.words, answer.stems, strict=True) if stem not in reference.stems}
    if "?" in answer.text or not all(word in _LINKS or word.isdigit() for word in others):
        return None
    if name := next((name for name in wanted if given[name] != wanted[name]), None):
        written = dict(zip(reference.stems, reference.written, strict=True))
        return different(f'the answer gives {written[name]} "{written[given[name]]}", not "{written[wanted[name]]}"')
    # "The knight is Ann" says "Ann is the knight", but "Bob is the son of Ann" not "Ann is the son of Bob".
    unread = {*reference.stems} - {*said, *(answer.stems if said[0] in wanted else ())}
    is_whole = all(stem in _LINKS or stem.isdigit() for stem in unread)
    return same("each name has the reference's value") if is_whole else None


def ends_misassigned(answer: Words, reference: Words, language: Language) -> bool:
    """Whether prose, where it last goes through the reference's names, gives one of them another's value."""
    wanted = _assignment(reference, language)
    last = _names_and_values(answer, wanted)[-2 * len(wanted) :] if wanted else []
    return 0 < len(last) == 2 * len(wanted) and _assigned(last, wanted) not in ({}, wanted)


@lru_cache(maxsize=256)
def _assignment(reference: Words, language: Language) -> Assignment:
    """Of "Ann is a knight, and Bob is a knave". Empty unless one word tells each name, and one each value."""
    if len(reference.words) < 4:
        return {}
    clauses = [_GIVES.fullmatch(each) for each in _CLAUSE_GAP.split(reference.text[:_MAX_CHARS]) if each]
    pairs = [[set(words_of(side).stems) - _LINKS for side in clause.groups()] for clause in clauses if clause]
    if len(pairs) < max(2, len(clauses)) or not language.words("not or").isdisjoint(reference.words):
        return {}
    names, values = ([each - set.intersection(*side) for each in side] for side in zip(*pairs, strict=True))
    if any(len(each) != 1 for each in names + values):
        return {}
    found = {min(name): min(value) for name, value in zip(names, values, strict=True)}
    is_clear = len(found) == len(pairs) and found.keys().isdisjoint(found.values())
    return found if is_clear and {*found, *found.values()} <= {*reference.stems} else {}


def _names_and_values(answer: Words, wanted: Assignment) -> list[str]:
    telling = {*wanted, *wanted.values()}
    return [stem for stem in answer.stems if stem in telling]


def _assigned(said: list[str], wanted: Assignment) -> Assignment:
    """Each value follows its names, or each heads them. Empty unless every name gets exactly one."""
    given: Assignment = {}
    waiting: list[str] = []
    for stem in said if said[:1] and said[0] in wanted else said[::-1]:
        if stem in wanted and stem not in (*given, *waiting):
            waiting.append(stem)
        elif stem in wanted or not waiting:
            return {}
        else:
            given, waiting = given | dict.fromkeys(waiting, stem), []
    return given if len(given) == len(wanted) else {}
