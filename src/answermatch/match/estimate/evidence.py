"""What is known of one answer. Each kind of evidence is gathered when a rule or the estimate first asks for it."""

from functools import cached_property
from itertools import chain, islice

from answermatch.match.estimate import mentions as said
from answermatch.match.estimate.aliases import short_forms
from answermatch.match.estimate.case import Case
from answermatch.match.estimate.dates import DateEvidence, as_date, compare_dates
from answermatch.match.estimate.figures import FigureEvidence, compare_figures, is_formula
from answermatch.match.estimate.mentions import Mention
from answermatch.match.estimate.names import Likeness, compare_names
from answermatch.match.estimate.overlap import Overlap, Vocabulary
from answermatch.match.estimate.passage import is_number
from answermatch.match.estimate.terms import Sameness, compare_compounds

_MAX_MENTIONS = 40


class Evidence:
    def __init__(self, case: Case) -> None:
        self.case = case
        self.mentions = list(islice(said.mentions(case, chain(case.aliases, short_forms(case))), _MAX_MENTIONS))

    @cached_property
    def whole_mentions(self) -> list[Mention]:
        """Those that are whole words, and that repeating the question would not give."""
        everything = (0, len(self.case.answer.words))
        whole = [mention for mention in self.mentions if not mention.glued]
        return [m for m in whole if (m.start, m.end) == everything or not said.is_echo(self.case, m.alias)]

    @cached_property
    def standing(self) -> list[Mention]:
        """The whole mentions that are not negated."""
        return [m for m in self.whole_mentions if not said.is_negated(self.case, m.start, m.end)]

    @cached_property
    def dates(self) -> DateEvidence | None:
        return compare_dates(self.case)

    @cached_property
    def figures(self) -> FigureEvidence | None:
        return compare_figures(self.case)

    @cached_property
    def overlaps(self) -> list[Overlap]:
        return list(Vocabulary(self.case).overlaps())

    @cached_property
    def closest(self) -> Overlap:
        """The reference that is best covered. Of equals, the longest, or the shortest if none is touched."""

        def rank(overlap: Overlap) -> tuple[float, int]:
            discount = 0.5 if said.is_echo(self.case, overlap.alias) else 0.9 if overlap.is_part else 1.0
            return overlap.recall * discount, len(overlap.places) * (1 if overlap.recall else -1)

        return max(self.overlaps, key=rank)

    @cached_property
    def name(self) -> Likeness | None:
        return compare_names(self.case)

    @cached_property
    def is_algebra(self) -> bool:
        return is_formula(self.figures.rest if self.figures else self.closest.alias.text)

    @cached_property
    def compound(self) -> Sameness | None:
        return compare_compounds(self.closest.alias.text, self.case.answer.text)

    @cached_property
    def is_value(self) -> bool:
        """Whether the closest reference is a date or bare figures, so that sharing some of its words means nothing."""
        text = self.closest.alias.text
        # "4.01" is compared with "4.013 times" as a number, but "4 laps" with "4 lengths" as words too.
        allowed = 1 if all(is_number(word) for word in self.case.answer.words) else 0
        is_bare = self.figures and text.startswith(self.figures.reference) and self.figures.other_words <= allowed
        return bool(as_date(text) or is_bare)
