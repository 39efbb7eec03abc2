"""The records that construction and selection work on. None has a place for a reference, so none can leak one."""

from typing import Literal

from msgspec import Struct

from answermatch.errors import InputError
from answermatch.extract.visible import DEFAULT_REASONING_TAGS

Mode = Literal["number", "math", "choice", "text", "date", "exact"]
Form = Literal["complete", "partial", "fragment"]
Defect = Literal["fragment", "mode_mismatch", "invalid_final_answer", "scaffold_residue", "wrapper_drift"]


class PoolError(InputError):
    """One pool cannot be used. In a file, its row becomes an error and the run goes on."""


class Task(Struct, frozen=True):
    """A question, and the way in which it is to be answered."""

    question: str = ""
    choices: tuple[str, ...] = ()
    kind: Mode = "text"
    strict: bool = False
    """Whether an answer counts only behind a marker."""
    reasoning_tags: tuple[str, ...] = DEFAULT_REASONING_TAGS


class Diagnosis(Struct, frozen=True):
    """What one reading of a candidate's text found."""

    answer: str | None
    """The one answer that the text holds under the most lenient reading, in the task's answer mode."""
    defect: Defect | None = None
    """Why a selector cannot use the answer."""
    form: Form = "complete"
    """A partial candidate stops after some working. A fragment has none to speak of."""
    residue: bool = False
    marked: bool = False
    guessed: bool = False
    """The answer is only the last value that an unfinished text reached."""
    working: str = ""
    """The text without its residue."""
    mended: bool = False
    """Construction has made the answer usable."""

    @property
    def parseable(self) -> bool:
        return self.defect is None


class Candidate(Struct, frozen=True):
    text: str
    diagnosis: Diagnosis
    origin: int | None = None
    """Its index among the candidates that were given, or None if a model wrote it later."""
    score: float | None = None
    finish_reason: str | None = None
    votes: int = 1
    """How many samples it stands for."""
    merged_scores: tuple[float, ...] = ()
    """The scores of the other samples that it stands for."""
    model: str | None = None
    logprob: float | None = None
    """The mean over its tokens, where they were given one by one."""
    place: int | None = None
    """Its index in the pool as sampled, where it was read from a constructed one."""

    @property
    def answer(self) -> str | None:
        """The answer that a selector sees: None unless the candidate is well formed."""
        return None if self.diagnosis.defect else self.diagnosis.answer


class Pool(Struct, frozen=True):
    task: Task
    candidates: tuple[Candidate, ...]


class Pick(Struct, frozen=True):
    """What a selector chose."""

    index: int | None
    """Into the candidates that were given, or None for one that a model wrote later."""
    answer: str | None
    text: str = ""
    votes: int | None = None
    score: float | None = None
    error: str | None = None
    added: tuple[Candidate, ...] = ()
    """Candidates that the selector itself wrote. They count towards coverage."""
    confidence: float | None = None
    """The chance that the answer is right, under a rulebook that has a fitted vote."""
    samples: int | None = None
    """How many samples were taken, where sampling could stop early."""

    @classmethod
    def of(cls, candidate: Candidate, *, votes: int | None = None, score: float | None = None) -> "Pick":
        return cls(candidate.origin, candidate.answer, candidate.text, votes, score)

    @classmethod
    def failed(cls, reason: str) -> "Pick":
        return cls(None, None, error=reason)
