"""One text against a reference in several parts: as one formula, or part by part."""

import re
from collections.abc import Sequence

from answermatch.match.by_value import is_algebraic
from answermatch.match.references import Target
from answermatch.values.aligning import Pair, compare_parts
from answermatch.values.compare import compare_values
from answermatch.values.finding import DIFFERENT, GRANTED, SAME, UNKNOWN, Finding, Terms, unsure
from answermatch.values.formulas import UNREAD
from answermatch.values.markup import plain
from answermatch.values.math.unknowns import in_usual_order
from answermatch.values.pairing import as_named
from answermatch.values.parts import Part, names_of, split
from answermatch.values.value import parse

OR = re.compile(r"\bor\b|或")
_TUPLE = re.compile(r"(?:[^=]*= ?)?\(([^()]*)\)(\D*)")


def has_its_labels(aligned: list[Pair], *, is_all: bool) -> bool:
    """Whether each part has the reference's own label, or, where the response has no other values, its names."""
    return bool(aligned) and all(
        ours
        and theirs.label
        and ((ours.is_whole and ours.label == theirs.label) or (is_all and set() < names_of(theirs) <= names_of(ours)))
        for ours, theirs, _ in aligned
    )


def against_parts(text: str, target: Target, terms: Terms) -> tuple[Finding, list[Pair]]:
    """Lists of bare formulas are the math parser's, which knows solutions, sets and regions."""
    given, wanted = (
        in_usual_order(side, ["" if part.number else part.label for part in side], terms.question)
        for side in (split(text, terms.language), target.parts)
    )
    if (ordered := as_named(given, wanted, terms)) != given:
        (finding, aligned), (as_written, _) = (compare_parts(each, wanted, terms) for each in (ordered, given))
        if finding.level > max(as_written.level, UNKNOWN) and as_written.level < GRANTED:
            return finding.at_most(GRANTED, "other_name", "the values agree, paired as their names suggest"), aligned
        if as_written.level > max(finding.level, UNKNOWN) and finding.level < GRANTED:
            return unsure(UNKNOWN, "names_exchanged", "the values agree only if their names are exchanged"), aligned
    reference = parse(", ".join(target.reference.parts)) if target.reference.parts else target.value
    whole = compare_values(parse(text, terms.language), reference, terms)
    if not any(part.value.quantity or part.value.moment or part.number for part in wanted) and any(
        part.is_words or not part.is_whole for part in wanted
    ):
        return whole, []  # one formula, with conditions after it
    is_algebra = all(map(is_algebraic, wanted)) and (len(given) < 2 or all(map(is_algebraic, given)))
    is_settled = whole.level == SAME or "dots" in reference.text or (is_algebra and whole.level != UNKNOWN)
    is_settled |= is_algebra and len(given) > len(wanted)  # a further solution is no remark
    if len(wanted) < 2 or (is_settled and (len(given) != len(wanted) or all(map(is_algebraic, wanted)))):
        return whole, []
    if len(given) == 1 and not wanted[0].value.text.startswith("("):
        given = _entries(text, terms) or given
    if _are_cases((*given, *wanted), reference.text, terms):
        finding, aligned = compare_parts(given, wanted, terms, as_set=True)
        if len(given) > len(wanted):
            return finding.at_most(UNKNOWN, "other_layout", "the answer has more values than the reference"), aligned
    else:
        finding, aligned = compare_parts(given, wanted, terms)
    # One formula may hold them all, as a vector or a ± does.
    is_closer = whole.level > finding.level and (whole.level > UNKNOWN or "other_layout" in whole.doubts)
    is_doubted = finding.level == DIFFERENT and whole is not UNREAD and (is_algebra or "{cases}" in reference.text)
    is_doubted &= not (" is " in text and has_its_labels(aligned, is_all=False))
    return (whole, []) if is_doubted or (len(given) == 1 and is_closer) else (finding, aligned)


def _entries(text: str, terms: Terms) -> tuple[Part, ...]:
    """Of a tuple, each with the unit after its brackets."""
    if not (tupled := _TUPLE.fullmatch(plain(text))):
        return ()
    entries = (f"{part.value.text} {tupled[2]}" for part in split(tupled[1], terms.language))
    return split("; ".join(entries), terms.language)


def _are_cases(parts: Sequence[Part], reference: str, terms: Terms) -> bool:
    """As "3 cm or 5 cm" are: values of one thing, which have no order and leave room for no other."""
    are_bare = not any(part.label or part.number for part in parts)
    return are_bare and (OR.search(reference) is not None or terms.wants_all) and not terms.wants_order
