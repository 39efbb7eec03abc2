"""A file's rows in batches, with the answer mode locked, the input hashed and the errors counted."""

import hashlib
import logging
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import chain, islice

from answermatch.candidates import rows
from answermatch.candidates.decomposition import Case
from answermatch.candidates.mode import locked_mode, mode_of
from answermatch.candidates.pool import Mode, PoolError
from answermatch.candidates.reading import candidate_texts
from answermatch.extract.inputs import question_text
from answermatch.files import jsontext
from answermatch.files.reader import Reader
from answermatch.files.rows import Row
from answermatch.grader import Grader
from answermatch.models.cached import NOT_SENT
from answermatch.runner.grading import MAX_ERRORS_SHOWN

_log = logging.getLogger(__name__)
BATCH_ROWS = 200
"""Enough to keep a model server busy, and to tell a benchmark's answer mode."""


class Feed:
    def __init__(self, reader: Reader, on_progress: Callable[[int, float | None], None] | None = None) -> None:
        self.rows = self.errors = 0
        self.kinds: Counter[Mode] = Counter()
        self._reader, self._on_progress = reader, on_progress
        self._hash = hashlib.sha256()
        self._share: float | None = None

    @property
    def input_hash(self) -> str:
        return f"sha256:{self._hash.hexdigest()}"

    @property
    def kind(self) -> str:
        return ", ".join(kind for kind, _ in self.kinds.most_common())

    def batches(self) -> Iterator[list[Row]]:
        each_row = self._rows()
        while batch := list(islice(each_row, BATCH_ROWS)):
            yield batch
            self.rows += len(batch)
            if self._on_progress:
                self._on_progress(self.rows, self._share)
        if self.errors > MAX_ERRORS_SHOWN:
            _log.warning("%s more rows are errors", f"{self.errors - MAX_ERRORS_SHOWN:,}")

    def _rows(self) -> Iterator[Row]:
        for batch in self._reader.batches():
            self._share = batch.progress
            for row in batch.rows():
                self._hash.update(jsontext.encode(row.given) + b"\n")
                yield row

    def cases(self, grader: Grader, locked: Mode | None = None) -> Iterator[list[tuple[Row, Case | str]]]:
        """Each row with its case, or with the reason that it has none."""
        batches = self.batches()
        first = next(batches, [])
        locked = locked or _shown_mode(first, grader)
        for batch in chain([first], batches):
            yield [(row, self._case(row, grader, locked)) for row in batch]

    def _case(self, row: Row, grader: Grader, locked: Mode | None) -> Case | str:
        if row.problem:
            return row.problem
        try:
            case = rows.case_of(row, grader, locked)
        except PoolError as problem:
            return str(problem)
        self.kinds[case.pool.task.kind] += 1
        return case

    def fail(self, row: Row, reason: str) -> None:
        if reason == NOT_SENT:
            return
        self.errors += 1
        if self.errors <= MAX_ERRORS_SHOWN:
            _log.warning("%s, line %s: %s", row.source, row.line, reason)


def _shown_mode(batch: list[Row], grader: Grader) -> Mode | None:
    modes = []
    for row in batch:
        if not (row.problem or rows.stated_kind(row, grader) or row.fields.get("choices")):
            try:
                texts = candidate_texts(rows.listed(row, "candidates"))
            except PoolError:
                continue
            modes.append(mode_of(texts, question_text(row.fields.get("question"))))
    locked = locked_mode(modes)
    if locked is None and len(set(modes) - {None}) > 1:
        _log.info("the pools answer in several modes, so each keeps its own; --kind locks one")
    return locked
