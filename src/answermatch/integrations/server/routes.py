"""What each route makes of a request's JSON. Nothing in a request changes a setting."""

from dataclasses import dataclass
from typing import Any

from answermatch.errors import InputError
from answermatch.files.verdicts import verdict_fields
from answermatch.grader import Grader
from answermatch.integrations import openrlhf
from answermatch.integrations.rewards import Rewarder
from answermatch.records import Verdict, error

MAX_ROWS = 10_000


class RefusalError(Exception):
    def __init__(self, status: int, message: str) -> None:
        super().__init__(message)
        self.status = status


@dataclass(frozen=True)
class Routes:
    """It can be pickled, for the workers."""

    grader: Grader
    rewarder: Rewarder
    """For the trainers' routes."""

    @property
    def may_wait(self) -> bool:
        """Whether even one short row can take long."""
        return self.grader.run_tests or self.grader.matcher is not None

    def grade(self, body: Any) -> Any:
        if not isinstance(body, dict | list):
            raise RefusalError(400, 'send a row, as in {"response": "It is 4.", "reference": "4"}, or a list of rows')
        rows = _counted(body) if isinstance(body, list) else [body]
        # Rows with the same keys are graded together, so that one odd row cannot change which column is which.
        alike: dict[tuple[str, ...] | None, list[int]] = {}
        for at, row in enumerate(rows):
            alike.setdefault(tuple(row) if isinstance(row, dict) else None, []).append(at)
        verdicts: dict[int, Verdict] = {}
        for keys, places in alike.items():
            verdicts.update(zip(places, self._verdicts(keys, [rows[at] for at in places]), strict=True))
        signature = self.grader.signature
        replies = [verdict_fields(verdicts[at], signature) for at in range(len(rows))]
        return replies if isinstance(body, list) else replies[0]

    def _verdicts(self, keys: tuple[str, ...] | None, rows: list[Any]) -> list[Verdict]:
        if keys is None:
            return [error("a row must be an object")] * len(rows)
        try:
            return self.grader.grade_many(rows)
        except InputError as problem:
            if not str(problem).startswith("the rows: "):
                raise
            cause = str(problem).removeprefix("the rows: ").partition(";")[0]
            return [error(f"{cause}; use the keys response and reference")] * len(rows)

    def openrlhf(self, body: Any) -> Any:
        lists = [body.get(key) if isinstance(body, dict) else None for key in ("query", "prompts", "labels")]
        if not all(isinstance(each, list) and len(each) == len(lists[0] or ()) for each in lists):
            raise RefusalError(400, "send query, prompts and labels, as lists of one length")
        return openrlhf.rewards(self.rewarder, *map(_counted, lists))

    def slime(self, body: Any) -> Any:
        if not isinstance(body, dict) or not {"response", "label"} <= body.keys():
            raise RefusalError(400, "send an object with prompt, response and label")
        [scored] = self.rewarder.score([self.rewarder.row(body["response"], body["label"], body.get("prompt"))])
        return float(scored.reward or 0)


def _counted(rows: Any) -> list[Any]:
    if len(rows) > MAX_ROWS:
        raise RefusalError(413, f"a request may have {MAX_ROWS:,} rows, and this one has {len(rows):,}")
    return list(rows)
