"""Flags for the labels that protocols are measured against."""

from dataclasses import dataclass
from typing import Annotated

from cyclopts import Group, Parameter

from answermatch.errors import InputError
from answermatch.files.reader import Reader
from answermatch.multiple_choice.run.trusted import LABEL_FILE_COLUMNS, Trusted, TrustedFile


@Parameter(name="*", group=Group("Trusted labels", sort_key=2.5))
@dataclass(frozen=True, kw_only=True)
class TrustedOptions:
    labels: Annotated[str | None, Parameter(metavar="FILE")] = None
    """Labels for the free-form responses: `label` as 1 or 0, with `item` or `id`. The report page exports these."""
    trusted: Annotated[str | None, Parameter(metavar="NAME")] = None
    """A column of such labels, or a protocol whose sure verdicts serve as labels, such as `matching` on math."""

    @property
    def paths(self) -> list[str]:
        return [self.labels] if self.labels else []

    def load(self) -> Trusted | None:
        if self.labels and self.trusted:
            raise InputError("--labels and --trusted both give the trusted labels; give one")
        if self.labels:
            return TrustedFile(self.labels, Reader(self.paths, LABEL_FILE_COLUMNS))
        return Trusted(self.trusted) if self.trusted else None
