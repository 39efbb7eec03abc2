"""Prompts about a task, and the two things asked of a model: to write candidates, and to say yes or no."""

import hashlib
from collections.abc import Iterable, Sequence
from pathlib import Path

from msgspec import Struct

from answermatch.candidates.diagnosis import diagnose
from answermatch.candidates.pool import Candidate, Mode, Task
from answermatch.errors import InputError
from answermatch.extract import options
from answermatch.models.base import Reply, Request, user_request
from answermatch.models.logprobs import label_masses
from answermatch.models.prompts import Prompts, quoted

_PROMPTS = Prompts(Path(__file__).with_name("prompts"))
TOP_LOGPROBS = 20
_MAX_ATTEMPT_CHARS = 4_000
_ENDINGS: dict[Mode, str] = {
    "number": '"Final answer:" and then the number alone',
    "math": '"Final answer:" and then the answer in \\boxed{}',
    "choice": '"Final answer:" and then the letter of your option',
    "date": '"Final answer:" and then the date or time alone',
    "text": '"Final answer:" and then the answer alone',
    "exact": '"Final answer:" and then the answer alone',
}


class Decoding(Struct, frozen=True):
    """How many completions to ask for, and how."""

    samples: int
    max_tokens: int
    temperature: float = 0.7

    def __post_init__(self) -> None:
        if self.samples < 1 or self.max_tokens < 1:
            raise InputError("the number of samples and of tokens must each be 1 or more")
        if not 0 <= self.temperature <= 2:
            raise InputError(f"the temperature must be from 0 to 2, not {self.temperature}")

    def request(self, text: str, seed: int, pattern: str | None = None) -> Request:
        # A reasoning model would spend so small a budget on its thinking.
        return user_request(
            text,
            samples=self.samples,
            max_tokens=self.max_tokens,
            temperature=self.temperature,
            seed=seed,
            pattern=pattern,
            direct=self.max_tokens < 1_024,
        )


def prompts_version() -> str:
    return hashlib.sha256(repr((_PROMPTS.texts, _ENDINGS)).encode()).hexdigest()[:12]


def prompt(name: str, task: Task, attempts: Sequence[str] = (), **fields: str) -> str:
    return _PROMPTS.fill(
        name,
        **{key: quoted(value) for key, value in fields.items()},
        problem=_problem(task),
        ending=f"End with a line that has {_ENDINGS[task.kind]}.",
        attempts="\n\n".join(
            f'<attempt number="{number}">\n{quoted(_shortened(text.strip()))}\n</attempt>'
            for number, text in enumerate(attempts, 1)
        ),
        count=len(attempts),
    )


def _problem(task: Task) -> str:
    if not task.choices or list(task.choices) == options.options_in(task.question):
        return task.question
    listed = (f"{options.letter(index)}. {quoted(choice)}" for index, choice in enumerate(task.choices))
    return "\n".join([task.question, "", *listed])


def _shortened(text: str) -> str:
    """The end of a long text matters most, since the answer is there."""
    if len(text) <= _MAX_ATTEMPT_CHARS:
        return text
    return f"{text[: _MAX_ATTEMPT_CHARS // 4]}\n[...]\n{text[-3 * _MAX_ATTEMPT_CHARS // 4 :]}"


def failure(replies: Iterable[Reply]) -> str | None:
    for reply in replies:
        if reply.error or not reply.completions:
            return reply.error or "the model gave no completion"
    return None


def new_candidates(reply: Reply, task: Task) -> list[Candidate]:
    return [
        Candidate(each.text, diagnose(each.text, task, each.finish_reason), finish_reason=each.finish_reason)
        for each in reply.completions
    ]


def first_token_request(text: str) -> Request:
    return user_request(text, max_tokens=1, top_logprobs=TOP_LOGPROBS, direct=True)


def chance_of_yes(reply: Reply) -> float | None:
    """None if neither word is among the likeliest first tokens."""
    yes, no = label_masses(reply.completions[0].top_logprobs, ["yes", "no"])
    return yes / (yes + no) if yes + no else None
