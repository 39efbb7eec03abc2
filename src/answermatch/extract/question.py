"""What a question tells about its answer, and how well the words around a value fit that."""

import re
from functools import lru_cache
from itertools import dropwhile, pairwise, takewhile
from operator import not_
from typing import NamedTuple

from answermatch.extract.beside import has_denial
from answermatch.extract.sentences import sentences
from answermatch.values.compare import same_value
from answermatch.values.finding import QUESTION_CHARS
from answermatch.values.language import Language
from answermatch.values.text import KINDRED, SIDES, Words, opposite, words_of
from answermatch.values.value import Value, has_prose

_NUMBER = re.compile(r"\d++(?:[.,]\d++)*+")
_TOKEN = re.compile(rf"[^\W\d_]++|{_NUMBER.pattern}")
_OF_AN_UNKNOWN = re.compile(r"\\?(sin|cos|tan|cot|log|ln)\W{0,3}[^\W\d]+\W{0,2}")
_REQUEST = r"(?:<find>|<who>|<and>)(?: (?:is|was|the|its))*+ (\w+(?: \w+)?)"
_ASKS_FOR_A_FORMULA = re.compile(
    r"(?i:find|solve for|compute|determine|evaluate|calculate|what is)(?: the (?:value|length) of)? "
    r"(?:\$([^$=,]{1,14})\$|\\\(([^=,]{1,16}?)\\\)|([^\s$=,.?:]{1,10}+))"
    r"(?:[.?]\s*+\Z|(?::| if| when| given)[^?]*+\??\Z)"
)
_SYMBOL = re.compile(r"(?<![\\A-Za-z])[A-Za-z]{1,2}(?![A-Za-z])")
_YEAR = re.compile(r"(?:19|20)\d\d")
_NAME = re.compile(rf"[A-Z]\w+|{_YEAR.pattern}")
_WANTS = {
    "count": "<amount>",
    "when": r"^(?:\W*\w+ ){0,3}?<when>|wh\w+ (?:year|date)",
    "percent": "%|<percent>",
    "share": "<share>",
}
CLAUSE_END = r"[,;] |<and>|<but>|<compared>| to (?=[$\d])"
_ASKS_FOR_ANY = re.compile(
    r"(?:[Gg]ive|[Ww]rite|[Ff]ind|[Nn]ame|[Ss]tate|[Pp]rovide)(?: down| out)?"
    r" (?:an example|(?:any )?one (?!of |more))|not unique|nswers (?:may|will) vary"
)
_ONE_AFTER_A_VERB = re.compile(" one (?<=(?:ive|ite|ind|ame|ate|ide|own|out|any) one )")
_MAX_CLAUSE_CHARS = 400


class Asked(NamedTuple):
    figures: frozenset[str]
    pairs: frozenset[tuple[str, ...]]
    """Each two of its words or figures that stand side by side."""
    sentence: Words
    """The one that asks. The rest are of this."""
    stems: frozenset[str]
    heads: frozenset[str]
    """Its first run of telling stems: the "net margin" of "What was the net margin in 2022?"."""
    names: frozenset[str]
    """With years."""
    wants: str
    """when, percent, share, count, or nothing."""
    denies: bool
    """Whether it has a negation, which its answer may repeat."""

    def restated(self, sentence: str) -> float:
        return len(self.stems & _stems(sentence)) / len(self.stems) if self.stems else 0.0

    def is_beside_the_point(self, sentence: str, value: str, language: Language) -> bool:
        """Whether a sentence has the opposite of one of its words, or another year, and so answers another question."""
        said, own = set(words_of(sentence[:_MAX_CLAUSE_CHARS]).words), set(self.sentence.words)
        ours, theirs = (set(filter(_YEAR.fullmatch, side)) for side in (said - set(figures_in(value)), own))
        clauses = language.pattern(CLAUSE_END).split(sentence[:_MAX_CLAUSE_CHARS])
        near = words_of(next((each for each in clauses if value in each), "")).words
        sides = {side for word in near for side in SIDES.get(word, ())}
        unsaid = {word for word in own if sides.isdisjoint(SIDES.get(word, ()))}
        return bool(ours and theirs and theirs.isdisjoint(said)) or opposite(said - own, unsaid) is not None

    def beside(self, lead: str, rest: str) -> dict[str, bool]:
        """Whether the value that opens `rest` stands by the same word as in the question."""
        before, own = _TOKEN.findall(lead.lower())[-1:], _TOKEN.findall(rest.lower())[:2]
        return {
            "given_with_word_before": (*before, *own[:1]) in self.pairs,
            "given_with_word_after": tuple(own) in self.pairs,
        }


