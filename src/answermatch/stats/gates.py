"""A check for CI, and what it came to."""

from msgspec import Struct

from answermatch.errors import InputError


class Gate(Struct, frozen=True):
    passed: bool
    reason: str
    """One sentence."""

    def __bool__(self) -> bool:
        """Or `assert result.gate` would never fail."""
        return self.passed


def check_floor(floor: float) -> None:
    if not isinstance(floor, int | float) or not 0 <= floor <= 1:
        raise InputError(f"--min-accuracy must be from 0 to 1, such as 0.8 for 80%, not {floor!r}".removesuffix(".0"))


def at_least(floor: float, credited: int, graded: int, bounds: tuple[float, float] | None) -> Gate:
    """`bounds` are the accuracy's range, given the undecided rows."""
    if not graded or not bounds:
        return Gate(False, "No row could be graded, so there is no accuracy.")
    accuracy = credited / graded
    places = 1
    while accuracy != floor and round(accuracy, places + 2) == round(floor, places + 2) and places < 10:
        places += 1
    reason = (
        f"Accuracy {accuracy:.{places}%} ({credited:,} of {graded:,}) "
        f"{'meets' if accuracy >= floor else 'is below'} the minimum of {floor:.{places}%}"
    )
    if bounds[0] < floor <= bounds[1]:
        reason += f", by best guess: the undecided rows allow {bounds[0]:.1%} to {bounds[1]:.1%}"
    return Gate(accuracy >= floor, f"{reason}.")
