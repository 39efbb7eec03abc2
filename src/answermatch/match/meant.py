"""What a reference may stand for: the words for a value as a program stores it, or the option behind a label."""

import html
import re
from collections.abc import Sequence

from rapidfuzz.fuzz import token_sort_ratio

from answermatch.extract import options
from answermatch.extract.inputs import UnusableError
from answermatch.extract.question import asked
from answermatch.extract.reader import Reading
from answermatch.match.references import Target, targets
from answermatch.records import Reference
from answermatch.values.dates import MONTH_NAMES
from answermatch.values.finding import QUESTION_CHARS, Terms
from answermatch.values.text import normalise, yes_or_no
from answermatch.values.value import Value

_MAY_BE_STORED = re.compile(r"[_|\n]|; |&#?\w+;|^\[|^\d{4}-")
_TEXT = re.compile(r"""'([^']*+)'|"([^"]*+)\"""")
_TEXTS = re.compile(rf"\[(?:\s*+(?:{_TEXT.pattern}),?){{2,}}+\s*+\]")
_ROWS = re.compile(r"\[(?:\((?:(?:'[^']*+'|-?[\d.]++),? ?)++\),? ?)++\]")
_JOINED_WORDS = re.compile(r"[^\W_]{2,}+(?:[ _][^\W_]++)++")
_ITEM_GAP = re.compile(r"(?:^|\n)(?:[-*•]|\d\d?\.) |\n|; |(?<=\w)\|(?=\w)")
_ITEM = re.compile(r"(?=.*\w{3})(?:[$€£]?\w[\w.,'’&%-]*+ ?){1,4}")
_YEAR_AND_MONTH = re.compile(r"([12]\d{3})-(0[1-9]|1[0-2])")
_FEW_LETTERS = re.compile(r"(?![A-Z]{3})[A-Za-z]{2,4}")
_SYMBOL = re.compile(r"(?<![\w'’])[A-Za-z](?![\w'’])")
_IN_CODE = re.compile(r"\[|\S*(?:[^\W_][-_][^\W_]|[a-z][A-Z])\S*$")
_ASKS_FOR_MANY = (
    r"\b(?:are|were|list|all|both|each|two|three)\b|\bwh(?:at|ich) (?:(?!is |was |does |has )\w+ )?\w{3,}(?<![aisu])s\b"
)
_MAY_NUMBER_OPTIONS = re.compile(r"3[.):] ")
_NUMBER = re.compile(r"\(?([1-9])\)?")
_MAX_CHARS, _FEWEST_NUMBERED = 1_000, 3


def as_meant(reference: Reference, reading: Reading, terms: Terms) -> Sequence[Target]:
    if reference.kind == "choice":
        texts = _option_text(reference, reading)
    elif option := _as_numbered_option(reference.text, terms.question):
        return [option]
    else:
        texts = _texts(reference.text, reading, terms)
    try:
        return targets(texts, "auto", terms.question, ()) if texts else ()
    except UnusableError:  # a piece of a sound reference may be none
        return ()


def _option_text(reference: Reference, reading: Reading) -> list[str]:
    """What is marked and is none of the options may be the right one in other words, if it is most like that."""
    answer = reading.commitment("choice", reference.choices).answer
    if answer.state != "wrong_mode" or not reference.choices:
        return []
    likeness = [token_sort_ratio(answer.text[:_MAX_CHARS], each, processor=normalise) for each in reference.choices]
    nearest = [at for at, each in enumerate(likeness) if each == max(likeness)]
    return [reference.choices[nearest[0]]] if list(map(options.letter, nearest)) == [reference.text] else []


def _as_numbered_option(stored: str, question: str) -> Target | None:
    """By its number or its text. What a question numbers may as well be its parts, or statements to count."""
    listed = options.options_in(question, "123456789") if _MAY_NUMBER_OPTIONS.search(question) else []
    if len(listed) < _FEWEST_NUMBERED:
        return None
    number = _NUMBER.fullmatch(stored)
    index = int(number[1]) - 1 if number else options.option_equal_to(stored, listed)
    if index is None or index >= len(listed):
        return None
    return Target(Reference(options.letter(index), "choice", question, listed), Value(stored))


def _texts(stored: str, reading: Reading, terms: Terms) -> list[str]:
    """Of "card_arrival", "Chile|Peru", "AT&amp;T", "1952-03", a query's rows, a list of aliases, b for B, or 1 for yes.

    Nothing, if the question has a string worked out, or the answer is written as code too.
    """
    if len(stored) == 1 and stored in "abcde":
        return [stored.upper()]
    if len(stored) <= len("false") and (coded := _as_truth(stored, reading, terms)):
        return [coded]
    is_a_product = _may_be_a_product(stored, reading, terms)
    if not is_a_product and (len(stored) > _MAX_CHARS or not _MAY_BE_STORED.search(stored)):
        return []
    if terms.wants_order or terms.asks("<spelling>|<rewriting>|<code>"):
        return []
    if is_a_product:
        return [r" \cdot ".join(stored)]
    if _IN_CODE.match(reading.commitment("text").answer.text[:100]):
        return []
    return [text for text in _in_words(stored, terms) if text != stored]


def _may_be_a_product(stored: str, reading: Reading, terms: Terms) -> bool:
    """As "mgh" is, if the answer has a sign of math or the question has each letter as a symbol."""
    if not _FEW_LETTERS.fullmatch(stored):
        return False
    answer = reading.commitment("text").answer
    is_math = re.search(r"[ \\=*·×]" if answer.rule == "boxed" else r"[\\=*·×]", answer.text[:_MAX_CHARS])
    return bool(is_math) or set(stored) <= set(_SYMBOL.findall(terms.question[-QUESTION_CHARS:]))


def _as_truth(stored: str, reading: Reading, terms: Terms) -> str:
    if stored in ("0", "1"):
        opening = asked(terms.question, terms.language).sentence.words[:1]
        is_whether = not terms.language.words("auxiliary").isdisjoint(opening)
        is_yes_or_no = is_whether or yes_or_no(reading.commitment("text").answer.text[:9], whole=True) is not None
        return ("no", "yes")[stored == "1"] * is_yes_or_no
    truth = yes_or_no(stored, whole=True)
    return str(int(truth)) if truth is not None and reading.commitment("text").answer.text in ("0", "1") else ""


def _in_words(stored: str, terms: Terms) -> list[str]:
    if _TEXTS.fullmatch(stored):
        members = ["".join(member) for member in _TEXT.findall(stored)]
        asks_for_one = terms.question and not (terms.wants_several or terms.asks(_ASKS_FOR_MANY))
        return members if asks_for_one else _in_one_line(members, terms)
    if len(items := _ITEM_GAP.split(stored)) > 1:
        return _in_one_line([item for item in items if item], terms)
    if _ROWS.fullmatch(stored):
        return [re.sub(r"[\[\]()']|,(?=\))", "", stored)]
    if _JOINED_WORDS.fullmatch(stored):
        return [stored.replace("_", " ")]
    if dated := _YEAR_AND_MONTH.fullmatch(stored):
        return [f"{MONTH_NAMES[int(dated[2]) - 1].title()} {dated[1]}"]
    return [html.unescape(stored)]


def _in_one_line(items: list[str], terms: Terms) -> list[str]:
    """Only names, terms and figures are such items. The rows of a grid keep their places."""
    are_items = len(set(items)) == len(items) > 1 and all(map(_ITEM.fullmatch, items))
    return [f"{', '.join(items[:-1])} and {items[-1]}"] if are_items and terms.question else []
