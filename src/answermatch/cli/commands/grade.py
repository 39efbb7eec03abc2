from answermatch.cli import exits
from answermatch.cli.options.engine import EngineOptions
from answermatch.cli.options.grading import GradingOptions
from answermatch.cli.options.input import InputFile, InputOptions
from answermatch.cli.options.output import OutputOptions
from answermatch.cli.options.report import ReportOptions
from answermatch.cli.options.structured import StructuredFileOptions
from answermatch.report.progress import progress_bar
from answermatch.report.structured import VIEWS
from answermatch.report.summary import print_summary
from answermatch.runner.grading import grade_batches
from answermatch.stats.structured import SECTIONS


def grade(
    *files: InputFile,
    reading: InputOptions = InputOptions(),
    grading: GradingOptions = GradingOptions(),
    structured: StructuredFileOptions = StructuredFileOptions(),
    output: OutputOptions = OutputOptions(),
    report: ReportOptions = ReportOptions(),
    engine: EngineOptions = EngineOptions(),
) -> int:
    """Grade files of responses, and show where the points were lost.

    Each row needs a response and a reference. Usual names for them, such as output and gold, are detected.

    Parameters
    ----------
    files
        JSONL, JSON, CSV, TSV, xlsx or Parquet files, gzipped or not, or folders of them. `-` is standard input.
    """
    grader = grading.grader(**structured.settings())
    reader = structured.reader(reading, files)
    with report.page(reader.paths, out=output.out) as page:
        with output.writer(reader.paths) as writer, progress_bar("Grading") as advance:
            summary = grade_batches(
                reader.batches(),
                grader,
                page.tee(writer),
                engine=engine.build(),
                sections=SECTIONS,
                on_progress=advance,
            )
        page.add("grade", summary)
    output.show(summary, lambda console: print_summary(console, summary, VIEWS))
    return exits.SOME_ERRORS if summary.errors else exits.DONE
