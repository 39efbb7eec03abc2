"""The claim that answers, all that belongs to it, and its rivals."""

import re
from collections.abc import Sequence
from operator import attrgetter

from answermatch.extract.beside import bound_after, is_governed
from answermatch.extract.claims import BOUND, Claim, ranked
from answermatch.extract.commitment import Commitment, shortened, stated
from answermatch.extract.question import CLAUSE_END, Asked, asked, is_another_thing
from answermatch.extract.sentences import Span, conclusion
from answermatch.extract.sorts import sort_of
from answermatch.extract.statements import Statement, located
from answermatch.records import Answer, Kind
from answermatch.values import units
from answermatch.values.compare import same_value
from answermatch.values.finding import QUESTION_CHARS
from answermatch.values.formulas import compact
from answermatch.values.language import Language
from answermatch.values.numbers import DIGIT_RUN
from answermatch.values.text import singular
from answermatch.values.value import Value, has_prose, parse

_RIVAL_SHARE, _SETTING_SHARE = 0.15, 0.3
"""A value with more is a rival. One that seems only to say when or where needs the larger."""
_NO_BARE_FORMULA = re.compile(r"\$|\\[(\[)\]]|<<|\*\*|, |\n| \[\d\d?\]")
_LEAD = "<states> |(?<! ): "
_GAP = (
    r"(?P<either>[ *$\\),]*+<or>(?: <hedge>)?[ *$\\(]*+)"
    r"|[ *$\\)]*+(?:,? ?<and>|,|;(?<![$)];))(?: ?\\(?:q?quad|[,;]))?[ *$\\(]*+| ?\\q?quad "
)
_ONLY_A_LEAD = r"[ *_($\\]*+(?:(?:<roughly>|<function>|[~≈])[ *_($\\]*+){0,2}"
_PREMISE = r"\W*(?:<subordinate>|as(?! of\b))\b(?:[^,]|,\d)*+(?=, )"
_HAS_NO_VALUE = r"\bno (?:\w+ )?(?:solution|root|value|such)|(?:not|n't) exist|undefined|infinite|diverge|impossible"
_IS_A_CEILING = re.compile("most|less|fewer|below|under|lower|younger", re.IGNORECASE)
_ASKS_FOR_A_FLOOR = r"\b(?:minim|min\b|least|fewest|smallest|lowest|need|must|requir|should|enough)"
_ASKS_FOR_A_CEILING = r"\b(?:max|most|largest|greatest|highest|need|must|requir|should|can\b|could)"


def chosen(
    claims: list[Claim], kind: Kind, question: str, language: Language, statement: Statement | None = None
) -> Commitment | None:
    """The claim that opens a marked statement, or else the one that stands out most."""
    if kind == "date":
        claims = [claim for claim in claims if "date" in claim.cues or claim.value.ends or "duration" in claim.cues]
    live = ranked(claims, kind)
    if not live:
        return None
    first = min(live, key=lambda claim: claim.start)
    if statement and opens(statement, first, language):
        live.sort(key=lambda claim: claim is not first)
    elif len(bold := [claim for claim in live if "bold" in claim.cues]) == 1 and "last_with_value" in bold[0].cues:
        live.sort(key=lambda claim: claim is not bold[0])
    if not statement and (settled := _settled(live, language)):
        live.sort(key=lambda claim: claim is not settled)
    own, body, rule = live[0], first.body, statement.rule if statement else "conclusion"
    members = _list_of(own, live, language)
    span = group = Span(members[0].start, members[-1].end)
    is_hedge = _has_an_or(members, language)
    if not (is_hedge or (kind == "math" and span.end - span.start > own.end - own.start)):
        span = Span(_with_bound(own, question, language), own.end)
    piece = span
    if kind == "math" and not is_hedge:
        span = _with_its_formula(span, own.sentence, body, language)
    found = located(body[slice(*span)], body, *span, rule)
    answer = Answer(found.text, "answered", rule, (found.start, found.end), bool(statement), (), body)
    if is_hedge := is_hedge or "{ or }" in answer.text:
        answer = stated(found, body, language, marked=bool(statement)).answer
    value = own.value if span == (own.start, own.end) and not is_hedge else parse(answer.text, language)
    rivals = [rival for rival in _rivals_of(own, live) if not span.start <= rival.start < span.end]
    doubts = ("hedged",) * (own.role == "hedged") + ("restated",) * (not statement and _is_restated(own, question))
    doubts += tuple(cue for cue in ("changed", "qualified") if cue in own.cues and span.start == piece.start)
    if (bound := bound_after(body, own.end)) and not _is_asked_for(bound, question, language):
        doubts += ("changed",)
    elif span.start == own.start and not doubts and is_governed(own.lead, own.value, question):
        doubts += ("governed",)
    listed = [sort_of(each.value) for each in rivals if group.start <= each.start < group.end]
    doubts += ("listed",) * bool(listed and sort_of(own.value) in listed)
    doubts += ("undone",) * (not statement and _is_undone(live, language))
    doubts += () if statement else _where_it_leads(own, live, asked(question, language), language)
    is_fact = not statement and own.manner in ("fact", "dated")
    is_off = is_fact and asked(question, language).is_beside_the_point(own.said, answer.text, language)
    doubts += ("off_question",) * is_off
    doubts += ("another_thing",) * is_another_thing(own.said, own.value, question, language)
    asides = [each for each in claims if each.role == "aside" and {"given", "operand"}.isdisjoint(each.cues)]
    value = value.result if kind == "number" else value
    return Commitment(shortened(answer, own.value, kind), value, live, rivals, doubts, asides)


