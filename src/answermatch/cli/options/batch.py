"""Flags for answering through OpenAI Batch files."""

from dataclasses import dataclass
from typing import Annotated

from cyclopts import Group, Parameter

from answermatch.cli.options.model import CallOptions, ModelOptions
from answermatch.errors import InputError
from answermatch.files.destination import is_standard_output
from answermatch.files.logs.openai_batch import read_results
from answermatch.multiple_choice.run.batch import BatchModel


@Parameter(name="*", group=Group("OpenAI Batch", sort_key=8))
@dataclass(frozen=True, kw_only=True)
class BatchOptions:
    batch_out: Annotated[str | None, Parameter(metavar="FILE")] = None
    """Write the requests for --model-name here, and call no model. With --batch-in: only those still open."""
    batch_in: Annotated[list[str] | None, Parameter(metavar="FILE")] = None
    """Take the responses from a Batch output or error file. Repeatable."""

    def load(self, model: ModelOptions, calls: CallOptions) -> BatchModel | None:
        if not (self.batch_out or self.batch_in):
            return None
        if model.model or calls.dry_run:
            raise InputError("a batch calls no model; leave out --model and --dry-run, and give --model-name NAME")
        if self.batch_out and is_standard_output(self.batch_out):
            raise InputError("--batch-out needs a file, since a large batch is written in several")
        return BatchModel(model.model_name, read_results(self.batch_in or ()))
