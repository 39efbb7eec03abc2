"""Flags for where the work runs."""

from dataclasses import dataclass
from typing import Annotated

from cyclopts import Group, Parameter

from answermatch.runner.engines import Engine, Processes


@Parameter(name="*", group=Group("Speed", sort_key=4))
@dataclass(frozen=True, kw_only=True)
class EngineOptions:
    workers: Annotated[int, Parameter(metavar="N")] = 1
    """The number of processes. The output is the same for any number."""

    def build(self) -> Engine:
        return Processes(self.workers)
