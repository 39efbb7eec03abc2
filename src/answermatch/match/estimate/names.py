"""People's names that agree in part: "Dave Madden" is David Joseph Madden, and "Sam Elliott" is not Sam Waterston."""

from typing import Literal

from answermatch.match.estimate.case import Case
from answermatch.match.estimate.lexicon import GENERIC_WORDS, TITLES, are_forms_of_one_name
from answermatch.match.estimate.passage import Passage

Likeness = Literal["same", "surname", "first_name", "other"]
_ORDER: tuple[Likeness, ...] = ("same", "surname", "other", "first_name")

_MAX_PARTS = 5
_MAX_ALIASES = 40


def compare_names(case: Case) -> Likeness | None:
    """For the reference that is met best. None if no reference is a name that the answer has a part of."""
    names = [name for alias in case.aliases[:_MAX_ALIASES] if (name := _name(alias))]
    runs = _capital_runs(case.answer) if names else []
    found = [likeness for name in names for run in runs if (likeness := _compare(name, run, case))]
    return min(found, key=_ORDER.index, default=None)


def _name(alias: Passage) -> list[str]:
    parts = [at for at, word in enumerate(alias.words) if word not in TITLES]
    is_name = all(alias.capitals[at] and alias.words[at] not in GENERIC_WORDS for at in parts)
    return (
        [alias.words[at] for at in parts] if is_name and 1 < len(parts) <= _MAX_PARTS and "," not in alias.text else []
    )


def _capital_runs(answer: Passage) -> list[list[str]]:
    """A short answer in lower case is one run."""
    if answer.text.islower():
        return [answer.words] if len(answer.words) <= _MAX_PARTS else []
    runs: list[list[str]] = [[]]
    content = set(answer.content)
    for at, word in enumerate(answer.words):
        after_initial = at > 0 and len(answer.words[at - 1]) == 1 and answer.gaps[at].startswith(".")
        if answer.gaps[at].strip('" -') and not after_initial:
            runs.append([])
        if answer.capitals[at] and word not in TITLES and (at in content or len(word) == 1):
            runs[-1].append(word)
        else:
            runs.append([])
    return [run for run in runs if run]


def _compare(name: list[str], run: list[str], case: Case) -> Likeness | None:
    if all(part in case.question.words for part in run):
        return None
    if name[-1] in run:
        given = run[: run.index(name[-1])]
        if not given:
            return None if name[-1] in case.question.words else "surname"
        return "same" if any(_is_short_for(given[0], part) for part in name[:-1]) or name[0] in given else "other"
    if run[0] == name[0] and len(run[0]) > 1:
        if len(run) == 1:
            return "first_name"
        return None if run[-1] in name or run[-1][:2] == name[-1][:2] else "other"
    return None


def _is_short_for(one: str, other: str) -> bool:
    short, long = sorted((one, other), key=len)
    return long.startswith(short[:3]) or are_forms_of_one_name(one, other)
