"""What a page embeds for its scripts: the rows, their index, and what labelling needs."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from answermatch.report.page.links import Links
from answermatch.report.page.records import Entry, embed, record_of
from answermatch.report.page.rows import Sample
from answermatch.report.page.templating import terms

# The browser parses one chunk at a time, and can paint and take input between them.
_CHUNK_BYTES = 1_000_000


class Contents:
    def __init__(self, sample: Sample, entries: Sequence[Entry], links: Links, facts: Mapping[str, Any]) -> None:
        """`entries` are the sample's rows in their order. `facts` go to the scripts as they are."""
        self.sample, self.facts, self._entries, self._links = sample, facts, entries, links

    def __len__(self) -> int:
        return len(self._entries)

    def about(self) -> dict[str, Any]:
        """Ask for this once the panels are drawn, since the index holds only what they link to."""
        links = self._links
        return {
            **self.facts,
            "is_sampled": links.is_sampled,
            "terms": terms(),
            "pairs": links.pairs,
            "index": links.index(),
        }

    def chunks(self) -> Iterator[bytes]:
        """JSON arrays of the rows, in the order of the input."""
        chunk: list[bytes] = []
        size = 0
        for kept, entry in zip(self.sample.in_order(), self._entries, strict=True):
            chunk.append(embed(record_of(entry) | {"number": kept.number}))
            size += len(chunk[-1])
            if size >= _CHUNK_BYTES:
                yield b"[%b]" % b",\n".join(chunk)
                chunk, size = [], 0
        if chunk:
            yield b"[%b]" % b",\n".join(chunk)
