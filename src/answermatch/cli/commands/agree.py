import os
from typing import Annotated

from cyclopts import Parameter

from answermatch.cli import exits
from answermatch.cli.options.input import InputFile, InputOptions
from answermatch.cli.options.output import OutputOptions
from answermatch.cli.options.report import ReportOptions
from answermatch.errors import InputError
from answermatch.files.ratings import rating_columns

_Columns = Annotated[list[str] | None, Parameter(metavar="COLUMN...", consume_multiple=True)]


def agree(
    *files: InputFile,
    columns: _Columns = None,
    people: _Columns = None,
    own_model: Annotated[str | None, Parameter(metavar="MODEL")] = None,
    examples: Annotated[int, Parameter(metavar="N")] = 5,
    reading: InputOptions = InputOptions(),
    output: OutputOptions = OutputOptions(),
    report: ReportOptions = ReportOptions(),
) -> int:
    """Grade the grader: measure how well matchers agree with trusted labels.

    By default it compares the label column with the verdicts of each file. --out writes the rows of disagreement.

    Parameters
    ----------
    files
        Files with labels, verdicts or both. Their rows are joined.
    columns
        The trusted column, then those to test. `verdict` is what `grade` wrote.
    people
        Two or more people's columns, to show how well they agree with each other.
    own_model
        Test whether the matchers favour this model's responses.
    examples
        How many rows of disagreement to show.
    """
    from answermatch.analysis.agreeing import measure_agreement
    from answermatch.analysis.ratings import gather_ratings
    from answermatch.report.agreement import print_agreement

    if people is not None and len(set(people)) < 2:
        raise InputError("--people needs two or more columns, as in --people annotator_a annotator_b")
    if examples < 0:
        raise InputError(f"--examples must be 0 or more, not {examples}")
    if not files and columns and os.path.isfile(columns[-1]):
        raise InputError(f"--columns took {columns[-1]} for a column; put the files before it")
    named, persons = columns or [], list(dict.fromkeys(people or ()))
    reader = reading.reader(files, rating_columns([*named, *persons]))
    with report.page(reader.paths, out=output.out) as page, output.writer(reader.paths) as writer:
        ratings = gather_ratings(reader, named, persons)
        result = measure_agreement(ratings, writer, own_model=own_model, examples=examples)
        page.add("agree", result)
    output.show(result, lambda console: print_agreement(console, result))
    return exits.SOME_ERRORS if result.errors else exits.DONE
