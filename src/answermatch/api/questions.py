"""The questions that `audit`, `convert` and `run` start from."""

import os
from collections.abc import Sequence

from answermatch.api.files import Input, Reading, Source, file_options, is_path, named
from answermatch.errors import InputError
from answermatch.multiple_choice.questions import QUESTION_COLUMNS, QuestionSet, questions_in, read_questions
from answermatch.multiple_choice.sources import HUB_PREFIX


class Questions:
    """Files, `hf://` data sets and rows in memory. Nothing is read until the outputs are known to be writable."""

    def __init__(self, sources: Sequence[Source], reading: Reading) -> None:
        self._sources = [each for source in sources for _, each in named(source, QUESTION_COLUMNS)]
        if not self._sources:
            raise InputError("no input; give a path, rows or a data frame")
        self._reading = reading
        local = [each for each in self._sources if is_path(each) and not os.fspath(each).startswith(HUB_PREFIX)]
        self.paths = Input(local, QUESTION_COLUMNS, reading).paths if local else []

    def read(self, *, need_options: bool = False) -> QuestionSet:
        if all(map(is_path, self._sources)):
            mapping, options = self._reading.get("columns"), file_options(self._reading)
            return read_questions(self._sources, mapping=mapping, need_options=need_options, **options)
        tables = [Input([each], QUESTION_COLUMNS, self._reading) for each in self._sources]
        return questions_in(tables, need_options=need_options, reference_as=self._reading.get("reference_as"))
