"""Whether two answers say the same, when neither is the reference."""

from functools import lru_cache

from answermatch.extract.inputs import UnusableError
from answermatch.match.cascade import Cascade
from answermatch.records import Item

_RULES = Cascade(None, False, (), ())


@lru_cache(maxsize=4_096)
def same_answer(one: str, other: str) -> bool:
    """True exactly when each is surely correct with the other as the reference."""
    return one == other or (_is_correct(one, other) and _is_correct(other, one))


def _is_correct(answer: str, reference: str) -> bool:
    try:
        return _RULES.grade(Item(f"<answer>{answer}</answer>", reference), "auto").status == "correct"
    except UnusableError:
        return False
