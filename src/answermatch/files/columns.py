"""Which of a file's columns plays which part."""

import re
import shlex
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import islice
from typing import Any

from answermatch.errors import InputError

_RESPONSE = (
    "output completion prediction pred generation generated_text model_response model_output model_answer "
    "llm_response llm_output predicted predicted_answer generated_answer submission"
)
# Other names for each column, in groups. A later group counts only where no earlier one is present.
# "label" is left out because it usually holds a person's 0 or 1, not a reference.
ALIASES: dict[str, tuple[str, ...]] = {
    "response": (
        _RESPONSE,
        "answer responses outputs completions predictions messages",
        "candidates samples generations",
    ),
    "reference": (
        "answer gold target ground_truth gt expected gold_answer correct_answer reference_answer expected_answer "
        "ground_truth_answer true_answer expected_output answer_key references answers golden_answers ideal",
        "solution truth targets",
        "canonical_solution",
    ),
    "question": ("problem query question_text", "prompt", "input instruction"),
    "choices": ("options answer_choices",),
    "candidates": ("responses completions outputs samples generations predictions", "response", _RESPONSE),
    "score": ("reward reward_score",),
    "parsed": ("parsed_answers parsed_answer extracted extracted_answers extracted_answer",),
    "scores": ("rewards reward_scores",),
    "model": ("model_name model_id",),
    "id": ("uid uuid unique_id sample_id row_id custom_id",),
    "item": ("item_id question_id problem_id doc_id task_id",),
    "finish_reason": ("stop_reason",),
    "tools": ("functions",),
}
TEST_COLUMNS = (
    *("tests", "test", "test_list", "test_cases", "unit_tests", "input_output", "verification_info", "test_imports"),
    *("public_tests", "private_tests", "generated_tests", "public_test_cases", "private_test_cases"),
    *("test_setup_code", "entry_point", "fn_name"),
)
"""What says how a program is tested. These keep their own names, since a row may have several."""

MISSING: Any = object()
_MAX_NAMES_SHOWN = 20
_DECORATION = re.compile(r"[\s_\-\ufeff\u200b]+|\(\d+\)$")


@lru_cache(maxsize=4096)
def simplify(name: str) -> str:
    """A column name without its case and spacing, or the "(2)" that a repeated header is given."""
    return _DECORATION.sub("", name).casefold()


def listed(columns: Iterable[str]) -> str:
    names = [name[:40] for name in islice(columns, _MAX_NAMES_SHOWN + 1)]
    return ", ".join(names[:_MAX_NAMES_SHOWN]) + ", ..." * (len(names) > _MAX_NAMES_SHOWN)


def follow(row: Mapping[str, Any], path: str) -> Any:
    """The value at a column name or a dotted path, or MISSING."""
    if path in row:
        return row[path]
    value: Any = row
    for step in path.split("."):
        if isinstance(value, Mapping) and step in value:
            value = value[step]
        elif isinstance(value, list) and re.fullmatch(r"-?\d{1,9}", step) and -len(value) <= int(step) < len(value):
            value = value[int(step)]
        else:
            return MISSING
    return value


@dataclass(frozen=True, slots=True)
class Columns:
    """The columns that a command reads. A name with no aliases, such as a user's label column, stands for itself."""

    required: tuple[str, ...] = ()
    optional: tuple[str, ...] = ()
    mapping: Mapping[str, str] = field(default_factory=dict)
    """The user's own choices: a column name or a dotted path, or "" to go without."""

    def __post_init__(self) -> None:
        for column, path in self.mapping.items():
            if column not in self.wanted:
                raise InputError(f"--map {column}={path}: the name before = must be one of {', '.join(self.wanted)}")
            if not path and column in self.required:
                raise InputError(f"--map {column}= needs a column name after the =")

    @property
    def wanted(self) -> tuple[str, ...]:
        return self.required + self.optional

    def count_required(self, names: Iterable[str]) -> int:
        """How many required columns these names could supply. This tells a header from a title."""
        names = list(names)
        return sum(
            _locate(self.mapping[column], names) is not None
            if column in self.mapping
            else bool(_candidates(column, names)[1])
            for column in self.required
        )

    def has_required(self, names: Iterable[str]) -> bool:
        return self.count_required(names) == len(self.required)

    def resolve(self, names: Iterable[str], known: Mapping[str, str]) -> dict[str, str]:
        """The path of each wanted column that is present, given some `known` ones. Raises InputError if ambiguous."""
        free = list(names)
        chosen = {column: path for column, path in {**known, **self.mapping}.items() if column in self.wanted}
        paths = {column: place for column, path in chosen.items() if (place := _locate(path, free)) is not None}
        taken = {path if path in free else path.partition(".")[0] for path in paths.values()}
        free = [name for name in free if name not in taken]
        pending = [column for column in self.wanted if column not in paths and column not in self.mapping]
        while options := {column: found for column in pending if (found := _candidates(column, free))[1]}:
            # Clear cases go first and can settle others: beside "gold" alone, "answer" is the response.
            column = min(options, key=lambda name: (len(options[name][1]) > 1, options[name][0]))
            rivals = options[column][1]
            if len(rivals) > 1 and (column in self.required or column == "choices"):
                raise InputError(
                    f"{' and '.join(map(repr, rivals))} could each be the {column}; "
                    f"choose one, as in --map {shlex.quote(f'{column}={rivals[0]}')}"
                )
            paths[column] = rivals[0]
            free.remove(rivals[0])
            pending.remove(column)
        return {column: paths[column] for column in self.wanted if column in paths}


@lru_cache(maxsize=256)
def _alias_ranks(column: str) -> dict[str, tuple[int, int]]:
    """The first group of each simplified name for a column, and its place there."""
    groups = [[column], *(group.split() for group in ALIASES.get(column, ()))]
    places = [(simplify(alias), (rank, at)) for rank, group in enumerate(groups) for at, alias in enumerate(group)]
    return dict(reversed(places))


def _candidates(column: str, names: list[str]) -> tuple[int, list[str]]:
    ranks = _alias_ranks(column)
    found = {name: ranks[key] for name in names if (key := simplify(name)) in ranks}
    if not found:
        return len(ranks), []
    best = min(found.values())[0]
    return best, sorted((name for name in names if name in found and found[name][0] == best), key=found.__getitem__)


def _locate(path: str, names: list[str]) -> str | None:
    if not path:
        return None
    if path in names:
        return path
    for name in names:
        if simplify(name) == simplify(path):
            return name
    return path if path.partition(".")[0] in names else None


ITEM_COLUMNS = Columns(
    required=("reference", "response"),
    optional=("id", "item", "question", "choices", "kind", "model", "finish_reason", "tools", "schema"),
)
