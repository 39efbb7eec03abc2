"""The templates, and the filters through which they print figures. Every value is escaped."""

import math
import tomllib
from collections.abc import Iterable, Mapping
from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple

from jinja2 import Environment, PackageLoader, StrictUndefined

from answermatch.report.figures import coefficient, coefficient_range, p_value, points, points_range
from answermatch.report.page.facets import confidence_range
from answermatch.report.summary import remedy
from answermatch.report.terminal import percent, percent_range, rows_of
from answermatch.report.usage import money
from answermatch.stats.intervals import SIGNIFICANCE

_TICK_STEPS = (0.01, 0.02, 0.05, 0.1, 0.2, 0.25, 0.5)
_MAX_TICK_GAPS = 5


class Axis(NamedTuple):
    """A range of shares between round numbers."""

    ticks: list[float]
    is_share: bool = True

    @classmethod
    def around(cls, shares: Iterable[float], is_share: bool = True) -> "Axis":
        shares = list(shares) or [0.0, 1.0]
        for step in _TICK_STEPS:
            first, last = math.floor(min(shares) / step + 1e-9), math.ceil(max(shares) / step - 1e-9)
            if last - first <= _MAX_TICK_GAPS:
                break
        if first == last:
            first, last = (first - 1, last) if last > 0 else (first, last + 1)
        return cls([index * step for index in range(first, last + 1)], is_share)

    def place(self, share: float) -> str:
        """How far along the axis a share lies, as a CSS length."""
        return f"{(share - self.ticks[0]) / (self.ticks[-1] - self.ticks[0]):.2%}"

    def depth(self, share: float) -> str:
        """The same on an upright axis, from its top."""
        return self.place(self.ticks[0] + self.ticks[-1] - share)

    def label(self, tick: float) -> str:
        return f"{tick:.0%}" if self.is_share else f"{round(tick, 2):g}"


def _figure(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int):
        return f"{value:,}"
    if isinstance(value, float):
        return f"{value:,.0f}" if abs(value) >= 1000 else f"{value:.4g}"
    return "-" if value is None else str(value)


def _apart(summary: Mapping[str, Any]) -> list[tuple[str, Any]]:
    """Each model's figures, the best first, since pooled ones describe none of them. A sole model has no name."""
    models = summary["models"] if len(summary["models"]) > 1 else {"": summary}
    return sorted(models.items(), key=lambda pair: -(pair[1]["accuracy"] or 0))


@cache
def terms() -> dict[str, str]:
    """What each of our own words means."""
    return tomllib.loads(files("answermatch.report.page").joinpath("terms.toml").read_text("utf-8"))


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("answermatch.report.page"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        extensions=["jinja2.ext.do"],
    )
    environment.globals.update(axis_around=Axis.around, axis_between=lambda low, high: Axis([low - 0.3, high + 0.3]))
    environment.globals.update(significance=SIGNIFICANCE, terms=terms())
    environment.filters.update(
        percent=percent,
        percent_range=percent_range,
        rows=rows_of,
        figure=_figure,
        coefficient=coefficient,
        coefficient_range=coefficient_range,
        points=points,
        points_range=points_range,
        p_value=lambda value: p_value(value, 2),
        money=money,
        apart=_apart,
        confidence_range=confidence_range,
        remedy=remedy,
        words=lambda name: str(name).replace("_", " "),
    )
    return environment


def render(template: str, **values: Any) -> str:
    return _environment().get_template(template).render(values)
