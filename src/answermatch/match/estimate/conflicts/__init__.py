"""Signs that an answer is wrong however many words it shares with the reference.

Labelled data has too few of these to learn from, so each sets a ceiling on the estimate instead of having a weight.
"""

from collections.abc import Callable

from answermatch.match.estimate.conflicts import amounts, claims, order, wording
from answermatch.match.estimate.evidence import Evidence
from answermatch.values.finding import Finding

_CONFLICTS: tuple[tuple[Callable[[Evidence], bool], Finding], ...] = (
    (claims.opposite_yes_no, Finding(0.05, "one says yes and the other no")),
    (claims.other_choice, Finding(0.1, "the answer does not pick the reference from those that the question offers")),
    (order.crossed, Finding(0.1, "the reference's values are given to the wrong things")),
    (order.crossed_labels, Finding(0.1, "the reference's values are given to the wrong things")),
    (order.reordered, Finding(0.1, "the reference's words are in another order")),
    (claims.withdrawn, Finding(0.1, "the answer names the reference and then takes it back")),
    (claims.guesses, Finding(0.15, "the reference is one of several guesses")),
    (wording.opposite_word, Finding(0.15, "a word of the answer excludes one of the reference")),
    (amounts.other_figure, Finding(0.2, "a figure of the reference is not in the answer")),
    (amounts.other_figures_around, Finding(0.2, "the figures do not pair up with the reference's")),
    (amounts.only_compared, Finding(0.2, "the reference is only what the answer is compared with")),
    (wording.other_code, Finding(0.2, "the answer has another formula or acronym in place of the reference's")),
    (wording.altered, Finding(0.2, "a word beside the reference makes it something else")),
    (claims.negated, Finding(0.2, "one side is negated")),
    (claims.implied_opposite, Finding(0.25, "the answer leans the other way than the reference's yes or no")),
    (claims.passed_over, Finding(0.3, "the answer is another name, and the reference only comes up afterwards")),
    (amounts.other_formula, Finding(0.3, "the formulas cannot be compared, and are written differently")),
    (wording.other_compound, Finding(0.3, "the compounds are named differently")),
    (wording.other_person, Finding(0.3, "the answer shares only a part of the name, and has another for the rest")),
    (amounts.number_left_out, Finding(0.3, "the reference's number is left out")),
    (wording.replaced_word, Finding(0.35, "another word stands in place of one of the reference's")),
    (wording.look_alike, Finding(0.4, "the names only look alike")),
    (wording.part_missing, Finding(0.4, "a part of the reference is not in the answer")),
)


def conflict(evidence: Evidence) -> Finding | None:
    """The strongest sign against the answer, with the most that the estimate may be."""
    return next((ceiling for applies, ceiling in _CONFLICTS if applies(evidence)), None)
