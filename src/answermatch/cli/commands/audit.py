from typing import Annotated

from cyclopts import Parameter

import answermatch as am
from answermatch.cli.options.input import InputFile, InputOptions
from answermatch.cli.options.output import OutputOptions
from answermatch.cli.options.report import ReportOptions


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
    result = am.audit(
        *reading.paths(files),
        train=train and reading.paths(train),
        seed=seed,
        model=model,
        epochs=epochs,
        learning_rate=learning_rate,
        out=output.path,
        report=report.report,
        columns=reading.columns,
        **reading.options,
    )
    return output.finish(result)
