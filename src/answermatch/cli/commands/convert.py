import logging
import os
from contextlib import ExitStack
from typing import Annotated

from cyclopts import Parameter
from msgspec.structs import replace

from answermatch.cli import exits
from answermatch.cli.options.input import InputFile, InputOptions
from answermatch.cli.options.model import CallOptions, ModelOptions
from answermatch.cli.options.output import OutputOptions
from answermatch.cli.options.questions import QuestionFiles
from answermatch.cli.options.report import ReportOptions
from answermatch.errors import InputError
from answermatch.files.destination import is_standard_output
from answermatch.files.writer import open_writer
from answermatch.multiple_choice.convert.converting import convert_questions
from answermatch.multiple_choice.convert.filters import MIN_RATING, MIN_SCORE, ModelFilter, OfflineFilter
from answermatch.report.conversion import print_conversion

_log = logging.getLogger(__name__)


def convert(
    *files: InputFile,
    dropped: Annotated[str | None, Parameter(metavar="FILE")] = None,
    min_score: Annotated[float | None, Parameter(metavar="SHARE")] = None,
    threshold: Annotated[int | None, Parameter(metavar="RATING")] = None,
    max_tokens: Annotated[int, Parameter(metavar="N")] = 2048,
    reading: InputOptions = InputOptions(),
    output: OutputOptions = OutputOptions(),
    report: ReportOptions = ReportOptions(),
    model: ModelOptions = ModelOptions(),
    calls: CallOptions = CallOptions(),
) -> int:
    """Turn multiple-choice questions into free-form ones.

    The right option's text becomes the reference. Only questions that stand alone and have one answer are kept.

    Parameters
    ----------
    files
        Files of questions with options, folders of them, or `hf://OWNER/NAME[:CONFIG][@SPLIT]`.
    dropped
        Write the dropped questions here, with their reasons. By default beside --out, as `NAME.dropped.jsonl`.
    min_score
        Without --model, keep questions that score at least this. By default 0.57. With 0, only the rules apply.
    threshold
        With --model, keep questions whose specificity and uniqueness reach this, out of 10. By default 8.
    max_tokens
        The limit for each reply of --model.
    """
    rater = model.load(calls)
    if rater is None and (threshold is not None or calls.dry_run):
        raise InputError("--threshold and --dry-run need --model; offline, use --min-score")
    if rater is not None and min_score is not None:
        raise InputError("--min-score is for offline use; with --model, use --threshold")
    filter = (
        ModelFilter(rater, MIN_RATING if threshold is None else threshold, max_tokens)
        if rater
        else OfflineFilter(MIN_SCORE if min_score is None else min_score)
    )
    source = QuestionFiles(files, reading)
    inputs, dropped = source.paths, _dropped_path(dropped, output.out)
    with ExitStack() as stack:
        page = stack.enter_context((ReportOptions() if calls.dry_run else report).page(inputs, out=output.out))
        keep = None if calls.dry_run else stack.enter_context(output.writer(inputs))
        drop = None if calls.dry_run or not dropped else stack.enter_context(open_writer(dropped, inputs))
        converted = convert_questions(source.read(need_options=True), filter)
        for writer, rows in ((keep, converted.kept), (drop, converted.dropped)):
            if writer:
                for row in rows:
                    writer.write(row)
        summary = replace(converted.summary, usage=rater.usage if rater else None)
        page.add("convert", summary)
    if drop and converted.dropped:
        _log.info("the dropped questions and their reasons are in %s", dropped)
    output.show(summary, lambda console: print_conversion(console, summary))
    return exits.SOME_ERRORS if summary.errors else exits.DONE


def _dropped_path(given: str | None, out: str | None) -> str | None:
    if given is not None:
        if is_standard_output(given) or (out and os.path.realpath(given) == os.path.realpath(out)):
            raise InputError("--dropped needs a file of its own")
        return given
    if out is None or is_standard_output(out) or (os.path.exists(out) and not os.path.isfile(out)):
        return None
    stem, suffix = os.path.splitext(out.removesuffix(".gz"))
    return f"{stem}.dropped{suffix or '.jsonl'}"
