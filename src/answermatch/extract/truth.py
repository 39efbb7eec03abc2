"""Whether prose comes to a yes or to a no."""

from answermatch.extract.passage import Passage
from answermatch.extract.question import asked
from answermatch.extract.sentences import CONCLUSION_CHARS
from answermatch.values.finding import REQUEST_CHARS
from answermatch.values.language import Language
from answermatch.values.text import FORMS, opposite, without_denial, words_of, yes_or_no

_WORKING_SENTENCES = 4
_LATER_VERDICT = (
    r"(?:^\W*\w+\W+(?=\w+\W*$)|[.!?]\s|\n|<so>,? |<but>,? |(?:claim|statement) is )\W{0,3}(<yes>|<no>)\**(?:[,.:!]|$)"
)


def is_reversed(text: str, truth: bool, language: Language) -> bool:
    """Whether a text that opens with this truth value goes on to state the other."""
    later = language.pattern(_LATER_VERDICT).finditer(text[-CONCLUSION_CHARS:])
    return any(yes_or_no(each[1]) is (not truth) for each in later)


def is_belied(passage: Passage, truth: bool) -> bool:
    """Whether the words after an opening yes or no restate the question the other way, as "Yes, it diverges" may."""
    words, ask = passage.words, asked(passage.question, passage.language)
    if len(words.words) < 3 or ask.denies or not passage.question or len(passage.clauses[0]) < 2:
        return False
    said, question = {words.words[at] for at in passage.clauses[0][1]} - passage.function, set(ask.sentence.words)
    turns = {word for word in said - question if opposite({word}, question) or without_denial(word) in question}
    turns |= said & passage.language.words("not")
    is_restated = bool(said) and all(FORMS[word][1] in ask.stems for word in said - turns)
    return is_restated and len(turns) == truth


def truth_of(passage: Passage, *, is_value: bool) -> bool | None:
    """Whether it is a yes. None if it speaks of something else. `is_value`: a "true" or a "false" is wanted."""
    words, language = passage.words.words, passage.language
    if passage.has("neither", 0, 1) and passage.words.gaps[1] != " ":
        return None
    places = [at for at in _answering_clause(passage) if at not in passage.foils]
    said = [words[at] for at in places]
    last = yes_or_no(said[-1]) if said and (is_value or said[-1] in ("yes", "no")) else None
    is_denied = not language.words("not denies").isdisjoint(said if last is None else said[:-1])
    if last is None and passage.question:
        question = set(words_of(passage.question[-REQUEST_CHARS:]).words)
        new = set(said) - question - language.words("function affirms yes denies")
        wanted = set(asked(passage.question, language).sentence.words) - set(said)
        if not wanted.isdisjoint(map(without_denial, new)) or opposite(new, wanted):
            return is_denied
        is_all_new = set(passage.news) >= {at for at in places if words[at] not in passage.function}
        if passage.is_short and new and is_all_new and not is_denied:
            return None
    return (last is not False) != is_denied


def _answering_clause(passage: Passage) -> range:
    words, ask, sentences = passage.words, asked(passage.question, passage.language), passage.clauses
    lead = set(words.stems[: words.sentence_end()])
    # One that opens by answering goes on to reasons, and its "therefore" is about those.
    answers_first = ask.names <= lead and 2 * len(ask.stems & lead) > len(ask.stems) > 2
    ranked = []
    for clauses in sentences[:1] if answers_first else sentences:
        concludes = False
        for each in clauses:
            stems, opening = set(words.stems[each.start : each.stop]), " ".join(words.words[each.start : each.stop][:4])
            concludes |= passage.language.finds(r"^(?:\w+ )?(?:<so>|<follows>)", opening)
            is_main = not passage.has("subordinate", each.start, each.start + 1) and not passage.foils >= set(each)
            is_stressed = not passage.stressed.isdisjoint(each)
            ranked.append(((is_stressed, concludes, is_main, len(stems & ask.names), len(stems & ask.stems)), each))
    # Working ends in its answer, and a plain statement begins with it.
    is_working = len(sentences) >= _WORKING_SENTENCES or any(standing[1] for standing, _ in ranked)
    return max(ranked[::-1] if is_working else ranked, key=lambda entry: entry[0], default=((), range(0)))[1]
