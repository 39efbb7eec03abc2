"""The rules that may be sure of free text. Each says why, or passes."""

import re
from itertools import pairwise

from answermatch.match.estimate import mentions as said
from answermatch.match.estimate.case import Case, passage
from answermatch.match.estimate.conflicts.amounts import only_compared
from answermatch.match.estimate.dates import as_date
from answermatch.match.estimate.evidence import Evidence
from answermatch.match.estimate.figures import Figure, is_formula
from answermatch.match.estimate.lexicon import LINKING_WORDS, NEGATIONS, SIDES
from answermatch.match.estimate.mentions import Mention
from answermatch.match.estimate.offered import choice_made
from answermatch.match.estimate.passage import Passage, is_number
from answermatch.values.finding import Finding, different, same
from answermatch.values.text import ARTICLES

_NEGATING_PREFIX = re.compile(r"(?:un|non|dis|in(?!flamm|valu|habit)|im|ir|il)(.{4,})")
_BOUND = re.compile(r"\b(?:than|least|most|over|under|above|below|up to|between|before|after|until|or|to)\b|[<>≤≥]")
_LIST_GAP = re.compile(r",? (?:and|&) |, ?")
_DOUBTS = (
    said.is_tentative,
    said.is_alternative,
    said.is_extended,
    said.is_aside,
    said.is_runner_up,
    said.may_be_overruled,
)
_LEADS_TO_AN_ANSWER = frozenset(("is", "was", "are", "were", "by", "in", "called", "named"))
_MAX_OPENING_SENTENCES = 3


def states_reference(evidence: Evidence) -> Finding | None:
    """A reference stands in the answer word for word, as its plain claim."""
    if not evidence.standing or len(evidence.standing) < len(evidence.whole_mentions):
        return None
    if any(_is_plain_claim(evidence, mention) for mention in evidence.standing) and not only_compared(evidence):
        return same("the answer states the reference")
    return None


def _is_plain_claim(evidence: Evidence, mention: Mention) -> bool:
    case, answer, alias = evidence.case, evidence.case.answer, mention.alias
    if not said.says_something(alias) or _is_figure(evidence, alias):
        return False
    others = [at for at in case.news if not any(m.start <= at < m.end for m in evidence.standing)]
    if not others and not any(word == "or" for word in answer.words[: mention.start] + answer.words[mention.end :]):
        return not said.is_extended(case, mention) and not (case.is_bare and said.has_neighbours(case, mention))
    # What a response marks is all answer, so anything more in it may change its meaning.
    if (case.is_bare and not _is_a_statement(case, mention)) or is_formula(alias.text):
        return all(answer.words[at] in LINKING_WORDS for at in others) and bool(others)
    return (
        answer.sentences[mention.start] < _MAX_OPENING_SENTENCES
        and not any(doubt(case, mention) for doubt in _DOUBTS)
        and not (said.is_listed(case, mention) and len({m.start for m in evidence.standing}) < 2)
    )


def _is_a_statement(case: Case, mention: Mention) -> bool:
    """ "The capital is Paris" and "Paris is the capital" are short, but they are sentences and not longer names."""
    words = case.answer.words
    lead = [word for word in words[: mention.start] if word not in ARTICLES][-1:]
    rules_out_another = words[mention.end : mention.end + 1] == ["not"] and "," in case.answer.gaps[mention.end]
    if mention.end == len(words) or rules_out_another:
        return not case.marked and not _LEADS_TO_AN_ANSWER.isdisjoint(lead)
    return not case.marked and not lead and words[mention.end : mention.end + 2] in (["is", "the"], ["was", "the"])


def states_every_part(evidence: Evidence) -> Finding | None:
    """The reference is a list of names, and one sentence has them all and no other."""
    case = evidence.case
    for alias in case.aliases[:20]:
        parts = [passage(part) for part in _LIST_GAP.split(alias.text)] if len(alias.text) < 300 else []
        if len(parts) < 2 or not all(
            0 < len(p.words) < 5 and said.says_something(p) and not said.is_echo(case, p) for p in parts
        ):
            continue
        if any(char.isdigit() or char in "[(<>" for char in alias.text) or case.asks_for_order:
            continue
        whole = [mention for mention in said.mentions(case, parts) if not mention.glued]
        found = [next((mention for mention in whole if mention.alias is part), None) for part in parts]
        if all(found) and _is_the_list(case, sorted(filter(None, found), key=lambda mention: mention.start)):
            return same("the answer gives every part of the reference")
    return None


def _is_the_list(case: Case, found: list[Mention]) -> bool:
    answer, span = case.answer, found[0]._replace(end=found[-1].end)
    between = {word for a, b in pairwise(found) for word in answer.words[a.end : b.start]}
    others = [at for at in case.news if not span.start <= at < span.end and answer.words[at] not in LINKING_WORDS]
    if not between <= {"and", "the", "a", "an"} or any(a.end > b.start for a, b in pairwise(found)):
        return False
    if others and (case.is_bare or said.has_neighbours(case, span)):
        return False
    return not said.is_negated(case, span.start, span.end) and not any(doubt(case, span) for doubt in _DOUBTS)


