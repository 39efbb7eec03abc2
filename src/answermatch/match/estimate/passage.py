"""A text as words, with what the rules need to know of each: its stem, its case, its sentence and what precedes it."""

import re
import unicodedata
from bisect import bisect_right
from functools import lru_cache

from answermatch.match.estimate.lexicon import FUNCTION_WORDS, ROMAN, SPELLINGS
from answermatch.values.markup import plain
from answermatch.values.number_words import PHRASE, SINGLE_WORDS, parse_words

_CJK = "\u3040-\u30ff\u3400-\u9fff"
_TOKEN = re.compile(
    r"(?P<number>(?:(?<![^\s(=:$])-)?(?:\d{1,3}(?:,\d{3})++(?!\d)|\d++)(?:\.\d++)?)(?:(?:st|nd|rd|th)\b)?"
    rf"|[{_CJK}]|(?:[^\W\d_{_CJK}]|[\u0900-\u0dff\u0e00-\u0eff]|'(?!s\b)(?<=[^\W\d_]')(?=[^\W\d_]))++(?:[+#]++(?!\w))?"
    r"|[%°&<>≤≥≠¬∀∃⊃⇒→↑↓]"
)
_MOJIBAKE = re.compile("[Â-Åâ][\x80-\xbfŒœŠšŸŽžƒˆ˜–—‘’‚“”„†‡•…‰‹›€™]{1,2}")
_ACCENTS = re.compile("[\u0300-\u036f]")
_LETTERS = str.maketrans({"ø": "o", "Ø": "O", "ł": "l", "Ł": "L", "đ": "d", "æ": "ae", "œ": "oe", "ı": "i", "ß": "ss"})
_QUOTES = str.maketrans("‘`´′“”", "''''\"\"")
_GLUED_CAPITAL = re.compile(r"(?<=[a-z]{2})(?=[A-Z])")
_SPLIT_DECIMAL = re.compile(r"(?<=\d)\. (?=\d)")
_CITATION = re.compile(
    r"\[\^?\d{1,2}\^?\]|(?:(?<=[a-z]{4})|(?<=[a-z]{4} ))\^\{\d{1,3}\}|(?:(?<=[a-z]{3})|(?<=[)\"]))\d{1,4}(?=\.(?!\d)|$)"
)
_CITED_YEAR = re.compile(r"(?<![\d.,$])(1\d{3}|20\d\d)[1-9]{1,3}(?=[.,](?!\d)|$)")
_CONTRACTION = re.compile(
    r"(?<=\b[Cc]an)(?:not|'?t)\b|(?<=[a-z])(?<![Cc]a)n't\b|(?:(?<=\bdo)|(?<=\bdoes)|(?<=\bdid))nt\b"
)
_LOGICAL_NOT = re.compile(r"~(?=[A-Z(])|\\(?:neg|lnot)\b")
_MINUS = re.compile(r"(?<!\d )\b(?:[Mm]inus|[Nn]egative) (?:(\d)|one\b)")
_SENTENCE_GAP = re.compile(r"[.!?。][\")*]* |\n")
_ABBREVIATIONS = frozenset(("mr", "mrs", "ms", "dr", "saint", "mount", "jr", "sr", "no", "versus", "inc", "approx"))
_CONTRASTS = frozenset(("but", "while", "whereas", "although", "though", "yet"))
_TENS_AND_UNITS = re.compile(
    r"\b(?:(?:twen|thir|for|fif|six|seven|eigh|nine)ty|hundred|thousand)\b", re.IGNORECASE | re.ASCII
)
_ENDING = re.compile(r"(?:ically|ations?|ating|ated|ates?|ical|ings?|ions?|ness|ment|ity|ed|ly|al|ic|er|e|y)$")


def tidy(text: str, *, prose: bool = False) -> str:
    """Undo what copying did to a text. `prose` also takes out the marks of citations."""
    if not text.isascii():
        text = _MOJIBAKE.sub(_decoded, text).replace("Â ", " ").translate(_QUOTES)
    text = "\n".join(filter(None, map(plain, text.split("\n"))))
    if not text.isascii():
        text = unicodedata.normalize("NFC", _ACCENTS.sub("", unicodedata.normalize("NFD", text))).translate(_LETTERS)
    text = _MINUS.sub(lambda minus: f"-{minus[1] or 1}", _LOGICAL_NOT.sub("¬", text))
    text = _CONTRACTION.sub(" not", _GLUED_CAPITAL.sub(" ", text))
    if _TENS_AND_UNITS.search(text):
        text = PHRASE.sub(_as_digits, text)
    return _CITATION.sub("", _SPLIT_DECIMAL.sub(".", text)) if prose else text


