"""What a response commits to against one reference, by the comparison that suits the reference."""

from collections.abc import Sequence

from msgspec.structs import replace

from answermatch.extract.commitment import Commitment
from answermatch.extract.passage import Passage
from answermatch.extract.reader import VALUE_KINDS, Reading
from answermatch.extract.sentences import sentence_end
from answermatch.extract.statements import located
from answermatch.match.among_claims import DOUBTS
from answermatch.match.base import Compared
from answermatch.match.by_parts import by_parts, has_several_parts
from answermatch.match.by_symbols import by_symbols
from answermatch.match.by_value import by_value
from answermatch.match.by_words import proof
from answermatch.match.earned import unearned
from answermatch.match.estimate.signals import of_words
from answermatch.match.estimate.values import LEVELS
from answermatch.match.references import Target
from answermatch.match.restated import only_respelled
from answermatch.records import Answer
from answermatch.values.compare import ALIKE
from answermatch.values.copies import MAX_CHARS, exchanged_word, is_altered_sentence, is_miscopied, is_other_literal
from answermatch.values.finding import (
    DIFFERENT,
    GRANTED,
    PARTLY,
    SAME,
    UNKNOWN,
    Finding,
    Terms,
    different,
    same,
    unsure,
)
from answermatch.values.formulas import UNREAD, compact, stands_alone
from answermatch.values.limits import LimitError
from answermatch.values.markup import unwrap
from answermatch.values.text import words_of
from answermatch.values.value import has_prose, parse

_JOINS = "{_√:∨∧⊃→≡¬", "}√π:!∨∧⊃→≡"
"""What else makes a figure a piece of a formula, before it and after it."""
_MAX_ALIASES, _MAX_ALIAS_CHARS = 400, 1_500


def by_kind(reading: Reading, found: Commitment, target: Target, terms: Terms, *, strict: bool) -> Compared:
    """For every reference but one in words."""
    answer = found.answer
    try:
        compared = _compared(reading, found, target, terms)
        is_proved = compared.finding.level == SAME and compared.decided_by not in ("choice", "exact")
        if is_proved and is_other_literal(compared.answer.text, target.reference.text, terms):
            return _miscopied(reading, compared.answer, target, UNKNOWN)
        if compared.finding.level and (finding := _by_its_words(reading, compared.finding, target, terms)):
            return doubted(replace(compared, finding=finding), reading)
        is_value = target.reference.kind in VALUE_KINDS
        if compared.finding.level < GRANTED or not is_value or "aside" in compared.finding.doubts:
            return compared
        text = compared.answer.text  # of parts, it may be more than the one value that was read
        value = found.value if found.value and text == answer.text else parse(text, terms.language)
        is_picked = bool(found.claims) and not answer.marked  # from prose, which may have the right form elsewhere
        is_a_piece = is_picked and (value.sides or len(target.parts) > 1)
        fault = None if is_a_piece else unearned(value, target.value, terms, strict=strict)
        fault = unsure(UNKNOWN, "miscopied", fault.reason) if fault and is_picked else fault
    except LimitError as limit:
        return Compared(Finding(UNKNOWN, f"past a limit: {limit}"), "limit", answer)
    return doubted(replace(compared, finding=fault), reading) if fault else compared


def _compared(reading: Reading, found: Commitment, target: Target, terms: Terms) -> Compared:
    """Raises LimitError."""
    answer, reference = found.answer, target.reference
    if reference.kind == "choice":
        is_right = answer.text == reference.text
        finding = (
            same("the right option is chosen")
            if is_right
            else different(f"the response chooses {answer.text}, not {reference.text}")
        )
        if found.doubts:
            reason = f"the response seems to choose {answer.text}, but {DOUBTS[found.doubts[0]]}"
            finding = Finding(GRANTED if is_right else UNKNOWN, reason, found.doubts)
        by = "choice"
    elif reference.kind == "exact":
        is_right = reference.text in (answer.text, answer.body.strip())
        finding, by = same("the texts are identical") if is_right else different("the texts differ"), "exact"
    elif found.claims and unwrap(reading.body) == reference.text:  # the value that was picked may be only a piece
        whole = located(reading.body, reading.body, 0, len(reading.body), "bare")
        finding, by, answer = ALIKE, "text", replace(answer, text=whole.text, span=(whole.start, whole.end))
    elif target.is_symbols:
        finding, by = by_symbols(answer, reference.text, terms), "text"
    elif len(target.parts) > 1 or reference.parts or (answer.parts and has_several_parts(target)):
        return by_parts(reading, found, target, terms)
    else:
        return by_value(reading, found, target, terms)
    return doubted(Compared(finding, by, answer), reading)