def _is_restated(claim: Claim, question: str) -> bool:
    """A formula may have the question's figures and be new all the same."""
    is_formula = "formula" in claim.cues
    return "given" in claim.cues and not (
        is_formula and compact(claim.value.text) not in compact(question[-QUESTION_CHARS:])
    )


def _where_it_leads(chosen: Claim, claims: Sequence[Claim], ask: Asked, language: Language) -> tuple[str, ...]:
    """The doubt, if its sentence goes on in words to a consequence ("so he breaks even") or to what is asked."""
    mentions = (each for each in claims if (each.key, each.sentence) == (chosen.key, chosen.sentence))
    claim = max(mentions, key=attrgetter("start"))
    body, (start, end) = claim.body, claim.sentence
    gap = language.pattern(CLAUSE_END).search(body, claim.end, end)
    if gap is None or DIGIT_RUN.search(body, gap.end(), end):
        return ()
    if ask.restated(body[gap.end() : end]) > ask.restated(body[start : gap.start()]):
        return ("asked_later",)
    opening = language.pattern(_PREMISE).match(body, start, end)
    return ("premise",) if "before_so" in claim.cues or (opening and claim.end <= opening.end()) else ()


def _is_undone(claims: Sequence[Claim], language: Language) -> bool:
    """Whether the response goes on from its last value to conclude that there is none, or no end of them."""
    rest = claims[0].body[max(claim.end for claim in claims) :]
    return len(rest) > 12 and language.finds(_HAS_NO_VALUE, conclusion(rest, language))


def opens(statement: Statement, claim: Claim, language: Language) -> bool:
    """After no more than "about" or the like. A date, or a figure of the question, may only set the scene."""
    goes_on = claim.body.startswith(", ", claim.end) and "date" in claim.cues and claim.start > statement.start
    is_setting = goes_on or ("given" in claim.cues and "circumstance" in claim.cues)
    return not is_setting and bool(language.pattern(_ONLY_A_LEAD).fullmatch(claim.body, statement.start, claim.start))


def _rivals_of(chosen: Claim, claims: Sequence[Claim]) -> list[Claim]:
    """The other values that the response may mean as its answer. The steps before a conclusion are none."""
    others = [claim for claim in claims if claim is not chosen and not agree(claim.value, chosen.value)]
    new = [claim for claim in others if "given" not in claim.cues and ("date" in claim.cues) == ("date" in chosen.cues)]
    concludes = not {"concludes", "is_result", "bold"}.isdisjoint(chosen.cues) or (
        "last_sentence" in chosen.cues and (chosen.manner != "fact" or "in_steps" in chosen.cues)
    )

    def competes(claim: Claim) -> bool:
        if "lacks_a_name" in chosen.cues and "lacks_a_name" not in claim.cues and "concludes" not in chosen.cues:
            return True
        if "sort_asked" in claim.cues and "sort_unasked" in chosen.cues and "concludes" not in chosen.cues:
            return True
        if claim.sentence != chosen.sentence:
            return claim.start > chosen.start or not concludes
        if "bold" in chosen.cues and "bold" not in claim.cues:
            return False
        is_asked = "fits_alone" in claim.cues and "concludes" not in chosen.cues
        return is_asked or {"circumstance", "in_reason"}.isdisjoint(claim.cues) or "circumstance" in chosen.cues

    def stands_out(claim: Claim) -> bool:
        if "bold" in chosen.cues and "bold" not in claim.cues and claim.sentence == chosen.sentence:
            return False
        is_step = (
            not {"concludes", "in_steps"}.isdisjoint(chosen.cues)
            and claim.end <= chosen.sentence.start
            and "concludes" not in claim.cues
        )
        return claim.share > (_SETTING_SHARE if "circumstance" in claim.cues else _RIVAL_SHARE) and not is_step

    return [claim for claim in others if stands_out(claim) or (claim in new and competes(claim))]


