"""Pairing two collections whose order does not matter."""

from collections import deque
from collections.abc import Callable, Sequence
from typing import TypeVar

Wanted = TypeVar("Wanted")
Given = TypeVar("Given")


def pair_up(wanted: Sequence[Wanted], given: Sequence[Given], fits: Callable[[Wanted, Given], bool]) -> dict[int, int]:
    """As many one-to-one pairs as can be made, from a position in `wanted` to one in `given`.

    Taking the first fit is not enough: a lenient item could take the only partner of a strict one.
    """
    partners: dict[int, int] = {}
    owners: dict[int, int] = {}
    fitting: dict[int, list[int]] = {}
    for start, item in enumerate(wanted):
        place = next((at for at, other in enumerate(given) if at not in owners and fits(item, other)), None)
        reached_from = {} if place is None else {place: start}
        waiting = deque([start])
        while waiting and place is None:
            seeker = waiting.popleft()
            if seeker not in fitting:
                fitting[seeker] = [at for at, other in enumerate(given) if fits(wanted[seeker], other)]
            for at in fitting[seeker]:
                if at not in reached_from:
                    reached_from[at] = seeker
                    if at not in owners:
                        place = at
                        break
                    waiting.append(owners[at])
        while place is not None:
            seeker = owners[place] = reached_from[place]
            partners[seeker], place = place, partners.get(seeker)
    return partners
