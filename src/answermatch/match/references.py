"""From a reference as given to the answers that it accepts, each with its kind."""

import re
from collections.abc import Sequence
from functools import lru_cache

from msgspec import Struct

from answermatch.extract import options
from answermatch.extract.hedges import alternatives
from answermatch.extract.inputs import UnusableError, as_text
from answermatch.extract.prompts import question_in
from answermatch.extract.question import asked
from answermatch.extract.reader import read
from answermatch.match.damage import mended
from answermatch.records import Answer, Kind, Reference
from answermatch.values import units
from answermatch.values.compare import same_value
from answermatch.values.finding import Terms
from answermatch.values.formulas import PRODUCT_WITH_X
from answermatch.values.language import ENGLISH, Language, language_of
from answermatch.values.limits import MAX_VALUE_CHARS, LimitError
from answermatch.values.markup import INEQUALITY, unwrap
from answermatch.values.math.compare import is_formula
from answermatch.values.math.members import describes_a_set
from answermatch.values.math.names import GREEK
from answermatch.values.math.spelling import ALL_BUT, PERMUTED, WORDED_VALUES
from answermatch.values.number_words import PHRASE
from answermatch.values.parts import Part, split
from answermatch.values.periods import ASKS_FOR_A_RATIO
from answermatch.values.symbols import GENOTYPE, is_symbols
from answermatch.values.value import FUNCTION, Value, has_prose, parse

_MARKED = re.compile(r"\\boxed|\\fbox|####|<answer>|(?i:answer(?: is\b|\**:))")
_RESTATED = re.compile(r"^\W{0,3}(?:\\text\{)?(?:The )?(?:final |correct )?answer(?: is:?|:) ?\}?", re.IGNORECASE)
_LETTER = re.compile(r"\(?([A-Z])\)?")
_UPRIGHT_LETTER = re.compile(r"\\(?:text\w*|mathrm)\{ ?([A-J]|\([A-Ja-e]\)) ?\}")
_ONLY_LETTERS = re.compile(
    r"(?:[Oo]ptions?[ _])?((?:[(\[]?(?:[A-H]|[a-h](?![a-z]))[)\].:]?(?:,? and |[,;、] ?| )?){1,8}+)"
)
_ASKS_IN_PARTS = r"<find>:?\s+\(?a\)|\b[a-c]\) (?:\w+ ){0,2}<find>"
_LETTER_AND_VALUE = re.compile(
    r"(?:\\(?:text|math)\w*\{ ?)?(?:Option )?(?:\((?=.\))|(?=.[.:)] [-\d\\$]))([A-E])[).:](?: ?\}|(?= ))"
    r"(?:\\[ ,;]|[ ~:])*+(?!and|or|\(|(?<=: )(?=.*x)(?=.*y).*=|.*(?:\([A-E]\)|\b[A-Z][.:)] ))([^\s,/*=].{0,200})"
)
_LETTER_AND_TEXT = re.compile(r"\s*+\(?([A-Z])[.):] (.+)", re.DOTALL)
_MAY_LIST_OPTIONS = re.compile(r"B[.):：、．]")
_CONCLUDES = re.compile(r"(?:\n|\. )\W{0,4}(?:Therefore|Thus|Hence|So)\b[^\n]{0,300}+\s*$")
_LETTERS = re.compile(r"\(?[A-Za-z]\)?(?:(?:, ?| and | |; ?)\(?[A-Za-z]\)?)*|[A-Z]+")
_BLANK = re.compile(r"(?:[\s$]|\\(?:text|boxed|mathrm)\s*\{\s*\}|\{\s*\}|\\[()\[\] ,])*")
_BROKEN_LATEX = re.compile(r"\\(?:[dt]?frac|sqrt|boxed|text)\b")
_LIST_OF_TEXTS = re.compile(r"""\[\s*"(?:[^"\\]|\\.)*"(?:\s*,\s*"(?:[^"\\]|\\.)*")*\s*\]|\['[^']*'\]""")
_OR = re.compile(r"\s*\\(?:text|mathrm)\s*\{ ?OR ?\}\s*|\s+OR\s+|\s*<OR>\s*")
_SMALL_OR = re.compile(r" or |\\text\{ ?or ?\}")
_NOTATION = re.compile(r"[\\π√≠≤≥∈∪]|\$[^$\d]")
_PLAIN_WORDS = re.compile(r"[^\W\d_]{3}(?:[^\W\d_]|[ ,.'’-])*+")
_MAY_BE_A_VALUE = re.compile(
    r"(?i:\b(?:noon|midnight|pi|infinity|infinite\w*|oo"
    rf"|no \w+|empty set|all real\w*)\b|^(?:{FUNCTION}|[xyzabc]+$))"
    r"|[A-Z][a-z][A-Z]|[A-Z][A-Z][a-z]|[^\x00-\u024f’]|\bI[IV]*\b.*(?:only|and)|(?:Only|Both) I"
)
_OPERATOR = re.compile(r"[=<>≤≥^\\√]|\w ?[+*/] ?\w|^[(\[].*,")
_LOGIC = re.compile(r"[∧∨]|\\(?:land|lor)\b")
_NAME_WITH_A_FIGURE = re.compile(r"[\w(),\[\]'-]*?\d-[A-Za-z]{2}[\w(),\[\]' -]*+")
_SCORE = re.compile(r"\d++[-–]\d++(?:,? \d++[-–]\d++)*+")
_SNAKE_CASE = re.compile(r"[A-Za-z]{3,}+(?:_[A-Za-z]{2,}+)++")
_CROSS = re.compile(rf"(?:(?>{GENOTYPE.pattern})(?: ?× ?|$)){{2}}")
_CAPITALS = re.compile(
    r"N/A|[A-Z]{2}[A-Z ,'’.]*|[A-Z]{2,}[- ]?\d+[A-Z]?|[A-Z]-\d{2,}|[A-Z]{2,}(?:-[A-Z\d]+){2,}|\d{2,4} (?:BCE?|AD|CE)"
)
_SOLUTION_CHARS = 100
_MAX_REMEMBERED_CHARS = 20_000


