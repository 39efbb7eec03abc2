"""Making pools with a model: independent samples, or one of two baselines that spend their calls on a single answer."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, get_args

from answermatch.candidates import asking
from answermatch.candidates.asking import Decoding
from answermatch.candidates.diagnosis import diagnose
from answermatch.candidates.pool import Pool, Task
from answermatch.candidates.reading import read_pool
from answermatch.candidates.selectors.base import ask_for_each
from answermatch.candidates.stopping import Stopping
from answermatch.errors import InputError
from answermatch.extract import options
from answermatch.models.base import Completion, Model, Reply, Request, sample_seed

Method = Literal["independent", "self-refine", "tree"]

_ANSWER_PATTERNS = {
    "number": r"-?[0-9]{1,12}([./][0-9]{1,6})?",
    "math": r"\\boxed\{[^\n]{1,60}\}",
    "date": r"[0-9]{4}-[0-9]{2}-[0-9]{2}|[0-9]{2}/[0-9]{2}/[0-9]{4}|[0-9]{1,2}:[0-9]{2}( [AP]M)?",
}
_WORKING_LINES = 4
_TOKENS_FOR_ANSWER = 24
_CHARS_PER_TOKEN = 2
"""Arithmetic is as dense as this, so that the working leaves room for the answer."""
_SATISFIED = re.compile(r"\W*no (?:mistakes?|errors?)\b", re.IGNORECASE)
_BRANCHES, _BEAM, _STEP_TOKENS = 3, 2, 64


@dataclass(slots=True)
class Samples:
    """One question's candidates, and the requests that they took."""

    task: Task
    completions: list[Completion] = field(default_factory=list)
    calls: int = 0
    error: str | None = None


