from dataclasses import asdict
from typing import Annotated

from cyclopts import Group, Parameter

import answermatch as am
from answermatch.cli.options.engine import EngineOptions
from answermatch.cli.options.grading import GradingOptions
from answermatch.cli.options.input import InputFile, InputOptions
from answermatch.cli.options.labels import LabelOptions
from answermatch.cli.options.matcher import BudgetOptions, MatcherOptions
from answermatch.cli.options.model import CallOptions
from answermatch.cli.options.output import MarkdownOptions, OutputOptions
from answermatch.cli.options.report import ReportOptions
from answermatch.cli.options.structured import StructuredFileOptions

_FIGURES = Group("Figures", sort_key=0)


def grade(
    *files: InputFile,
    by: Annotated[list[str] | None, Parameter(metavar="COLUMN", group=_FIGURES)] = None,
    merge: Annotated[bool, Parameter(show_default=False, group=_FIGURES)] = False,
    min_accuracy: Annotated[float | None, Parameter(metavar="SHARE", group=_FIGURES)] = None,
    reading: InputOptions = InputOptions(),
    labelling: LabelOptions = LabelOptions(),
    grading: GradingOptions = GradingOptions(),
    structured: StructuredFileOptions = StructuredFileOptions(),
    matching: MatcherOptions = MatcherOptions(),
    spending: BudgetOptions = BudgetOptions(),
    calls: CallOptions = CallOptions(),
    output: OutputOptions = OutputOptions(),
    markdown: MarkdownOptions = MarkdownOptions(),
    report: ReportOptions = ReportOptions(),
    engine: EngineOptions = EngineOptions(),
) -> int:
    """Grade files of responses, and show where the points were lost.

    Each row needs a response and a reference. Usual names for them, such as output and gold, are detected.

    Most runs need only these flags:

    ```
    --out FILE         write each row with its verdict
    --report FILE      write an HTML page to browse and label the rows
    --json             print the figures as JSON
    --by COLUMN        show each value of a column apart
    --map NAME=COLUMN  say which column is which, as in reference=gold
    --tolerance SHARE  accept numbers this close: 0.01 is 1%
    --matcher MODEL    let a model settle the undecided rows
    --labels FILE      let people's labels decide their rows
    ```

    Parameters
    ----------
    files
        JSONL, JSON, CSV, TSV, xlsx or Parquet files, gzipped or not, or folders of them. `-` is standard input.
        Logs of lm-eval, Inspect, lighteval and OpenAI Batch are detected.
    by
        Show each value of this column apart, or with `file` each source file. Repeat it to cross several.
    merge
        Take the files as parts of one run, whose rows may be samples of one another.
    min_accuracy
        Exit with code 1 if the accuracy is below this: 0.8 is 80%.
    """
    markdown.check(output, output.path, report.report)
    result = am.evaluate(
        reading.paths(files),
        by,
        references=structured.references,
        labels=labelling.labels,
        label_values=labelling.values,
        merge=merge,
        min_accuracy=min_accuracy,
        budget=spending.budget,
        matcher_first=spending.first(calls),
        out=output.path,
        report=report.report,
        keep_rows=False,
        grader=grading.grader(matcher=matching.load(calls, has_model=False), **structured.settings()),
        columns=reading.columns,
        **reading.options,
        **asdict(engine),
    )
    return markdown.finish(output, result)
