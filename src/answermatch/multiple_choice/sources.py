"""The rows of question files, of MMLU's CSV files, which have no header, and of data sets on the Hugging Face Hub."""

import csv
import io
import os
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from typing import Any

from answermatch.errors import InputError
from answermatch.files.columns import Columns
from answermatch.files.encodings import line_blocks, preview
from answermatch.files.reader import Reader
from answermatch.files.rows import Binder, Row
from answermatch.files.sources import FileOptions, open_source, suffix_of

HUB_PREFIX = "hf://"
_HUB_NAME = re.compile(r"(?:datasets/)?(?P<name>[^:@]+?)/?(?::(?P<config>[^:@]+))?(?:@(?P<split>[^:@]+))?")
_SPLIT_SUFFIX = re.compile(r"_(?:test|dev|val|train)$")
_COLUMN_NAMES = Columns(required=("question",))
_SAMPLE_ROWS = 20


def rows_of(paths: Iterable[str], columns: Columns, options: FileOptions) -> Iterator[Iterable[Row]]:
    """The rows of each file in turn."""
    for given in paths:
        if given.startswith(HUB_PREFIX):
            yield _bound(given, columns, _hub_records(given))
            continue
        for path in Reader([given], columns).paths:
            if separator := _headerless_separator(path, options):
                yield _bound(path, columns, _headerless_records(path, options, separator))
            else:
                yield Reader([path], columns, **options)


def _bound(source: str, columns: Columns, records: Iterable[tuple[int, dict[str, Any]]]) -> list[Row]:
    numbered = list(records)
    if not numbered:
        raise InputError(f"{source}: no rows")
    binder = Binder.for_sample(source, columns, [record for _, record in numbered[:_SAMPLE_ROWS]], cells=False)
    return [binder.bind(line, record) for line, record in numbered]


def _headerless_separator(path: str, options: FileOptions) -> str | None:
    """The separator with which the first row, like the next, is a question, some options and a letter."""
    if suffix_of(path) not in (".csv", ".tsv") or not os.path.isfile(path):
        return None
    with open_source(path, options) as source:
        start = preview(source)
    for separator in ",;\t":
        with suppress(csv.Error):
            top = list(islice(filter(None, map(_trimmed, _table(start, separator))), 2))
            # A header may end in a letter too: question, answer, A, B.
            if top and all(map(_is_bare, top)) and not _COLUMN_NAMES.count_required(top[0]):
                return separator
    return None


def _table(text: str, separator: str) -> Any:
    return csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)


def _trimmed(cells: list[str]) -> list[str]:
    return cells[: max((place + 1 for place, cell in enumerate(cells) if cell.strip()), default=0)]


def _is_bare(cells: list[str]) -> bool:
    return len(cells) >= 4 and re.fullmatch("[A-Z]", cells[-1].strip()) is not None


def _headerless_records(path: str, options: FileOptions, separator: str) -> Iterator[tuple[int, dict[str, Any]]]:
    name = os.path.basename(path).partition(".")[0]
    with open_source(path, options) as source:
        table = _table(b"".join(line_blocks(source)).decode(), separator)
    subject = _SPLIT_SUFFIX.sub("", name)
    try:
        for number, cells in enumerate(filter(None, map(_trimmed, table)), 1):
            # A row that ends in no letter has lost its reference, and its last option must not pass for one.
            choices, letter = (cells[1:-1], cells[-1]) if _is_bare(cells) else (cells[1:], "")
            record = {"id": f"{name}-{number}", "question": cells[0], "choices": choices, "reference": letter}
            yield table.line_num, record | {"category": subject}
    except csv.Error as problem:
        raise InputError(f"{path}, line {table.line_num}: {problem}") from None


def _hub_records(address: str) -> Iterator[tuple[int, dict[str, Any]]]:
    found = _HUB_NAME.fullmatch(address.removeprefix(HUB_PREFIX))
    if found is None:
        raise InputError(f"{address}: expected hf://OWNER/NAME[:CONFIG][@SPLIT], as in hf://cais/mmlu:all@test")
    try:
        import datasets
    except ImportError:
        raise InputError(f"{address}: needs the datasets library; install answermatch's datasets extra") from None
    try:
        splits = datasets.load_dataset(found["name"], found["config"])
    except Exception as problem:  # the library raises a dozen unrelated types
        raise InputError(f"{address}: cannot be loaded: {' '.join(str(problem).split())[:400]}") from None
    split = found["split"] or (next(iter(splits)) if len(splits) == 1 else "test")
    if split not in splits:
        raise InputError(f"{address}: no split {split!r}; add one of {', '.join(f'@{name}' for name in splits)}")
    return enumerate(map(dict, splits[split]), 1)
