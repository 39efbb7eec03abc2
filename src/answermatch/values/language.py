"""The cue words of each language, from `languages/`, and telling which language a text is in."""

import re
import tomllib
from collections import Counter
from collections.abc import Iterable
from functools import cache, cached_property, lru_cache
from itertools import groupby
from pathlib import Path
from typing import Any

_DATA: dict[str, dict[str, Any]] = {
    path.stem: tomllib.loads(path.read_text("utf-8"))
    for path in sorted(Path(__file__).with_name("languages").iterdir())
}
_SCRIPTS = re.compile(
    "(?P<ja>[\u3040-\u30ff])|(?P<zh>[\u3400-\u9fff]{2}(?![^\u3040-\u30ff]{0,200}+[\u3040-\u30ff]))|(?P<ko>[\uac00-\ud7af])"
    "|(?P<ar>[\u0621-\u064a])|(?P<hi>[\u0904-\u0939])|(?P<bn>[\u0985-\u09b9])|(?P<th>[\u0e01-\u0e2e])"
)
_WORD = re.compile(r"(?<![\\\w])[^\W\d_]+")
_SCALE_FORMAT = re.compile(r"0\s((?![A-Za-z]{1,2}(?:'|$))[^'॰\xa0]{2,})(?:'\.')?")
"""As "0 Mio'.'" is. One or two Latin letters are too like a unit."""
_ASKING = ("who ", "what ", "when ", "where ", "which ", "why ", "how ")
_SAMPLE_CHARS, _NAME_CHARS = 300, 60
_ENOUGH_WORDS = 7


def _listed(code: str, key: str) -> list[str]:
    return [word.replace("_", " ") for word in _DATA[code].get(key, "").split()]


def is_unspaced(word: str) -> bool:
    """Whether it is of a script in which a word need not stand between spaces."""
    return "\u0e00" <= word < "\u0e80" or "\u3040" <= word < "\ud7b0"


def any_of(words: Iterable[str]) -> str:
    """A pattern for any of the words, longest first. Grouped by their first letter, they are tried far faster."""
    ordered = sorted(set(words), key=lambda word: (word[0], -len(word), word))
    groups = ((first, [re.escape(word[1:]) for word in own]) for first, own in groupby(ordered, lambda word: word[0]))
    return "(?:{})".format("|".join(f"{re.escape(first)}(?:{'|'.join(rests)})" for first, rests in groups) or "(?!)")


def either(words: list[str]) -> str:
    """A pattern for any of the words, whole."""
    spaced, unspaced = ([word for word in words if is_unspaced(word) == own] for own in (False, True))
    return rf"(?<!\w){any_of(spaced)}(?!\w)" + f"|{any_of(unspaced)}" * bool(unspaced)


def in_any_language(key: str) -> list[str]:
    return list(dict.fromkeys(word for code in _DATA for word in _listed(code, key)))


class Language:
    """English with one other language's words added. What a key means is told in `languages/en.toml`."""

    def __init__(self, code: str) -> None:
        self.code = code
        self.is_known = code in _DATA
        self._codes = [own for own in dict.fromkeys(("en", code)) if own in _DATA]
        self.words, self.pattern = cache(self._words), cache(self._pattern)
        self._lower_pattern = cache(lambda template: re.compile(self._source(template)))

    def __reduce__(self) -> tuple[Any, ...]:
        return language, (self.code,)

    def _words(self, keys: str) -> frozenset[str]:
        """Those of one key, or of several with spaces between."""
        return frozenset().union(*(_listed(code, key) for code in self._codes for key in keys.split()))

    def _pattern(self, template: str) -> re.Pattern[str]:
        """A pattern that ignores case, in which `<key>` stands for any of that key's words."""
        return re.compile(self._source(template), re.IGNORECASE)

    def finds(self, template: str, text: str) -> bool:
        """For a template in lower case. Lowering the text is several times faster than a search that ignores case."""
        return self._lower_pattern(template).search(text.lower()) is not None

    def _source(self, template: str) -> str:
        return re.sub(r"(?<!\?P)<([a-z]+)>", lambda key: f"(?:{either(list(self.words(key[1])))})", template)

    def entries(self, key: str) -> list[str]:
        return [entry for code in self._codes for entry in _DATA[code].get(key, ())]

    @cached_property
    def scales(self) -> dict[str, int]:
        """Scale words that English lacks or counts otherwise, and their powers of ten."""
        table = _DATA.get(self.code, {}).get("scales", {})
        own = {word: power for words, power in table.items() for word in words.split(",")}
        if not self._has_words_in_cldr:
            return own
        formats = (
            each for width in ("short", "long") for each in locale(self.code).compact_decimal_formats[width].values()
        )
        names = ((_SCALE_FORMAT.fullmatch(form.pattern), size) for each in formats for size, form in each.items())
        return {name[1].lower(): len(size) - 1 for name, size in names if name} | own

    @property
    def _has_words_in_cldr(self) -> bool:
        """For scales and months. Chinese, Japanese and Korean write both as part of the numeral."""
        return self.is_known and self.code not in ("en", "zh", "ja", "ko")

    @cached_property
    def numbers(self) -> dict[str, int]:
        listed = _listed(self.code, "numbers") if self.is_known else []
        return {word: value for value, words in enumerate(listed) for word in words.split(",") if word != "-"}

    @cached_property
    def has_decimal_comma(self) -> bool:
        return self.code != "en" and self.is_known and locale(self.code).number_symbols["latn"]["decimal"] == ","

    @cached_property
    def months(self) -> dict[str, int]:
        """Month names other than English ones, in lower case."""
        if not self._has_words_in_cldr:
            return {}
        forms = locale(self.code).months
        tables = (forms[use][width] for use in ("format", "stand-alone") for width in ("wide", "abbreviated"))
        names = {name.lower().rstrip(".॰"): month for table in tables for month, name in table.items()}
        # CLDR has no locative, as "v únoru" is. It mostly differs from the genitive in the last letter.
        endings = _listed(self.code, "locative")
        names = {name[:-1] + end: month for month, name in forms["format"]["wide"].items() for end in endings} | names
        return {name: month for name, month in names.items() if len(name) > 2 or not name.isascii()}


