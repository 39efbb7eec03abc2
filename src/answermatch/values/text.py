"""A text as words, in a spelling that equal words share; and yes and no."""

import contextlib
import re
import unicodedata
from collections.abc import Container
from functools import lru_cache
from operator import itemgetter

from answermatch.values.chemical_names import in_one_style
from answermatch.values.dates import MONTH_NAMES
from answermatch.values.finding import REQUEST_CHARS
from answermatch.values.language import ENGLISH, either, in_any_language, is_unspaced
from answermatch.values.lazy import lazy
from answermatch.values.markup import plain, unwrap
from answermatch.values.math.names import GREEK
from answermatch.values.number_words import SINGLE_WORDS

Scales = dict[str, list[tuple[int, int]]]
"""For a word, each scale that it lies on and its side of that scale. Two sides of one scale exclude each other."""

ARTICLES = ENGLISH.words("articles")


def _groups(key: str) -> list[list[str]]:
    return [group.split(",") for group in sorted(ENGLISH.words(key))]


def _scales(key: str) -> Scales:
    scales: Scales = {}
    for scale, sides in enumerate(ENGLISH.entries(key)):
        for side, words in enumerate(sides.split("|")):
            for word in (*words.split(), *(f"{each}s" for each in words.split() if each[-1] != "s")):
                scales.setdefault(word, []).append((scale, side))
    return scales