class Target(Struct, frozen=True):
    """A reference, as the scanner reads it."""

    reference: Reference
    value: Value
    parts: tuple[Part, ...] = ()
    is_symbols: bool = False


def references(raw: object, kind: Kind, question: str, choices: Sequence[str]) -> Sequence[Reference]:
    """Raises UnusableError."""
    return [target.reference for target in targets(raw, kind, question, choices)]


def targets(raw: object, kind: Kind, question: str, choices: Sequence[str]) -> Sequence[Target]:
    """Raises UnusableError."""
    if kind == "choice" or (kind == "auto" and choices):
        choices = choices or options.options_in(question)
        letters = option_letters(raw, choices)
        return [Target(Reference(letters, "choice", question, choices), Value(letters))]
    given = raw if isinstance(raw, list | tuple) else [raw]
    texts = [item if type(item) is str else as_text(item, "reference") for item in given]
    if len(texts) > 1 and all(isinstance(item, int | float) for item in given):
        texts.append(f"[{', '.join(texts)}]")  # numbers in a list may be one vector
    # Samples of one question usually come one after another.
    is_small = sum(map(len, texts)) + len(question) < _MAX_REMEMBERED_CHARS
    return (_remembered if is_small else _targets)(tuple(texts), kind, question)


def _targets(given: tuple[str, ...], kind: Kind, question: str) -> Sequence[Target]:
    texts = [text for text in given if not _BLANK.fullmatch(text)]
    if not texts:
        raise UnusableError("the reference is empty")
    if kind == "exact":
        return [Target(Reference(text.strip(), kind, question, (), texts), Value(text)) for text in texts]
    found = [_final_answer(each, kind, question) for text in texts for each in _alternatives(text)]
    if kind == "auto" and (lettered := _LETTER_AND_VALUE.fullmatch(found[0][0])) and not found[0][1]:
        found[:1] = [_final_answer(lettered[2], kind, question), (lettered[1].upper(), ())]
    aliases = tuple(text for text, _ in found)
    return [_target(text, boxes, kind, question, aliases) for text, boxes in found]


_remembered = lru_cache(maxsize=256)(_targets)


