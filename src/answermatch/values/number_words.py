"""English numbers written out: "forty-two", "two and a half million", "three quarters", "the twelfth"."""

import re
from fractions import Fraction

from answermatch.values.language import any_of


def _numbered(words: str, first: int, step: int = 1) -> dict[str, int]:
    return {word: first + step * index for index, word in enumerate(words.split())}


_SMALL = _numbered(
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "
    "seventeen eighteen nineteen",
    0,
)
_TENS = _numbered("twenty thirty forty fifty sixty seventy eighty ninety", 20, 10)
_ORDINALS = _numbered(
    "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth fourteenth "
    "fifteenth sixteenth seventeenth eighteenth nineteenth",
    1,
) | _numbered("twentieth thirtieth fortieth fiftieth sixtieth seventieth eightieth ninetieth hundredth", 20, 10)
_DENOMINATORS = {word: size for word, size in _ORDINALS.items() if size > 2} | {"half": 2, "quarter": 4}
_DENOMINATORS |= {f"{word}s": size for word, size in _DENOMINATORS.items()} | {"halves": 2, "thousandths": 1000}
_DENOMINATORS |= {"millionths": 10**6}
FRACTIONS = frozenset(word for word in _DENOMINATORS if word.endswith(("ths", "rds")))

SCALES = {"dozen": 12, "hundred": 100, "thousand": 10**3, "lakh": 10**5, "million": 10**6, "crore": 10**7}
SCALES |= {"billion": 10**9, "trillion": 10**12, "quadrillion": 10**15}
SINGLE_WORDS = _SMALL | _TENS | _ORDINALS | {"once": 1, "twice": 2}
VOCABULARY = frozenset({*SINGLE_WORDS, *_DENOMINATORS, *SCALES})

_WORD = rf"{any_of(VOCABULARY)}\b"
_COMMA = r"(?:(?<=illion)|(?<=thousand)), (?=\w+(?:[ -]\w+)? (?:hundred|thousand|\w+illion))"
PHRASE = re.compile(
    rf"\b(?!(?<=\bno )one\b)(?:(?:minus|negative|a) )?{_WORD}"
    rf"(?:(?! (?:half|quarter)-[a-z])(?:[ -]|{_COMMA})(?:(?:and a|and|point|a) )?{_WORD}){{0,30}}",
    re.IGNORECASE,
)


def parse_words(phrase: str) -> Fraction | None:
    words = phrase.lower().replace("-", " ").replace(",", "").split()
    if words[0] in ("minus", "negative"):
        value = _unsigned(words[1:])
        return None if value is None else -value
    return _unsigned(words)


def _unsigned(words: list[str]) -> Fraction | None:
    if words[-1] in SCALES and len(words) > 1 and ("point" in words or "half" in words):
        head = _unsigned(words[:-2] if words[-2] == "a" else words[:-1])
        return None if head is None else head * SCALES[words[-1]]
    if "point" in words:
        at = words.index("point")
        whole, digits = _whole(words[:at]), [_SMALL.get(word, 10) for word in words[at + 1 :]]
        if whole is None or not digits or max(digits) > 9:
            return None
        return Fraction(f"{whole}.{''.join(map(str, digits))}")
    if words == ["half"]:
        return Fraction(1, 2)
    if len(words) == 3 and words[1] in _TENS and (top := _SMALL.get(words[0])):
        part = _ORDINALS.get(words[-1].removesuffix("s"), 10)  # as in "three twenty-fifths"
        return Fraction(top, _TENS[words[-2]] + part) if part < 10 else None
    is_ordinal = words[-1] in _ORDINALS and (len(words) < 2 or words[-2] in (*_TENS, *SCALES, "and"))
    if words[-1] in _DENOMINATORS and len(words) > 1 and not is_ordinal:
        at = max((index for index, word in enumerate(words) if word == "and"), default=-1)
        whole, numerator = _whole(words[:at]) if at > 0 else 0, _whole(words[at + 1 : -1])
        return None if whole is None or numerator is None else whole + Fraction(numerator, _DENOMINATORS[words[-1]])
    whole = _whole(words)
    return None if whole is None else Fraction(whole)


def _whole(words: list[str]) -> int | None:
    """None for a run such as "two three" or "one and two", which is several numbers."""
    total = group = 0
    room = 100  # the next plain word must be below this
    for index, word in enumerate(words):
        if word == "and" and index and words[index - 1] in SCALES:
            continue
        if word in SCALES:
            scale = SCALES[word]
            if scale <= 100:
                group = (group or 1) * scale
            elif 0 < total < scale:  # as in "a thousand million"
                total, group = (total + group) * scale, 0
            else:
                total, group = total + (group or 1) * scale, 0
            room = 100
            continue
        value = 1 if word == "a" else SINGLE_WORDS.get(word)
        if value is None or value >= room + (value == 100):
            return None
        group += value
        room = 10 if word in _TENS else 0
    return total + group if words else None
