"""A question that offers its answers, as "Is it a solid or a liquid?" does, and the one that a response takes."""

import re
from collections.abc import Set
from functools import lru_cache

from answermatch.extract.options import options_named
from answermatch.extract.sentences import conclusion, sentences
from answermatch.values.language import ENGLISH, Language
from answermatch.values.text import FORMS, SIDES, normalise, opposite, words_of

_NAME = r"[A-Z\d][\w'’.&-]*+"
_OFFER = rf"(?>{_NAME}(?: (?:(?:of|for|the|de) )*+{_NAME})*+|[\w-]++)"
_OFFERS = re.compile(
    rf"(?<![\w-])({_OFFER}(?:, (?:the |an? )?{_OFFER}){{0,9}}),? or (?:(?:an?|the|by|in|with|to|is|it) )*+({_OFFER})"
)
_ASKS_BEFORE_A_COMMA = re.compile(r"\b(?:[Ww]h(?:o|ich|at|ere)|[Hh]ow)\b[^,:?.]*$")
_QUOTES = re.compile(r"[\"“”]|(?<!\w)'|'(?!\w)")
_MAX_CHARS, _MAX_SENTENCES = 300, 12


@lru_cache(maxsize=256)
def offers(question: str) -> tuple[str, ...]:
    end = question[-_MAX_CHARS:]
    if " or " not in end:
        return ()
    end = _QUOTES.sub("", end)
    for found in list(_OFFERS.finditer(end))[-1:]:
        first, *others = [*str(found[1]).split(", "), str(found[2])]
        if len(others) > 1 and _ASKS_BEFORE_A_COMMA.search(end, 0, found.start()):
            return tuple(others)
        opening, _, rest = first.partition(" ")
        return rest if rest and opening.lower() in ENGLISH.words("function") else first, *others
    return ()


def taken(text: str, offered: tuple[str, ...], asked: frozenset[str], language: Language) -> int | None:
    """By the conclusion, or else by the sentence that is most like the question, of those that settle on one."""
    spans = sentences(text, 0, len(text))[:_MAX_SENTENCES]
    said = [clause for span in spans for clause in re.split("[:;] ", text[slice(*span)])]
    own = asked - language.words("function") - set(words_of(" ".join(offered)).stems)
    said.sort(key=lambda sentence: -len(own.intersection(words_of(sentence).stems)))
    for sentence in (conclusion(text, language), *said):
        named = options_named(sentence, offered)
        if not named and len(offered) == 2:  # to rule out one is to take the other
            words = f" {normalise(sentence)} "
            named = [at for at, offer in enumerate(offered) if f" {normalise(offer)} " not in words]
        if len(named) == 1:
            is_turned = len(offered) == 2 and _has_the_opposite(sentence, own, offered)
            return 1 - named[0] if is_turned else named[0]
    return None


def _has_the_opposite(sentence: str, asked: Set[str], offered: tuple[str, ...]) -> bool:
    """To "Who is older?", "A is younger than B" takes B."""
    sides = [word for word in words_of(sentence).words if word in SIDES and word not in normalise(" ".join(offered))]
    wanted = {word for word in SIDES if FORMS[word][1] in asked}
    return bool(sides) and wanted.isdisjoint(sides) and opposite({sides[-1]}, wanted) is not None
