"""Corrected accuracy from verdict files and a file of labels drawn from them at random."""

from collections.abc import Iterable, Sequence

from msgspec.structs import asdict, replace

from answermatch.errors import InputError
from answermatch.files.labels import LabelledRow, Population, random_sample
from answermatch.files.verdicts import GradedRow
from answermatch.stats.corrected import FEW_LABELS, Corrected, corrected_accuracy
from answermatch.stats.identity import question_of
from answermatch.stats.names import as_name, counted
from answermatch.stats.tally import UNNAMED_MODEL

_Scored = tuple[str, float, object]


class Estimate(Corrected, frozen=True, kw_only=True):
    models: dict[str, Corrected]
    """Where there are several: each one that has a label, from its own part of the sample."""
    errors: int


def estimate_accuracy(verdicts: Iterable[GradedRow], labels: Iterable[LabelledRow], width: float) -> Estimate:
    """Raises InputError unless the labels are a random sample of these very verdicts."""
    population = Population()
    scored: list[_Scored] = []
    errors = 0
    for graded in verdicts:
        fields, verdict = graded.row.fields, graded.verdict
        population.add(fields, verdict)
        if verdict.status == "error":
            errors += 1
        else:
            scored.append((as_name(fields.get("model")) or UNNAMED_MODEL, verdict.score or 0.0, question_of(fields)))
    if not scored:
        raise InputError("there are no graded rows, so there is no accuracy to correct")
    sample = random_sample(labels, population)
    whole = _corrected(sample, scored, width)
    models = _by_model(sample, scored, width)
    notes = list(whole.notes)
    if whole.labels >= FEW_LABELS and any(model.labels < FEW_LABELS for model in models.values()):
        notes.append(f"The figures for a model with fewer than {FEW_LABELS} labels are rough.")
    if models and (unlabelled := len({model for model, _, _ in scored}) - len(models)):
        notes.append(f"The sample has no row from {counted(unlabelled, 'model')}.")
    if errors:
        notes.append(f"Errors: {counted(errors, 'row')} could not be graded. The estimate is for the others.")
    return Estimate(**asdict(replace(whole, notes=notes)), models=models, errors=errors)


def _by_model(sample: Sequence[LabelledRow], scored: Sequence[_Scored], width: float) -> dict[str, Corrected]:
    rows: dict[str, list[_Scored]] = {}
    for row in scored:
        rows.setdefault(row[0], []).append(row)
    labelled: dict[str, list[LabelledRow]] = {}
    for each in sample:
        labelled.setdefault(as_name(each.row.fields.get("model")) or UNNAMED_MODEL, []).append(each)
    if len(rows) < 2:
        return {}
    return {model: _corrected(labelled[model], rows[model], width) for model in sorted(rows) if model in labelled}


def _corrected(sample: Sequence[LabelledRow], scored: Sequence[_Scored], width: float) -> Corrected:
    return corrected_accuracy(
        [each.label for each in sample],
        [each.verdict.score or 0.0 for each in sample],
        [score for _, score, _ in scored],
        clusters=[question for _, _, question in scored],
        width=width,
    )
