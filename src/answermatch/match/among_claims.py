"""The other values of a response in prose, which may stand in the way of a proof."""

import re
from collections.abc import Sequence
from fractions import Fraction

from answermatch.extract.claims import Claim
from answermatch.extract.commitment import Commitment
from answermatch.extract.reader import Reading
from answermatch.extract.sentences import CONCLUSION_CHARS, conclusion
from answermatch.extract.sorts import ORDINAL
from answermatch.match.base import Signals
from answermatch.values.compare import VARIABLE, compare_values
from answermatch.values.figures import left_over
from answermatch.values.finding import GRANTED, PARTLY, UNKNOWN, Finding, Terms, unsure
from answermatch.values.formulas import UNREAD, compact
from answermatch.values.language import ENGLISH
from answermatch.values.limits import LimitError
from answermatch.values.markup import INEQUALITY
from answermatch.values.numbers import DIGIT_RUN
from answermatch.values.parts import Part, names_of
from answermatch.values.quantities import compare_quantities
from answermatch.values.text import SIDES, opposite, words_of
from answermatch.values.value import Value, parse

DOUBTS = {
    "hedged": "the response only guesses at it",
    "restated": "the question has it too",
    "asked_later": "its sentence comes to the question only after it",
    "premise": "its sentence only sets out from it",
    "listed": "the response lists it with others of its sort",
    "undone": "the response concludes that there is no one value",
    "changed": "the words beside it may change it",
    "governed": "the words before it may make it the value of something else",
    "qualified": "the response says more of it",
    "off_question": "its sentence may answer another question",
    "another_thing": "it seems to be the value of something else than is asked for",
    "two_ways": 'what follows its "or" may be another answer',
    "inferred_option": "names another option too, or comes to it only in a last clause",
    "declines": "the response also declines to answer",
    "control_token": "the response has a control token of no known format",
}
MAX_COMPARED = 12
_ENDS_A_BOUND = re.compile(rf"(?:{INEQUALITY}.*(?:[=≈]|\\approx)|\\(?:cong|sim|equiv|doteq)\b)([^=≈]+)$")
_IMPLIED: dict[Fraction | int, str] = {
    0: r"no \w+|none|nobody|nothing|never|unchanged|flat",
    Fraction(1, 4): "a quarter",
    Fraction(1, 2): "half|halved",
    1: "doubled|a (?:single|unique)",
    2: "both|a pair|a couple|doubled?",
    3: "tripled?",
}
"""Words that give a value and are no claim, since they mostly do not."""


def each_claim(claims: Sequence[Claim], wanted: Value, terms: Terms) -> list[tuple[Claim, Finding]]:
    """Every number is compared, and the first few formulas."""
    values = {claim.value.text: claim.value for claim in claims}
    findings = {
        text: quietly(value, wanted, terms) if at < MAX_COMPARED or (value.quantity and wanted.is_plain) else UNREAD
        for at, (text, value) in enumerate(values.items())
    }
    return [(claim, findings[claim.value.text]) for claim in claims]


def quietly(value: Value, wanted: Value, terms: Terms) -> Finding:
    """A step of the working is compared by its result, and is not worth a long look."""
    value = value.result
    if wanted.is_plain and not value.is_plain and (bound := _ENDS_A_BOUND.search(value.text[-200:])):
        return quietly(parse(bound[1]), wanted, terms).at_most(
            GRANTED, "bound", "the value ends a relation that is no equation"
        )
    try:
        return (
            compare_values(value, wanted, terms)
            if value.is_plain or (len(value.text) < 200 and not wanted.is_plain)
            else UNREAD
        )
    except LimitError:
        return UNREAD


def in_its_direction(finding: Finding, chosen: Claim, wanted: Value) -> Finding:
    """A reference that is a rise, or a tension, is not proved by a sentence that speaks only of the opposite."""
    direction, stated = (value.quantity.direction if value.quantity else 0 for value in (wanted, chosen.value))
    sides = set(left_over(wanted)) if " " in wanted.text else set()
    if (stated or not direction) and not sides:
        return finding
    said = set(words_of(chosen.said.replace(" up to ", " ")).words)
    other = {words[0]} if said.isdisjoint(sides) and (words := opposite(said, sides)) else set()
    if direction and not stated:
        own, against = (said & ENGLISH.words(key) for key in ("rise", "fall")[::direction])
        other = set() if own else against
    if not other:
        return finding
    return finding.at_most(UNKNOWN, "other_direction", f'the sizes agree, but the answer has "{min(other)}"')


def of_scattered(claims: Sequence[Claim], wanted: Sequence[Part], terms: Terms) -> Signals:
    """Working may have every part's value on its way. This tells whether one stands under another part's name."""
    claims = claims[: 3 * MAX_COMPARED]
    table = [[c for c in claims if quietly(c.value, part.value.result, terms).level >= GRANTED] for part in wanted]
    if not all(table):
        return {}
    said = [{stem for claim in own for stem in words_of(_clause(claim, claims)).stems} for own in table]
    names = [names_of(part) for part in wanted]
    labels = [own.difference(*(other for other in names if other is not own)) for own in names]
    is_mislabelled = any(
        len(label & own) < max(len(label & other) for other in said) for label, own in zip(labels, said, strict=True)
    )
    return {"parts_mislabelled": is_mislabelled}


def _clause(claim: Claim, claims: Sequence[Claim]) -> str:
    """The claim, with the words since the one before it."""
    start = max([claim.sentence.start, *(each.end for each in claims if each.end <= claim.start)])
    return claim.body[start : claim.end]


