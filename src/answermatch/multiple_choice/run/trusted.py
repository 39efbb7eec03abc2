"""Trusted labels: whether a model's free-form response to a question is truly right."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import Any

from answermatch.errors import InputError
from answermatch.files.columns import ITEM_COLUMNS, Columns
from answermatch.files.ratings import OwnValues, read_label
from answermatch.files.rows import Row
from answermatch.multiple_choice.run.protocols import FREE_FORM, NAMES, NORMALISED
from answermatch.records import Verdict
from answermatch.stats.names import as_name

LABEL_FILE_COLUMNS = Columns(required=("label",), optional=ITEM_COLUMNS.wanted)
_WITH_OPTIONS = tuple(name for name in (*NAMES, NORMALISED) if name not in FREE_FORM)


class Trusted:
    """Labels from a column of the results, or from one protocol's own verdicts."""

    def __init__(self, name: str, own: OwnValues | None = None) -> None:
        self.name = name
        self._own = own
        self.labels: dict[str, dict[str, int]] = defaultdict(dict)
        """By model, then by question."""

    def see(self, model: str, item: str, protocol: str, fields: Mapping[str, Any], verdict: Verdict) -> None:
        label = None
        if protocol == self.name:
            label = None if verdict.status in ("error", "undecided") else int(verdict.correct)
        elif self.name in fields:
            label = self._label(fields[self.name], f"question {item}, column {self.name!r}")
        # A label on the free-form row is about the response itself, and so comes first.
        if label is not None and (protocol in FREE_FORM or item not in self.labels[model]):
            self.labels[model][item] = label

    def warnings(self) -> list[str]:
        return [] if any(self.labels.values()) else [f"No trusted label was found in {self.name}."]

    def _label(self, value: Any, place: str) -> int | None:
        try:
            label = read_label(value, self._own)
        except ValueError as problem:
            raise InputError(f"{place}: {problem}") from None
        return None if label is None else int(label == "correct")


class TrustedFile(Trusted):
    """Labels from a file with `label`, `item` or `id`, and perhaps `model` and `response`."""

    def __init__(self, name: str, rows: Iterable[Row], own: OwnValues | None = None) -> None:
        super().__init__(name, own)
        self._given: dict[tuple[str | None, str], tuple[int, str | None]] = {}
        self._stale: set[tuple[str, str]] = set()
        for row in rows:
            fields, place = row.fields, f"{row.source}, line {row.line}"
            item = as_name(fields.get("item")) or as_name(fields.get("id"))
            if row.problem or item is None:
                raise InputError(f"{place}: {row.problem or 'a label needs the item or id of its question'}")
            label = self._label(fields["label"], place)
            # The ids that `run` writes end in their protocol.
            protocol = fields.get("protocol") or str(fields.get("id")).rpartition("/")[2]
            if label is not None and protocol not in _WITH_OPTIONS:
                key = as_name(fields.get("model")), item.removesuffix("/matching").removesuffix("/judge")
                self._given[key] = label, _squeezed(fields.get("response"))

    def see(self, model: str, item: str, protocol: str, fields: Mapping[str, Any], verdict: Verdict) -> None:
        given = self._given.get((model, item)) or self._given.get((None, item))
        if given is None or (model, item) in self._stale:
            return
        label, response = given
        if response is not None and protocol in FREE_FORM and response != _squeezed(fields.get("response")):
            self._stale.add((model, item))
            self.labels[model].pop(item, None)
        else:
            self.labels[model][item] = label

    def warnings(self) -> list[str]:
        stale = f"{len(self._stale):,} of the labels were given to other responses than these, and are left out."
        return [stale] if self._stale else super().warnings()


def _squeezed(response: Any) -> str | None:
    return None if response is None else "".join(str(response).split())
