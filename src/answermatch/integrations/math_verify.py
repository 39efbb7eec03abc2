"""Math-Verify's `parse` and `verify`, on our reader and matchers. docs/integrations.md lists what differs."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

from answermatch.errors import AnswermatchError, InputError
from answermatch.extract.inputs import UnusableError, as_text
from answermatch.extract.reader import read
from answermatch.grader import Grader

__all__ = [
    "ExprExtractionConfig",
    "LatexExtractionConfig",
    "LatexNormalizationConfig",
    "StringExtractionConfig",
    "math_metric",
    "parse",
    "verify",
]

_MATH = Grader(kind="math")


@dataclass(frozen=True)
class LatexNormalizationConfig:
    """Accepted, and without effect: all of these forms are always read."""

    basic_latex: bool = True
    units: bool = False
    malformed_operators: bool = False
    nits: bool = False
    boxed: str = "all"
    equations: bool = False


@dataclass(frozen=True)
class LatexExtractionConfig:
    try_extract_without_anchor: bool = True
    boxed_match_priority: int = 50
    normalization_config: Any = None


@dataclass(frozen=True)
class ExprExtractionConfig:
    try_extract_without_anchor: bool = True


@dataclass(frozen=True)
class StringExtractionConfig:
    strings: Sequence[str] = ("A", "B", "C", "D")
    try_extract_without_anchor: bool = True
    lowercase: bool = True


@dataclass(frozen=True, repr=False)
class _Parsed:
    """Stands where Math-Verify has a SymPy object."""

    text: str
    source: str = field(compare=False)
    """What to grade: whether several boxes are drafts or the parts of one answer depends on the other side."""
    is_option: bool = False

    def __repr__(self) -> str:
        return self.text


def _refuse(setting: str, reason: str) -> None:
    raise InputError(f"answermatch's Math-Verify drop-in does not support {setting}: {reason}")


def _option(pred: str, config: Any) -> _Parsed | None:
    strings = list(config.strings)
    are_letters = all(len(text) == 1 and text.isalpha() for text in strings)
    answer = read(pred, kind="choice", choices=() if are_letters else strings, finish_reason="stop")
    if answer.state != "answered" or len(answer.text) != 1 or not (answer.marked or config.try_extract_without_anchor):
        return None
    names = [text.upper() for text in strings] if are_letters else [chr(ord("A") + at) for at in range(len(strings))]
    if answer.text not in names:
        return None
    text = strings[names.index(answer.text)]
    return _Parsed(text.lower() if config.lowercase else text, pred, is_option=True)


def _value(pred: str, config: Any) -> _Parsed | None:
    answer = read(pred, kind="math")
    # "2 or 3" hedges, unless the reference turns out to have two parts.
    if answer.state not in ("answered", "hedged") or not answer.text:
        return None
    if not answer.marked and not config.try_extract_without_anchor:
        return None
    return _Parsed(answer.text, pred)


def parse(
    pred: str,
    extraction_config: Sequence[Any] = (LatexExtractionConfig(), ExprExtractionConfig()),
    fallback_mode: str = "first_match",
    extraction_mode: str = "any_match",
    parsing_timeout: float | None = 5,
    raise_on_error: bool = False,
) -> list[Any]:
    """The final answer as [parsed, text], or [] if there is none. It needs no timeout, and works in any thread."""
    if fallback_mode not in ("first_match", "no_fallback") or extraction_mode not in ("first_match", "any_match"):
        _refuse(
            f"fallback_mode={fallback_mode!r} with extraction_mode={extraction_mode!r}", "Math-Verify has no such mode"
        )
    for config in extraction_config:
        if not hasattr(config, "try_extract_without_anchor"):
            _refuse(f"the extraction config {config!r}", "use the Latex, Expr or String one")
        if getattr(config, "boxed_match_priority", 0) < 0:
            _refuse("a negative boxed_match_priority", "a box is always read")
    try:
        text = as_text(pred, "text to parse")
    except UnusableError as problem:
        if raise_on_error:
            raise InputError(str(problem)) from None
        return []
    for config in extraction_config:
        if found := _option(text, config) if hasattr(config, "strings") else _value(text, config):
            return [found, found.text] if fallback_mode == "first_match" else [found]
    return []


def _readings(side: Any) -> list[_Parsed]:
    values = side if isinstance(side, list | tuple) else [side]
    parsed = [value for value in values if isinstance(value, _Parsed)]
    texts = [_as_latex(value) for value in values if value is not None and not isinstance(value, _Parsed)]
    known = {reading.text for reading in parsed}
    return parsed + [_Parsed(text, text) for text in texts if text not in known]


def _as_latex(value: Any) -> str:
    if type(value).__module__.startswith(("sympy", "latex2sympy")):
        import sympy

        return str(sympy.latex(value))
    try:
        return as_text(value, "value")
    except UnusableError:
        raise InputError(f"verify takes results of parse, text, numbers or SymPy objects, not {value!r}") from None


def _matches(gold: _Parsed, target: _Parsed, raise_on_error: bool) -> bool:
    if gold.is_option or target.is_option:
        return gold.text.casefold() == target.text.casefold()
    verdict = _MATH.grade(target.source, reference=gold.source if "\\boxed" in gold.source else gold.text)
    if verdict.status == "error" and raise_on_error:
        raise AnswermatchError(verdict.reason)
    return verdict.status == "correct"


def verify(
    gold: Any,
    target: Any,
    float_rounding: int = 6,
    numeric_precision: int = 15,
    strict: bool = True,
    allow_set_relation_comp: bool = False,
    timeout_seconds: float | None = 5,
    raise_on_error: bool = False,
) -> bool:
    """Whether a rule is sure that the target matches the gold answer."""
    if float_rounding != 6:
        _refuse(f"float_rounding={float_rounding}", "use answermatch.grade(..., tolerance=...) for a looser match")
    if numeric_precision != 15:
        _refuse(f"numeric_precision={numeric_precision}", "values are compared exactly, or with proven error bounds")
    if not strict:
        _refuse("strict=False", "variables are never matched by position")
    return any(_matches(one, other, raise_on_error) for one in _readings(gold) for other in _readings(target))


def math_metric(
    gold_extraction_target: Sequence[Any] = (ExprExtractionConfig(),),
    pred_extraction_target: Sequence[Any] = (ExprExtractionConfig(),),
    aggregation_function: Callable[[list[float]], float] = max,
    precision: int = 6,
) -> Callable[[list[str], list[str]], tuple[float, tuple[list[str], list[str]]]]:
    """A function of (golds, predictions) that gives their score, and the answers that were read from each."""

    def metric(golds: list[str], predictions: list[str]) -> tuple[float, tuple[list[str], list[str]]]:
        wanted = [parse(gold, gold_extraction_target) for gold in golds]
        given = [parse(prediction, pred_extraction_target) for prediction in predictions]
        if not all(wanted):
            raise InputError(f"no answer can be read from the gold {golds[wanted.index([])][:80]!r}")
        points = [float(any(verify(gold, answer, precision) for gold in wanted)) for answer in given]
        return aggregation_function(points), ([gold[1] for gold in wanted], [answer[1] for answer in given if answer])

    return metric
