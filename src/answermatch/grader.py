"""The grader: its settings, its signature, and the way from a row to a verdict."""

import math
import os
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, fields
from fractions import Fraction
from itertools import islice
from typing import TYPE_CHECKING, Any, cast

from answermatch.errors import InputError
from answermatch.extract.inputs import UnusableError
from answermatch.extract.visible import DEFAULT_REASONING_TAGS
from answermatch.files.columns import ITEM_COLUMNS, Columns
from answermatch.match.base import Matcher
from answermatch.match.cascade import Cascade
from answermatch.match.estimate import Weights, load_weights
from answermatch.match.structured.aspect import Aspect
from answermatch.match.structured.settings import Sandbox, Settings
from answermatch.records import KINDS, STRUCTURED_KINDS, Item, Kind, Verdict, error
from answermatch.version import __version__

if TYPE_CHECKING:
    from answermatch.match.judges import ModelMatcher

_ROWS_AT_A_TIME = 1_000
_FURTHER_COLUMNS = ("task", "tests_pass", "logprobs", "language")
_MAY_BE_STRUCTURED = re.compile(
    r"\s*+(?:\[\s*+)?(?:\{\s*+[\"']|```|<tool_call>|diff --git |--- |Index: |From \w{40} "
    r"|(?:async def|def|class|import) \w|from [\w.]++ import )"
)


