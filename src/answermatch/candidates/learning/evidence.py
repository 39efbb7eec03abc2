"""What speaks for each of a pool's answers. The names are those of the weights in a rulebook."""

import math
import re
from collections import Counter
from functools import lru_cache

from answermatch.candidates.alignment import value_of
from answermatch.candidates.learning.steps import steps_in
from answermatch.candidates.pool import Candidate, Pool, Task
from answermatch.candidates.voting import Group
from answermatch.values.numbers import DIGITS

Evidence = dict[str, float]

OF_WORKING = frozenset(
    {
        *("steps", "false_step", "steps_hold", "follows_from_steps", "leaves_its_steps"),
        *("reached", "never_reached", "names_its_option", "names_another_option"),
        *("unused_figures", "copied_from_question", "not_positive", "fraction_from_whole"),
    }
)
"""What takes a look through the text, and so costs time."""
SCALED = ("best_score", "mean_score", "logprob")
"""What comes on a scale of the user's own."""
OF_VOTES = ("bias", "log_share", "share", "unopposed")
MODEL, POSITION = "model:", "position:"

_FIGURE = re.compile(rf"(?=[\d.])(?:{DIGITS})")
_MAX_CHARS = 2_000
_CONCLUSION_CHARS = 250


def evidence_for(pool: Pool, by_answer: list[Group], *, working: bool = True) -> list[Evidence]:
    """For each group: its votes, who cast them, and the mean of what is known of its members."""
    total = sum([each.votes for each in pool.candidates])
    of_model = Counter[str | None]()
    for each in pool.candidates:
        of_model[each.model] += each.votes
    lengths = [math.log1p(len(each.diagnosis.working)) for group in by_answer for each in group]
    usual_length = sum(lengths) / max(len(lengths), 1)
    found = []
    for group in by_answer:
        votes = sum([each.votes for each in group])
        own: Evidence = {"bias": 1.0, "log_share": math.log(votes / total), "share": votes / (total + 1)}
        own["unopposed"] = len(by_answer) == 1
        for each in group:
            part, diagnosis = each.votes / votes, each.diagnosis
            signs = [("length", (math.log1p(len(diagnosis.working)) - usual_length) / 2), ("marked", diagnosis.marked)]
            signs += [("residue", diagnosis.residue), ("mended", diagnosis.mended)]
            if working:
                signs += _of_working(diagnosis.working[-_MAX_CHARS:], diagnosis.answer or "", pool.task)
            for name, value in signs:
                if value:
                    own[name] = own.get(name, 0.0) + part * value
            if each.model is not None:
                own[MODEL + each.model] = own.get(MODEL + each.model, 0.0) + each.votes / of_model[each.model]
            if (place := each.origin if each.place is None else each.place) is not None:
                own[f"{POSITION}{place}"] = 1.0
        found.append(own | _of_scores(group))
    return found


def _of_scores(group: list[Candidate]) -> Evidence:
    found: Evidence = {}
    if scores := [score for each in group for score in (each.score, *each.merged_scores) if score is not None]:
        found = {"best_score": max(scores), "mean_score": sum([score / len(scores) for score in scores])}
    if logprobs := [each.logprob for each in group if each.logprob is not None]:
        found["logprob"] = sum([logprob / len(logprobs) for logprob in logprobs])
    return found


def _figures(text: str) -> list[float]:
    return [float(figure.replace(",", "")) for figure in _FIGURE.findall(text)]


@lru_cache(maxsize=64)
def _given(question: str) -> frozenset[float]:
    return frozenset(_figures(question[-_MAX_CHARS:]))


@lru_cache(maxsize=1_024)
def _size(answer: str) -> float | None:
    value = value_of(answer)
    return float(value) if value is not None and abs(value) < 1e300 else None


@lru_cache(maxsize=512)  # a pool is looked at again each time that it might stop
def _of_working(working: str, answer: str, task: Task) -> tuple[tuple[str, float], ...]:
    given, figures, steps = _given(task.question), _figures(working), steps_in(working)
    found: Evidence = {"unused_figures": len(given.difference(figures)) / len(given)} if given else {}
    if steps:
        found["steps"] = math.log1p(len(steps))
        found["steps_hold" if all(step.holds for step in steps) else "false_step"] = 1
    if task.kind != "choice":
        value, before = _size(answer), figures[-4:-1]
    elif len(answer) == 1 and 0 <= (index := ord(answer) - ord("A")) < len(task.choices):
        value, before, ending = _size(task.choices[index]), figures[-3:], working[-_CONCLUSION_CHARS:].lower()
        named = [at for at, choice in enumerate(task.choices) if len(choice) > 1 and choice.lower() in ending]
        found["names_its_option" if index in named else "names_another_option"] = bool(named)
    else:
        value = None
    if value is not None:
        found["reached" if abs(value) in before else "never_reached"] = 1
        found["follows_from_steps" if steps and steps[-1].result == value else "leaves_its_steps"] = bool(steps)
        found["copied_from_question"], found["not_positive"] = value in given, value <= 0
        found["fraction_from_whole"] = value % 1 > 0 and all(figure % 1 == 0 for figure in given)
    return tuple(found.items())
