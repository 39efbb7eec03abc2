"""The numbers and dates inside a reference in words, against those of the answer."""

from answermatch.extract.passage import Passage
from answermatch.match.base import Signals
from answermatch.match.estimate.overlap import PHRASE_WORDS
from answermatch.values.compare import compare_values
from answermatch.values.finding import GRANTED, PARTLY, SAME, Terms
from answermatch.values.scanner import scan
from answermatch.values.text import Words, words_of

_MAX_FIGURES = 8


def of_figures(passage: Passage, alias: Words, terms: Terms) -> tuple[Signals, str, str]:
    """The signals, the figure that is missing, and the answer with each equal figure spelt as the reference has it.

    So "20 kV/m, leftwards" has every word of "2.0 × 10^4 N/C, leftwards".
    """
    text = passage.words.text
    if not any(word[0].isdigit() and word != "1" for word in alias.words) and "1" not in alias.text:
        return {}, "", text
    wanted = [each.value.result for each in scan(alias.text[:600], terms.language)]
    wanted = [value for value in wanted if value.is_plain][:_MAX_FIGURES]
    if len(alias.words) > PHRASE_WORDS:  # a sentence repeats figures of the question
        wanted = [value for value in wanted if not passage.asked >= set(words_of(value.text).stems)]
    if not wanted:
        return {}, "", text
    openings = {value.text[:2] for value in wanted}
    given = [each for each in scan(text[:2_500], terms.language) if each.value.result.is_plain]
    given = sorted(given, key=lambda each: each.value.result.text[:2] not in openings)[: 2 * _MAX_FIGURES]
    table = [[compare_values(ours.value.result, theirs, terms).level for ours in given] for theirs in wanted]
    levels = [max(row, default=0) for row in table]
    met = sum(level >= GRANTED for level in levels)
    missing = next((value.text for value, level in zip(wanted, levels, strict=True) if level < PARTLY), "")
    signals: Signals = {
        "figures_all": met == len(wanted),
        "figures_conflict": bool(missing) and len(given) > met,
    }
    equal = {
        given[row.index(SAME)][:2]: value.text
        for value, row in zip(wanted, table, strict=True)
        if SAME in row and not set(words_of(value.text).stems) <= set(passage.words.stems)
    }
    for (start, end), spelling in sorted(equal.items(), reverse=True):
        text = text[:start] + spelling + text[end:]
    is_absent = missing and not set(words_of(missing).words) <= set(passage.words.words)  # "FY2019" has 2019
    return signals, f"the reference's {missing[:40]} is not in the answer" if is_absent else "", text
