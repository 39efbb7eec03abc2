"""Pairing two collections whose order does not matter."""

from collections import deque
from collections.abc import Callable, Sequence


def pair_up(options: Sequence[Sequence[int]], fits: Callable[[int, int], bool]) -> dict[int, int]:
    """As many one-to-one pairs as can be made, from each position in `options` to one of the positions listed there.

    Taking the first fit is not enough: a lenient item could take the only partner of a strict one.
    """
    partners: dict[int, int] = {}
    owners: dict[int, int] = {}
    fitting: dict[int, list[int]] = {}
    hopeless: set[int] = set()  # a search that found nothing free went through these, and so would any later one
    for start, offered in enumerate(options):
        place = next((at for at in offered if at not in owners and fits(start, at)), None)
        reached_from = {} if place is None else {place: start}
        waiting = deque([start])
        while waiting and place is None:
            seeker = waiting.popleft()
            if seeker not in fitting:
                fitting[seeker] = [at for at in options[seeker] if at not in hopeless and fits(seeker, at)]
            for at in fitting[seeker]:
                if at not in reached_from and at not in hopeless:
                    reached_from[at] = seeker
                    if at not in owners:
                        place = at
                        break
                    waiting.append(owners[at])
        if place is None:
            hopeless.update(reached_from)
        while place is not None:
            seeker = owners[place] = reached_from[place]
            partners[seeker], place = place, partners.get(seeker)
    return partners