def unproved_difference(
    reading: Reading,
    found: Commitment,
    wanted: Value,
    compared: list[tuple[Claim, Finding]],
    signals: Signals,
    terms: Terms,
) -> Finding | None:
    """The value that was picked from prose differs. That is proof only if no other value in it could match."""
    if reading.doubts or not found.claims:
        return unsure(UNKNOWN, "control_token", DOUBTS["control_token"]) if reading.doubts else None
    chosen, picked = found.claims[0], found.answer.text[:40]
    if "changed" in found.doubts:
        return unsure(UNKNOWN, "misread", f"the answer seems to be {picked}, but the words beside it may change it")
    for claim, own in compared:
        if own.level > UNKNOWN and (claim in found.rivals or not claim.is_copied):
            stated = claim.value.text[:40]
            if "changed" in claim.cues:
                return unsure(UNKNOWN, "changed", f"the response has {stated}, but {DOUBTS['changed']}")
            return unsure(PARTLY, "rival", f"the answer seems to be {picked}, but the response also states {stated}")
    is_reasoned = chosen.manner == "worked" or not {"in_steps", "concludes"}.isdisjoint(chosen.cues)
    words = _IMPLIED.get(wanted.quantity.value) if wanted.quantity and not found.answer.marked else ""
    told = conclusion(reading.body[chosen.end :], terms.language) if words and is_reasoned else reading.body
    if words and (said := re.search(rf"(?i)\b(?:{words})\b", told[-CONCLUSION_CHARS:])):
        return unsure(GRANTED, "share_in_words", f'the answer seems to be {picked}, but the response says "{said[0]}"')
    size, loss = chosen.value.quantity, wanted.quantity
    is_unsigned = size and loss and not size.direction and loss.value < 0 < size.value
    if size and loss and is_unsigned and compare_quantities(size, loss.scaled(Fraction(-1)), terms).level:
        lead = words_of(chosen.body[chosen.sentence.start : chosen.start]).words[-6:]
        rest = words_of(chosen.body[chosen.end : chosen.sentence.end]).words[:2]
        if not ENGLISH.words("fall").isdisjoint(lead + rest):
            return unsure(GRANTED, "sign_in_words", "the sizes agree, and the answer speaks of a fall")
        if "by" in lead or not SIDES.keys().isdisjoint(chosen.body[chosen.end : chosen.sentence.end].split()[:4]):
            return unsure(PARTLY, "worded_sign", "the sizes agree, and words may stand for the sign")
    is_rough = any("rough" in claim.cues for claim in found.claims if claim.key == chosen.key)
    if (is_rough and signals.get("gap_under_5%")) or signals.get("gap_spanned"):
        return unsure(PARTLY, "rough_answer", f"{picked} is given as an estimate, and the reference is near it")
    if not (is_reasoned or found.answer.marked) and _is_close_fact(chosen.value, wanted, signals):
        return unsure(PARTLY, "close_fact", f"{picked} is close to the reference, and sources of facts may differ")
    is_misread = (len(found.claims) > 1 or not found.answer.marked) and _is_other_sort(found.claims, wanted)
    if is_misread or (not found.answer.marked and is_unscanned(reading, wanted)):
        return unsure(UNKNOWN, "misread", f"the response's value seems to be {picked}, which may not be its answer")
    figures, sentence = set(DIGIT_RUN.findall(wanted.text)), chosen.said
    is_beside = len(figures) > 1 and figures <= set(DIGIT_RUN.findall(sentence)) - set(DIGIT_RUN.findall(picked))
    written = compact(wanted.text)
    if is_beside or (not written.isdigit() and written in compact(sentence) and compact(picked) in written):
        return unsure(UNKNOWN, "misread", f"the answer seems to be {picked}, but has the reference's figures beside it")
    if doubt := next((each for each in found.doubts if each in ("premise", "asked_later", "governed")), None):
        return unsure(UNKNOWN, doubt, f"the response's value seems to be {picked}, but {DOUBTS[doubt]}")
    return None


def _is_other_sort(claims: Sequence[Claim], wanted: Value) -> bool:
    """Whether the first claim is no value of the reference's sort: a date, an ordinal, a letter or a formula."""
    cues, text, has_others = claims[0].cues, claims[0].value.text, len(claims) > 1
    if ("date" in cues) != bool(wanted.moment or wanted.year or wanted.ends):
        return True
    if (ORDINAL.match(wanted.text) and not ORDINAL.match(text)) or (len(wanted.text) == 1 and wanted.text.isalpha()):
        return True
    if "formula" in cues and not re.search(r"[\d=^+]", text):
        return True
    if wanted.is_plain:
        is_a_result = "concludes" in cues and not VARIABLE.search(text.rpartition("=")[2])
        return "formula" in cues and ((has_others and not is_a_result) or "closes_sentence" not in cues)
    # Prose holds many formulas and pieces of them, and few cues tell which one answers.
    return has_others and "concludes" not in cues


def _is_close_fact(value: Value, wanted: Value, signals: Signals) -> bool:
    if value.year and wanted.year:
        return abs(value.year - wanted.year) == 1
    return bool(signals.get("gap_under_5%"))


def is_unscanned(reading: Reading, wanted: Value) -> bool:
    """Whether the reference's figure is in the response, and in none of the values that were found there."""
    figure = max(DIGIT_RUN.findall(wanted.text), key=len, default="")
    whole = re.search(rf"(?<![\d.]){figure}", reading.body) if len(figure) > 1 else None
    return whole is not None and not any(claim.start <= whole.start() < claim.end for claim in reading.claims)
