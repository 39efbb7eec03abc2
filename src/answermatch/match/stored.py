"""References as programs store them, and what a person would say for each."""

import html
import re

from answermatch.extract.question import asked
from answermatch.extract.reader import Reading
from answermatch.values.dates import MONTH_NAMES
from answermatch.values.finding import QUESTION_CHARS, Terms
from answermatch.values.text import words_of, yes_or_no

_MAY_BE_STORED = re.compile(r"[_|\n]|; |&#?\w+;|^\[|^\d{4}-")
_TEXT = re.compile(r"""'([^']*+)'|"([^"]*+)\"""")
_TEXTS = re.compile(rf"\[(?:\s*+(?:{_TEXT.pattern}),?){{2,}}+\s*+\]")
_ROWS = re.compile(r"\[(?:\((?:(?:'[^']*+'|-?[\d.]++),? ?)++\),? ?)++\]")
_JOINED_WORDS = re.compile(r"[^\W_]{2,}+(?:[ _][^\W_]++)++")
_ITEM_GAP = re.compile(r"(?:^|\n)(?:[-*•]|\d\d?\.) |\n|; |(?<=\w)\|(?=\w)")
_ITEM = re.compile(r"(?=.*\w{3})(?:[$€£]?\w[\w.,'’&%-]*+ ?){1,4}")
_YEAR_AND_MONTH = re.compile(r"([12]\d{3})-(0[1-9]|1[0-2])")
_FEW_LETTERS = re.compile(r"(?![A-Z]{3})[A-Za-z]{2,4}")
_IN_CODE = re.compile(r"\[|\S*(?:[^\W_][-_][^\W_]|[a-z][A-Z])\S*$")
_ASKS_FOR_MANY = (
    r"\b(?:are|were|list|all|both|each|two|three)\b|\bwh(?:at|ich) (?:(?!is |was |does |has )\w+ )?\w{3,}(?<![aisu])s\b"
)
_MAX_CHARS = 1_000


def as_said(stored: str, reading: Reading, terms: Terms) -> list[str]:
    """Of "card_arrival", "Chile|Peru", "AT&amp;T", "1952-03", a query's rows, a list of aliases, b for B, or 1 for yes.

    Nothing, if the question has a string worked out, or the answer is written as code too.
    """
    if len(stored) == 1 and "a" <= stored <= "j":
        is_a_variable = (
            reading.commitment("text").answer.rule == "boxed" and terms.question and not terms.asks(r"b ?\)")
        )
        return [] if is_a_variable else [stored.upper()]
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
    return bool(is_math) or set(stored) <= set(words_of(terms.question[-QUESTION_CHARS:]).written)


def _as_truth(stored: str, reading: Reading, terms: Terms) -> str:
    if stored in ("0", "1"):
        opening = asked(terms.question, terms.language).sentence.words[:1]
        is_whether = not terms.language.words("auxiliary").isdisjoint(opening)
        is_yes_or_no = is_whether or yes_or_no(reading.commitment("text").answer.text[:9], whole=True) is not None
        return ("no", "yes")[int(stored)] if is_yes_or_no else ""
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
