import os
from typing import Annotated

from cyclopts import Parameter

import answermatch as am
from answermatch.cli.options.grading import GradingOptions
from answermatch.cli.options.input import InputFile, InputOptions
from answermatch.cli.options.output import OutputOptions, file_name
from answermatch.cli.options.structured import SchemaOptions, names_a_model

_MAX_WORKERS = 8


def lint(
    *files: InputFile,
    keep: Annotated[list[str] | None, Parameter(metavar="FLAW")] = None,
    dropped: Annotated[str | None, Parameter(metavar="FILE")] = None,
    workers: Annotated[int | None, Parameter(metavar="N")] = None,
    reading: InputOptions = InputOptions(),
    grading: GradingOptions = GradingOptions(),
    schema: SchemaOptions = SchemaOptions(),
    output: OutputOptions = OutputOptions(),
) -> int:
    """Check references before you train or grade with them.

    Plain references are tried as a strict reward would pay them. It finds those that are unusable, those that a copy of
    the question or a constant earns, and those in conflict. --out gets the other rows, unchanged.

    In structured references or a schema, it finds fields that cannot be matched exactly, and suggests a typed design.

    Parameters
    ----------
    files
        Files of rows with references, a JSON Schema, or a Pydantic model as MODULE:NAME.
    keep
        Keep the rows with this flaw: unreadable, unearnable, prose, copy, constant, guess or conflict. Repeatable.
    dropped
        Write the rows that are left out here, each with its flaw.
    workers
        The number of processes: by default one for each CPU, up to 8.
    """
    if len(files) == 1 and schema.schema is None and names_a_model(files[0]):
        schema, files = SchemaOptions(schema=files[0]), ()
    result = am.lint(
        *(reading.paths(files) if files or schema.schema is None else ()),
        schema=schema.loaded_schema(),
        keep=keep or (),
        out=output.path,
        dropped=file_name("--dropped", dropped),
        keep_rows=False,
        workers=min(os.cpu_count() or 1, _MAX_WORKERS) if workers is None else workers,
        grader=grading.grader(),
        columns=reading.columns,
        **reading.options,
    )
    return output.finish(result)
