"""Technical names, where one letter or digit makes another thing: SN1 and SN2, but-1-ene and but-2-ene."""

import re
from functools import lru_cache
from typing import Literal

from answermatch.match.estimate.case import Case

Sameness = Literal["same", "other"]

_SUBSCRIPT = re.compile(r"_\{?(\w{1,4})\}?")
_CODE = re.compile(
    r"(?<![\w.])(?!(?:FY|Q)\d)(?:[A-Z][A-Za-z]{0,5}+\d[A-Za-z\d]*+|[A-Z]{1,4}[a-z]{0,2}[A-Z][A-Za-z\d]*+)\b"
)
_LOCANT = re.compile(r"(?<![\d.-])\d\d?(?:,\d\d?)*+[RSEZH]?\)?-[a-z(]{3}|[a-z]{3}-\d\d?(?:,\d\d?)*+-[a-z]{2}")
_COMPOUND = re.compile(r"yl|(?:[aey]ne|[ae]n-|ol|one|al|ic acid|ate|ine|ide|ile)\b")
_DESCRIPTOR = re.compile(r"\d+[RSEZ]?(?![A-Za-z\d]{0,2}[A-Z])|(?<=[(,])[RSEZ](?=[,)])|\b(?:cis|trans)\b")
_NOT_A_NAME = re.compile(r"\(\d*[RSEZ](?:, ?\d*[RSEZ])*\)|\b(?:cis|trans)\b|[\W\d_]")
_RING_POSITION = re.compile(r"\b(o|m|p|ortho|meta|para)-")
_ERAS = frozenset(("bc", "bce", "ad", "ce"))
_MAX_CHARS = 400


@lru_cache(maxsize=4_096)
def _codes(text: str) -> frozenset[str]:
    return frozenset(code.casefold() for code in _CODE.findall(_SUBSCRIPT.sub(r"\1", text))) - _ERAS


def has_other_code(case: Case, reference: str) -> bool:
    """Whether a formula or an acronym of the reference is missing, and the answer has another in its place."""
    text = case.answer.text
    if len(text) > _MAX_CHARS or (reference.isupper() and " " in reference and not any(map(str.isdigit, reference))):
        return False
    wanted, given = _codes(reference), _codes(text)
    spelled = set(re.findall(r"[^\W_]+", _SUBSCRIPT.sub(r"\1", text).casefold()))
    return bool(wanted - spelled and given - wanted - set(re.findall(r"[^\W_]+", reference.casefold())))


def is_systematic(text: str) -> bool:
    """Whether a compound is named by its structure, with numbers for the positions."""
    return len(text) <= _MAX_CHARS and bool(_LOCANT.search(text) and _COMPOUND.search(text))


def compare_compounds(reference: str, answer: str) -> Sameness | None:
    """Names are the same if they differ only in where the numbers stand, as "2-butene" and "but-2-ene" do."""
    if not is_systematic(reference):
        return None
    return "same" if _structure(reference) == _structure(answer[:_MAX_CHARS]) else "other"


def _structure(name: str) -> tuple[str, list[str]]:
    name = _RING_POSITION.sub(lambda found: f"{'omp'.index(found[1][0]) + 2}-", name)
    # Position 1 often goes without saying.
    return _NOT_A_NAME.sub("", name).casefold(), [mark for mark in _DESCRIPTOR.findall(name) if mark != "1"]
