from dataclasses import replace
from typing import Annotated

from cyclopts import Parameter

from answermatch.cli import exits
from answermatch.cli.options.grading import GradingOptions
from answermatch.cli.options.matcher import MatcherOptions
from answermatch.cli.options.model import CallOptions
from answermatch.cli.options.structured import StructuredOptions
from answermatch.errors import InputError
from answermatch.integrations.rewards import Rewarder
from answermatch.integrations.server import process
from answermatch.integrations.server.routes import Routes
from answermatch.match.judges.loading import is_local


def serve(
    *,
    host: Annotated[str, Parameter(metavar="ADDRESS")] = "127.0.0.1",
    port: Annotated[int, Parameter(metavar="N")] = 8470,
    workers: Annotated[int, Parameter(metavar="N")] = 1,
    max_body: Annotated[int, Parameter(metavar="MIB")] = 16,
    format_weight: Annotated[float | None, Parameter(metavar="SHARE")] = None,
    prefill: Annotated[str, Parameter(metavar="TEXT", show_default=False)] = "",
    lenient_rewards: Annotated[bool, Parameter(show_default=False)] = False,
    grading: GradingOptions = GradingOptions(),
    structured: StructuredOptions = StructuredOptions(),
    matching: MatcherOptions = MatcherOptions(),
    calls: CallOptions = CallOptions(),
) -> int:
    """Grade over HTTP, for trainers and for programs in other languages.

    POST a row or a list of rows to /grade. /openrlhf and /slime take those trainers' own forms, and are strict.

    Parameters
    ----------
    host
        Any address but a loopback one needs a token in ANSWERMATCH_TOKEN.
    port
        0 takes any free one.
    workers
        The number of processes.
    max_body
        The largest request.
    format_weight
        The share of a trainer's reward that the format earns.
    prefill
        What a trainer's chat template puts before the response, such as `<think>`.
    lenient_rewards
        Pay trainers for unmarked answers too, and for an undecided one its chance of a match.
    """
    if not 0 <= port < 1 << 16 or workers < 1 or max_body < 1:
        raise InputError("--port must be from 0 to 65535, and --workers and --max-body 1 or more")
    if structured.repo is not None:
        raise InputError("--repo would let a request name files, so the server does not take it")
    if calls.dry_run or (lenient_rewards and grading.strict):
        raise InputError("the server takes neither --dry-run, nor --strict together with --lenient-rewards")
    grader = grading.grader(matcher=matching.load(calls), **structured.settings())
    # The matcher `local` only sharpens guesses, which a strict reward does not pay for.
    matcher = None if is_local(matching.matcher) and not lenient_rewards else grader.matcher
    rewarding = replace(grader, strict=not lenient_rewards, matcher=matcher)
    routes = Routes(grader, Rewarder(grader=rewarding, format_weight=format_weight, prefill=prefill))
    process.serve(routes, host, port, workers, max_body << 20)
    return exits.DONE
