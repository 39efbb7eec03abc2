"""A second look: the layout may differ, a box hold only a part, or the reference be misprinted or among words."""

import re
from contextlib import suppress
from functools import lru_cache

from msgspec.structs import replace

from answermatch.extract.boxes import sentence_around
from answermatch.extract.inputs import UnusableError
from answermatch.extract.question import has_many_answers
from answermatch.extract.reader import VALUE_KINDS, Reading
from answermatch.extract.visible import tag_pattern
from answermatch.match.base import Compared
from answermatch.match.by_kind import by_kind
from answermatch.match.damage import misprinted
from answermatch.match.estimate.values import of_finding
from answermatch.match.references import Target, targets
from answermatch.values.copies import MAX_CHARS, are_laid_out_otherwise
from answermatch.values.finding import DIFFERENT, GRANTED, PARTLY, UNKNOWN, Finding, Terms, unsure
from answermatch.values.limits import MAX_VALUE_CHARS
from answermatch.values.markup import INEQUALITY, plain
from answermatch.values.numbers import DIGIT_RUN
from answermatch.values.value import has_prose

_MAY_HOLD_A_VALUE = re.compile(r"[\d\\=^√]|\$[^$]|infinity|no (?:real )?(?:solution|root)")
_UNKNOWN = re.compile(r"(\([a-z, ]{3,20}\)|(?<![\\\w])\\?[^\W\d_]++)(?:_\{?\d\}?)? ?(?:=|∈|\\in\b)")
_NO_NUMBER = re.compile(rf"(?<![\\a-z{{])(?!(?:and|or|e|i)\b)[^\W\dπ]|\{{[a-z]\b|dots|…|\.\.|[:=]|{INEQUALITY}")


def reread(reading: Reading, compared: Compared, target: Target, terms: Terms) -> Compared:
    """It may withdraw a proof of difference and add signals, and proves nothing itself."""
    reference = target.reference
    if reference.kind not in ("number", "math", "text") or compared.decided_by == "limit":
        return compared
    if "doubt_other_members" in compared.signals:  # the reference was read whole
        return compared
    if compared.finding.sure and (doubt := _doubt(compared.finding, compared.answer.text, reference.text, terms)):
        compared = replace(compared, finding=doubt, signals=of_finding(doubt, (), compared.answer))
    for name, other in [] if target.value.is_plain else _readings(reference.text, terms.question, target.is_symbols):
        is_misprint, found = name == "misprint", reading.commitment(other.reference.kind)
        if found.answer.state != "answered" or (compared.finding.sure and not is_misprint):
            continue
        own = by_kind(reading, found, other, terms, strict=False)
        if own.finding.level > max(compared.finding.level, UNKNOWN if is_misprint else PARTLY):
            return _with_agreement(compared, own, name, other)
        if own.finding.sure:
            compared = replace(compared, signals=compared.signals | {f"{name}_differs": 1.0})
    return compared


def with_its_sentence(reading: Reading, compared: Compared, target: Target, terms: Terms) -> Compared:
    """A box may hold only the figure of "a fall of 5" or "x > 7". It proves nothing against its whole sentence."""
    answer, wanted, agrees = compared.answer, target.reference.text, compared.finding.level >= GRANTED
    if answer.rule != "boxed" or not answer.span or target.reference.kind not in VALUE_KINDS:
        return compared
    figures = set(DIGIT_RUN.findall(answer.text))
    may_turn = bool(target.value.sides or has_prose(wanted)) if agrees else figures <= set(DIGIT_RUN.findall(wanted))
    sentence = sentence_around(answer.body, *answer.span) if figures and may_turn else ""
    if not sentence:
        return compared
    whole = Reading(f"<answer>{sentence}</answer>", reading.prompt, "stop", tag_pattern(()))
    found = whole.commitment(target.reference.kind)
    told = found.answer.text
    has_more = len(told) > answer.span[1] - answer.span[0] and figures <= set(DIGIT_RUN.findall(told))
    if found.answer.state != "answered" or found.rivals or not has_more:
        return compared
    own = by_kind(whole, found, target, terms, strict=False).finding
    reason = f'its sentence has "{told[:60]}"'
    if agrees and own.level == DIFFERENT:
        finding = unsure(UNKNOWN, "changed", f"the box matches, but {reason}")
    elif not agrees and own.level >= GRANTED:
        finding = own.at_most(GRANTED, "aside", f"the box differs, but {reason}")
    else:
        return compared
    return replace(compared, finding=finding, signals=of_finding(finding, (), answer))


def _doubt(difference: Finding, answer: str, reference: str, terms: Terms) -> Finding | None:
    if has_many_answers(terms.question):
        return unsure(UNKNOWN, "one_example", f"{difference.reason}, but the question may have other answers")
    if max(len(answer), len(reference)) <= MAX_CHARS and are_laid_out_otherwise(answer, reference):
        return unsure(GRANTED, "other_spacing", "the same items, set apart otherwise")
    if "other_layout" in difference.doubts and not (_is_only_numbers(answer) and _is_only_numbers(reference)):
        return Finding(UNKNOWN, f"{difference.reason}, unless one side is laid out otherwise", difference.doubts)
    return None


def _is_only_numbers(text: str) -> bool:
    """All for one unknown. Elsewhere a further part may be a step, a condition or a remark, and one hold several."""
    text = plain(text[:MAX_VALUE_CHARS])
    return len(set(_UNKNOWN.findall(text))) < 2 and not _NO_NUMBER.search(_UNKNOWN.sub("", text))


def _with_agreement(compared: Compared, own: Compared, doubt: str, other: Target) -> Compared:
    """A bare value stands or falls with that reading. An answer in words must have the right words too."""
    if compared.finding.sure or not has_prose(plain(compared.answer.text[:MAX_VALUE_CHARS])):
        finding = own.finding.at_most(GRANTED, doubt, f"equal if the reference comes to {other.reference.text[:60]}")
        return replace(own, finding=finding, signals=own.signals | of_finding(finding, (), own.answer))
    signal = f"{doubt}_among_other_words" if compared.signals.get("words_extra") else f"{doubt}_agrees"
    return replace(compared, signals=compared.signals | {signal: 1.0})


@lru_cache(maxsize=256)
def _readings(text: str, question: str, is_symbols: bool) -> list[tuple[str, Target]]:
    """By the doubt that each leaves. The value that a reference gives is found as a response's is."""
    texts = {"misprint": misprinted(text)}
    if not is_symbols and len(text) < MAX_VALUE_CHARS and _MAY_HOLD_A_VALUE.search(text) and has_prose(text):
        found = Reading(text, question, "stop", tag_pattern(())).commitment("math")
        new = [claim for claim in found.claims if "given" not in claim.cues]
        if found.rivals and len({claim.sentence for claim in new}) == 1:  # one sentence opens with what matters
            texts["one_of_its_values"] = min(new, key=lambda claim: claim.start).value.text
        elif "changed" not in found.doubts:
            texts["one_of_its_values" if found.rivals or " or " in text else "its_value"] = found.answer.text
    typed = []
    for doubt, own in texts.items():
        with suppress(UnusableError):  # a piece of a sound reference may be none
            typed += [(doubt, targets(own, "auto", question, ())[0])] if own != text else []
    return [(doubt, each) for doubt, each in typed if each.reference.kind in VALUE_KINDS]
