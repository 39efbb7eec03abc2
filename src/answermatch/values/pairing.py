"""Which part of an answer stands for which part of the reference, where names only hint at it. No hint is a proof."""

import re
from collections import Counter
from collections.abc import Hashable, Sequence

from answermatch.values import units
from answermatch.values.figures import left_over
from answermatch.values.finding import REQUEST_CHARS, Terms
from answermatch.values.markup import plain
from answermatch.values.parts import Part, names_of
from answermatch.values.text import SIDES, words_of

_PIECE = re.compile(r"[^\W\d_]+|\d+")


def as_named(given: tuple[Part, ...], wanted: tuple[Part, ...], terms: Terms) -> tuple[Part, ...]:
    """The answer's parts in the order that their names suggest, or as they are."""
    if len(given) != len(wanted) or len(given) < 2 or any(part.number for part in given):
        return given
    ours, theirs = ([_pieces(part, terms) for part in side] for side in (given, wanted))
    order = (
        _matched(*([set().union(*map(_hints, own)) for own in side] for side in (ours, theirs)), spare=1)
        or _matched(*([_initial(part) for part in side] for side in (given, wanted)), spare=0)
        or _as_asked(given, wanted, terms)
    )
    return tuple(given[at] for at in order) or given


def _pieces(part: Part, terms: Terms) -> list[str]:
    """The words, symbols and subscripts before and after its figure."""
    value = part.value.result
    after = [*left_over(value), units.substance_in(plain(value.text)), value.aside] if value.quantity else []
    text = " ".join([part.label, *after])
    light = terms.language.words("function")
    return [piece for piece in _PIECE.findall(plain(text)) if piece not in light or piece in SIDES]


def _hints(piece: str) -> set[Hashable]:
    """A word may be cut short, or stand for another on its side of a scale, as "largest" does for "maximum"."""
    return {piece[:3].lower(), *SIDES.get(piece.lower(), ())} if piece[1:].islower() else {piece}


def _initial(part: Part) -> set[Hashable]:
    return set(part.label.strip().lower().removeprefix("the ")[:1])


def _matched(ours: Sequence[set[Hashable]], theirs: Sequence[set[Hashable]], *, spare: int) -> list[int]:
    """For each of theirs, the one of ours that shares the most with it. So many as are spare go by elimination."""
    counts = [Counter(hint for own in side for hint in own) for side in (ours, theirs)]
    telling = {hint for hint in counts[0] if max(count[hint] for count in counts) < len(ours)}
    order = []
    for hints in theirs:
        shared = [len(own & hints & telling) for own in ours]
        order.append(shared.index(max(shared)) if max(shared) and shared.count(max(shared)) == 1 else -1)
    left = [at for at in range(len(ours)) if at not in order]
    return [at if at >= 0 else left[0] for at in order] if order.count(-1) == len(left) <= spare else []


def _as_asked(given: Sequence[Part], wanted: Sequence[Part], terms: Terms) -> list[int]:
    """A reference without names follows the order in which the question names them."""
    if any(map(names_of, wanted)) or not terms.wants_several:
        return []
    names, stems = [names_of(part) for part in given], words_of(terms.question[-REQUEST_CHARS:]).stems
    places = []
    for own in names:
        telling = tuple(name for name in own if len(name) > 2 and sum(name in other for other in names) == 1)
        places.append(max((at for at, stem in enumerate(stems) if stem.startswith(telling)), default=-1))
    return [] if -1 in places or len(set(places)) < len(places) else sorted(range(len(given)), key=places.__getitem__)
