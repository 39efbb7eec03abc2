from answermatch.cli import exits
from answermatch.cli.options.engine import EngineOptions
from answermatch.cli.options.grading import GradingOptions
from answermatch.cli.options.input import InputFile, InputOptions
from answermatch.cli.options.output import OutputOptions
from answermatch.files.columns import ITEM_COLUMNS
from answermatch.report.progress import progress_bar
from answermatch.report.summary import print_summary
from answermatch.runner.grading import grade_batches


def grade(
    *files: InputFile,
    reading: InputOptions = InputOptions(),
    grading: GradingOptions = GradingOptions(),
    output: OutputOptions = OutputOptions(),
    engine: EngineOptions = EngineOptions(),
) -> int:
    """Grade files of responses, and show where the points were lost.

    Each row needs a response and a reference. Usual names for them, such as output and gold, are detected.

    Parameters
    ----------
    files
        JSONL, JSON, CSV, TSV, xlsx or Parquet files, gzipped or not, or folders of them. `-` is standard input.
    """
    grader = grading.grader()
    reader = reading.reader(files, ITEM_COLUMNS)
    with output.writer(reader.paths) as writer, progress_bar("Grading") as advance:
        summary = grade_batches(reader.batches(), grader, writer, engine=engine.build(), on_progress=advance)
    output.show(summary, lambda console: print_summary(console, summary))
    return exits.SOME_ERRORS if summary.errors else exits.DONE
