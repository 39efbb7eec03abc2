"""What `audit` and `convert` report. Reports can import this without loading a numerical library."""

from msgspec import Struct

from answermatch.models.usage import Usage


class Score(Struct, frozen=True):
    """How often one way of picking an option was right on held-out questions."""

    questions: int
    accuracy: float
    interval: tuple[float, float]
    chance: float
    p_value: float
    """The probability of doing at least this well by guessing."""
    leak: bool
    """Whether the accuracy is above chance beyond noise, allowing for how many such tests were made."""


class Shortcut(Score, frozen=True):
    name: str
    description: str


class TellingWord(Struct, frozen=True):
    """A word that was chosen on the training side, with its counts on the held-out side."""

    word: str
    options: int
    right: float
    chance: float


class LeakyQuestion(Struct, frozen=True):
    id: str
    question: str
    choices: list[str]
    reference: str
    category: str | None
    confidence: float
    """The probability that the classifier gave to the right option."""


class Audit(Score, frozen=True):
    trained_on: int
    errors: int
    classifier: str
    seed: int
    categories: dict[str, Score]
    shortcuts: list[Shortcut]
    telling_words: list[TellingWord]
    leaks: list[LeakyQuestion]
    signature: str


class Shift(Struct, frozen=True):
    """One category's questions before and after the filter, and its share of each set."""

    questions: int
    kept: int
    share_before: float
    share_after: float


class Conversion(Struct, frozen=True):
    questions: int
    kept: int
    dropped: int
    errors: int
    reasons: dict[str, int]
    categories: dict[str, Shift]
    mix_shift: float | None
    """The share of the kept questions that would have to change category to restore the original mix."""
    signature: str
    usage: Usage | None = None
    """The calls to the model that rated the questions, if one did."""
