"""Reading question files under the usual input flags."""

from collections.abc import Sequence
from dataclasses import dataclass

from answermatch.cli.options.input import InputOptions
from answermatch.files.sources import STANDARD_STREAM
from answermatch.multiple_choice.questions import QUESTION_COLUMNS, QuestionSet, read_questions
from answermatch.multiple_choice.sources import HUB_PREFIX


@dataclass(frozen=True, slots=True)
class QuestionFiles:
    names: Sequence[str]
    flags: InputOptions

    @property
    def paths(self) -> list[str]:
        """The files on this machine, which no output may replace."""
        local = self._local
        return self.flags.reader(local, QUESTION_COLUMNS).paths if local or not self.names else []

    @property
    def _local(self) -> list[str]:
        return [name for name in self.names if not name.startswith(HUB_PREFIX)]

    def read(self, *, need_options: bool = False) -> QuestionSet:
        flags = self.flags
        mapping = flags.reader([STANDARD_STREAM], QUESTION_COLUMNS).columns.mapping
        names = self.names or [STANDARD_STREAM]
        return read_questions(
            names, mapping=mapping, encoding=flags.encoding, sheet=flags.sheet, need_options=need_options
        )
