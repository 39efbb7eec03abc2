"""Label files: rows that a person marked as a match or not, each with a record of how it was drawn."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from hashlib import blake2b
from typing import Annotated, Any, Literal

import msgspec

from answermatch.errors import InputError
from answermatch.files import jsontext
from answermatch.files.columns import ITEM_COLUMNS, Columns
from answermatch.files.ratings import OwnValues, read_label
from answermatch.files.rows import Row
from answermatch.files.verdicts import read_verdicts
from answermatch.records import Status, Verdict

FORMAT_VERSION = 1
LABEL_COLUMNS = Columns(required=("label",), optional=("verdict", "draw", *ITEM_COLUMNS.wanted))

_Count = Annotated[int, msgspec.Meta(ge=1)]
_WANTED = "the label must be 1 for a match or 0 for none"
_HOW_TO_DRAW = "label the random sample in the page that `answermatch report` writes"


class Draw(msgspec.Struct, frozen=True):
    """How a row came to be labelled."""

    method: Literal["random", "undecided"]
    verdicts: str
    """The `Population.fingerprint` of the verdicts that it was drawn from."""
    population: _Count
    """How many rows could have been drawn: all but the errors, or the undecided ones."""
    row: _Count
    """Its number among all the verdicts, from 1."""
    position: _Count | None = None
    """Its place in a random draw, from 1."""
    seed: int | None = None


class LabelledRow(msgspec.Struct, frozen=True):
    row: Row
    verdict: Verdict
    label: int
    draw: Draw | None


class Population:
    """The verdicts that a random sample is drawn from: all but the errors."""

    def __init__(self) -> None:
        self.size = 0
        self._sum = 0

    def add(self, fields: Mapping[str, Any], verdict: Verdict) -> None:
        if verdict.status == "error":
            return
        # Only what survives a trip through CSV, and summed, so that the order of the files does not matter.
        parts = (fields.get("model"), fields.get("id"), verdict.status, verdict.answer, f"{verdict.score or 0:.6f}")
        self._sum += _hash("\0".join("" if part is None else str(part).strip() for part in parts))
        self.size += 1

    @property
    def fingerprint(self) -> str:
        return f"v{self._sum % 2**64:016x}"


def draw_key(seed: int, row: int) -> int:
    """Rows are drawn in the order of this key, so the rows with the smallest keys are a simple random sample."""
    return _hash(f"{seed}:{row}")


def _hash(text: str) -> int:
    return int.from_bytes(blake2b(text.encode(errors="replace"), digest_size=8).digest())


def read_labels(rows: Iterable[Row], own: OwnValues | None = None) -> Iterator[LabelledRow]:
    """The labels in rows read with LABEL_COLUMNS. Raises InputError for a row that cannot be used."""
    for graded in read_verdicts(rows):
        row = graded.row
        if (label := label_of(row, own)) is None:
            raise InputError(f"{row.source}, line {row.line}: {_WANTED}")
        yield LabelledRow(row, graded.verdict, int(label == "correct"), read_draw(row))


def label_of(row: Row, own: OwnValues | None = None) -> Status | None:
    """None where the label is blank. Raises InputError for a row that cannot be used."""
    place, value = f"{row.source}, line {row.line}", row.fields.get("label")
    if row.problem:
        raise InputError(f"{place}: {row.problem}")
    try:
        return read_label(value, own)
    except ValueError:
        raise InputError(f"{place}: {_WANTED}, not {str(value)[:40]!r}; --label-values A=1,B=0 names others") from None


def read_draw(row: Row) -> Draw | None:
    """Raises InputError for a damaged record, and for one of a newer format."""
    draw, place = row.fields.get("draw"), f"{row.source}, line {row.line}"
    if isinstance(draw, str):  # from a table's cell
        with suppress(ValueError):
            draw = jsontext.decode(draw)
    if not isinstance(draw, dict) or "format" not in draw:
        return None
    if isinstance(draw["format"], int | float) and draw["format"] > FORMAT_VERSION:
        raise InputError(
            f"{place}: label format {draw['format']} is newer than this version of answermatch reads "
            f"({FORMAT_VERSION}); upgrade answermatch"
        )
    try:
        return msgspec.convert(draw, Draw)
    except (msgspec.ValidationError, UnicodeError) as problem:
        raise InputError(f"{place}: the record of the draw is damaged: {problem}") from None


def random_sample(labels: Iterable[LabelledRow], population: Population) -> list[LabelledRow]:
    """The labels in the order of their draw. Raises InputError unless they are a random sample of `population`.

    A row that was exported twice counts once, with its last label.
    """
    by_position: dict[int, LabelledRow] = {}
    seeds: set[int] = set()
    for labelled in labels:
        draw, place = labelled.draw, f"{labelled.row.source}, line {labelled.row.line}"
        if draw is None:
            raise InputError(f"{place}: nothing shows that this row was drawn at random; {_HOW_TO_DRAW}")
        if draw.method != "random" or draw.position is None or draw.seed is None:
            raise InputError(f"{place}: this row was chosen for being undecided, not at random; {_HOW_TO_DRAW}")
        if (draw.verdicts, draw.population) != (population.fingerprint, population.size):
            raise InputError(
                f"{place}: this row was drawn from other verdicts ({draw.population:,} graded rows; these have "
                f"{population.size:,}); give the verdict files that the page was made from"
            )
        if labelled.verdict.status == "error":
            raise InputError(f"{place}: the row has lost its verdict; export the labels again")
        seeds.add(draw.seed)
        by_position[draw.position] = labelled
    if len(seeds) > 1:
        raise InputError(f"the labels come from {len(seeds)} draws with different seeds; give those of one draw")
    positions = range(1, len(by_position) + 1)
    if gap := next((position for position in positions if position not in by_position), None):
        raise InputError(
            f"row {gap} of the draw has no label, and a sample with rows left out is not random; "
            "label it in the page and export again"
        )
    return [by_position[position] for position in positions]