def _alternatives(text: str) -> list[str]:
    """A list stored as JSON text, "A OR B", and one measurement in two units, each give several references."""
    if text[:1] == "[" and _LIST_OF_TEXTS.fullmatch(text):
        members = [member.replace("\\\\", "\\") for member in re.findall(r'''"((?:[^"\\]|\\.)*)"''', text)] or [
            text[2:-2]
        ]
        is_one = len(set(members)) == len(members) <= 4 and all(same_value(members[0], each) for each in members)
        return members if is_one else [text]
    if "OR" in text and len(text) < 200 and not text.isupper() and all(pieces := _OR.split(unwrap(text))):
        return pieces
    if "or" in text and len(text) < 100 and len(pieces := _SMALL_OR.split(unwrap(text))) > 1:
        quantities = [parse(piece).quantity for piece in pieces]
        is_restated = (
            all(each and units.meaning(each.unit) for each in quantities)
            and len({each and each.unit for each in quantities}) > 1
        )
        return pieces if is_restated or (len(alternatives(text)) == 1 and all(quantities)) else [text]
    return [text]


def _final_answer(text: str, kind: Kind, question: str) -> tuple[str, tuple[str, ...]]:
    """A worked solution is read as a response is. It may have several boxes."""
    text = mended(text)
    boxes: tuple[str, ...] = ()
    if _MARKED.search(text):
        answer = read(text, kind="text", finish_reason="stop")
        is_all_answer = answer.rule == "tag" or _is_one_phrase(text, answer)
        if kind != "text" and not (is_all_answer and kind == "auto" and answer.state == "answered"):
            answer = read(text, kind="math", finish_reason="stop")
        if answer.marked and answer.text:
            text, boxes = answer.text, answer.parts if answer.state == "answered" and answer.rule == "boxed" else ()
            text = _RESTATED.sub("", text)
        elif "\\boxed" in text:
            raise UnusableError("the reference has an empty or unclosed box")
    elif kind != "text" and _is_worked(text):
        answer = read(text, kind="math", question=question, finish_reason="stop")
        # Only a closing sentence with a value is a final answer; "we cannot tell" is free text.
        if answer.span and answer.state == "answered" and len(text.rstrip()) - answer.span[1] < 80:
            text = answer.text
    text = unwrap(text) or text.strip()
    text = upright[1] if text[-1:] == "}" and (upright := _UPRIGHT_LETTER.fullmatch(text)) else text
    if _BLANK.fullmatch(text):
        raise UnusableError("the reference is empty")
    if text.count("{") - text.count("\\{") > text.count("}") and _BROKEN_LATEX.search(text):
        raise UnusableError("the reference is LaTeX with a brace that is never closed")
    return text, boxes


def _is_one_phrase(text: str, answer: Answer) -> bool:
    """Rather than a sentence of a solution, of which only the value counts."""
    if answer.rule == "boxed":  # the figure of "2-butanol" is no value
        is_a_name = (
            not answer.parts and len(answer.text) < _SOLUTION_CHARS and _NAME_WITH_A_FIGURE.fullmatch(answer.text)
        )
        return bool(is_a_name) and detect_kind(answer.text) == "text"
    return text.startswith("The answer is ") or (answer.rule != "phrase" and ". " not in answer.text)


def _is_worked(text: str) -> bool:
    if len(text) <= _SOLUTION_CHARS or not has_prose(text):
        return False
    return ("=" in text and "\n" in text.strip() and not text.lstrip().startswith("(a)")) or bool(
        _CONCLUDES.search(text[-400:])
    )


def _target(text: str, boxes: tuple[str, ...], kind: Kind, question: str, aliases: tuple[str, ...]) -> Target:
    task = question_in(question)
    own, value, parts, symbols = _typed(text, task, language_of("" if task else text, task))
    if (
        kind == "number"
        and own != "number"
        and not value.quantity
        and _typed(text, "ratio", language_of(""))[0] != "math"
    ):
        raise UnusableError(f"the reference {text[:40]!r} is not a number; use the kind auto or text")
    if kind == "date" and not (value.moment or re.fullmatch(r"\d{3,4}", text)):
        raise UnusableError(f"the reference {text[:40]!r} is not a date or a time; use the kind auto or text")
    if boxes:
        parts = tuple(part for box in boxes for part in split(box, language_of("")))
    own = own if kind == "auto" else kind
    text = option_letters(_as_letters(text, task), ()) if own == "choice" else text
    choices = _listed(question, text[-1]) if own == "choice" else []
    return Target(
        Reference(text, own, question, choices or (), aliases, boxes), value, parts, symbols and own == "text"
    )


