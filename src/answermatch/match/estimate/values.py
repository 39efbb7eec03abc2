"""What is known of a value that proves nothing, as the named numbers that the estimate weighs."""

from collections.abc import Sequence

from rapidfuzz.distance import Indel

from answermatch.extract.claims import Claim
from answermatch.extract.commitment import Commitment
from answermatch.extract.sorts import sort_of
from answermatch.match.base import Signals
from answermatch.records import Answer
from answermatch.values import units
from answermatch.values.finding import GRANTED, Finding
from answermatch.values.formulas import compact
from answermatch.values.numbers import DIGIT_RUN
from answermatch.values.value import Value

LEVELS = ("different", "unknown", "partly", "granted", "same")


def of_finding(finding: Finding, doubts: Sequence[str], answer: Answer) -> Signals:
    level = LEVELS[finding.level]
    signals = dict.fromkeys([f"value_{level}", *(f"doubt_{doubt}" for doubt in (*finding.doubts, *doubts))], 1.0)
    return signals | ({f"value_{level}_marked": 1.0} if answer.marked or answer.rule == "bare" else {})


def of_claims(found: Commitment, finding: Finding, others: list[tuple[Claim, Finding]], wanted: Value) -> Signals:
    """How likely it is that the response's answer is a value that agrees: among all, and among those of its sort."""
    compared = [(claim, finding) for claim in found.claims[:1]] + others
    if not compared:
        return {}
    share = max(claim.share * (own.level >= GRANTED) for claim, own in compared)
    alike = {claim.key: claim.share for claim, own in compared if own.level >= GRANTED or _may_be(claim.value, wanted)}
    return {"claim_share": share, "claim_share_of_its_sort": share and share / sum(alike.values())}


def _may_be(value: Value, wanted: Value) -> bool:
    """A mass is no rival to a force, nor a sum of money to a percentage or a year. A bare figure may be either."""
    sorts = {sort_of(value), sort_of(wanted)}
    return len(sorts) == 1 or ("date" not in sorts and not sorts.isdisjoint((None, "count", "ordinal")))


def of_gap(value: Value, wanted: Value) -> Signals:
    given, reference = value.quantity, wanted.quantity
    if value.ends and reference and not given:
        return {"gap_spanned": value.ends[0].value <= reference.value <= value.ends[1].value}
    if not (given and reference):
        ours, theirs = (set(DIGIT_RUN.findall(side.text)) for side in (value, wanted))
        return {
            "symbols_alike": 2 * Indel.normalized_similarity(compact(value.text[:300]), compact(wanted.text[:300])) - 1,
            "figures_same": bool(ours) and ours == theirs,
            "figures_exchanged": bool(ours - theirs and theirs - ours),
        }
    if not reference.value:
        return {}
    conversion = units.conversion(given.unit, reference.unit) if given.unit and reference.unit else True
    size = given.scaled(*conversion).value if isinstance(conversion, tuple) else given.value
    gap = abs(size / reference.value - 1)
    return {"gap_under_1%": 0 < gap < 0.01, "gap_under_5%": 0 < gap < 0.05}
