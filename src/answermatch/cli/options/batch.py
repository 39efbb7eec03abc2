"""Flags for answering through OpenAI Batch files."""

from dataclasses import dataclass
from typing import Annotated

from cyclopts import Group, Parameter


@Parameter(name="*", group=Group("OpenAI Batch", sort_key=8))
@dataclass(frozen=True, kw_only=True)
class BatchOptions:
    batch_out: Annotated[str | None, Parameter(metavar="FILE")] = None
    """Write the requests for --model-name here, and call no model. With --batch-in: only those still open."""
    batch_in: Annotated[list[str] | None, Parameter(metavar="FILE")] = None
    """Take the responses from a Batch output or error file. Repeatable."""