RELATED = {word: group for group in _groups("related") for word in group}
SIDES, KINDRED, EXTENTS = map(_scales, ("opposites", "kindred", "extents"))
_NEGATED = re.compile(r"(?:un|non|dis|in(?!flamm|valu|habit)|im|ir|il)(.{4,})")
_NUMERALS = "II III IV V VI VII VIII IX X XI XII XIII XIV XV XVI XVII XVIII XIX XX"
_ROMAN = {numeral: str(value) for value, numeral in enumerate(_NUMERALS.split(), 2) if len(numeral) > 1}
_LETTER_NUMERALS = {"I": "1", "V": "5"}
_SPELLINGS = {word: group[0] for group in _groups("spellings") for word in group}
_SPELLINGS |= {word: str(value) for word, value in SINGLE_WORDS.items()}
_SPELLINGS |= {sign.casefold(): name.lower() for sign, name in GREEK.items()}
_AMERICAN = {"ae": "e", "oe": "e", "our": "or", "is": "iz", "ys": "yz", "tre": "ter", "ph": "f", "logue": "log"}
_BRITISH = re.compile(
    r"ae(?=m[aeio]|sth|di|siu|c[aeo]|tio|ol|on)|oe(?=dem|stro|soph|tus|tal|lia|as?$)|ph(?<=sulph)|logue(?=s?$)"
    r"|our(?<=\w{3}our)(?=s?$|ed|ing|is|able|ite|hood|al)|tre(?<=\w\wtre)(?=s?$)"
    r"|(?:is(?<=\w\w[dlmnrt]is)|ys(?<=lys))(?=e[dr]?s?$|ing$|ations?$)"
)
"""Both sides are respelled, so a word that is not British comes to no harm."""
_INFINITIVES = {word: group[0] for group in _groups("verbs") for word in group}
_HAN = "\u3040-\u30ff\u3400-\u9fff"
# Signs that tell C++ from C, A- from A, and -5 or 1.5 from 5 stay in the word, and the sign of -x is a word.
# The first line only saves time.
_TOKEN = re.compile(
    r"(?! )([A-Za-z][a-z]*+(?=[ ,.])|"
    rf"[^\W\d_{_HAN}]++(?:[\u0900-\u0eff]++|'(?!s\b)[^\W\d_]++)*+(?:[+#♯♭]++(?!\w)|-$)?"
    r"|(?:(?<![^\s(\[{=<>:,/^$])-)?(?:\d{1,3}(?:,\d{3})++(?!\d)|\d++)(?:\.\d++)*+(?:(?:st|nd|rd|th)\b)?"
    r"|-(?:(?<=[{^=]-)|(?<== -)|(?<=[(\[,]-)(?![^\W\d]{2}))(?=[\\(√]|[^\W\d])"
    rf"|[{_HAN}%°&<>=≤≥≠+^√∞¬∀∃→↑↓∧∨])"
)
# A pattern that opens with a set of rare characters is searched for several times faster.
_NEEDS_TIDYING = re.compile(
    r"[\\$*^~<_+A-Z'.-](?:(?<=[\\$*^~<_+])|(?<=\w-)(?!\w)|(?<=[a-z][A-Z])|(?<=')[st]|(?<=[A-Za-z]\.)[A-Za-z](?:\.|$))"
)
_SUBSCRIPT = re.compile(r"_(?<=(?<![\w\\])[A-Z]_)(?:\{ ?(\w{1,3}) ?\}|(\w{1,3}+)(?![\w{]))")
"""Of a symbol that is a name, as in "D_{3h}", which is as often typed on one line."""
_CHARGE = re.compile(
    r"[-+^](?:(?<=\^)(?:\{\d?[-+]\}|\d?[-+](?=[,.)]|$| [a-z]{2})|[-+](?= ))"
    r"|(?<!\^)(?:(?<=[A-Z].)|(?<=[A-Z][a-z\d].)|(?<=[A-Z][a-z]\d.))(?=[,.)]|$| [a-z]{2}))"
)
"""Or a parity, or the sign of a grade. It is raised or typed on the line, and tells as much as a word does."""
_CHARGES = str.maketrans({"+": " plus", "-": " minus"})
_GLUED_CAPITAL = re.compile(r"[A-Z](?<=[a-z]{2}.)(?=[a-z])")
_INITIALS = re.compile(r"\b[A-Za-z](?:\.[A-Za-z]\b)+(?:\.|$)")
_MAY_BE_INITIALS = re.compile(r"\.[A-Za-z]")
_POSSESSIVE = re.compile(r"'(?<=[\w.]')s\b")
_CONTRACTION = re.compile(r"(?<=\b[Cc]an)(?:not|'t)\b|(?<![Cc]a)n't\b")
_LOGIC = {"⊃": "→", "⇒": "→", "\\rightarrow": "→", "\\to": "→", "\\forall": "∀", "\\exists": "∃", "\\neg": "¬"}
_LOGIC |= {"\\land": "∧", "\\wedge": "∧", "\\lor": "∨", "\\vee": "∨", "\\neq": "≠", "\\le": "≤", "\\ge": "≥"}
_LOGIC_SIGN = re.compile(
    r"[⊃⇒]|\\(?:rightarrow|to|forall|exists|neg|land|wedge|lor|vee|neq)\b|\\[lg]e(?:q(?:slant)?)?\b|~(?=[A-Z(])"
)
_UNCHANGED = re.compile(
    r"\b(?:(?:no|(?:does|do|will|would) ?n[o']t) change|(?:stay|remain)s? (?:the same|constant|unchanged))\b",
    re.IGNORECASE,
)
_NON = re.compile(r"\b([Nn]on)(?:-|(?:(?<=^non)|(?<=\ba non)|(?<=\bthe non)|(?<=\bis non)) )([A-Za-z](?=[a-z]{3}))")
"""Elsewhere a "non" before a space may be French or Italian."""
_FAILS_TO = re.compile(r"\b[Ff]ail(?:s|ed)? to\b")
_ESCAPE = re.compile(r"\\u(0[0-9a-f]{3})")
_ACCENTS = re.compile("[\u0300-\u036f]")
_LETTERS = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "æ": "ae", "œ": "oe", "ı": "i", "µ": "μ", "♯": "#"})
_ENDING = re.compile(r"(?:ically|ations?|ating|ated|ates?|ical|ings?|ions?|ness|ment|ity|ed|ly|al|ic|er|e|y)$")
_LONGEST_ENDING = 6
_STOP = re.compile(r"[.!?。][\")*]* |[\n。]")
_ABBREVIATIONS = frozenset(("mr", "mrs", "ms", "dr", "saint", "mount", "jr", "sr", "no", "versus", "inc", "approx"))
_YES_NO = re.compile(
    rf"(?:({either(in_any_language('yes'))})|{either(in_any_language('no'))})"
    r"(?:$|\s*[,.!;:(\n，。—–]|\s+(?:-|because|since|it\b|they\b))",
    re.IGNORECASE,
)
_NUMBERING = re.compile(r"\.(?<=\d\.)[1-9]0\b")
"""Section 3.10 is not section 3.1."""
_COUNTS = re.compile(r"(?:ow many|umber of) (.{1,80})")
_ITEM_GAP = re.compile(r",? (?:and|or|&) |, ?|\n")
_MAX_KNOWN_TOKENS = 200_000


