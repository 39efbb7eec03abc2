"""Flags for where the work runs."""

from dataclasses import dataclass
from typing import Annotated, Literal

from cyclopts import Group, Parameter


@Parameter(name="*", group=Group("Speed", sort_key=4))
@dataclass(frozen=True, kw_only=True)
class EngineOptions:
    workers: Annotated[int | None, Parameter(metavar="N")] = None
    """The number of processes: by default one, or on Ray one for each CPU. The output is the same for any number."""
    engine: Annotated[Literal["local", "ray"] | None, Parameter(metavar="NAME")] = None
    """Where the work runs: in local processes, which is the default, or on Ray Data."""
    address: Annotated[str | None, Parameter(metavar="HOST:PORT")] = None
    """The Ray cluster to join, or `auto`. Without it, `--engine ray` starts one on this machine."""
