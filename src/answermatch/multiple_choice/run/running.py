"""Asking questions under several protocols, and grading what comes back."""

import logging
import random
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from msgspec import Struct, structs

from answermatch.errors import InputError
from answermatch.files.verdicts import verdict_fields
from answermatch.grader import Grader
from answermatch.match.judges import ModelMatcher
from answermatch.models.usage import Prices
from answermatch.multiple_choice.convert.rules import broken_rule
from answermatch.multiple_choice.questions import Question
from answermatch.multiple_choice.run.protocols import FREE_FORM, NAMES, NORMALISED, Asker, Columns, Name
from answermatch.records import Item, Verdict, error

_log = logging.getLogger(__name__)
QUESTIONS_PER_STEP = 256
# An earlier run's results, which the input may hold, must not pass for this one's.
_RESULT_COLUMNS = frozenset(
    {"response", "finish_reason", "verdict", "logged", "cost", "logprobs", "option_replies", "conversion"}
)


class Result(Struct, frozen=True):
    row: dict[str, Any]
    verdict: Verdict
    signature: str

    def as_row(self) -> dict[str, Any]:
        """A line of a verdict file."""
        return self.row | {"verdict": verdict_fields(self.verdict, self.signature)}


def protocol_names(given: Sequence[str]) -> set[str]:
    return {name.strip().lower() for entry in given for name in entry.split(",")}


def choose_protocols(given: Sequence[str], questions: Sequence[Question]) -> list[Name]:
    """From names, which may be joined by commas, or "all". By default: matching, and choice where there are options."""
    names = protocol_names(given)
    if unknown := sorted(names - {*NAMES, "all"}):
        raise InputError(f"unknown protocol {unknown[0]!r}; use {', '.join(NAMES)} or all")
    has_options = any(question.choices for question in questions)
    if not has_options and (needy := sorted(names - {*FREE_FORM, "all"})):
        raise InputError(f"the protocol {needy[0]} needs options, and these questions have none; use matching or judge")
    wanted = set(NAMES) if "all" in names else names or {"matching", "choice"}
    chosen = [name for name in NAMES if name in wanted and (has_options or name in FREE_FORM)]
    tied = sum(bool(one.choices and not one.converted and broken_rule(one)) for one in questions)
    if tied and wanted.intersection(FREE_FORM):
        _log.warning("%s of the questions cannot be answered without their options; `convert` drops those", f"{tied:,}")
    return chosen


def sample(questions: Sequence[Question], limit: int | None, seed: int) -> list[Question]:
    """A random part, since files are often sorted by subject. A higher limit includes the questions of a lower one."""
    if limit is None:
        return list(questions)
    if limit < 1:
        raise InputError("--limit must be at least 1")
    order = random.Random(seed).sample(range(len(questions)), len(questions))
    return [questions[place] for place in sorted(order[:limit])]


@dataclass(frozen=True, kw_only=True)
class Run:
    asker: Asker
    protocols: Sequence[Name]
    grader: Grader
    """Its model matcher, if it has one, sees only the rows of the protocol "matching"."""
    judge: ModelMatcher | None = None
    name: str | None = None
    """The model's name in the rows."""
    prices: Prices | None = None

    def __post_init__(self) -> None:
        if "judge" in self.protocols and self.judge is None:
            raise InputError("the protocol judge needs a model to judge with; add --matcher hf:NAME or --matcher URL")

    def steps(self, questions: Sequence[Question]) -> Iterator[list[Result]]:
        """The results in parts, so that few responses are in memory at a time."""
        for start in range(0, len(questions), QUESTIONS_PER_STEP):
            part = questions[start : start + QUESTIONS_PER_STEP]
            results = [result for name, rows in self.ask(part).items() for result in self._graded(name, rows)]
            places = {str(question.id): place for place, question in enumerate(part)}
            yield sorted(results, key=lambda result: places[str(result.row["item"])])

    def ask(self, questions: Sequence[Question]) -> dict[str, list[dict[str, Any]]]:
        """Each protocol's rows, not yet graded."""
        asker, optioned = self.asker, [question for question in questions if question.choices]
        asked: dict[str, list[Columns]] = {}
        # First, so that a server that cannot score text says so before anything has been paid for.
        if "cloze" in self.protocols:
            asked["cloze"], asked[NORMALISED] = asker.cloze(optioned)
        if free := [name for name in FREE_FORM if name in self.protocols]:
            asked |= dict.fromkeys(free, asker.free_form(questions))
        if "choice" in self.protocols:
            asked["choice"] = asker.choice(optioned)
        if "verify" in self.protocols:
            asked["verify"] = asker.verify(optioned)
        return {
            name: [
                self._row(name, question, columns)
                for question, columns in zip(questions if name in FREE_FORM else optioned, asked[name], strict=True)
            ]
            for name in (*NAMES, NORMALISED)
            if name in asked
        }

    def _row(self, protocol: str, question: Question, columns: Columns) -> dict[str, Any]:
        columns = dict(columns)
        if failure := columns.pop("error", None):
            # The form in which `grade` knows a failed call, and so does not take it for an empty response.
            columns |= {
                "response": None,
                "logged": {"tool": "answermatch", "error": f"the model call failed: {failure}"},
            }
        if self.prices:
            columns["cost"] = self.prices.cost(columns["prompt_tokens"], columns["completion_tokens"])
        extra = {name: value for name, value in question.extra.items() if name not in _RESULT_COLUMNS}
        if extra.get("kind") == "choice":
            del extra["kind"]
        names = {"item": question.id, "model": self.name or self.asker.model.name, "protocol": protocol}
        row = structs.replace(question, extra=extra).row(**names, **columns, settings=self.asker.settings(protocol))
        return row | {"id": f"{question.id}/{protocol}"}

    def _graded(self, protocol: str, rows: Sequence[dict[str, Any]]) -> list[Result]:
        matcher: Any = {"matching": self.grader.matcher, "judge": self.judge}.get(protocol)
        grader = replace(self.grader, matcher=matcher)
        items = [Item.from_row(row) for row in rows if "logged" not in row]
        verdicts = iter(grader.settle(items, [grader.apply_rules(item) for item in items]))
        prices, signature = matcher.model.prices if matcher else None, grader.signature
        return [
            Result(
                row,
                error(row["logged"]["error"], "model") if "logged" in row else _priced(next(verdicts), prices),
                signature,
            )
            for row in rows
        ]


def _priced(verdict: Verdict, prices: Prices | None) -> Verdict:
    details: Mapping[str, Any] = verdict.details or {}
    if prices is None or "prompt_tokens" not in details:
        return verdict
    cost = prices.cost(details["prompt_tokens"], details.get("completion_tokens", 0))
    return structs.replace(verdict, details={**details, "cost": cost})