def singular(word: str) -> str:
    if len(word) < 4 or word[-1] != "s" or word.endswith(("ss", "us", "is")):
        return word
    if word.endswith("ies"):
        return word[:-3] + "y"
    return word[:-2] if word.endswith(("sses", "ches", "shes", "xes", "oes")) else word[:-1]


class _Forms(dict[str, tuple[str, str]]):
    """A token's word and stem. A dictionary, because looking one up is most of the work of reading prose."""

    def __missing__(self, token: str) -> tuple[str, str]:
        if token.lstrip("-")[:1].isdecimal():
            word = token.rstrip("stndrh").replace(",", "")
            word = stem = word.rstrip("0").rstrip(".") if word.count(".") == 1 else word
        else:
            word = _ROMAN.get(token if token in ("xi", "Xi") else token.upper()) or token.casefold().replace("'", "")
            if not word.isascii() and (word := word.translate(_LETTERS))[0].isalpha():
                word = unicodedata.normalize("NFC", _ACCENTS.sub("", unicodedata.normalize("NFKD", word))) or word
            word = _BRITISH.sub(lambda found: _AMERICAN[found[0]], word)
            one = singular(word)
            if usual := _SPELLINGS.get(word) or _SPELLINGS.get(one):
                word, one = usual, singular(usual)
            one = _INFINITIVES.get(one) or (one[:-3] + "y" if one.endswith("ied") and len(one) > 5 else one)
            ending = _ENDING.search(one, len(one) - _LONGEST_ENDING)
            stem = one[: ending.start()] if ending and ending.start() > 3 else one
        if len(self) > _MAX_KNOWN_TOKENS:
            self.clear()
        if len(token) < 40:
            self[token] = word, stem
        return word, stem


FORMS = _Forms()
_WORD, _STEM = itemgetter(0), itemgetter(1)


def _tidy(text: str) -> str:
    if "change" in text or "the same" in text or "constant" in text:
        text = _UNCHANGED.sub("unchanged", text)
    text = _FAILS_TO.sub("not", text) if "ail" in text else text
    if "DNE" in text and plain(text) == "DNE":
        return "does not exist"
    text = _NON.sub(lambda found: found[1] + found[2].lower(), text) if "non" in text or "Non-" in text else text
    text = in_one_style(text) if "-" in text else text
    if not text.isascii():
        with contextlib.suppress(UnicodeError):  # UTF-8 that was read as Windows-1252
            text = text.encode("cp1252").decode()
        text = unicodedata.normalize("NFC", text.replace("\xad", ""))
    elif not _NEEDS_TIDYING.search(text) and "annot" not in text:
        return text
    text = _ESCAPE.sub(lambda code: chr(int(code[1], 16)), text) if "\\u0" in text else text
    text = _LOGIC_SIGN.sub(lambda sign: _LOGIC.get(sign[0]) or _LOGIC.get(sign[0][:3], "¬"), text)
    text = _POSSESSIVE.sub("", "\n".join(map(plain, text.split("\n"))))
    text = _SUBSCRIPT.sub(lambda index: index[1] or index[2], text) if "_" in text else text
    text = _CHARGE.sub(lambda sign: sign[0].strip("^{}").translate(_CHARGES), text)
    if _MAY_BE_INITIALS.search(text):
        text = _INITIALS.sub(lambda initials: initials[0].replace(".", "") + " ", text)
    text = _GLUED_CAPITAL.sub(r" \g<0>", text)
    return _CONTRACTION.sub(" not", text) if "'t" in text or "annot" in text else text


