"""The names and terms that prose has, and the chance that each is its answer. Nothing here knows the reference."""

from collections.abc import Set
from itertools import compress

from answermatch.extract.cues import PROMINENCE, odds
from answermatch.extract.marks import has_second_thought, is_withdrawn
from answermatch.extract.passage import Passage
from answermatch.extract.question import Asked, asked

_NEAR = 3
_LEAD_TO_A_NAME = frozenset({"is", "are", "was", "were", "by"})
_WANTED = ("or", "who", "where")

Phrase = list[str]
"""The cues of a run of words that carry meaning."""


def has_premises(passage: Passage) -> bool:
    """A problem tends to be answered last, and a plain question first."""
    return len(passage.question) > len(asked(passage.question, passage.language).sentence.text) + 20


def may_go_on(passage: Passage, start: int, end: int) -> bool:
    """Whether more of the question comes up after these words' clause than in it, as where a rival answers.

    So may the name that a verb leads to: "Halvorsen's best segment was Cloud", "it was found in London by Davy".
    """
    words, turns = passage.words, passage.language.words("but so")
    edge = words.sentence_end(start)
    names = (at for at in passage.claim if end < at < edge and words.written[at].istitle())
    if any(words.words[at - 1] in _LEAD_TO_A_NAME for at in names):
        return True
    edge = next((at for at in range(end, edge) if words.words[at] in turns or ";" in words.gaps[at]), edge)
    unmet = asked(passage.question, passage.language).stems.difference(words.stems[start:edge])
    return not unmet.isdisjoint(words.stems[edge:])


def contest(passage: Passage, stems: Set[str]) -> tuple[list[Phrase], list[Phrase]]:
    """The phrases that have one of these stems, and their rivals: a name is none to a plain word."""
    words, ask = passage.words, asked(passage.question, passage.language)
    wanted = next((key for key in _WANTED if not passage.language.words(key).isdisjoint(ask.sentence.words)), "what")
    wanted = "or" if ":" in ask.sentence.text else wanted
    manner = ("long_" if len(passage.clauses) > 2 else "") + ("problem" if has_premises(passage) else "plain")
    clauses = [
        (range(sentence[0].start, sentence[-1].stop), clause, runs)
        for sentence in passage.clauses
        for clause in sentence
        if (runs := _runs(passage, clause, ask, offers=wanted == "or"))
    ]
    forms = {
        run: _form(words.written[run[0]], passage.question, opens=run[0] == sentence.start)
        for sentence, _, runs in clauses
        for run in runs
    }
    own = {run: form for run, form in forms.items() if not stems.isdisjoint(words.stems[run[0] : run[1]])}
    if has_second_thought(words.text, 0, len(words.text)):  # what is taken back is no rival
        forms |= {run: "withdrawn" for run in forms if run not in own and is_withdrawn(words.text, words.span(*run)[1])}
    rivalling = {"word", "name", "figure", ""} if "" in own.values() else {"", *own.values()}
    order, names = list(forms), [run for run, form in forms.items() if form == "name"]
    ranks = {"first": order[:1], "second": order[1:2], "last": order[-1:], "first_name": names[:1]}
    fits = (
        _of_fit("sentence", [sentence for sentence, _, _ in clauses], passage, ask),
        _of_fit("clause", [clause for _, clause, _ in clauses], passage, ask),
    )
    sides: tuple[list[Phrase], list[Phrase]] = [], []
    for (sentence, clause, runs), of_sentence, of_clause in zip(clauses, *fits, strict=True):
        entrants = [run for run in runs if forms[run] in rivalling]
        shared = _of_clause(passage, sentence, clause, ask) + of_sentence + of_clause if entrants else []
        for run in entrants:
            cues = [f"{forms[run]}_for_{wanted}", *shared, *_cues(passage, *run, ask, wanted)]
            cues += ["opens_clause"] * (run is runs[0]) + ["closes_clause"] * (run is runs[-1])
            cues += [rank for rank, holder in ranks.items() if run in holder]
            sides[run not in own].append([*cues, manner])
    return sides


def odds_of(passage: Passage, stems: Set[str]) -> tuple[list[float], list[float]]:
    """For each side of that contest, its phrases' odds of being the answer."""
    own, rivals = ([odds(PROMINENCE, each) for each in side] for side in contest(passage, stems))
    return own, rivals


def _of_fit(part: str, stretches: list[range], passage: Passage, ask: Asked) -> list[list[str]]:
    """How many of the question's words each stretch has."""
    counts = [len(ask.stems.intersection(passage.words.stems[each.start : each.stop])) for each in stretches]
    most, whole = max(counts, default=0), len(ask.stems) or 1
    return [[f"{part}_fit_{round(3 * n / whole)}", *[f"{part}_fits_best"] * (0 < n == most)] for n in counts]


def _of_clause(passage: Passage, sentence: range, clause: range, ask: Asked) -> list[str]:
    words, start, first, last = passage.words, sentence.start, clause.start, clause.stop
    cues = [f"sentence={words.words[start]}", f"clause={words.words[first]}" if first > start else "first_clause"]
    holds = {
        "first_sentence": not start,
        "last_sentence": sentence.stop == len(words.words),
        "new_paragraph": "\n\n" in words.gaps[start],
        "last_clause": last == sentence.stop,
        "denied": passage.has("not", first, last),
        "subordinate": passage.has("subordinate", first, first + 1),
        "so": passage.has("so", first, first + 1),
        "has_the_names": ask.names and ask.names.issubset(words.stems[first:last]),
        "headline": not first and last <= _NEAR and ask.stems.isdisjoint(words.stems[:last]),
    }
    return [*cues, *compress(holds, holds.values())]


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
    """word, name or figure. Empty where only its place may have given it a capital."""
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
    cues += ["before_its_verb"] * (passage.opens_with_a_setting and not passage.has("auxiliary", 0, start))
    cues += ["bold"] * (start in passage.stressed) + ["foil"] * (start in passage.foils)
    if not ask.stems.isdisjoint(stems[max(0, start - _NEAR) : start]):
        cues.append("just_after_asked" if stems[start - 1] in ask.stems else "after_asked")
    if not ask.stems.isdisjoint(stems[end : end + _NEAR]):
        cues.append("just_before_asked" if stems[end] in ask.stems else "before_asked")
    return cues
