"""Deciding a reference's notation for the whole column, since one row cannot tell."""

import logging
import re
from collections import Counter
from collections.abc import Container, Iterable
from typing import Any

from answermatch.notation.column import Notation
from answermatch.notation.readings import FAMILIES, OF_OPTIONS, OF_SHEETS, TEXT, Chosen, Fields, readings

_log = logging.getLogger(__name__)
_CLEAR_LEAD = 100
_PUNCTUATED = ("sign", "mark", "date")
_UNREMARKABLE = re.compile(r"[-\d.]+|\w")


class Survey:
    """In each family, the reading that fits most rows wins."""

    def __init__(
        self, source: str, columns: Container[str], notation: Notation, among: Iterable[str] = FAMILIES
    ) -> None:
        self._source, self._is_sheet = source, notation.is_sheet
        possible = [name for name in among if "choices" in columns or name not in OF_OPTIONS]
        possible = [name for name in possible if notation.is_sheet or name not in OF_SHEETS]
        self.families = [name for name in possible if name not in notation.stated and "reference" in columns]
        self._fits = {family: Counter[str]() for family in self.families}
        self._examples: dict[str, tuple[int, Any, list[str]]] = {}
        self._chosen: dict[str, tuple[str, ...]] = {}

    def add(self, line: int, fields: Fields) -> None:
        value = fields.get("reference")
        is_bare = type(value) is str and value.isalnum()  # and so has no sign, mark or date
        for family, fits in self._fits.items():
            if is_bare and family in _PUNCTUATED:
                continue
            if found := readings(family, value, fields):
                for name in ("", *found):
                    fits[name] += 1
                known = self._examples.get(family)
                is_better = not known or len(found) > len(known[2]) or ("," in str(value)) > ("," in str(known[1]))
                if is_better and {*found.values()} != {str(value).strip()}:
                    self._examples[family] = line, value, list(found)

    def chosen(self, is_whole: bool = True) -> Chosen | None:
        """The readings that matter so far. Short of the whole column, None until each has a clear lead."""
        for family in sorted(self._examples.keys() - self._chosen.keys()):
            fits, is_text = self._fits[family], type(self._examples[family][1]) is str
            scores = {name: fits[name] + start for name, start in FAMILIES[family][1].items()}
            if family == "number" and not (self._is_sheet and is_text and fits[""] > 1):
                # A value's type tells an index from a text, and a lone cell is read as JSON's integers are.
                scores[TEXT] += 0.5 if is_text and not self._is_sheet else -0.5
            best, second = sorted(scores.values(), reverse=True)[:2]
            if not is_whole and best - second < _CLEAR_LEAD:
                return None
            self._chosen[family] = tuple(name for name, score in scores.items() if score == best)
        if (
            self._chosen.get("serial") == (TEXT,)
            and self._fits["serial"][TEXT] >= _CLEAR_LEAD
            and not self._misfits("serial")
        ):
            # Plain numbers are the usual column, and need no further look.
            del self._chosen["serial"], self._examples["serial"], self._fits["serial"]
        return dict(self._chosen)

    def _misfits(self, family: str) -> int:
        return self._fits[family][""] - self._fits[family][self._chosen[family][0]]

    def report(self) -> None:
        for family, (name, *rivals) in self._chosen.items():
            (line, value, names), misfits = self._examples[family], self._misfits(family)
            is_usual = name == {"number": TEXT if type(value) is str else "index0", "letter": "letter"}.get(
                family, TEXT
            )
            if not rivals and (misfits or not is_usual or not _UNREMARKABLE.fullmatch(str(value))):
                doubt = f", though {misfits:,} of them do not fit that" if misfits else ""
                other = TEXT if name != TEXT else names[0] if names[0] != TEXT else names[-1]
                message = f"references such as {value!r} are read as {name}{doubt}; --reference-as {other} changes that"
                _log.log(logging.WARNING if misfits else logging.INFO, "%s, line %s: %s", self._source, line, message)