def _is_figure(evidence: Evidence, alias: Passage) -> bool:
    """A number or a date has its own rule, since a sentence often holds several."""
    is_bare_number = all(is_number(alias.words[at]) or alias.words[at] == "percent" for at in alias.content)
    return is_bare_number or as_date(alias.text) is not None or (evidence.case.wants_value and evidence.case.is_worked)


def states_date(evidence: Evidence) -> Finding | None:
    """The first date in factual prose is the reference's."""
    case, dates = evidence.case, evidence.dates
    if not dates or not dates.place or dates.first != "same" or not case.question.words:
        return None
    return same("the answer's first date is the reference") if _is_claimed(evidence, *dates.place[:2]) else None


def states_other_date(evidence: Evidence) -> Finding | None:
    """Every reference is a date, and the answer's dates are all in other years."""
    case, dates = evidence.case, evidence.dates
    if dates and dates.is_exact and dates.best == "other" and not case.wants_value:
        return different("the answer gives another date")
    return None


def states_figure(evidence: Evidence) -> Finding | None:
    """The reference is one figure, and it is the only one in the sentence that takes up the question."""
    case, figures = evidence.case, evidence.figures
    if not figures or len(figures.wanted) > 1 or figures.other_words or not figures.given or not case.question.words:
        return None
    first = figures.given[0]
    sentences = [case.answer.sentences[case.answer.word_at(figure.at)] for figure in figures.given[:2]]
    if figures.table[0][0] != "same" or sentences[1:] == sentences[:1] or is_formula(figures.reference):
        return None
    return same("the answer's only figure is the reference") if _is_claimed(evidence, first.at, first.end) else None


def _is_claimed(evidence: Evidence, start: int, end: int) -> bool:
    """Whether the value between two characters is given as the answer, not as a bound, a guess or a step."""
    case, answer = evidence.case, evidence.case.answer
    span = Mention(case.aliases[0], answer.word_at(start), answer.word_at(end - 1) + 1, False)
    doubts = (said.is_tentative, said.is_alternative, said.is_aside, said.may_be_overruled)
    around = answer.text[max(0, start - 10) : start] + answer.text[end : end + 4]
    return not (
        case.is_worked
        or case.marked
        or answer.sentences[span.start] >= _MAX_OPENING_SENTENCES
        or _BOUND.search(around)
        or re.match(r" ?[-+*/^×] ?\d", answer.text[end:])
        or said.is_negated(case, span.start, span.end)
        or any(doubt(case, span) for doubt in doubts)
    )


def same_figures(evidence: Evidence) -> Finding | None:
    """Several figures, one for one and in order, with nothing but labels around them."""
    case, figures = evidence.case, evidence.figures
    if not figures or len(figures.wanted) < 2 or not figures.in_order or figures.other_words:
        return None
    if evidence.is_algebra or not any(figure.quantity.unit or figure.quantity.notation for figure in figures.wanted):
        return None
    reference = next(alias for alias in case.aliases if alias.text == figures.reference)
    extra = set(case.answer.words) - set(reference.words)
    if not case.is_bare or extra & (NEGATIONS | SIDES.keys()):
        return None
    if _BOUND.findall(case.answer.text) != _BOUND.findall(reference.text) or _between(
        figures.reference, figures.wanted
    ) != _between(case.answer.text, figures.given):
        return None
    return same("every figure of the reference is given, in order")


def _between(text: str, figures: list[Figure]) -> list[str]:
    gaps = [text[a.end : b.at] for a, b in pairwise(figures)]
    return [gap.strip() for gap in gaps if gap.strip() in ("+", "-", "*", "/", "×", "^", "±", ":", "=")]


def offered_answer(evidence: Evidence) -> Finding | None:
    """The question lists the answers, and the response is one of them and nothing else."""
    case = evidence.case
    if case.news or len(case.answer.words) > 3 or evidence.mentions or choice_made(case) != "rival":
        return None
    return different("the answer is another of those that the question offers")


def opposite_word(evidence: Evidence) -> Finding | None:
    """ "Invalid" for "valid"."""
    case = evidence.case
    texts = [case.answer, *case.aliases]
    if len(texts) != 2 or any(len(text.words) != 1 for text in texts):
        return None
    short, long = sorted((text.words[0] for text in texts), key=len)
    negated = _NEGATING_PREFIX.fullmatch(long)
    return different("the answer is the reference's opposite") if negated and negated[1] == short else None


_RULES = (
    states_reference,
    states_every_part,
    states_date,
    states_other_date,
    states_figure,
    same_figures,
    offered_answer,
    opposite_word,
)


def sure_finding(evidence: Evidence) -> Finding | None:
    if not evidence.case.is_whole:
        return None
    return next(filter(None, (rule(evidence) for rule in _RULES)), None)