def is_afterthought(claim: Claim) -> bool:
    """Whether a value that follows the marked one is put as a result, and not as a step or a remark."""
    is_put = not {"concludes", "stated"}.isdisjoint(claim.cues) and "ends_sentence" in claim.cues
    return is_put and "last_sentence" in claim.cues and {"given", "circumstance", "in_reason"}.isdisjoint(claim.cues)


def agree(one: Value, other: Value) -> bool:
    if one.quantity and other.quantity:
        is_converted = one.quantity.unit != other.quantity.unit and one.is_plain and other.is_plain
        is_opposed = one.quantity.direction * other.quantity.direction < 0
        return (one.quantity.value == other.quantity.value and not is_opposed) or (
            is_converted and same_value(one.text, other.text)
        )
    if one.moment and other.moment:
        return same_value(one.text, other.text)
    return one.text == other.text or (one.year is not None and one.year == other.year)


def lists_in(claims: Sequence[Claim], language: Language) -> list[list[Claim]]:
    """The claims in order, with those together that stand as in "2, 3 and 5" or "41 or 42"."""
    lists: list[list[Claim]] = []
    for claim in sorted(claims, key=attrgetter("start")):
        if lists and _are_joined(lists[-1][-1], claim, language):
            lists[-1].append(claim)
        else:
            lists.append([claim])
    return lists


def _list_of(own: Claim, claims: Sequence[Claim], language: Language) -> list[Claim]:
    return next(each for each in lists_in(claims, language) if any(claim is own for claim in each))


def _has_an_or(listed: Sequence[Claim], language: Language) -> bool:
    return len(listed) > 1 and bool(language.pattern("<or>").search(listed[0].body, listed[0].end, listed[-1].start))


def _settled(live: Sequence[Claim], language: Language) -> Claim | None:
    """Where the likeliest is offered with others, the only one that comes up again: "5 or 7. Only 7 fits"."""
    offered = _list_of(live[0], live, language) if len(live) > 2 else []
    keys = {claim.key for claim in offered} if _has_an_or(offered, language) else set()
    again = {claim.key: claim for claim in live if claim.key in keys and claim.start > offered[-1].start}
    return next(iter(again.values())) if len(again) == 1 else None


def _are_joined(one: Claim, other: Claim, language: Language) -> bool:
    """In "16 m over 2, or 8 m", the "or" leads to a result."""
    gap = one.sentence == other.sentence and language.pattern(_GAP).fullmatch(one.body, one.end, other.start)
    return bool(gap and not (gap["either"] and "," in gap[0] and _leads_to(one.value, other.value)))


def _leads_to(one: Value, other: Value) -> bool:
    """Whether one is a step to the other, and so no alternative: they differ in dimension, or in what is worked out."""
    known = [units.meaning(each.quantity.unit) if each.quantity else None for each in (one, other)]
    is_worked = [len(each.sides) > 2 or (bool(each.sides) and each.text[0].isdigit()) for each in (one, other)]
    is_renamed = bool(one.sides and other.sides) and one.sides[0] != other.sides[0] and not any(is_worked)
    counts = [each.quantity for each in (one, other) if each.quantity]
    is_share_of = any(each.notation == "percent" for each in counts) and any(each.unit for each in counts)
    is_recounted = known[0] == known[1] and len({(singular(c.unit), c.notation) for c in counts if c.unit}) > 1
    has_two_dimensions = len({unit and unit.dimension for unit in known}) > 1
    return has_two_dimensions or is_share_of or is_recounted or is_worked[0] != is_worked[1] or is_renamed


def _with_its_formula(span: Span, sentence: Span, body: str, language: Language) -> Span:
    """All that a sentence states after its last word, if that has no markup and no gap between two values."""
    leads = list(language.pattern(_LEAD).finditer(body, max(sentence.start, span.start - 200), span.start))
    whole = Span(leads[-1].end() if leads else span.start, sentence.end)
    text = body[slice(*whole)].rstrip()
    is_formula = leads and len(text) < 200 and not _NO_BARE_FORMULA.search(text) and not has_prose(text)
    return whole if is_formula and whole.end >= span.end else span


def _with_bound(chosen: Claim, question: str, language: Language) -> int:
    """Where "more than 5" starts."""
    bound = BOUND.search(chosen.body, max(0, chosen.start - 20), chosen.start)
    return bound.start() if bound and not _is_asked_for(bound[0], question, language) else chosen.start


def _is_asked_for(bound: str, question: str, language: Language) -> bool:
    """As "at least 5" and "5 or more" are by "how many are needed?", and are not by "what is the largest?"."""
    asks = _ASKS_FOR_A_CEILING if _IS_A_CEILING.search(bound) else _ASKS_FOR_A_FLOOR
    return bound.lower().startswith(("at ", " ")) and language.finds(asks, asked(question, language).sentence.text)