@lru_cache(maxsize=256)
def asked(question: str, language: Language) -> Asked:
    question = question[-QUESTION_CHARS:]
    spans = sentences(question, 0, len(question))
    asking = [span for span in spans if question[span.end : span.end + 1] == "?"] or spans
    ask = question[slice(*asking[-1])] if asking else ""
    words, function = words_of(ask), language.words("function")
    telling = (
        "" if word in function or word in ("many", "much") else stem
        for word, stem in zip(words.words, words.stems, strict=True)
    )
    names = (stem for word, stem in zip(words.written[1:], words.stems[1:], strict=True) if _NAME.fullmatch(word))
    return Asked(
        frozenset(figures_in(question)),
        frozenset(pairwise(_TOKEN.findall(question.lower()))),
        words,
        frozenset(stem for stem in words.stems_without(function) if not stem[0].isdigit()),
        frozenset(takewhile(bool, dropwhile(not_, telling))),
        frozenset(names),
        next((name for name, template in _WANTS.items() if language.finds(template, ask)), ""),
        has_denial(ask, language),
    )


def is_another_thing(said: str, value: Value, question: str, language: Language) -> bool:
    """Than the one that is asked for: a diameter for a radius, or "sin x = 0.5" where no sine is spoken of."""
    if value.sides and (function := _OF_AN_UNKNOWN.fullmatch(value.sides[0])):
        return not language.finds(rf"^$|(?<![a-z]){function[1].replace('ln', 'l(?:n|og)')}", question)
    if value.sides and _names_another(value.sides[0], question):
        return True
    words = set(words_of(said[:_MAX_CLAUSE_CHARS]).words)
    if KINDRED.keys().isdisjoint(words):
        return False
    ask = asked(question, language).sentence
    wanted = set(words_of(" ".join(language.pattern(_REQUEST).findall(ask.text))).words)
    return opposite(words - (set(ask.words) - wanted), wanted, KINDRED) is not None


def _names_another(name: str, question: str) -> bool:
    """Whether one formula is asked for, and this is another that is made of the question's symbols."""
    request = _ASKS_FOR_A_FORMULA.search(question, max(0, len(question) - _MAX_CLAUSE_CHARS))
    if request is None or has_prose(name) or not (symbols := _SYMBOL.findall(name)):
        return False
    wanted = request[request.lastindex or 0]
    is_of_the_question = set("".join(symbols)) <= set("".join(_SYMBOL.findall(question)))
    return is_of_the_question and not (has_prose(wanted) or name.startswith(f"{wanted}_") or same_value(name, wanted))


def has_many_answers(question: str) -> bool:
    """As "Give an example of ..." has, so that its reference is only one of them."""
    end = question[-_MAX_CLAUSE_CHARS:]
    # These are far faster to find.
    is_hinted = "an example" in end or "not unique" in end or " vary" in end or _ONE_AFTER_A_VERB.search(end)
    return bool(is_hinted and _ASKS_FOR_ANY.search(end))


def figures_in(text: str) -> list[str]:
    numbers = (number.replace(",", "") for number in _NUMBER.findall(text))
    return [number.rstrip("0").rstrip(".") if "." in number else number for number in numbers]


def _stems(text: str) -> set[str]:
    return set(words_of(text[:_MAX_CLAUSE_CHARS]).stems)