def detect_kind(text: str, question: str = "") -> Kind:
    return _typed(text, question, language_of(text, question))[0]


def _typed(text: str, question: str, language: Language) -> tuple[Kind, Value, tuple[Part, ...], bool]:
    """The kind, the value, the parts, and whether it is a string of symbols."""
    if _as_letters(text, question):
        return "choice", Value(text), (), False
    if describes_a_set(text):
        return "math", Value(text), (), False
    terms = Terms(question, language=language)
    if _PLAIN_WORDS.fullmatch(text) and not (_MAY_BE_A_VALUE.search(text) or PHRASE.search(text) or language.numbers):
        words = text.split()
        may_be_symbols = len(question) > 8 if len(words) == 1 else len(set(words)) < len(words)
        return "text", Value(text), (), may_be_symbols and is_symbols(text, terms)
    value = parse(text, language)
    if value.moment:
        is_ratio = re.fullmatch(r"\d+:[\d.]+", text) and terms.asks(ASKS_FOR_A_RATIO)
        return "math" if is_ratio else "date", value, (), False
    is_spaced = value.quantity and re.fullmatch(r"\d+(?: \d{3})+", text)
    if value.is_plain and not _is_title(value) and not (is_spaced and (terms.wants_order or terms.asks("<spelling>"))):
        quantity = value.quantity
        return "math" if quantity and quantity.letter == "joined" and not quantity.step else "number", value, (), False
    if is_symbols(text, terms):
        return "text", value, (), True
    if len(text) > MAX_VALUE_CHARS:
        return "text" if has_prose(text[:MAX_VALUE_CHARS]) else "math", value, (), False
    parts = () if value.is_plain else split(text, language)
    valued = [part for part in parts if part.value.quantity or part.value.is_plain]
    is_labelled = len(parts) == 1 and (has_prose(parts[0].label) or text.startswith(f"{parts[0].label}: "))
    if len(parts) == len(valued) == 1 and parts[0].is_whole and is_labelled and re.search(r"\d", text):
        return "number", parts[0].value, parts, False
    if len(parts) == 1 and _states_a_formula(parts[0]):
        return "math", parts[0].value, parts, False
    measured = sum(part.is_whole or bool(part.value.quantity and part.value.quantity.unit) for part in valued)
    is_sentence = len(valued) > 1 and sum(len(part.label.split()) for part in parts if not part.is_whole) > len(parts)
    is_sentence |= not all(part.is_whole for part in parts) and asked(question, language).restated(text) > 0.6
    is_math = (
        (len(parts) > 1 and 2 * measured > len(parts) and not is_sentence)
        or (value.quantity and value.sides)
        or _is_formula(text)
    )
    return "math" if is_math else "text", value, parts, False


def _as_letters(text: str, question: str) -> str:
    """A capital is an option. "b", "Option B" and "ABD" are where the question lists those, but not as a text."""
    if _LETTER.fullmatch(text):
        return text
    if not (named := _ONLY_LETTERS.fullmatch(text)):
        return ""
    letters = re.findall("[A-H]", named[1].replace(" and ", " ").upper())
    listed = _listed(question, letters[-1])
    is_text = text in listed or (len(text) > 1 and any(re.search(rf"\b{re.escape(text)}\b", each) for each in listed))
    fewest = max(options.index_of(letters[-1]) + 1, 3 * text.islower())
    is_a_set = letters == sorted(set(letters)) and (len(letters) == 1 or not Terms(question).wants_order)
    return ", ".join(letters) if len(listed) >= fewest and is_a_set and not is_text else ""


def _listed(question: str, last: str) -> list[str]:
    """The options, for a reference that ends in this letter. Small letters may label a question's requests instead."""
    if capitals := options.options_in(question):
        return capitals
    small = options.options_in(question, "abcdefgh")
    are_options = len(small) > max(2, options.index_of(last)) and not ENGLISH.finds(_ASKS_IN_PARTS, question)
    return small if are_options else []


