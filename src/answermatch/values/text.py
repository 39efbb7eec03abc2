"""Normalising short texts, and reading yes and no."""

import re
import unicodedata

from answermatch.values.markup import plain, unwrap
from answermatch.values.number_words import SINGLE_WORDS

ARTICLES = frozenset({"a", "an", "the"})

# Signs that tell C++ from C, A- from A, and -5 or 1.5 from 5 stay in the word.
_WORD = re.compile(
    r"(?<![\w)])-?\d++(?:\.\d++)?|\d++(?:\.\d++)?|[\u3040-\u30ff\u3400-\u9fff]"
    r"|(?:[^\W\d_\u3040-\u30ff\u3400-\u9fff]|[\u0900-\u0dff\u0e00-\u0eff])++(?:[+#]++(?!\w)|-$)?|[<>=≤≥≠+%^√∞]"
)
_ACCENTS = re.compile("[\u0300-\u036f]")
_INITIALS = re.compile(r"\b(?:[a-z]\.){2,}+")
_IN_NUMBER = re.compile(r"(?<=\d)(?:,(?=\d{3}\b)|(?:st|nd|rd|th)\b)")
_LETTERS = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "æ": "ae", "œ": "oe", "ı": "i", "‘": "'", "`": "'", "´": "'"})
_NUMERALS = {word: str(value) for word, value in SINGLE_WORDS.items()}

_YES = "yes|true|yeah|yep|affirmative|oui|ja|sí|sim|да|是|是的|对|はい|예"
_NO = "no|false|nope|non|nein|não|нет|否|不是|いいえ|아니요"
_YES_NO = re.compile(rf"(?:({_YES})|{_NO})(?:$|\s*[,.!;:(\n，。—–]|\s+(?:-|because|since|it\b|they\b))", re.IGNORECASE)


def words(text: str) -> list[str]:
    """The words of a text without case, accents, markup or punctuation, and with numbers as digits."""
    text = plain(text).casefold()
    if not text.isascii():
        text = unicodedata.normalize("NFC", _ACCENTS.sub("", unicodedata.normalize("NFKD", text.translate(_LETTERS))))
    if "." in text:
        text = _INITIALS.sub(lambda initials: initials.group().replace(".", "") + " ", text)
    text = _IN_NUMBER.sub("", text).replace("n't", " not").replace("'", "").replace("&", " and ")
    return [_NUMERALS.get(word, word) for word in _WORD.findall(text)]


def normalise(text: str) -> str:
    """A spelling that equal short answers share. Text that is all symbols keeps them."""
    text = unwrap(text)
    found = words(text)
    # A final "A" is a name, as in "vitamin A".
    kept = [word for word in found[:-1] if word not in ARTICLES] + found[-1:]
    return " ".join(kept) or "".join(plain(text).split())


def yes_or_no(text: str, *, whole: bool = False) -> bool | None:
    """The truth value that the text is, or unless `whole`, opens with."""
    text = unwrap(plain(unwrap(text[:200]))).lstrip("*_( ").replace(" ,", ",").replace(" .", ".").rstrip("!)")
    found = _YES_NO.match(text)
    if found is None or (whole and found.end() < len(text)):
        return None
    return found[1] is not None
