from typing import Annotated

from cyclopts import Parameter

import answermatch as am
from answermatch.cli.options.input import InputFile, InputOptions
from answermatch.cli.options.labels import LabelOptions
from answermatch.cli.options.output import OutputOptions, SummaryOptions, exit_code


def report(
    *files: InputFile,
    out: Annotated[str, Parameter(metavar="FILE", allow_leading_hyphen=True)] = "report.html",
    summary: Annotated[list[str] | None, Parameter(metavar="FILE")] = None,
    seed: Annotated[int, Parameter(metavar="N")] = 0,
    reading: InputOptions = InputOptions(),
    labelling: LabelOptions = LabelOptions(),
    output: SummaryOptions = SummaryOptions(),
) -> int:
    """Write one HTML page that works offline: the results, the rows, and a way to label them.

    Parameters
    ----------
    files
        Verdict files from `grade --out`.
    out
        The page to write. `-` is standard output.
    summary
        Also show what a command printed with `--json`, such as `agree` or `audit`. Repeatable.
    seed
        Chooses the random sample to label.
    """
    page = OutputOptions(json=output.json, out=out)
    result = am.write_report(
        *(reading.paths(files) if files or not summary else ()),
        out=page.path or out,
        summaries=summary or (),
        labels=labelling.labels,
        label_values=labelling.values,
        seed=seed,
        columns=reading.columns,
        **reading.options,
    )
    return exit_code(result) if page.is_taken() else output.finish(result)
