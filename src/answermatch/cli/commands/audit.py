from typing import Annotated

from cyclopts import Parameter

from answermatch.cli import exits
from answermatch.cli.options.input import InputFile, InputOptions
from answermatch.cli.options.output import OutputOptions
from answermatch.cli.options.questions import QuestionFiles
from answermatch.cli.options.report import ReportOptions
from answermatch.errors import InputError
from answermatch.report.audit import print_audit
from answermatch.report.progress import progress_bar


def audit(
    *files: InputFile,
    train: Annotated[list[str] | None, Parameter(metavar="FILE")] = None,
    seed: Annotated[int, Parameter(metavar="N")] = 0,
    model: Annotated[str | None, Parameter(metavar="hf:NAME")] = None,
    epochs: Annotated[int, Parameter(metavar="N")] = 3,
    learning_rate: Annotated[float, Parameter(metavar="RATE")] = 5e-5,
    reading: InputOptions = InputOptions(),
    output: OutputOptions = OutputOptions(),
    report: ReportOptions = ReportOptions(),
) -> int:
    """Measure how far a multiple-choice benchmark's options alone can get you.

    A classifier that never sees a question learns to pick the right option, and is tested on held-out questions.

    Parameters
    ----------
    files
        Files of questions with options, folders of them, or `hf://OWNER/NAME[:CONFIG][@SPLIT]`.
    train
        The training split. Without it, half of the questions are drawn to train on. Repeatable.
    seed
        Seeds the split, the shuffling of options and the training.
    model
        Fine-tune this transformer encoder, from the Hugging Face Hub or a folder.
    epochs
        Passes over the training questions, with --model.
    learning_rate
        The peak learning rate, with --model.
    """
    from answermatch.multiple_choice.audit.auditing import audit_options
    from answermatch.multiple_choice.audit.encoder import FineTunedEncoder

    if model is not None and not (model.startswith("hf:") and model[3:]):
        raise InputError(f"--model {model}: the audit fine-tunes in process; give hf:NAME or hf:FOLDER")
    if not 0 <= seed < 2**32:
        raise InputError(f"--seed must be from 0 to {2**32 - 1}")
    tested, training = QuestionFiles(files, reading), QuestionFiles(train, reading) if train else None
    inputs = tested.paths + (training.paths if training else [])
    with report.page(inputs, out=output.out) as page, output.writer(inputs) as writer, progress_bar("Training") as bar:
        summary, guesses = audit_options(
            tested.read(need_options=True),
            training.read(need_options=True) if training else None,
            classifier=FineTunedEncoder(model[3:], epochs, learning_rate, bar) if model else None,
            seed=seed,
        )
        if writer:
            for guess in guesses:
                writer.write(guess.row())
        page.add("audit", summary)
    output.show(summary, lambda console: print_audit(console, summary))
    return exits.SOME_ERRORS if summary.errors else exits.DONE
