"""What a runner is given, and what it returns."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal, Protocol

from answermatch.errors import AnswermatchError
from answermatch.match.structured.settings import Sandbox

Outcome = Literal[
    "passed", "failed", "exception", "syntax_error", "timeout", "memory_limit", "process_limit", "output_limit"
]

MIB = 1 << 20
MAX_PROCESSES = 32
MAX_FILE_BYTES = 16 * MIB
"""Of one file, and of what a program prints."""
FOLDER_BYTES = 64 * MIB


class NotRunError(AnswermatchError):
    """The sandbox or the tests do not work, whatever the program is."""


@dataclass(frozen=True, slots=True)
class Program:
    source: str
    question: str = ""
    """The code that the question showed, whose imports and helpers the program may rely on."""


@dataclass(frozen=True, slots=True)
class Assertions:
    """Code that uses what the program defines, and raises if that is wrong."""

    source: str
    entry_point: str = ""
    """What is tested: a name, or an expression such as Solution().add."""
    reference: str = ""
    """A right program, whose imports the tests may rely on."""


@dataclass(frozen=True, slots=True)
class Exchanges:
    """Each standard input with the output that it must bring."""

    pairs: Sequence[tuple[str, str]]
    matches: Callable[[str, str], bool]
    """Takes the expected and the given output."""


@dataclass(frozen=True, slots=True)
class Result:
    outcome: Outcome
    """That of the first test that did not pass."""
    passed: int
    total: int
    note: str = ""
    doubt: str = ""
    """Why the failure may be the runner's and not the program's."""


class Runner(Protocol):
    """Tests programs in one language."""

    def run(self, program: Program, tests: Assertions | Exchanges, sandbox: Sandbox) -> Result:
        """Raises NotRunError."""
