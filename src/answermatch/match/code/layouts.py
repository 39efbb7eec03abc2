"""A row's tests, in the layouts of the usual data sets."""

import re
from collections.abc import Iterator, Mapping
from fractions import Fraction
from functools import partial
from typing import Any, NamedTuple

from answermatch.extract.inputs import UnusableError, as_text
from answermatch.files import jsontext
from answermatch.files.cells import structure
from answermatch.files.columns import TEST_COLUMNS
from answermatch.match.sandbox.base import Assertions, Exchanges
from answermatch.match.structured.values import as_json, is_given
from answermatch.records import Item

# The first group that a row has is used, with all of its columns.
_GROUPS = (
    ("tests",),
    ("test",),
    ("test_list",),
    ("test_cases",),
    ("unit_tests",),
    ("input_output",),
    ("public_tests", "private_tests", "generated_tests"),
    ("public_test_cases", "private_test_cases"),
    ("verification_info",),
)
_SETUP = ("test_imports", "test_setup_code")
_INPUTS = ("inputs", "stdin", "input")
_OUTPUTS = ("outputs", "stdout", "expected_output", "expected", "output")
_IS_TESTS = re.compile(
    r"""\A(?:(?:import|from) .*+\s++)*+[\s\["']*+assert[ (]"""
    r"|^(?:def check\(candidate\)|def test\w*+\(\)|class \w++\((?:unittest\.)?TestCase\))",
    re.MULTILINE,
)
_NUMBER = re.compile(r"[-+]?(?:\d{1,50}\.?\d{0,50}|\.\d{1,50})(?:[eE][-+]?\d{1,3})?")
_AS_LISTS = "def listed(value):\n    return list(map(listed, value)) if isinstance(value, (list, tuple)) else value\n"


class _Pair(NamedTuple):
    given: Any
    expected: Any


def has_tests(item: Item) -> bool:
    """Whether the row plainly has tests. Inputs and outputs in columns of their own could be anything."""
    return bool(_columns(item.row or {})) or _is_tests(item.reference)


def read_tests(item: Item, tolerance: Fraction | None) -> tuple[Assertions | Exchanges, str] | None:
    """The tests, and the reference program if there is one. Raises UnusableError."""
    row = item.row or {}
    facts = {name: row[name] for name in ("entry_point", "fn_name", *_SETUP) if is_given(row.get(name))}
    reference = item.reference[0] if isinstance(item.reference, list) and item.reference else item.reference
    if columns := _columns(row):
        source: Any = {name: row[name] for name in columns}
    elif _is_tests(item.reference):
        source, reference = item.reference, None
    elif (pair := _pair(row)) and pair.expected is not item.response:
        source = {"inputs": pair.given, "outputs": pair.expected}
        reference = None if item.reference is pair.expected else reference
    else:
        return None
    reference = next((text for text in (reference, row.get("code")) if isinstance(text, str) and text.strip()), "")
    parts = list(_parts(as_json(source, "list of tests"), facts))
    pairs = [part for part in parts if isinstance(part, _Pair)]
    entry_point = as_text(facts.get("fn_name") or facts.get("entry_point"), "entry_point").strip()
    if not parts:
        raise UnusableError("the row's list of tests is empty")
    if pairs and len(pairs) < len(parts):
        raise UnusableError("the tests mix pairs of input and output with other text; choose with --map tests=COLUMN")
    if pairs and "fn_name" not in facts and not (entry_point and isinstance(pairs[0].given, list)):
        if facts.get("testtype") == "functional":
            raise UnusableError("the tests call a function, and no fn_name column names it")
        texts = [(_lines(given, "input"), _lines(expected, "output")) for given, expected in pairs]
        return Exchanges(texts, partial(same_output, tolerance=tolerance)), reference
    setup = [part for name in _SETUP for part in _parts(as_json(facts.get(name), name), {})]
    code = _calls(entry_point, pairs) if pairs else "\n".join(map(str, [*setup, *parts]))
    return Assertions(code, entry_point, reference), reference


def _columns(row: Mapping[str, Any]) -> list[str]:
    if row.keys().isdisjoint(TEST_COLUMNS):
        return []
    present = ([name for name in group if _may_hold_tests(row.get(name))] for group in _GROUPS)
    return next(filter(None, present), [])


def _may_hold_tests(value: Any) -> bool:
    return hasattr(value, "__len__") and len(value) > 0


