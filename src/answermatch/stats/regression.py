"""Whether a new system is significantly worse than its baseline."""

from collections.abc import Mapping, Sequence

from answermatch.errors import InputError
from answermatch.stats.gates import Gate
from answermatch.stats.leaderboard import Pair, compare_pair, corrected_together
from answermatch.stats.names import counted
from answermatch.stats.outcomes import Scores

_Systems = Mapping[str, Scores]


def no_regression(
    successions: Sequence[tuple[str, str]], whole: _Systems, slices: Mapping[str, _Systems], notes: Sequence[str]
) -> Gate:
    """Tests each baseline against its successor, on the whole and in each slice. Raises InputError if one cannot be."""
    [pairs] = corrected_together([_tested(successions, whole)])
    if not pairs or not all(pair.questions for pair in pairs):
        raise InputError(f"--fail-if-worse needs a baseline and a new run with shared questions. {' '.join(notes[:1])}")
    within = corrected_together([_tested(successions, part) for part in slices.values()])
    places = [("", pairs), *((f" in {name}", each) for name, each in zip(slices, within, strict=True))]
    for place, tested in places:
        if drops := [pair for pair in tested if pair.differs and _drop(pair) > 0]:
            worst = max(drops, key=_drop)
            return Gate(False, f"{worst.second} is worse than {worst.first}{place}: {_evidence(worst)}.")
    worst = max(pairs, key=_drop)
    return Gate(True, f"No significant drop from {worst.first} to {worst.second}: {_evidence(worst)}.")


def _tested(successions: Sequence[tuple[str, str]], scores: _Systems) -> list[Pair]:
    return [compare_pair(base, new, scores) for base, new in successions if base in scores and new in scores]


def _drop(pair: Pair) -> float:
    return pair.difference or 0.0


def _evidence(pair: Pair) -> str:
    missing = f", with {counted(pair.only_first, 'row')} of the baseline unpaired" if pair.only_first else ""
    change = f"{0.0 - 100 * _drop(pair):+.1f} points on {counted(pair.questions, 'shared question')}"
    return f"{change} (p = {pair.p_holm:.2g}){missing}"