@dataclass(frozen=True, kw_only=True)
class Grader:
    """Grades responses under fixed settings. It can be pickled, and shared between threads."""

    kind: Kind = "auto"
    """What the references are. "auto" tells from each one. A row's own kind comes first."""
    tolerance: float | None = None
    """Numbers match when their difference over their mean is below this."""
    exact_integers: bool = False
    """The tolerance does not apply to a reference that is written as a whole number."""
    strict: bool = False
    """For rewards: the answer must be marked, and an undecided row scores 0."""
    reasoning_tags: Sequence[str] = DEFAULT_REASONING_TAGS
    """The names of the tags whose content is never graded."""
    rules: Sequence[Matcher] = ()
    """Matchers of your own, which are tried before the built-in ones."""
    matcher: "ModelMatcher | str | None" = None
    """A model for the rows that rules leave undecided: "local", "hf:NAME", or what `load_matcher` gives."""
    weights: Weights | str | os.PathLike[str] | None = None
    """A file from `answermatch fit`, to estimate undecided rows with in place of the shipped weights."""
    schema: Any = field(default=None, hash=False)
    """A JSON Schema or a Pydantic model, for rows with no schema of their own."""
    tools: Any = field(default=None, hash=False)
    """The tools' definitions, for rows with none of their own."""
    tool_names_only: bool = False
    """Accept a call to the right tool, whatever its arguments."""
    ignore_tools: Sequence[str] = ()
    """Calls to these tools count for nothing. Patterns such as "get_*" work."""
    ordered_calls: bool = False
    """The calls must come in the reference's order."""
    extra_calls: bool = False
    """Allow calls beyond the reference's."""
    aspects: Sequence[Aspect | str] = ()
    """Compare only these parts of an answer."""
    chain: bool = False
    """Judge the aspects in order, and stop at the first breaking one that fails."""
    repo: str | os.PathLike[str] | None = None
    """The folder of files that patches apply to."""
    run_tests: bool = False
    """Run code against its row's tests, in a sandbox. Without this, no response is ever run."""
    test_seconds: int = Sandbox().seconds
    """The CPU time for all of a row's assertions, or for one input."""
    test_memory: int = Sandbox().memory
    """The memory for each of a program's processes, in MiB."""
    no_sandbox: bool = False
    """Run tests without bubblewrap. The code can then do whatever you can, so this is only for a container."""
    _structured: Settings = field(init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        if self.kind not in KINDS:
            raise InputError(_unknown_kind(self.kind))
        for name in ("exact_integers", "run_tests", "no_sandbox"):  # the text "false" must not turn one on
            if getattr(self, name) not in (True, False):
                raise InputError(f"{name} must be True or False, not {getattr(self, name)!r}")
        if self.tolerance is not None and not _is_fraction(self.tolerance):
            raise InputError(f"tolerance must be at least 0 and below 2, such as 0.01 for 1%, not {self.tolerance!r}")
        tags = [self.reasoning_tags] if isinstance(self.reasoning_tags, str) else self.reasoning_tags
        object.__setattr__(self, "reasoning_tags", tuple(tag.strip("</>") for tag in tags))
        object.__setattr__(self, "rules", tuple(self.rules))
        for rule in self.rules:
            if isinstance(rule, type) or not isinstance(rule, Matcher):
                raise InputError(f"a rule must be an object with a match(answer, reference) method, not {rule!r}")
        tolerance = None if self.tolerance is None else Fraction(str(self.tolerance))
        # A pickled grader carries the weights themselves, and so does not depend on their file.
        weights = None if self.weights is None else load_weights(self.weights)
        structured = Settings(
            Cascade(tolerance, self.strict, self.reasoning_tags, self.rules, weights, self.exact_integers).grade,
            tolerance=tolerance,
            exact_integers=self.exact_integers,
            strict=self.strict,
            reasoning_tags=self.reasoning_tags,
            schema=self.schema,
            tools=self.tools,
            tool_names_only=self.tool_names_only,
            aspects=self.aspects,
            chain=self.chain,
            repo=self.repo,
            sandbox=Sandbox(self.test_seconds, self.test_memory, not self.no_sandbox) if self.run_tests else None,
            ignore_tools=self.ignore_tools,
            ordered_calls=self.ordered_calls,
            extra_calls=self.extra_calls,
        )
        if structured.declared:
            from answermatch.match.dispatch import check_settings

            try:
                check_settings(structured)
            except UnusableError as problem:
                raise InputError(str(problem)) from None
        if self.matcher is not None:
            from answermatch.match.judges import as_matcher

            object.__setattr__(self, "matcher", as_matcher(self.matcher, self.strict))
        object.__setattr__(self, "weights", weights)
        object.__setattr__(self, "aspects", structured.aspects)
        object.__setattr__(self, "ignore_tools", structured.ignore_tools)
        object.__setattr__(self, "_structured", structured)

    def __getstate__(self) -> dict[str, Any]:
        return {setting.name: getattr(self, setting.name) for setting in fields(self) if setting.init}

    def __setstate__(self, settings: dict[str, Any]) -> None:
        Grader.__init__(self, **settings)

    @property
    def _matcher(self) -> "ModelMatcher | None":
        return cast("ModelMatcher | None", self.matcher)

    @property
    def columns(self) -> Columns:
        """What is read from a row. Where tests are run, they take the place of a reference."""
        optional = (*ITEM_COLUMNS.optional, *_FURTHER_COLUMNS)
        if self.run_tests:
            return Columns(("response",), ("reference", *optional, "tests", "entry_point"))
        return Columns(ITEM_COLUMNS.required, optional)

    @property
    def signature(self) -> str:
        """Names every setting that can change a verdict. Compare only results whose signatures are equal."""
        parts = [f"answermatch:{__version__}", f"kind:{self.kind}"]
        parts += [f"tolerance:{'none' if self.tolerance is None else float(self.tolerance)}"]
        parts += [f"strict:{'yes' if self.strict else 'no'}"]
        if self.exact_integers and self.tolerance:
            parts.append("integers:exact")
        if self.reasoning_tags != DEFAULT_REASONING_TAGS:
            parts.append(f"reasoning:{','.join(self.reasoning_tags)}")
        if self.rules:
            parts.append(f"rules:{','.join(getattr(rule, 'name', type(rule).__name__) for rule in self.rules)}")
        if isinstance(self.weights, Weights):
            parts.append(f"weights:{self.weights.fingerprint}")
        if self._matcher:
            parts.append(self._matcher.signature)
        return "|".join([*parts, *self._structured.signature])

    def grade(
        self,
        response: Any,
        *,
        reference: Any = None,
        question: Any = None,
        choices: Any = None,
        finish_reason: str | None = None,
        tools: Any = None,
        schema: Any = None,
        tests: Any = None,
        entry_point: str | None = None,
    ) -> Verdict:
        """Grade one response. What cannot be graded gives a verdict with the status "error", not an exception."""
        row = None if tests is None else {"tests": tests, "entry_point": entry_point}
        item = Item(response, reference, question, choices, None, finish_reason, tools, schema, row)
        verdict = self.apply_rules(item)
        return verdict if self.matcher is None else self.settle([item], [verdict])[0]

    def grade_many(
        self, rows: Any, *, references: Any = None, columns: Mapping[str, str] | None = None
    ) -> list[Verdict]:
        """One verdict for each row of a list of dicts, a data frame or a data set, in order.

        Columns are found as in a file, or named as in `columns={"reference": "gold"}`. With `references`, `rows` is
        a list of responses. A model matcher gets its rows in batches.
        """
        return [verdict for batch in self._batches(rows, references, columns) for verdict in batch]

    async def grade_many_async(
        self, rows: Any, *, references: Any = None, columns: Mapping[str, str] | None = None
    ) -> list[Verdict]:
        """`grade_many` in a thread, so that the event loop stays free. It can be cancelled between batches."""
        import asyncio

        batches = self._batches(rows, references, columns)
        verdicts: list[Verdict] = []
        while batch := await asyncio.to_thread(next, batches, None):
            verdicts += batch
        return verdicts

    def _batches(self, data: Any, references: Any, columns: Mapping[str, str] | None) -> Iterator[list[Verdict]]:
        from answermatch.files.frames import table_rows

        rows = table_rows(data, references, columns, self.columns)
        while batch := list(islice(rows, _ROWS_AT_A_TIME)):
            items = [Item.from_row(row.fields) for row in batch if not row.problem]
            verdicts = iter(self.settle(items, self._apply_to_all(items)))
            yield [error(row.problem) if row.problem else next(verdicts) for row in batch]

    def _apply_to_all(self, items: Sequence[Item]) -> list[Verdict]:
        if not self.run_tests or len(items) < 2:
            return [self.apply_rules(item) for item in items]
        from concurrent.futures import ThreadPoolExecutor

        with ThreadPoolExecutor(os.cpu_count()) as threads:  # each only waits for its sandbox
            return list(threads.map(self.apply_rules, items))

    def apply_rules(self, item: Item) -> Verdict:
        """The first stage, which needs only a CPU and may run in any process."""
        kind = item.kind if isinstance(item.kind, str) and item.kind else self.kind
        try:
            if kind not in KINDS:
                return error(_unknown_kind(kind))
            settings = self._structured
            if settings.declared or kind in STRUCTURED_KINDS or (kind == "auto" and _may_be_structured(item)):
                from answermatch.match.dispatch import grade

                verdict = grade(settings, item, kind)
            else:
                verdict = settings.plain(item, kind)
            if item.row is not None and "logprobs" in item.row:
                from answermatch.match.probability import with_probability

                return with_probability(verdict, item)
            return verdict
        except UnusableError as problem:
            return error(str(problem))
        except Exception as failure:  # a grader's failure is never a wrong answer, and never ends the run
            return error(f"the grader failed: {type(failure).__name__}: {failure}", "grader")

    def settle(self, items: Sequence[Item], verdicts: Sequence[Verdict]) -> list[Verdict]:
        """The second stage, on a batch: a model matcher takes the rows that the rules left."""
        if self._matcher is None:
            return list(verdicts)
        return self._matcher.settle(items, verdicts, self.tolerance, self.strict, self.reasoning_tags)


def _may_be_structured(item: Item) -> bool:
    if item.schema is not None or item.tools is not None:
        return True
    reference = item.reference
    if isinstance(reference, str):
        return _MAY_BE_STRUCTURED.match(reference) is not None or "\ndef " in reference
    if isinstance(reference, list | tuple):
        return not reference or (type(reference[0]) is not str and isinstance(reference[0], Mapping))
    return not isinstance(reference, int | float)


def _is_fraction(value: object) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool) and math.isfinite(value) and 0 <= value < 2


def _unknown_kind(kind: object) -> str:
    return f"unknown kind {kind!r}; use one of {', '.join(KINDS)}"


_DEFAULT = Grader()


def grade(
    response: Any,
    *,
    reference: Any,
    question: Any = None,
    choices: Any = None,
    kind: Kind = "auto",
    tolerance: float | None = None,
    exact_integers: bool = False,
    strict: bool = False,
    finish_reason: str | None = None,
    tools: Any = None,
    schema: Any = None,
) -> Verdict:
    """Grade one response against a reference, or against a list of which any will do."""
    is_default = kind == "auto" and tolerance is None and not strict
    grader = (
        _DEFAULT if is_default else Grader(kind=kind, tolerance=tolerance, exact_integers=exact_integers, strict=strict)
    )
    return grader.apply_rules(Item(response, reference, question, choices, None, finish_reason, tools, schema))
