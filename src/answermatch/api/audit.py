"""`audit` as a function."""

from typing import TYPE_CHECKING, Unpack

from answermatch.api.files import Reading, Source, outputs
from answermatch.api.questions import Questions
from answermatch.api.result import Tables, WithRows, flat
from answermatch.errors import InputError
from answermatch.files.sources import StrPath
from answermatch.multiple_choice import summaries
from answermatch.multiple_choice.audit.auditing import audit_options
from answermatch.multiple_choice.audit.encoder import FineTunedEncoder
from answermatch.report.audit import print_audit
from answermatch.report.progress import progress_bar

if TYPE_CHECKING:
    from rich.console import Console


class Audit(WithRows, summaries.Audit, frozen=True, dict=True):
    """What `audit` found. Its rows are the held-out questions, each with the classifier's guess."""

    _command = "audit"

    def _draw(self, console: "Console") -> None:
        print_audit(console, self)

    def _tables(self) -> Tables:
        return {
            "shortcuts": lambda: (flat(each, name=each.name) for each in self.shortcuts),
            "categories": lambda: (flat(each, category=name) for name, each in self.categories.items()),
            "questions": lambda: (dict(row.pop("audit"), **row) for row in self.to_rows()),
        }


def audit(
    *sources: Source,
    train: Source = None,
    seed: int = 0,
    model: str | None = None,
    epochs: int = 3,
    learning_rate: float = 5e-5,
    out: StrPath | None = None,
    report: StrPath | None = None,
    **reading: Unpack[Reading],
) -> Audit:
    """Measure how far a multiple-choice benchmark's options alone can get you.

    Without `train`, half of the questions are drawn to train on. `model` is an encoder to fine-tune, as `hf:NAME`.
    """
    if model is not None and not (model.startswith("hf:") and model[3:]):
        raise InputError(f"--model {model}: the audit fine-tunes in process; give hf:NAME or hf:FOLDER")
    if not 0 <= seed < 2**32:
        raise InputError(f"--seed must be from 0 to {2**32 - 1}")
    tested, training = Questions(sources, reading), None if train is None else Questions([train], reading)
    inputs = tested.paths + (training.paths if training else [])
    with outputs(inputs, out, report, keep=True) as (page, writer, lines), progress_bar("Training") as bar:
        summary, guesses = audit_options(
            tested.read(need_options=True),
            training.read(need_options=True) if training else None,
            classifier=FineTunedEncoder(model[3:], epochs, learning_rate, bar) if model else None,
            seed=seed,
        )
        if writer := page.tee(writer, "audit"):
            for guess in guesses:
                writer.write(guess.row())
        page.add("audit", summary)
    return Audit._of(summary, _inputs=inputs, _lines=lines)
