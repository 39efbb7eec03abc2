"""Comparing two lists of parts: by letter or label, else by position, else as a set."""

import re
from collections.abc import Sequence
from fractions import Fraction

from answermatch.values import units
from answermatch.values.compare import are_other_subjects, compare_values, is_name
from answermatch.values.finding import (
    DIFFERENT,
    GRANTED,
    PARTLY,
    SAME,
    UNKNOWN,
    Finding,
    Terms,
    different,
    misshapen,
    same,
    unsure,
    worst,
)
from answermatch.values.formulas import UNREAD, compact
from answermatch.values.parts import MAX_CHARS, Part, names_of
from answermatch.values.quantities import compare_quantities
from answermatch.values.scanner import scan
from answermatch.values.text import SIDES, normalise, opposite, words_of
from answermatch.values.value import has_prose

Pair = tuple[Part | None, Part, Finding]
"""What stands against a part of the reference, that part, and how they compare."""

_IN_WORDS = unsure(UNKNOWN, "words", "it is in words")


def compare_parts(
    given: Sequence[Part], wanted: Sequence[Part], terms: Terms, *, as_set: bool = False
) -> tuple[Finding, list[Pair]]:
    """The finding, and what stood against each part of the reference. Raises LimitError."""
    if as_set:
        aligned = _as_set(given, wanted, terms)
        return _overall(aligned), aligned
    by_label = _by_number(given, wanted) or _by_label(given, wanted)
    pairs = by_label or (list(given) if len(given) == len(wanted) else None)
    aligned = (
        [(ours, theirs, _pair(ours, theirs, terms)) for ours, theirs in zip(pairs, wanted, strict=True)]
        if pairs
        else []
    )
    finding = _overall(aligned)
    if not by_label and finding.level < GRANTED:
        unordered = _as_set(given, wanted, terms)
        found = sum(each.level >= GRANTED for _, _, each in unordered)
        if found == len(wanted) == len(given):
            return _in_another_order(unordered, terms), unordered
        if not pairs:
            aligned, finding = unordered, _overall(unordered)
            if found == len(given) < len(wanted):
                return unsure(PARTLY, "part_missing", finding.reason), aligned
    if len(given) > len(wanted):
        finding = finding.at_most(GRANTED, "extra_part", "the answer has more parts than the reference")
    elif not by_label and _are_named_otherwise(given, wanted):
        finding = finding.at_most(GRANTED, "other_name", "the values agree in order, but are named otherwise")
    return finding, aligned


def _are_named_otherwise(given: Sequence[Part], wanted: Sequence[Part]) -> bool:
    ours, theirs = ([part.label or names_of(part) for part in side] for side in (given, wanted))
    return all(ours + theirs) and ours != theirs


def _overall(aligned: list[Pair]) -> Finding:
    if not aligned:
        return UNREAD
    finding = worst(*(each for _, _, each in aligned))
    if finding.level == SAME:
        return same("every part matches")
    at, (ours, theirs, _) = next(entry for entry in enumerate(aligned, 1) if entry[1][2].level == finding.level)
    against = f"{ours.value.text[:40]} against" if ours else "nothing matches"
    return Finding(finding.level, f"part {at}, {against} {theirs.value.text[:40]}: {finding.reason}", finding.doubts)


def _pair(given: Part | None, wanted: Part, terms: Terms) -> Finding:
    if given is None:
        return _IN_WORDS if wanted.is_words else misshapen("it is missing")
    if given.is_words or wanted.is_words:
        return _in_words(given.value.text, wanted.value.text, terms)
    # A name has had its say in the alignment, but the left side of an equation is no name.
    ours, theirs = given.value, wanted.value
    head = theirs.sides[0] if ours.sides and theirs.sides else ""
    is_equation = head and (not (is_name(head) or has_prose(head)) or are_other_subjects(ours.sides[0], head))
    finding = compare_values(*((ours, theirs) if is_equation else (ours.result, theirs.result)), terms)
    if not (given.is_whole and wanted.is_whole):
        if not finding.level and given.label and ours.quantity and theirs.quantity and not ours.quantity.direction:
            sizes = compare_quantities(ours.quantity.scaled(Fraction(-1)), theirs.quantity, terms)
            if sizes.level == SAME:
                return unsure(PARTLY, "worded_sign", "the sizes agree, and words may stand for the sign")
        finding = finding.at_most(GRANTED, "among_words", "the values agree, but there are words around them")
    if finding.level and _has_another_figure(given.label, wanted.label, terms):
        return finding.at_most(UNKNOWN, "changed", "the values agree, but not the figures beside them")
    return under_label(finding, given.label, wanted.label, terms) if given.label and not is_equation else finding


def _has_another_figure(said: str, label: str, terms: Terms) -> bool:
    """What was taken for a label may hold the answer, as in "0.6 rad for D = 1 mm"."""
    if not (label[:1].isdigit() and has_prose(label) and has_prose(said)):
        return False
    ours, theirs = (scan(text[:MAX_CHARS], terms.language)[:1] for text in (said, label))
    return bool(ours and theirs) and not compare_values(ours[0].value, theirs[0].value, terms).level


