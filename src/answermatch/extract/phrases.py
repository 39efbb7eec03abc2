"""The names and terms that prose has, and the chance that each is its answer. Nothing here knows the reference."""

import json
import math
from collections.abc import Set
from functools import cache
from pathlib import Path
from typing import NamedTuple

from answermatch.extract.passage import Passage
from answermatch.extract.question import Asked, asked

PROMINENCE = Path(__file__).with_name("prominence.json")
"""What each cue adds to the log-odds that a phrase is the answer. `benchmarks/fit_reader.py` fits it."""
_NEAR = 3


class Phrase(NamedTuple):
    """A run of words that carry meaning."""

    start: int
    end: int
    form: str
    """word, name or figure. Empty where only its place may have given it a capital."""
    cues: list[str]


@cache
def _weights() -> dict[str, float]:
    return dict(json.loads(PROMINENCE.read_bytes())["weights"])


def has_premises(passage: Passage) -> bool:
    """A problem tends to be answered last, and a plain question first."""
    return len(passage.question) > len(asked(passage.question, passage.language).sentence.text) + 20


def may_go_on(passage: Passage, start: int, end: int) -> bool:
    """Whether more of the question comes up after these words' clause than in it, as where a rival answers."""
    words, turns = passage.words, passage.language.words("but so")
    edge = words.sentence_end(start)
    edge = next((at for at in range(end, edge) if words.words[at] in turns), edge)
    unmet = asked(passage.question, passage.language).stems.difference(words.stems[start:edge])
    return not unmet.isdisjoint(words.stems[edge:])


def contest(passage: Passage, stems: Set[str]) -> tuple[list[Phrase], list[Phrase]]:
    """The phrases that have one of these stems, and their rivals: a name is none to a plain word."""
    found = phrases(passage)
    own = [each for each in found if not stems.isdisjoint(passage.words.stems[each.start : each.end])]
    forms = {each.form for each in own}
    return own, [each for each in found if (each.form in forms or "" in {*forms, each.form}) and each not in own]


def odds_of(passage: Passage, stems: Set[str]) -> tuple[list[float], list[float]]:
    """For each side of that contest, its phrases' odds of being the answer."""
    weight = _weights().get
    own, rivals = (
        [math.exp(sum([weight(cue, 0.0) for cue in each.cues])) for each in side] for side in contest(passage, stems)
    )
    return own, rivals


def phrases(passage: Passage) -> list[Phrase]:
    words, ask = passage.words, asked(passage.question, passage.language)
    wanted = next(
        (key for key in ("or", "who", "where") if passage.language.words(key) & {*ask.sentence.words}), "what"
    )
    wanted = "or" if ":" in ask.sentence.text else wanted
    found: list[Phrase] = []
    fits: list[dict[str, int]] = []
    for clauses in passage.clauses:
        start, end = clauses[0].start, clauses[-1].stop
        of_sentence = [f"sentence={words.words[start]}", *["first_sentence"] * (not start)]
        of_sentence += ["last_sentence"] * (end == len(words.words)) + ["new_paragraph"] * ("\n\n" in words.gaps[start])
        for clause in clauses:
            first, last = clause.start, clause.stop
            shared = [*of_sentence, f"clause={words.words[first]}" if first > start else "first_clause"]
            shared += ["denied"] * passage.has("not", first, last) + ["last_clause"] * (last == end)
            shared += [key for key in ("subordinate", "so") if passage.has(key, first, first + 1)]
            shared += ["has_the_names"] * (bool(ask.names) and ask.names.issubset(words.stems[first:last]))
            shared += ["headline"] * (not first and last <= _NEAR and ask.stems.isdisjoint(words.stems[:last]))
            runs = _runs(passage, clause, ask, offers=wanted == "or")
            for run in runs:
                own = ["opens_clause"] * (run is runs[0]) + ["closes_clause"] * (run is runs[-1])
                form = _form(words.written[run[0]], passage.question, opens=run[0] == start)
                found.append(
                    Phrase(*run, form, [f"{form}_for_{wanted}", *shared, *own, *_cues(passage, *run, ask, wanted)])
                )
            said = {"sentence": words.stems[start:end], "clause": words.stems[first:last]}
            fits += [{part: len(ask.stems.intersection(stems)) for part, stems in said.items()}] * len(runs)
    _add_standing(passage, found, fits, ask)
    return found


def _runs(passage: Passage, clause: range, ask: Asked, *, offers: bool) -> list[tuple[int, int]]:
    """The words of the sentence that asks are no answer, unless it offers its answers."""
    words, light = passage.words, passage.language.words("function linking so not")
    runs: list[tuple[int, int]] = []
    before = None
    for at in clause:
        is_asked = words.stems[at] in ask.stems
        is_light = words.words[at] in light or (is_asked and not offers)
        sort = None if is_light else (is_asked, words.written[at].islower())
        if sort:
            runs.append((runs.pop()[0] if sort == before else at, at + 1))
        before = sort
    return runs


def _form(word: str, question: str, *, opens: bool) -> str:
    if word.islower() or word[0].isdigit():
        return "figure" if word[0].isdigit() else "word"
    return "" if opens and word not in question else "name"


def _cues(passage: Passage, start: int, end: int, ask: Asked, wanted: str) -> list[str]:
    words, stems = passage.words, passage.words.stems
    source = "asked" if stems[start] in ask.stems else "given" if stems[start] in passage.named else "new"
    before = words.gaps[start].strip()[-1:] or (words.words[start - 1] if start else "")
    after = words.gaps[end].strip()[:1] or (words.words[end] if end < len(stems) else ".")
    cues = [source, f"{source}_for_{wanted}", f"length_{min(end - start, 3)}"]
    cues += [f"word={words.words[start]}", f"before={before}", f"after={after}"]
    cues += [f"second_before={words.words[start - 2]}"] if start > 1 else []
    cues += ["bold"] * (start in passage.stressed) + ["foil"] * (start in passage.foils)
    if not ask.stems.isdisjoint(stems[max(0, start - _NEAR) : start]):
        cues.append("just_after_asked" if stems[start - 1] in ask.stems else "after_asked")
    if not ask.stems.isdisjoint(stems[end : end + _NEAR]):
        cues.append("just_before_asked" if stems[end] in ask.stems else "before_asked")
    return cues


def _add_standing(passage: Passage, found: list[Phrase], fits: list[dict[str, int]], ask: Asked) -> None:
    """Cues from the other phrases. `fits` has, for each, how many of the question's words stand around it."""
    most = {part: max(fit[part] for fit in fits) for part in (fits[0] if fits else ())}
    names = [phrase for phrase in found if phrase.form == "name"]
    for cue, own in (("first", found[:1]), ("second", found[1:2]), ("last", found[-1:]), ("first_name", names[:1])):
        for phrase in own:
            phrase.cues.append(cue)
    manner = ("long_" if len(passage.clauses) > 2 else "") + ("problem" if has_premises(passage) else "plain")
    for (*_, cues), fit in zip(found, fits, strict=True):
        cues += [f"{part}_fit_{round(3 * count / (len(ask.stems) or 1))}" for part, count in fit.items()]
        cues += [f"{part}_fits_best" for part, count in fit.items() if 0 < count == most[part]]
        settings = (manner, "given") if "given" in cues else (manner,)
        cues += [f"{setting}:{cue}" for cue in cues if "=" not in cue for setting in settings]
