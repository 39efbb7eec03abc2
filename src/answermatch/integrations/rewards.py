"""What every trainer's reward shares: its settings, and the way from a completion to a number."""

import difflib
import threading
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import fields
from typing import Any, NamedTuple

from answermatch.errors import InputError
from answermatch.files import jsontext
from answermatch.files.frames import plain
from answermatch.grader import Grader
from answermatch.integrations import form, prompts
from answermatch.integrations.common import ABOUT_THE_QUESTION, ABOUT_THE_TESTS, graded, warn_once
from answermatch.match.code.layouts import has_tests
from answermatch.records import Item, Verdict

# The command line's names, with those of `load_matcher`.
_OF_THE_MATCHER = {
    "matcher_model": "name",
    "matcher_mode": "mode",
    "matcher_all": "sees_all",
    "matcher_tokens": "max_tokens",
    "matcher_key_env": "key_variable",
    **{name: name for name in ("criterion", "cache", "concurrency", "timeout", "retries", "device")},
}
SETTINGS = (
    *(each.name for each in fields(Grader) if each.init),
    *_OF_THE_MATCHER,
    "prefill",
    "format_weight",
    "grader",
)


class Scored(NamedTuple):
    verdict: Verdict
    reward: float | None
    """None where the row could not be graded."""
    is_well_formed: bool | None
    """None unless a weight is given to the format."""

    def metrics(self) -> dict[str, float]:
        """Every row has the same keys, and the mean of each is a share of the rows."""
        verdict = self.verdict
        flags = {
            "correct": verdict.correct,
            "cut_off": verdict.state == "cut_off",
            "no_answer": verdict.status == "no_answer" and verdict.state != "cut_off",
            "undecided": verdict.status == "undecided",
            "error": verdict.status == "error",
            "format": self.is_well_formed,
        }
        return {name: float(flag) for name, flag in flags.items() if flag is not None}


class Rewarder:
    """Takes the keywords of `Grader`, with `strict` on, or a whole `grader`. Raises InputError."""

    def __init__(
        self, *, prefill: str = "", format_weight: float | None = None, grader: Grader | None = None, **settings: Any
    ) -> None:
        if unknown := sorted(settings.keys() - SETTINGS):
            meant = near_setting(unknown[0])
            hint = f"did you mean {meant}?" if meant else f"the settings are {', '.join(SETTINGS)}"
            raise InputError(f"answermatch has no setting {unknown[0]!r}; {hint}")
        if format_weight is not None and not (type(format_weight) in (int, float) and 0 <= format_weight <= 1):
            raise InputError(f"format_weight must be from 0 to 1, not {format_weight!r}")
        self.grader = grader or Grader(**{"strict": True, **_with_matcher(settings)})
        self._prefill, self._format_weight = prefill, format_weight

    def row(self, response: Any, reference: Any, prompt: Any = None, extras: Any = None) -> dict[str, Any]:
        """`extras` is whatever else the trainer keeps of the question. Only what can be used is taken from it."""
        extras = as_mapping(extras)
        names = (*ABOUT_THE_QUESTION, *ABOUT_THE_TESTS)
        row = {name: plain(extras[name]) for name in names if name in extras}
        if isinstance(reference, Mapping) and list(reference) == ["target"]:  # as in verl's search tasks
            reference = reference["target"]
        if row.get("question") is None:
            row["question"] = prompt
        opening = self._prefill or prompts.opening_of(prompt, self.grader.reasoning_tags)
        row |= {"reference": plain(reference), "response": prompts.after_prefill(opening, response)}
        return row | {"question": prompts.question_of(row["question"])}

    def score(self, rows: Sequence[Mapping[str, Any]]) -> list[Scored]:
        verdicts = graded(self.grader, rows)
        if not self.grader.run_tests and any(map(_has_idle_tests, rows, verdicts)):
            warn_once("answermatch runs no tests without run_tests=True, so a right program may earn nothing")
        return list(map(self._scored, rows, verdicts))

    def _scored(self, row: Mapping[str, Any], verdict: Verdict) -> Scored:
        if (weight := self._format_weight) is None:
            return Scored(verdict, verdict.score, None)
        is_well_formed = form.is_well_formed(row, verdict, self.grader.reasoning_tags)
        reward = None if verdict.score is None else (1 - weight) * verdict.score + weight * is_well_formed
        return Scored(verdict, reward, is_well_formed)


def _has_idle_tests(row: Mapping[str, Any], verdict: Verdict) -> bool:
    return not verdict.correct and has_tests(Item.from_row(row))


def _with_matcher(settings: dict[str, Any]) -> dict[str, Any]:
    own = {_OF_THE_MATCHER[name]: value for name, value in settings.items() if name in _OF_THE_MATCHER}
    if not own:
        return settings
    if not isinstance(settings.get("matcher"), str):
        raise InputError(f"{min(settings.keys() & _OF_THE_MATCHER)} needs matcher: hf:NAME, or a server's base URL")
    from answermatch.match.judges import load_matcher

    others = {name: value for name, value in settings.items() if name not in _OF_THE_MATCHER}
    return others | {"matcher": load_matcher(settings["matcher"], **own)}


def near_setting(name: str) -> str | None:
    """The setting that a name is a misspelling of, if any."""
    name = name.lower()
    longer = [each for each in SETTINGS if len(name) > 2 and each.startswith(name)]
    return next(iter(difflib.get_close_matches(name, SETTINGS, 1, 0.75) + longer), None)


def as_mapping(value: Any) -> Mapping[str, Any]:
    """Data sets hold their nested columns as objects or as JSON text."""
    if isinstance(value, str) and value.startswith("{"):
        with suppress(ValueError):
            value = jsontext.decode(value)
    return value if isinstance(value, Mapping) else {}


def from_config(value: Any) -> Any:
    """Hydra's lists and maps as Python's own."""
    if isinstance(value, Mapping):
        return {key: from_config(inner) for key, inner in value.items()}
    is_list = isinstance(value, Sequence) and not isinstance(value, str | bytes)
    return [from_config(inner) for inner in value] if is_list else value


_KEPT: list[tuple[dict[str, Any], Rewarder]] = []
_MAX_KEPT = 16
_BUILDING = threading.Lock()


def rewarder_for(settings: Mapping[str, Any]) -> Rewarder:
    """For a trainer that passes its settings with every row. A matcher's model is loaded once."""
    wanted = from_config(settings)
    with _BUILDING:
        for known, rewarder in _KEPT:
            if known == wanted:
                return rewarder
        _KEPT[:] = [(wanted, Rewarder(**wanted)), *_KEPT[: _MAX_KEPT - 1]]
        return _KEPT[0][1]