def locale(code: str) -> Any:
    from babel import Locale

    return Locale(code)


@cache
def language(code: str) -> Language:
    return Language(code)


ENGLISH, UNKNOWN = language("en"), language("?")
_SPOKEN_IN: dict[str, list[str]] = {}
for _code in _DATA:
    for _word in {*_listed(_code, "function"), *_listed(_code, "answer"), *_listed(_code, "not")}:
        _SPOKEN_IN.setdefault(_word, []).append(_code)


def with_month(word: str) -> Language | None:
    """A language in which the word is the full name of a month."""
    return next((language(code) for code in _DATA if len(word) > 3 and word.lower() in language(code).months), None)


def language_of(text: str, question: str = "") -> Language:
    """By the text if it shows one, else by the question."""
    sample = text[:_SAMPLE_CHARS]
    if sample.isascii() and (" the " in sample or (len(sample) < _NAME_CHARS and _is_english(sample, question))):
        return ENGLISH
    own = _detected(sample) if " " in sample or not sample.isascii() else None
    if own is None or own is UNKNOWN:
        return _detected(question[-_SAMPLE_CHARS:]) or own or ENGLISH
    # A name such as "Jean de la Fontaine" is not yet French.
    if own is ENGLISH or not _is_english(sample, question):
        return own
    cues = {word for word in _WORD.findall(sample.lower()) if len(word) > 1 and own.code in _SPOKEN_IN.get(word, ())}
    return ENGLISH if len(sample) < _NAME_CHARS or len(cues) < 3 else own


def _is_english(sample: str, question: str) -> bool:
    return _detected(question[-_SAMPLE_CHARS:]) is ENGLISH and (sample.isascii() or not _SCRIPTS.search(sample))


@lru_cache(maxsize=256)
def _detected(sample: str) -> Language | None:
    if sample.isascii() and (" the " in sample or sample[:6].lower().startswith(_ASKING)):
        return ENGLISH
    words = [word.lower() for word in _WORD.findall(sample) if len(word) != 2 or not word.isupper()]
    is_plain = sample.isascii() or all(word.isascii() or "α" <= word <= "ω" for word in words)  # ° and θ are math's
    # "A" may be a variable, so it does not speak for English. Nor does it speak against it, in a text without accents.
    voters = [word for word in words if len(word) > 1 or word not in ENGLISH.words("function") or not is_plain]
    votes = Counter(code for word in voters for code in _SPOKEN_IN.get(word, ()) if len(word) > 1 or code != "en")
    english = votes.pop("en", 0)
    if english < 2 and not sample.isascii() and (script := _SCRIPTS.search(sample)):
        return language(script.lastgroup or "")
    code, most = max(votes.items(), key=lambda vote: (vote[1], vote[0] == "ru"), default=("", 0))
    has_long_word = any(len(word) > 1 and code in _SPOKEN_IN.get(word, ()) for word in words)
    if most > english and ((has_long_word and most > 1) or not is_plain):
        return language(code) if 8 * most >= len(words) else UNKNOWN
    if english:
        return ENGLISH
    return UNKNOWN if sum(len(word) > 2 for word in words) >= _ENOUGH_WORDS and not sample.istitle() else None
