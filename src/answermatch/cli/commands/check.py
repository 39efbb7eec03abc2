import sys
from typing import Annotated

from cyclopts import Parameter

import answermatch as am
from answermatch.cli import exits
from answermatch.cli.options.grading import GradingOptions
from answermatch.cli.options.matcher import MatcherOptions
from answermatch.cli.options.model import CallOptions
from answermatch.cli.options.output import SummaryOptions
from answermatch.cli.options.structured import StructuredOptions
from answermatch.files.cells import from_cell


def check(
    response: Annotated[str, Parameter(allow_leading_hyphen=True)],
    /,
    *,
    reference: Annotated[list[str], Parameter(metavar="TEXT", allow_leading_hyphen=True)],
    question: Annotated[str | None, Parameter(metavar="TEXT", allow_leading_hyphen=True)] = None,
    choices: Annotated[list[str] | None, Parameter(metavar="TEXT", allow_leading_hyphen=True)] = None,
    grading: GradingOptions = GradingOptions(),
    structured: StructuredOptions = StructuredOptions(),
    matching: MatcherOptions = MatcherOptions(),
    calls: CallOptions = CallOptions(),
    output: SummaryOptions = SummaryOptions(),
) -> int:
    """Grade one response, and explain the verdict.

    Parameters
    ----------
    response
        The model's response, or `-` to read it from standard input.
    reference
        The right answer. Repeat it to accept any of several.
    question
        The question, which can settle units and percentages.
    choices
        The options of a multiple-choice question: repeat the flag for each, or give one JSON list.
    """
    grader = grading.grader(matcher=matching.load(calls, has_model=False), **structured.settings())
    options = from_cell("choices", choices[0]) if choices and len(choices) == 1 else None
    result = am.check(
        sys.stdin.buffer.read().decode("utf-8-sig", "replace") if response == "-" else response,
        reference=reference[0] if len(reference) == 1 else reference,
        question=question,
        choices=options if isinstance(options, list) else choices,
        grader=grader,
    )
    output.finish(result)
    return exits.SOME_ERRORS if result.status == "error" else exits.DONE