def under_label(finding: Finding, said: str, label: str, terms: Terms) -> Finding:
    """What the reference says of its value beyond the question, as "it falls by a factor of", must be said too."""
    if not finding.level or not (has_prose(label) or re.search(r"\b\d", label)):
        return finding
    ours, theirs = words_of(said[-MAX_CHARS:]), words_of(label)
    if words := opposite(set(ours.words), set(theirs.words)):
        return finding.at_most(UNKNOWN, "words", f'the values agree, but "{words[0]}" is not "{words[1]}"')
    known = {*ours.stems, *words_of(terms.question[-MAX_CHARS:]).stems}
    light = terms.language.words("function linking states heading")
    unsaid = [
        word for word, stem in zip(theirs.words, theirs.stems, strict=True) if stem not in known and word not in light
    ]
    if not unsaid or not (terms.question or has_prose(said) or not SIDES.keys().isdisjoint(unsaid)):
        return finding
    return finding.at_most(GRANTED, "among_words", f'the values agree, but the answer lacks "{unsaid[0]}"')


def _in_words(given: str, wanted: str, terms: Terms) -> Finding:
    if normalise(given) == normalise(wanted):
        return same("the same words")
    ours, theirs = (set(words_of(text).words) - terms.language.words("function") for text in (given, wanted))
    if (
        len(ours - theirs) > 2
        or " or " in given
        or terms.language.finds("<not>|<hedge>|<instead>", " ".join(ours ^ theirs))
    ):
        return _IN_WORDS
    if len(theirs - ours) == 1 and (words := opposite(ours, theirs)):
        return different(f'"{words[0]}" is not "{words[1]}"')
    if theirs and theirs <= ours:
        return unsure(GRANTED, "among_words", "the same words, among a few others")
    return _IN_WORDS


def _by_number(given: Sequence[Part], wanted: Sequence[Part]) -> list[Part | None] | None:
    ours = {part.number: part for part in given}
    numbers = {part.number for part in wanted}
    if 0 in ours or 0 in numbers or len(ours) < len(given) or len(numbers) < len(wanted):
        return None
    return [ours.get(part.number) for part in wanted]


def _by_label(given: Sequence[Part], wanted: Sequence[Part]) -> list[Part | None] | None:
    """Each label of the reference must have more in common with one of the answer's than with any other."""
    written = {compact(part.label): part for part in given if part.label}
    if len(written) == len(given) and sorted(written) == sorted(compact(part.label) for part in wanted):
        return [written[compact(part.label)] for part in wanted]
    ours, pairs = [names_of(part) for part in given], []
    for part in wanted:
        names = names_of(part)
        shared = [len(names & each) / len(names | each) if each else 0 for each in ours]
        if not any(shared) or shared.count(max(shared)) > 1:
            return None
        pairs.append(shared.index(max(shared)))
    return [given[at] for at in pairs] if len(set(pairs)) == len(pairs) else None


def _as_set(given: Sequence[Part], wanted: Sequence[Part], terms: Terms) -> list[Pair]:
    """A value that has the label of one part stands for no other."""
    unused, aligned, labels = list(given), [], {compact(part.label) for part in wanted}
    for part in wanted:
        closest: Pair = None, part, _pair(None, part, terms)
        others = labels - {compact(part.label), *map(compact, part.value.sides[:1])}
        for candidate in (each for each in unused if others.isdisjoint(map(compact, each.value.sides[:1]))):
            if (finding := _pair(candidate, part, terms)).level > max(closest[2].level, DIFFERENT):
                closest = candidate, part, finding
        if closest[0] and closest[2].level >= GRANTED:
            unused.remove(closest[0])
        aligned.append(closest)
    return aligned


def _in_another_order(aligned: list[Pair], terms: Terms) -> Finding:
    """Units can tell which value is which, and names may. Without either, only the order does."""
    finding, pairs = _overall(aligned), [(ours, theirs) for ours, theirs, _ in aligned if ours]
    kinds = {_kind(theirs) for ours, theirs in pairs if bool(_kind(ours)) == bool(_kind(theirs))}
    is_lettered = any(part.number for pair in pairs for part in pair)
    if len(kinds) == len(pairs) and not is_lettered and "unknown_unit" not in finding.doubts:
        return finding
    is_named = all(names_of(ours) and not ours.number for ours, _ in pairs)
    if not is_named and (terms.wants_order or all(theirs.number for _, theirs in pairs)):
        return different("the right values, in another order")
    return finding.at_most(PARTLY, "named_order" if is_named else "other_order", "the same values, in another order")


def _kind(part: Part) -> object:
    quantity = part.value.quantity
    unit = units.meaning(quantity.unit) if quantity else None
    return (unit and unit.dimension) or (quantity and (quantity.unit or quantity.notation)) or ""
