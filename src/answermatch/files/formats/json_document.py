"""JSON: an array of objects, objects one after another, or one object that holds the rows."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import Any

from answermatch.errors import InputError
from answermatch.files import jsontext
from answermatch.files.columns import Columns, listed
from answermatch.files.encodings import preview
from answermatch.files.formats.base import Format, chunked
from answermatch.files.formats.json_stream import CUT_SHORT, CutShortError, walk
from answermatch.files.rows import Broken, Record
from answermatch.files.sources import Source


def _holds_rows(holders: list[Any], columns: Columns) -> bool:
    """Whether the last container is the array itself, an array in an object, or an object of rows by their ids."""

    def is_row(value: Any) -> bool:
        return type(value) is dict and columns.has_required(value)

    root, holder = holders[1], holders[-1]
    if type(root) is list:
        return True
    if type(holder) is list:
        return is_row(holder[-1]) and not is_row(root)
    return root is holder and sum(map(is_row, islice(reversed(root.values()), 2))) == 2 and not is_row(root)


def _values(source: Source, columns: Columns) -> Iterator[tuple[int, Any]]:
    key = source.options.get("rows_at")
    found, streamed = None, False
    for line, path, holders in walk(source, key.count(".") + 2 if key else 2, bool(key)):
        holder, place = holders[-1], ".".join(map(str, path[1:-1]))
        if len(path) == 1:
            root = holder.pop()
            if key and found is None:
                names = listed(root) if type(root) is dict else "none"
                raise InputError(f"{source.name}: no rows at {key!r}; the keys at the top are: {names}")
            if not (streamed or key or root == []):
                rows = _rows_inside(root, columns, source.name) if type(root) is dict and not path[0] else [root]
                yield from enumerate(rows, line if len(rows) == 1 else 1)
            streamed = False
        elif place == key if key else (streamed and place == found) or _holds_rows(holders, columns):
            if found not in (None, place):
                raise _several_lists(source.name, [found, place])
            found, streamed = place, True
            for at, row in holder.items() if type(holder) is dict else enumerate(holder):
                yield line, {"id": at} | row if type(at) is str and type(row) is dict else row
            holder.clear()


def _records(source: Source, columns: Columns) -> Iterator[tuple[int, Record]]:
    line = 0
    try:
        for line, value in _values(source, columns):
            yield line, value if type(value) is dict else Broken(jsontext.encode(value).decode(), "not a JSON object")
    except CutShortError:
        yield line + 1, Broken("", CUT_SHORT)


def _several_lists(name: str, keys: list[str]) -> InputError:
    return InputError(f"{name}: {' and '.join(map(repr, keys))} each hold rows; choose, as in --rows-at {keys[0]}")


def _rows_inside(document: dict[str, Any], columns: Columns, name: str) -> list[Any]:
    """The rows of a document that is a single object, in the layouts that pandas and most scripts write."""
    values = list(document.values())
    all_objects = bool(values) and all(isinstance(value, dict) and value for value in values)
    if all_objects and all(key.isdigit() for value in values for key in value):
        return [{column: cells.get(index) for column, cells in document.items()} for index in values[0]]
    if columns.required and columns.has_required(document):
        return [document]
    if isinstance(header := document.get("columns"), list) and isinstance(data := document.get("data"), list):
        return [dict(zip(map(str, header), row, strict=False)) if isinstance(row, list) else row for row in data]
    lists = {
        key: columns.count_required(value[0])
        for key, value in document.items()
        if isinstance(value, list) and value and isinstance(value[0], dict)
    }
    if lists and (max(lists.values()) > 0 or columns.count_required(document) < 1):
        best = [key for key, count in lists.items() if count == max(lists.values())]
        if len(best) > 1:
            raise _several_lists(name, best)
        return list(document[best[0]])
    if all_objects and columns.count_required(values[0]):
        return [{"id": key} | value for key, value in document.items()]
    return [document]


def _claims(source: Source) -> bool:
    return source.suffix == ".json" or re.match(r'\s*(\[\s*[\[\]{]|\{\s*")', preview(source)) is not None


FORMAT = Format((".json",), _claims, lambda source, columns: chunked(_records(source, columns)))