def _by_its_words(reading: Reading, finding: Finding, target: Target, terms: Terms) -> Finding | None:
    """Of a reference with words only the values are compared, and a near copy may differ in the rest."""
    wanted = target.reference.text
    if wanted.count(" ") < 2 or target.is_symbols or target.value.moment or not has_prose(wanted):
        return None
    given, meant = (words_of(text[:MAX_CHARS]) for text in (reading.commitment("text").answer.text, wanted))
    is_altered = (finding.level == SAME or "among_words" in finding.doubts) and is_altered_sentence(given, meant)
    doubt = unsure(UNKNOWN, "words", "the values agree, but the sentence around them differs") if is_altered else None
    return exchanged_word(given, meant, terms) or doubt


def _miscopied(reading: Reading, answer: Answer, target: Target, level: int) -> Compared:
    reason = f'"{answer.text[:60]}" is like "{target.reference.text[:60]}", but not sign for sign'
    return doubted(Compared(unsure(level, "miscopied", reason), "estimate", answer), reading)


def doubted(compared: Compared, reading: Reading) -> Compared:
    finding = compared.finding
    if finding.sure and not reading.doubts:
        return compared
    signals = dict.fromkeys(
        [
            f"value_{LEVELS[finding.level]}",
            f"value_{LEVELS[finding.level]}_marked",
            *(f"doubt_{d}" for d in (*finding.doubts, *reading.doubts)),
        ],
        1.0,
    )
    if finding.sure:
        reason = f"{finding.reason}, but the response has a control token of no known format"
        finding = Finding(GRANTED if finding.level else UNKNOWN, reason, reading.doubts)
    return replace(compared, finding=finding, signals=signals)


def _is_no_word(target: Target) -> bool:
    text = target.value.text
    return len(text) == 1 or (target.reference.kind != "text" and not has_prose(text))


def _with_its_reason(answer: Answer, terms: Terms) -> Answer:
    """A reference that gives a reason is compared with the answer's too."""
    start, end = answer.span or (0, 0)
    stop = sentence_end(answer.body, end, len(answer.body))
    if not terms.language.pattern(",? <because>").match(answer.body, end, stop):
        return answer
    return replace(answer, text=answer.body[start:stop], span=(start, stop))


def in_words(
    reading: Reading, answer: Answer, worded: Sequence[Target], valued: Compared | None, terms: Terms
) -> Compared:
    """`valued` is what the references that are values came to."""
    if answer.marked and any(terms.language.finds("<because>", target.reference.text[:300]) for target in worded):
        answer = _with_its_reason(answer, terms)
    passage = Passage(answer, reading.question, terms.language)
    aliases = [words_of(target.reference.text[:_MAX_ALIAS_CHARS]) for target in worded[:_MAX_ALIASES]]
    provable = [
        alias
        for alias, target in zip(aliases, worded, strict=False)
        if target.reference.kind == "text" and len(target.reference.text) <= _MAX_ALIAS_CHARS
    ]
    if any(answer.text == target.reference.text for target in worded):
        return doubted(Compared(same("the texts are equal"), "text", answer), reading)
    if not provable and "_" in worded[0].reference.text and passage.words.text == aliases[0].text:
        finding = unsure(GRANTED, "flat_subscript", "equal if the subscript is typed on the line")
        return doubted(Compared(finding, "text", answer), reading)
    proved = proof(passage, provable, terms) if provable else None
    if proved and proved[0].level and proved[1] != "yes_no":
        if all(is_other_literal(answer.text, each.reference.text, terms) for each in worded):
            return _miscopied(reading, answer, worded[0], UNKNOWN)
        is_slip = all(is_miscopied(answer.text, each.reference.text, terms) for each in worded)
        if is_slip and proved[1] == "text":
            return _miscopied(reading, answer, worded[0], PARTLY)
        if proved[1] == "text" and (copy := only_respelled(passage.words, provable, terms)):
            return doubted(Compared(copy, "estimate", answer), reading)
        proved = None if is_slip else proved
    is_value_open = valued and valued.finding.level != DIFFERENT and valued.finding is not UNREAD
    if proved and (proved[0].level == SAME or not is_value_open):
        return doubted(Compared(*proved, answer), reading)
    is_chosen = (
        valued
        and valued.signals.get("claim_share", 1) > 0.5
        and valued.signals.keys().isdisjoint(("doubt_words", "doubt_changed"))
    )
    if valued and is_chosen and valued.finding.level > UNKNOWN:
        return valued
    signals, reason = of_words(passage, aliases, terms)
    if valued:
        signals |= valued.signals or {"value_different": 1.0}
    if all(_is_no_word(target) for target in worded):
        said = compact(answer.text[-_MAX_ALIAS_CHARS:])
        is_written = any(stands_alone(compact(target.value.text), said, *_JOINS) for target in worded)
        signals["symbols_written" if is_written else "symbols_not_written"] = 1.0
    return Compared(Finding(UNKNOWN, reason), "estimate", answer, signals, valued.details if valued else None)
