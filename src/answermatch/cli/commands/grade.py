from answermatch.cli import exits
from answermatch.cli.options.engine import EngineOptions
from answermatch.cli.options.grading import GradingOptions
from answermatch.cli.options.input import InputFile, InputOptions
from answermatch.cli.options.matcher import MatcherOptions, with_usage
from answermatch.cli.options.model import CallOptions
from answermatch.cli.options.output import OutputOptions
from answermatch.cli.options.report import ReportOptions
from answermatch.cli.options.structured import StructuredFileOptions
from answermatch.report.logged import logged_view
from answermatch.report.progress import progress_bar
from answermatch.report.structured import VIEWS
from answermatch.report.summary import SectionView, print_summary
from answermatch.report.usage import matcher_view
from answermatch.runner.grading import grade_batches
from answermatch.stats.logged import LoggedScores
from answermatch.stats.structured import SECTIONS

_SECTIONS = (*SECTIONS, LoggedScores)
_VIEWS: dict[str, SectionView] = {**VIEWS, "logged": logged_view, "matcher": matcher_view}


def grade(
    *files: InputFile,
    reading: InputOptions = InputOptions(),
    grading: GradingOptions = GradingOptions(),
    structured: StructuredFileOptions = StructuredFileOptions(),
    matching: MatcherOptions = MatcherOptions(),
    calls: CallOptions = CallOptions(),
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
        Logs of lm-eval, Inspect, lighteval and OpenAI Batch are detected.
    """
    matcher = matching.load(calls, has_model=False)
    grader = grading.grader(matcher=matcher, **structured.settings())
    reader = structured.reader(reading, files, matching.columns())
    if calls.dry_run:  # these verdicts are unsettled, and must not replace real ones
        output, report = OutputOptions(json=output.json), ReportOptions()
    with report.page(reader.paths, out=output.out) as page:
        with output.writer(reader.paths) as writer, progress_bar("Grading") as advance:
            summary = grade_batches(
                reader.batches(),
                grader,
                page.tee(writer),
                engine=engine.build(),
                sections=_SECTIONS,
                on_progress=advance,
            )
        summary = with_usage(summary, matcher)
        page.add("grade", summary)
    output.show(summary, lambda console: print_summary(console, summary, _VIEWS))
    return exits.SOME_ERRORS if summary.errors else exits.DONE
