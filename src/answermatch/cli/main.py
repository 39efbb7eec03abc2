"""The entry point: finds the command, runs it, and turns failures into one line and an exit code."""

import errno
import importlib
import io
import logging
import os
import pkgutil
import signal
import sys
from collections.abc import Sequence
from typing import TYPE_CHECKING, NoReturn

from answermatch.cli import commands, exits
from answermatch.errors import AnswermatchError, InputError
from answermatch.version import __version__

if TYPE_CHECKING:
    from cyclopts import App

_GROUPS = {
    "Grade": ("grade", "check", "report", "compare", "serve"),
    "Check and tune the grader": ("agree", "estimate", "fit", "lint", "aspects"),
    "Leave multiple choice": ("audit", "convert", "run", "protocols"),
    "Pick from many samples": ("sample", "construct", "calibrate", "select"),
}


class _Messages(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        _say("warning" if record.levelno >= logging.WARNING else "note", record.getMessage())


def _say(label: str, message: str) -> None:
    from answermatch.report.terminal import printable

    print(f"{label}: {printable(message)}", file=sys.stderr)


def _build_app(first_token: str, short_help: bool) -> "App":
    from cyclopts import App, Group, Parameter

    app = App(
        name="answermatch",
        help="Decide whether a language model's answer is right, and account for every lost point.",
        version=__version__,
        group_commands=Group("About", sort_key=len(_GROUPS)),
        help_flags=["--help", "-h"] if short_help else ["--help"],
        default_parameter=Parameter(negative=(), json_list=False, json_dict=False),
        result_action="return_value",
        exit_on_error=False,
        print_error=False,
        suppress_keyboard_interrupt=False,
    )
    names = [module.name for module in pkgutil.iter_modules(commands.__path__) if not module.name.startswith("_")]
    places = {
        name: (group, at)
        for order, (title, members) in enumerate(_GROUPS.items())
        for group in [Group(title, sort_key=order)]
        for at, name in enumerate(members)
    }
    # Only the overview needs every command, and some of them are slow to import.
    for name in [first_token] if first_token in names else names:
        group, at = places.get(name, (None, None))
        command = getattr(importlib.import_module(f"{commands.__name__}.{name}"), name)
        app.command(command, name=name, group=group, sort_key=at)
    return app


def _dispatch(arguments: Sequence[str]) -> int:
    if list(arguments) == ["--version"]:
        print(__version__)
        return exits.DONE
    from cyclopts import CycloptsError

    first = arguments[0] if arguments else ""
    # Among other arguments, -h may be an answer: minus h.
    app = _build_app(first, short_help=len(arguments) <= 2)
    try:
        return int(app(list(arguments)) or exits.DONE)
    except CycloptsError as problem:
        command = f"answermatch {first}" if first in app and not first.startswith("-") else "answermatch"
        raise InputError(f"{' '.join(str(problem).split())} See: {command} --help") from None


def run(arguments: Sequence[str]) -> int:
    """Run one command and return its exit code."""
    log, handler = logging.getLogger("answermatch"), _Messages()
    level = log.level
    log.addHandler(handler)
    log.setLevel(logging.INFO)
    try:
        code = _dispatch(arguments)
        sys.stdout.flush()
        return code
    except AnswermatchError as problem:
        _say("error", str(problem))
        return exits.UNUSABLE
    except BrokenPipeError:
        return exits.PIPE_CLOSED
    except OSError as problem:
        place = f"{problem.filename}: " if problem.filename else ""
        fix = "; free some space or write elsewhere" if problem.errno in (errno.ENOSPC, errno.EDQUOT) else ""
        _say("error", f"{place}{problem.strerror or problem}{fix}")
        return exits.UNUSABLE
    except KeyboardInterrupt:
        print("interrupted", file=sys.stderr)
        return exits.INTERRUPTED
    finally:
        log.removeHandler(handler)
        log.setLevel(level)


def main() -> NoReturn:
    # Unwinding, unlike dying on the spot, removes a half-written output file.
    signal.signal(signal.SIGTERM, lambda number, frame: sys.exit(128 + number))
    if sys.stdout is None:  # some schedulers close it
        sys.stdout = open(os.devnull, "w")  # noqa: SIM115
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    code = run(sys.argv[1:])
    try:
        sys.stdout.flush()
    except OSError:
        # Python flushes again on its way out, and would print the same failure.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    sys.exit(code)
