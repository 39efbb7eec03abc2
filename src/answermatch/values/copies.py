"""An answer as a copy of the reference, sign for sign, whatever either means."""

import re

from rapidfuzz.distance import Indel

from answermatch.values.finding import REQUEST_CHARS, TOLD, Finding, Terms, different
from answermatch.values.language import ENGLISH
from answermatch.values.markup import plain
from answermatch.values.text import FORMS, Words, opposite, words_of

_SEPARATOR = re.compile(
    r"(?:,? and |[\s,;→–⟶]|(?<=[\w ])\|(?=[\w ])|-+>|\\(?:to|rightarrow)\b| [-/] |(?<=[\w#'])-(?=\w)|[-+]{3,})++"
)
_GROUPED_DIGITS = re.compile(r"\+?(?:\(?\d{2,4}\)?[-. ]){2,4}\d{3,4}")
"""As those of a telephone number are."""
_LABEL = re.compile(r"^[A-Za-z][A-Za-z ]{2,20}: ")
_CLOSES_FIRST = re.compile(r"[^()\[\]]*+[)\]].")
_SIGNS = str.maketrans("♯♭′“”‘", "#b'\"\"'", "_{}")
_TOKEN = re.compile(r"\b(?!and\b)\w+|[^\w\s,;.:'\"`()\[\]→>]")
_CODE = re.compile(r"(?![A-Z]_\{\w{1,3}\}$)\S*(?:[^\W_][_|\\]|[a-z]{2}[A-Z]|^[/*#]|--)\S*")
_INNER_CAPITAL = re.compile(r"[^\W_][A-Z]")
_ASKS_FOR_A_LITERAL = (
    r"exact output|regex|regular expression"
    r"|(?:<code>(?: \w+){0,2}|\)) (?:print|output)s?(?:[?:]| (?:when|if|for)\b)"
    r"|output (?:of|by|from) (?:\w+ ){0,3}<code>"
    r"|(?:function|method|does [fg]|\)`?) return\W*$"
)
_LITERAL = re.compile(
    r"\.\.?/|[a-z]{2,}(?<!sin|cos|tan|log)(?<!ln)(?: [a-z]+)? --?[a-zA-Z]"
    r"|(?=\()(?!.*\(\w?\)|.*\b\d)(?:(?=.*\([^()]*\()|(?!.*[a-z]{2}))[\w(){} ]+$"
)
"""A relative path, a command with a flag, or names with nothing between them but brackets."""
_PLAIN_WORDS = re.compile(r"(?:(?:[A-Za-z][a-z]++|[Aa])(?:,? |[.'-]|$))++")
_GIVES_A_STRING = rf"[\"“`:]|(?<!\w)['‘]|<writing>|<code>|{TOLD}(?:<spelling>|<rewriting>)"
_NO_LITERAL = re.compile(r"\\[a-z]{3}|(?i:error|exception)|^-?\d+/\d+$")
_SIGN = re.compile(r"\d+\.\d+|[^\W_]+|[^\s,;'\"`{}_]")
_BRACKETED = re.compile(r"[\[({]")
_QUOTED = re.compile(r"""(?<=[\[({,:])\s*+(["'])(.*?)\1(?=\s*+[\])},:])""")
MAX_CHARS = 600
NEAR_COPY = 0.6
"""The likeness from which one text is taken for a copy of another."""
_SENTENCE_WORDS, _ROUNDED_CHARS = 7, 3


def items_in(text: str) -> list[str]:
    """Whatever sets them apart, and without a label before them or brackets around them."""
    text = _LABEL.sub("", plain(text)).translate(_SIGNS).casefold()
    is_enclosed = text[:1] + text[-1:] in ("()", "[]") and not _CLOSES_FIRST.match(text, 1)
    text = text[1:-1] if is_enclosed else text
    return [bare for item in _SEPARATOR.split(text) if (bare := item.strip('"`'))]


def are_laid_out_otherwise(answer: str, reference: str) -> bool:
    """As "17-21-9" and "17 21 9" are, or "R, D, D" and "RDD". Two items may be a difference or a decimal."""
    if answer.casefold() == reference.casefold():
        return False
    if _GROUPED_DIGITS.fullmatch(answer) and _GROUPED_DIGITS.fullmatch(reference):
        answer, reference = (re.sub(r"\D+", " ", side) for side in (answer, reference))
    fewer, more = sorted(map(items_in, (answer, reference)), key=len)
    is_spelled_out = max(map(len, more), default=0) == 1 and "".join(fewer) == "".join(more)
    return (len(more) > 2 and (fewer == more or is_spelled_out)) or _LABEL.sub("", answer) == reference