def _states_a_formula(part: Part) -> bool:
    """As "The tangent is y = 2x - 1" does. Its words would not tell that from 2x + 1."""
    text = part.value.text
    return (
        part.is_whole
        and has_prose(part.label)
        and bool(_OPERATOR.search(text))
        and not has_prose(text)
        and _is_formula(text)
    )


def _is_title(value: Value) -> bool:
    """As "12 Angry Men" and "one tooth in each jaw" are."""
    words = value.quantity.unit.split() if value.quantity else []
    is_name = any(word.istitle() and units.is_word(word) and not units.meaning(word) for word in words)
    return (
        is_name
        or (value.text[0].isalpha() and len(words) > 2)
        or bool(value.aside and not re.search(r"\d", value.aside) and len(value.aside) > 30)
    )


def _is_formula(text: str) -> bool:
    """ "but-2-ene" and "ABBA" parse as products, and are words. So are "3-1", "Bb × bb" and "top_up_failed"."""
    if (
        _SCORE.fullmatch(text)
        or _CROSS.fullmatch(text)
        or (_SNAKE_CASE.fullmatch(text) and text.partition("_")[0] not in GREEK)
        or (_LOGIC.search(text) and not re.search(rf"[\d=]|{INEQUALITY}", text))
    ):
        return False
    is_worded = not _NOTATION.search(text) and (has_prose(text) or _CAPITALS.fullmatch(text))
    if is_worded and not (
        WORDED_VALUES.fullmatch(text)
        or ALL_BUT.fullmatch(text)
        or PERMUTED.search(text)
        or ("=" in text and not re.search(r"[a-z]{3} [a-z]{2}", text))
    ):
        return False
    try:
        if is_formula(text) or PRODUCT_WITH_X.fullmatch(text):
            return True
    except LimitError:
        return True
    return "\\" in text and not has_prose(text) and re.search(r"\d|\\(?!text|math)", text) is not None


def option_letters(raw: object, choices: Sequence[str]) -> str:
    """The right options, as sorted letters. A list names several that must all be chosen."""
    given = raw if isinstance(raw, list | tuple) else [raw]
    letters = sorted({name for item in given for name in _named(item, choices)})
    if not letters:
        raise UnusableError("the reference is empty")
    if choices and max(map(options.index_of, letters)) >= len(choices):
        raise UnusableError(f"the reference is {letters[-1]}, but there are only {len(choices)} options")
    return ", ".join(letters)


@lru_cache(maxsize=256)
def as_option(text: str, question: str) -> Target | None:
    """A reference that is an option which its question lists, with its letter or without. The value is its text."""
    listed = options.options_in(question) if _MAY_LIST_OPTIONS.search(question) else []
    bare = text.strip("$ \n")
    index = listed.index(bare) if bare in listed else options.option_equal_to(text, listed) if listed else None
    if index is None and (lettered := _LETTER_AND_TEXT.fullmatch(text)):
        own = options.index_of(lettered[1])
        index = own if options.option_equal_to(lettered[2], listed[own : own + 1]) == 0 else None
        text = lettered[2]
    if index is None or listed.count(listed[index]) > 1:
        return None
    return Target(Reference(options.letter(index), "choice", question, listed), Value(text))


def _named(item: object, choices: Sequence[str]) -> list[str]:
    count = len(choices) or options.MAX_OPTIONS
    if type(item) is int and 0 <= item < count:
        return [options.letter(item)]
    text = unwrap(as_text(item, "reference"))
    if not text:
        return []
    if (single := _LETTER.fullmatch(text)) and (ord(single[1]) - ord("A") < count or text not in choices):
        return [single[1]]
    if (index := options.option_equal_to(text, choices)) is not None:
        return [options.letter(index)]
    if text.isdecimal() and len(text) < 3 and int(text) < count:
        return [options.letter(int(text))]
    if _LETTERS.fullmatch(text):
        return re.findall("[A-Z]", text.replace(" and ", " ").upper())
    answer = read(text, kind="choice", choices=choices, finish_reason="stop")
    if answer.state == "answered" and (answer.marked or options.letters_at_start(text, count)[0]):
        return answer.text.split(", ")
    raise UnusableError(f"the reference {text[:40]!r} names none of the options")
