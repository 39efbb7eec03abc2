"""The rows that a page holds: all of them, or a random sample where they are too many."""

import heapq
from collections.abc import Iterator, Mapping
from contextlib import suppress
from hashlib import blake2b
from typing import Any

import msgspec

from answermatch.extract.inputs import UnusableError, as_text, choice_texts, question_text, response_text
from answermatch.files import jsontext, labels, verdicts
from answermatch.files.lookup import short_names
from answermatch.files.ratings import read_label
from answermatch.files.rows import Row
from answermatch.files.verdicts import GradedRow
from answermatch.records import STRUCTURED_KINDS, Verdict

MAX_ROWS = 50_000
MAX_BYTES = 100_000_000
# The browser parses one chunk at a time, and can paint and take input between them.
_CHUNK_BYTES = 1_000_000
_EXPORT_COLUMNS = frozenset({"label", "draw"})


class Sample:
    """Keeps the first rows of the seeded draw, so that a labelled sample of the page is one of the whole input too."""

    def __init__(self, seed: int) -> None:
        self.seed = seed
        self.total = 0
        self._population = labels.Population()
        self._undecided = 0
        self._signatures: dict[str | None, int] = {}
        self._runs: dict[str, int] = {}
        self._content = blake2b(f"{seed}".encode(), digest_size=12)
        # Minus the draw's key, the row's number, whether it was graded, and its JSON.
        self._kept: list[tuple[int, int, bool, bytes]] = []
        self._bytes = 0
        self._cutoff: int | None = None

    def __len__(self) -> int:
        return len(self._kept)

    def add(self, graded: GradedRow, run: str) -> None:
        """`run` is the row's file or protocol."""
        fields, verdict = graded.row.fields, graded.verdict
        self.total += 1
        self._population.add(fields, verdict)
        self._undecided += verdict.status == "undecided"
        self._content.update(jsontext.encode([fields.get(name) for name in ("question", "reference", "response")]))
        key = labels.draw_key(self.seed, self.total)
        if self._cutoff is not None and key >= self._cutoff:
            return
        signature = self._signatures.setdefault(graded.signature and str(graded.signature), len(self._signatures))
        place = {"number": self.total, "run": self._runs.setdefault(run, len(self._runs)), "signature": signature}
        text = embed(_record(graded.row, verdict) | place)
        heapq.heappush(self._kept, (-key, self.total, verdict.status != "error", text))
        self._bytes += len(text)
        while len(self._kept) > MAX_ROWS or (self._bytes > MAX_BYTES and len(self._kept) > 1):
            last = heapq.heappop(self._kept)
            self._cutoff, self._bytes = -last[0], self._bytes - len(last[3])

    def about(self) -> dict[str, Any]:
        """What the page needs to store and export labels."""
        return {
            "label_format": labels.FORMAT_VERSION,
            "verdict_format": verdicts.FORMAT_VERSION,
            # Not of the verdicts, so that labels outlive grading the same responses again.
            "content": self._content.hexdigest(),
            "fingerprint": self._population.fingerprint,
            "graded": self._population.size,
            "undecided": self._undecided,
            "seed": self.seed,
            "runs": list(map(short_names(list(self._runs)).get, self._runs)),
            "signatures": list(self._signatures),
            "draw": [number for _, number, is_graded, _ in sorted(self._kept, reverse=True) if is_graded],
        }

    def chunks(self) -> Iterator[bytes]:
        """JSON arrays of the rows, in the order of the input."""
        chunk: list[bytes] = []
        size = 0
        for *_, text in sorted(self._kept, key=lambda kept: kept[1]):
            chunk.append(text)
            size += len(text)
            if size >= _CHUNK_BYTES:
                yield b"[%b]" % b",\n".join(chunk)
                chunk, size = [], 0
        if chunk:
            yield b"[%b]" % b",\n".join(chunk)


def embed(value: object) -> bytes:
    """JSON that can neither end the script element that holds it nor start a comment in it."""
    return jsontext.encode(value).replace(b"<", b"\\u003c")


def _record(row: Row, verdict: Verdict) -> dict[str, Any]:
    record: dict[str, Any] = {
        "fields": _fields(row),
        "verdict": {key: value for key, value in msgspec.structs.asdict(verdict).items() if value is not None},
    }
    shown = _readable(row.fields, verdict)
    response = shown.get("response", row.fields.get("response"))
    if verdict.span and isinstance(response, str):
        # JavaScript counts in UTF-16.
        record["span"] = [len(response[:place].encode("utf-16-le", "surrogatepass")) // 2 for place in verdict.span]
    if rival := _contradicted(row, verdict):
        record["differs"] = rival
    if shown:
        record["shown"] = shown
    with suppress(UnusableError):
        if choices := choice_texts(row.fields.get("choices")):
            record["choices"] = choices
    reference = row.fields.get("reference")
    if reference and isinstance(reference, list) and verdict.kind not in STRUCTURED_KINDS:
        with suppress(UnusableError):
            record["references"] = [as_text(one, "reference") for one in reference]
    return record


def _contradicted(row: Row, verdict: Verdict) -> str | None:
    """Who judged this row the other way: its label, or the tool whose log it comes from."""
    if verdict.status == "error":
        return None
    with suppress(ValueError):
        label = None if "label" in row.renamed.values() else read_label(row.fields.get("label"))
        if label and (label == "correct") != verdict.correct:
            return "the label"
    logged = row.fields.get("logged")
    if isinstance(logged, dict) and isinstance(score := logged.get("score"), int | float):
        return str(logged.get("tool", "the log")) if (score >= 0.5) != verdict.correct else None
    return None


def _fields(row: Row) -> dict[str, str | list[str]]:
    """Text as it is. Any other value as its JSON in a list, which the browser exports without rounding a number."""
    originals = set(row.renamed.values()) - set(row.renamed)
    return {
        f"input_{name}" if name in _EXPORT_COLUMNS else name: value if type(value) is str else [_json(value)]
        for name, value in row.fields.items()
        if name != "verdict" and name not in originals and (value is not None or name in ("reference", "response"))
    }


def _readable(fields: Mapping[str, Any], verdict: Verdict) -> dict[str, str]:
    """The text of a question or a response that is something else in the row, such as a conversation."""
    shown = {}
    if not isinstance(question := fields.get("question"), str) and (text := question_text(question)):
        shown["question"] = text
    if not isinstance(response := fields.get("response"), str):
        # A tool call is in the message and not in its text.
        if verdict.kind not in STRUCTURED_KINDS or verdict.span:
            with suppress(UnusableError):
                shown["response"] = response_text(response)
        if "response" not in shown and response is not None:
            shown["response"] = _indented(response)
    if isinstance(reference := fields.get("reference"), dict):
        shown["reference"] = _indented(reference)
    return shown


def _json(value: object) -> str:
    return jsontext.encode(value).decode()


def _indented(value: object) -> str:
    try:
        return msgspec.json.format(_json(value))
    except msgspec.DecodeError:  # a lone surrogate
        return _json(value)