@dataclass(frozen=True, kw_only=True)
class Sampler:
    model: Model
    decoding: Decoding
    method: Method = "independent"
    constrain: bool = False
    """Allow only a little working and then a final answer in the task's mode."""
    rounds: int = 2
    """The most revisions of Self-Refine, or the depth of the tree."""
    seed: int = 0
    stop_at: float | None = None
    """Stop once the leading answer is this likely to stay ahead. `decoding.samples` is then the most to take."""

    def __post_init__(self) -> None:
        if self.method not in get_args(Method):
            raise InputError(f"unknown method {self.method!r}; use one of {', '.join(get_args(Method))}")
        if self.rounds < 1:
            raise InputError(f"the rounds must be 1 or more, not {self.rounds}")
        if self.stop_at is not None and Stopping(self.stop_at) and self.method != "independent":
            raise InputError(f"--stop-at needs independent samples, and the method is {self.method}")

    def sample(self, tasks: Sequence[Task]) -> list[Samples]:
        """The baselines put their answer first, for the selector `first`."""
        runs = [Samples(task) for task in tasks]
        if self.method == "tree":
            self._search(runs)
        elif self.stop_at is not None:
            self._until_settled(runs, Stopping(self.stop_at))
        else:
            self._draft(runs, self.decoding.samples if self.method == "independent" else 1)
        if self.method == "self-refine":
            self._refine(runs)
        return runs

    def _solution(self, text: str, task: Task, samples: int = 1, taken: int = 0) -> Request:
        decoding = Decoding(samples, self.decoding.max_tokens, self.decoding.temperature)
        seed = sample_seed(self.seed, taken) if taken else self.seed
        return decoding.request(text, seed, constraint(task, decoding.max_tokens) if self.constrain else None)

    def _ask(self, runs: Sequence[Samples], requests: Sequence[Sequence[Request]]) -> list[list[Reply]]:
        """A run whose request fails gets its error, and no replies from then on."""
        requests = [[] if run.error else own for run, own in zip(runs, requests, strict=True)]
        replies = ask_for_each(self.model, requests)
        for run, own in zip(runs, replies, strict=True):
            run.calls += len(own)
            run.error = run.error or asking.failure(own)
        return [[] if run.error else own for run, own in zip(runs, replies, strict=True)]

    def _draft(self, runs: list[Samples], samples: int) -> None:
        requests = [[self._solution(asking.prompt("solve", run.task), run.task, samples)] for run in runs]
        for run, replies in zip(runs, self._ask(runs, requests), strict=True):
            run.completions = [completion for reply in replies for completion in reply.completions]

    def _until_settled(self, runs: list[Samples], stopping: Stopping) -> None:
        """In rounds. Each asks for no sample that stopping could have saved."""
        while runs:
            wanted = [(run, more) for run in runs if (more := stopping.wanted(_pool(run), self.decoding.samples))]
            requests = [
                [self._solution(asking.prompt("solve", run.task), run.task, more, len(run.completions))]
                for run, more in wanted
            ]
            runs = [run for run, _ in wanted]
            for run, replies in zip(runs, self._ask(runs, requests), strict=True):
                run.completions += [completion for reply in replies for completion in reply.completions]
            runs = [run for run in runs if not run.error]

    def _refine(self, runs: list[Samples]) -> None:
        """Self-Refine: the model criticises its latest attempt and rewrites it, until it finds no fault."""
        critic = Decoding(1, self.decoding.max_tokens, 0.0)
        active = [run for run in runs if not run.error]
        for _ in range(self.rounds):
            requests = [[critic.request(asking.prompt("critique", r.task, [r.completions[0].text]), 0)] for r in active]
            faulted = [
                (run, replies[0].completions[0].text.strip())
                for run, replies in zip(active, self._ask(active, requests), strict=True)
                if replies and not _SATISFIED.match(replies[0].completions[0].text)
            ]
            active = [run for run, _ in faulted]
            requests = [
                [self._solution(asking.prompt("refine", run.task, [run.completions[0].text], feedback=fault), run.task)]
                for run, fault in faulted
            ]
            for run, replies in zip(active, self._ask(active, requests), strict=True):
                run.completions[:0] = [reply.completions[0] for reply in replies]
            active = [run for run in active if not run.error]

    def _search(self, runs: list[Samples]) -> None:
        """Tree of thought, breadth first: branch each kept path by one step, and keep the most promising."""
        beams = [[""] for _ in runs]
        for depth in range(self.rounds):
            beams = self._most_promising(runs, self._branched(runs, beams, depth))
        requests = [
            [self._solution(_about("finish", run.task, path), run.task) for path in _open(beam, run.task)]
            for run, beam in zip(runs, beams, strict=True)
        ]
        for run, beam, replies in zip(runs, beams, self._ask(runs, requests), strict=True):
            endings = {path: r.completions[0] for path, r in zip(_open(beam, run.task), replies, strict=False)}
            for path in [] if run.error else beam:
                ending = endings.get(path, Completion("", "stop"))
                run.completions.append(Completion(f"{path}\n{ending.text}".strip(), ending.finish_reason))

    def _branched(self, runs: list[Samples], beams: list[list[str]], depth: int) -> list[list[str]]:
        decoding = Decoding(_BRANCHES, min(_STEP_TOKENS, self.decoding.max_tokens), self.decoding.temperature)
        growing = [_open(beam, run.task) for run, beam in zip(runs, beams, strict=True)]
        requests = [
            [decoding.request(_about("step", run.task, path), sample_seed(self.seed, depth)) for path in paths]
            for run, paths in zip(runs, growing, strict=True)
        ]
        grown = []
        for beam, paths, replies in zip(beams, growing, self._ask(runs, requests), strict=True):
            longer = [
                f"{path}\n{step}".strip()
                for path, reply in zip(paths, replies, strict=False)
                for step in (each.text.strip().partition("\n")[0] for each in reply.completions)
            ]
            grown.append(list(dict.fromkeys([*(path for path in beam if path not in paths), *longer])))
        return grown

    def _most_promising(self, runs: list[Samples], grown: list[list[str]]) -> list[list[str]]:
        requests = [
            [asking.first_token_request(_about("promise", run.task, path)) for path in paths if len(paths) > 1]
            for run, paths in zip(runs, grown, strict=True)
        ]
        beams = []
        for paths, replies in zip(grown, self._ask(runs, requests), strict=True):
            promise = dict.fromkeys(paths, 0.0)
            promise.update(zip(paths, (asking.chance_of_yes(reply) or 0.0 for reply in replies), strict=False))
            beams.append(sorted(paths, key=promise.__getitem__, reverse=True)[:_BEAM])
        return beams


def _pool(run: Samples) -> Pool:
    if not run.completions:
        return Pool(run.task, ())
    texts, reasons = zip(*((each.text, each.finish_reason) for each in run.completions), strict=True)
    # A question alone shows no mode, so "text" may stand for any.
    kind = "auto" if run.task.kind == "text" else run.task.kind
    return read_pool(texts, question=run.task.question, choices=run.task.choices, kind=kind, finish_reasons=reasons)


def _about(name: str, task: Task, path: str) -> str:
    return asking.prompt(name, task, steps=path or "(none yet)")


def _open(paths: list[str], task: Task) -> list[str]:
    """The paths that have not marked an answer yet."""
    return [path for path in paths if not diagnose(path, task, "stop").marked]


def constraint(task: Task, max_tokens: int) -> str:
    """A pattern for a few lines of working and then the final answer, short enough to fit in the token limit."""
    if task.kind == "choice":
        answer = rf"\(?[A-{options.letter((len(task.choices) or options.MAX_OPTIONS) - 1)}]\)?"
    else:
        answer = _ANSWER_PATTERNS.get(task.kind, r"[^\n]{1,60}")
    width = min(400, (max_tokens - _TOKENS_FOR_ANSWER) * _CHARS_PER_TOKEN // _WORKING_LINES)
    working = rf"([^\n]{{1,{width}}}\n\n?){{0,{_WORKING_LINES}}}" if width >= 20 else ""
    return f"{working}Final answer: ({answer})"