def without_year_citations(text: str) -> str:
    """ "in 19982." is 1998 with a footnote, where a year is what was asked for."""
    return _CITED_YEAR.sub(r"\1", text)


def _decoded(found: re.Match[str]) -> str:
    """UTF-8 that was read as Windows-1252."""
    try:
        return b"".join(c.encode("latin-1" if c <= "\xff" else "cp1252") for c in found.group()).decode()
    except UnicodeError:
        return found.group()


def _as_digits(found: re.Match[str]) -> str:
    phrase = found.group()
    value = parse_words(phrase) if phrase.lower() not in ("hundred", "thousand") else None
    return str(value) if value is not None and value.denominator == 1 and abs(value) < 10**20 else phrase


def singular(word: str) -> str:
    if len(word) < 4 or word[-1] != "s" or word.endswith(("ss", "us", "is")):
        return word
    if word.endswith("ies"):
        return word[:-3] + "y"
    return word[:-2] if word.endswith(("sses", "ches", "shes", "xes", "oes")) else word[:-1]


@lru_cache(maxsize=50_000)
def _forms(token: str) -> tuple[str, str]:
    word = ROMAN.get(token) or token.casefold().replace("'", "") or token
    if word in SINGLE_WORDS:
        word = str(SINGLE_WORDS[word])
    elif word not in FUNCTION_WORDS:
        word = SPELLINGS.get(word) or SPELLINGS.get(singular(word)) or singular(word)
    stem = _ENDING.sub("", word)
    return word, stem if len(stem) > 3 else word


def _digits(number: str) -> str:
    number = number.replace(",", "")
    return number.rstrip("0").rstrip(".") if "." in number else number


def is_number(word: str) -> bool:
    return word[-1].isdecimal()


class Passage:
    """Parallel lists with one entry a word. Words are in lower case and the singular, with numbers as digits."""

    __slots__ = ("capitals", "clauses", "content", "gaps", "sentences", "starts", "stems", "text", "words")

    def __init__(self, text: str) -> None:
        self.text = text
        self.words: list[str] = []
        self.stems: list[str] = []
        self.capitals: list[bool] = []
        self.starts: list[int] = []
        self.gaps: list[str] = []
        self.sentences: list[int] = []
        self.clauses: list[int] = []
        end, sentence, clause, word = 0, 0, 0, ""
        for token in _TOKEN.finditer(text):
            gap, written = text[end : token.start()], token.group()
            if gap != " " and word and _SENTENCE_GAP.search(gap) and _ends_sentence(word, gap):
                sentence, clause = sentence + 1, clause + 1
            elif ";" in gap or written in _CONTRASTS or (written == "and" and "," in gap):
                clause += 1
            word, stem = (_digits(token[1]),) * 2 if token[1] else _forms(written[:60])
            self.words.append(word)
            self.stems.append(stem)
            self.capitals.append(written[0].isupper())
            self.starts.append(token.start())
            self.gaps.append(gap)
            self.sentences.append(sentence)
            self.clauses.append(clause)
            end = token.end()
        self.gaps.append(text[end:])
        self.content = [at for at in range(len(self.words)) if self._is_content(at)]
        """The places of the words that carry meaning."""

    def word_at(self, character: int) -> int:
        """The place of the word that a character is in. A currency sign goes with the number after it."""
        at = max(0, bisect_right(self.starts, character) - 1)
        return at + (self.text[character] in "$€£¥₹" and self.starts[at] < character and at + 1 < len(self.words))

    def _is_content(self, at: int) -> bool:
        word = self.words[at]
        if word not in FUNCTION_WORDS:
            return True
        # The letter in "vitamin A" or "type I", and the month.
        return word in ("a", "i", "may") and self.capitals[at] and at > 0 and self.gaps[at] in (" ", "-")


def _ends_sentence(word: str, gap: str) -> bool:
    return "\n" in gap or not (word in _ABBREVIATIONS or (len(word) == 1 and word.isalpha()))