def quoted(text: str) -> list[str]:
    """The strings of a list, a tuple or a mapping."""
    return [found[2] for found in _QUOTED.finditer(text[: 4 * MAX_CHARS])]


def is_code(reference: str) -> bool:
    """As an identifier or a path is."""
    return " " not in reference and _CODE.fullmatch(reference[:MAX_CHARS]) is not None


def is_worked_out(reference: str, terms: Terms) -> bool:
    """Whether it is a string that the question has made from another. A firm's "output" in plain words is none."""
    is_cued = terms.asks("<spelling>|<rewriting>")
    return is_cued and (not _PLAIN_WORDS.fullmatch(reference, 0, MAX_CHARS) or terms.asks(_GIVES_A_STRING))


def is_other_literal(answer: str, reference: str, terms: Terms) -> bool:
    """What a program prints, a command or a bracketing is not known by its worth: 2 is not 2.0, nor (ab)c a(bc)."""
    if answer == reference or not (_LITERAL.match(reference, 0, MAX_CHARS) or terms.asks(_ASKS_FOR_A_LITERAL)):
        return False
    if _NO_LITERAL.search(reference) or _NO_LITERAL.search(answer[:MAX_CHARS]):
        return False
    if _BRACKETED.match(answer) and _BRACKETED.match(reference) and quoted(answer) != quoted(reference):
        return True
    ours, theirs = (_SIGN.findall(side[-4 * MAX_CHARS :]) for side in (answer, reference))
    if theirs and (theirs[0].istitle() or theirs[0].islower()) and len(theirs[0]) > 1:  # it may open a sentence
        ours = [theirs[0] if sign in (theirs[0].title(), theirs[0].lower()) else sign for sign in ours]
    is_in_a_sentence = sum(map(str.isalpha, ours)) > sum(map(str.isalpha, theirs))
    return f" {' '.join(theirs)} " not in f" {' '.join(ours)} " if is_in_a_sentence else ours != theirs


def exchanged_word(answer: Words, reference: Words, terms: Terms) -> Finding | None:
    """The reference word for word, but for an opposite, a naming letter, a locant, or a word that the question has."""
    if not 1 < len(answer.key) == len(reference.key):
        return None
    changed = [pair for pair in zip(answer.key, reference.key, strict=True) if pair[0] != pair[1]]
    if len(changed) != 1:
        return None
    ours, theirs = changed[0]
    is_letter = len(ours + theirs) == 2 and (ours + theirs).isalpha() and (ours + theirs).isascii()
    if is_letter and ours.upper() in answer.written and theirs.upper() in reference.written:
        ours, theirs = ours.upper(), theirs.upper()
    else:
        is_locant = f"{ours}-" in answer.text and f"{theirs}-" in reference.text and (ours + theirs).isdecimal()
        stems = {FORMS[word][1] for word in (ours, theirs) if word not in terms.language.words("function")}
        asked = words_of(terms.question[-REQUEST_CHARS:].rstrip().rpartition(". ")[2]).stems
        is_offered = len(reference.key) > 3 and len(stems.intersection(asked)) == 2
        if not (is_locant or is_offered or opposite({ours}, {theirs})):
            return None
    return different(f'the answer has "{ours}" where the reference has "{theirs}"')


def is_altered_sentence(given: Words, wanted: Words) -> bool:
    """Whether it is nearly the reference's sentence, but has other words in some places, or the same ones exchanged."""
    if len(wanted.words) < _SENTENCE_WORDS or Indel.normalized_similarity(given.stems, wanted.stems) < NEAR_COPY:
        return False
    ours, theirs = _telling(given), _telling(wanted)
    if sorted(ours) == sorted(theirs):
        return ours != theirs and sum(len(stem) > _ROUNDED_CHARS for stem in theirs) >= _SENTENCE_WORDS - 2
    return not ({*ours} <= {*theirs} or {*ours} >= {*theirs})


def _telling(words: Words) -> list[str]:
    """A figure may be rounded, so only its start tells."""
    stems = words.stems_without(ENGLISH.words("function"))
    return [stem[:_ROUNDED_CHARS] if stem[0].isdigit() else stem for stem in stems]


def is_miscopied(answer: str, reference: str, terms: Terms) -> bool:
    """Whether a string that was to be worked out differs in what words may: an accent, an article, a sign, a case."""
    if is_other_literal(answer, reference, terms):
        return True
    if not ((has_case := is_code(reference)) or is_worked_out(reference, terms)):
        return False
    has_case = bool(has_case or _INNER_CAPITAL.search(reference)) and not (reference.isupper() or answer.islower())
    ours, theirs = (" ".join(["", *_TOKEN.findall(side), ""]) for side in (answer[-4 * MAX_CHARS :], reference))
    return theirs not in ours if has_case else theirs.casefold() not in ours.casefold()