def _is_tests(reference: Any) -> bool:
    """A trainer has one column for what is right, and so holds the tests there."""
    if isinstance(reference, str) and _IS_TESTS.search(reference):
        return True
    if isinstance(reference, str) and re.match(r"""\s*+\[?\s*+\{\s*+["']""", reference):
        reference = structure(reference.strip(), reference)
    if isinstance(reference, list) and reference:
        return _is_tests(reference[0]) or (isinstance(reference[0], Mapping) and _pair(reference[0]) is not None)
    return isinstance(reference, Mapping) and ({"inputs", "outputs"} <= reference.keys() or bool(_columns(reference)))


def _pair(value: Mapping[str, Any]) -> _Pair | None:
    given, expected = ([value[key] for key in keys if value.get(key) is not None] for keys in (_INPUTS, _OUTPUTS))
    return _Pair(given[0], expected[0]) if given and expected else None


def _parts(value: Any, facts: dict[str, Any], is_one: bool = False) -> Iterator[str | _Pair]:
    """Pieces of code, or pairs. `facts` gathers what is said beside them, such as the function's name."""
    if isinstance(value, str) and value.lstrip()[:1] in ("[", "{"):
        value = structure(value.strip(), value)
    if isinstance(value, dict):
        facts |= {name: value[name] for name in ("entry_point", "fn_name", "testtype", *_SETUP) if value.get(name)}
        if pair := _pair(value):
            yield from [pair] if is_one else _paired(pair)
        elif columns := _columns(value):
            yield from (part for name in columns for part in _parts(value[name], facts))
        else:
            raise UnusableError(f"a test has the keys {', '.join(value)[:80]}; give code, or an input and an output")
    elif isinstance(value, list) and is_one and len(value) == 2:
        yield _Pair(*value)
    elif isinstance(value, list) and not is_one:
        yield from (part for entry in value for part in _parts(entry, facts, is_one=True))
    elif isinstance(value, str):
        yield from [value] * bool(value.strip())
    elif is_given(value):
        raise UnusableError("a test is neither code nor a pair of input and output")


def _paired(columns: _Pair) -> Iterator[_Pair]:
    given, expected = (_listed(side) for side in columns)
    if not isinstance(given, list) or not isinstance(expected, list):
        return iter([columns])
    if len(given) != len(expected):
        raise UnusableError(f"the tests have {len(given):,} inputs and {len(expected):,} outputs")
    return map(_Pair, given, expected)


def _listed(cell: Any) -> Any:
    """A table holds a list of texts as text."""
    return structure(cell, cell) if isinstance(cell, str) and cell[:2] in ('["', "['") else cell


def _lines(value: Any, name: str) -> str:
    return "\n".join(as_text(line, f"test's {name}") for line in (value if isinstance(value, list) else [value]))


def _calls(function: str, pairs: list[_Pair]) -> str:
    """Each input is a list of arguments, or one line of JSON for each."""
    try:
        pairs = [
            _Pair([jsontext.decode(line) for line in given.splitlines()], jsontext.decode(expected))
            if isinstance(given, str)
            else _Pair(list(given), expected)
            for given, expected in pairs
        ]
    except (ValueError, TypeError):
        raise UnusableError(f"the inputs of {function} are not lists of arguments, nor lines of JSON") from None
    # Much of APPS wraps every result in a list.
    is_wrapped = all(isinstance(expected, list) and len(expected) == 1 for _, expected in pairs)
    lines = [
        f"assert listed({function}({', '.join(map(repr, given))})) "
        + (f"in {[expected[0], expected]!r}" if is_wrapped else f"== {expected!r}")
        for given, expected in pairs
    ]
    return _AS_LISTS + "\n".join(lines)


def same_output(expected: str, given: str, tolerance: Fraction | None = None) -> bool:
    """Spaces at a line's end, and empty lines around the output, do not count."""
    wanted, printed = (
        [line.rstrip() for line in re.sub(r"\A\s*\n", "", text).rstrip().split("\n")] for text in (expected, given)
    )
    if wanted == printed or not tolerance or len(wanted) != len(printed):
        return wanted == printed
    lines = [(left.split(), right.split()) for left, right in zip(wanted, printed, strict=True)]
    return all(len(a) == len(b) and all(map(partial(_is_near, tolerance), a, b)) for a, b in lines)


def _is_near(tolerance: Fraction, expected: str, given: str) -> bool:
    """A whole number must be exact."""
    if expected == given or expected.lstrip("-").isdigit() or not all(map(_NUMBER.fullmatch, (expected, given))):
        return expected == given
    left, right = Fraction(expected), Fraction(given)
    return left == right or abs(left - right) < tolerance * abs(left + right) / 2
