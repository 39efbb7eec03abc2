"""Which rows are samples of one question.

They share an item; or with no item, a question's text; or with neither, an id. They never differ in their question,
options or reference. A text that is only an instruction, such as "Name the animal", identifies nothing.
"""

from collections import defaultdict
from collections.abc import Hashable, Mapping, Sequence
from hashlib import blake2b
from typing import Any, NamedTuple
from zlib import crc32

from answermatch.stats.names import as_name, counted


class Identity(NamedTuple):
    """What a row says of its question. The digests are the same in every process, and 0 or None stands for none."""

    item: bytes | None
    id: bytes | None
    question: bytes | None
    options: int
    reference: int

    @property
    def content(self) -> Hashable:
        return self.question, self.options, self.reference

    @property
    def key(self) -> Hashable | None:
        """Equal for the samples of one question. None where nothing names it."""
        name = self.item or self.question or self.id
        return name and (name, self.content)


def identity_of(fields: Mapping[str, Any], *, trust_item: bool = False) -> Identity:
    """With `trust_item`, the user has said that one item is one question, however its rows differ."""
    get = fields.get
    item = _bytes(get("item"))
    if item and trust_item:
        return Identity(item, None, None, 0, 0)
    question, options, reference = _bytes(get("question")), get("choices"), _bytes(get("reference"))
    return Identity(
        item,
        _bytes(get("id")),
        question and blake2b(question, digest_size=8).digest(),
        crc32(_bytes(options) or b"") if options else 0,
        crc32(reference) if reference else 0,
    )


def _bytes(value: Any) -> bytes | None:
    name = value.strip() if type(value) is str else as_name(value)
    return name.encode(errors="surrogatepass") if name else None


def question_of(fields: Mapping[str, Any]) -> Hashable:
    """A value that is equal for the rows that answer one question, and so must be resampled together."""
    return identity_of(fields).key or object()


def without_instructions(rows: Sequence[Identity]) -> list[Identity]:
    """One system's rows, less any text that goes with several references, or that alone stands beside many ids."""
    references: defaultdict[Hashable, set[int]] = defaultdict(set)
    for row in rows:
        references[row.question, row.options].add(row.reference)
    is_sole = len(references) == 1 and any(row.id for row in rows)
    return [
        row._replace(question=None)
        if row.question and not row.item and (is_sole or len(references[row.question, row.options]) > 1)
        else row
        for row in rows
    ]


def reuse_note(names: int) -> str:
    return (
        f"Rows that share an id or item but differ in question or reference count as different questions "
        f"({counted(names, 'such name')}). To say which rows are one question, give --map item=COLUMN."
    )
