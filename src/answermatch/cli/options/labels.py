"""Flags for people's labels."""

from dataclasses import dataclass
from typing import Annotated

from cyclopts import Group, Parameter

from answermatch.errors import InputError

GROUP = Group("Labels", sort_key=2.7)


@Parameter(name="*", group=GROUP)
@dataclass(frozen=True, kw_only=True)
class LabelValueOptions:
    label_values: Annotated[list[str] | None, Parameter(metavar="OWN=LABEL")] = None
    """What your own labels mean, as in `A=1,B=0,C=no_answer`. With nothing after `=`, it is no label. Repeatable."""

    @property
    def values(self) -> dict[str, str]:
        pairs = [pair.rpartition("=") for given in self.label_values or () for pair in given.split(",")]
        if not all(equals for _, equals, _ in pairs):
            raise InputError("--label-values: expected OWN=LABEL, as in --label-values A=1,B=0,C=no_answer")
        return {own: label for own, _, label in pairs}


@Parameter(name="*", group=GROUP)
@dataclass(frozen=True, kw_only=True)
class LabelOptions(LabelValueOptions):
    labels: Annotated[list[str] | None, Parameter(metavar="FILE")] = None
    """Let these labels decide their rows: the page's export, or any file with a `label` and an id. Repeatable."""