class Words:
    """Parallel sequences with one entry a word: as written, without case and accents, and without its ending."""

    def __init__(self, text: str) -> None:
        self.text = _tidy(text)
        pieces = _TOKEN.split(self.text)
        self.gaps, self.written = pieces[::2], pieces[1::2]
        """What stands before each word, and then after the last."""
        forms = list(map(FORMS.__getitem__, self.written))
        self.words, self.stems = list(map(_WORD, forms)), list(map(_STEM, forms))
        for at, token in enumerate(self.written) if " I" in self.text or " V" in self.text else ():
            if at and token in _LETTER_NUMERALS and self._takes_a_numeral(at - 1):
                self.words[at] = self.stems[at] = _LETTER_NUMERALS[token]
        for at, token in enumerate(self.written) if _NUMBERING.search(self.text) else ():
            if at and _NUMBERING.search(token) and self.words[at - 1] in ENGLISH.words("numbered identifier"):
                self.words[at] = self.stems[at] = token

    def _takes_a_numeral(self, at: int) -> bool:
        """As in "World War I" and "type I error", but not "Sadly I forget" and "Henry V. Smith"."""
        goes_on = at + 2 < len(self.words)
        if self.gaps[at + 1] != " " or (goes_on and self.gaps[at + 2] == ". " and self.written[at + 1] == "V"):
            return False
        is_name = self.written[at].istitle() and self.words[at] not in ENGLISH.words("function")
        is_last = not goes_on or self.gaps[at + 2] != " " or self.words[at + 2] in ("of", "and", "is", "in")
        return self.words[at] in ENGLISH.words("numbered") or (is_name and (is_last or self.gaps[at] == " "))

    @lazy
    def key(self) -> tuple[str, ...]:
        """The words without articles. An "A" after another word is a name, and one before a comma an item."""
        if ARTICLES.isdisjoint(self.words):
            return tuple(self.words)
        kept = [
            word
            for at, word in enumerate(self.words)
            if word not in ARTICLES
            or at == len(self.words) - 1
            or (at and self.written[at] == "A")
            or "," in self.gaps[at + 1]
        ]
        return tuple(kept)

    def stems_without(self, light: Container[str]) -> list[str]:
        """Those of the words that are not in `light`."""
        return [stem for word, stem in zip(self.words, self.stems, strict=True) if word not in light]

    def span(self, start: int, end: int) -> tuple[int, int]:
        """Where these words stand in the text."""
        first = sum(map(len, self.gaps[: start + 1])) + sum(map(len, self.written[:start]))
        return first, first + sum(map(len, self.gaps[start + 1 : end])) + sum(map(len, self.written[start:end]))

    def count_before(self, place: int) -> int:
        """How many words start before this place in the text."""
        return len(_TOKEN.findall(self.text, 0, place))

    def sentence_end(self, start: int = 0) -> int:
        """The place of the first word of the next sentence."""
        for at in range(start + 1, len(self.words)):
            gap, word = self.gaps[at], self.words[at - 1]
            if gap != " " and _STOP.search(gap):
                is_short_form = (
                    word in _ABBREVIATIONS
                    or (word in MONTH_NAMES and self.words[at].isdigit())
                    or (len(word) == 1 and word.isalpha())
                )
                if "\n" in gap or not is_short_form or is_unspaced(word):
                    return at
        return len(self.words)


words_of = lru_cache(maxsize=4_096)(Words)
"""For questions, references and options, which come back with every response to them."""


def items(words: Words) -> list[tuple[str, ...]]:
    """Of a list, whatever their order."""
    return sorted(words_of(item).key for item in _ITEM_GAP.split(words.text))


def normalise(text: str) -> str:
    """A spelling that equal short answers share. Text that is all symbols keeps them."""
    text = unwrap(text)
    return " ".join((words_of(text) if len(text) < 200 else Words(text)).key) or "".join(plain(text).split())


def without_denial(word: str) -> str | None:
    """The "valid" of "invalid". None if it has no such prefix."""
    return found[1] if (found := _NEGATED.fullmatch(word)) else None


def is_counted(text: str, question: str) -> bool:
    """Whether the question asks how many there are of this."""
    if not (asking := _COUNTS.search(question[-REQUEST_CHARS:])):
        return False
    words = words_of(text).words
    return bool(words) and words_of(asking[1]).words[: len(words)] == words


def opposite(given: set[str], wanted: set[str], scales: Scales = SIDES) -> tuple[str, str] | None:
    """A word of each, that the other lacks, which exclude each other."""
    sides = {scale: (side, word) for word in sorted(wanted - given) for scale, side in scales.get(word, ())}
    for word in sorted(given - wanted) if sides else ():
        for scale, side in scales.get(word, ()):
            if scale in sides and sides[scale][0] != side:
                return word, sides[scale][1]
    return None


@lru_cache(maxsize=256)
def yes_or_no(text: str, *, whole: bool = False) -> bool | None:
    """The truth value that the text is, or unless `whole`, opens with."""
    text = unwrap(plain(unwrap(text[:200]))).lstrip("*_( ").replace(" ,", ",").replace(" .", ".").rstrip("!)")
    found = _YES_NO.match(text)
    if found is None or (whole and found.end() < len(text)):
        return None
    return found[1] is not None
