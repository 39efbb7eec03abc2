"""What the reader of a comparison must be told, in plain sentences."""

from collections.abc import Collection, Iterator, Mapping, Sequence

from answermatch.stats.figures import is_largely_guessed
from answermatch.stats.identity import reuse_note
from answermatch.stats.leaderboard import Pair
from answermatch.stats.names import counted
from answermatch.stats.outcomes import POSITION, Outcome, Pairing
from answermatch.stats.ranks import RankChanges

_Systems = Mapping[str, Sequence[Outcome]]
_NAME_THE_QUESTION = "name the column that identifies a question with --map item=COLUMN"


def nothing_to_compare(systems: _Systems, pairs: Sequence[Pair], column: str) -> Iterator[str]:
    graded = sum(any(row.status != "error" for row in rows) for rows in systems.values())
    apart = [pair for pair in pairs if not pair.questions]
    if not graded:
        yield "There are no graded rows, so there is nothing to compare."
    elif graded == 1:
        yield (
            "Only one model has graded rows, so there is nothing to compare it with. "
            "Give a second verdict file, or name the column that tells the models apart with --map model=COLUMN."
        )
    elif len(apart) == len(pairs):
        first, *others = ({row.identity.question for row in rows} - {None} for rows in systems.values())
        same_text = any(first & other for other in others)
        fix = "to pair them on the question's text, give --map item=question" if same_text else _NAME_THE_QUESTION
        yield (
            "The models have no shared questions, so no difference can be tested. "
            f"Rows were paired on their {column}; {fix}."
        )
    elif apart:
        yield (
            f"No shared questions, and so no test, for {counted(len(apart), 'pair')}, such as {apart[0].first} and "
            f"{apart[0].second}. If the files are parts of one run, give --merge."
        )
    elif not any(pair.wins or pair.losses for pair in pairs):
        yield "The models have the same result on every shared question, so nothing tells them apart."


def pairing(found: Pairing, pairs: Sequence[Pair]) -> Iterator[str]:
    if found.reused:
        yield reuse_note(found.reused)
    tested = [pair for pair in pairs if pair.questions]
    if not tested:
        return
    if found.column == POSITION:
        yield f"Rows were paired in their order, for want of an item, id or question; {_NAME_THE_QUESTION}."
    worst = max(tested, key=lambda pair: pair.only_first + pair.only_second)
    if worst.only_first or worst.only_second:
        yield (
            f"Unpaired rows count in a model's accuracy but not in its tests: {worst.only_first:,} of {worst.first} "
            f"and {worst.only_second:,} of {worst.second} have no graded partner in the other"
            f"{', which is the most in any pair' * (len(tested) > 1)}."
        )


def references(pairs: Sequence[Pair], column: str) -> Iterator[str]:
    worst = max(pairs, key=lambda pair: pair.other_references, default=None)
    if worst and worst.other_references:
        yield (
            f"{worst.first} and {worst.second} have different references for "
            f"{counted(worst.other_references, 'paired question')}. Check that the {column} means the same in both."
        )


def ranking(ranks: Sequence[RankChanges], runs: Mapping[str, Collection[str]]) -> Iterator[str]:
    for changes in ranks:
        ranked = {model.model for model in changes.models}
        if absent := sorted({*runs[changes.first], *runs[changes.second]} - ranked):
            yield (
                f"Not ranked, for want of graded rows in both {changes.first} and {changes.second}: "
                f"{', '.join(absent)}."
            )
        if changes.kendall_tau is None:
            cause = "they share fewer than two models" if len(changes.models) < 2 else "one has all the models level"
            yield f"There is no Kendall's τ for {changes.first} and {changes.second}: {cause}."


def grading(
    rows: Sequence[Outcome], errors: int, signatures: Mapping[str, Sequence[str]], *, across_runs: bool
) -> Iterator[str]:
    if errors:
        yield f"Errors: {counted(errors, 'row')} could not be graded. They are left out, not counted as wrong."
    if undecided := sum(row.status == "undecided" for row in rows):
        guessed = is_largely_guessed(undecided, sum(row.correct for row in rows), len(rows) - errors)
        advice = " So much of this is guessed; settle them with grade --matcher, or with --labels."
        yield f"Undecided: {counted(undecided, 'row')}, counted by best guess.{advice * guessed}"
    # Between two protocols, the graders are meant to differ.
    graders = {(row.run, row.signature) for row in rows if row.signature}
    if len(signatures) > 1 and not (across_runs and len(graders) == len({run for run, _ in graders})):
        yield "The graders' signatures differ, so a difference may come from the grading and not from the models."
