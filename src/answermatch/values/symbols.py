"""Answers in which every symbol counts: brackets, grids, moves, codes, chemical formulas, spellings and orders."""

import re
from collections import Counter
from collections.abc import Set
from itertools import zip_longest

from rapidfuzz.distance import Indel

from answermatch.values.copies import NEAR_COPY, is_worked_out, quoted
from answermatch.values.finding import GRANTED, PARTLY, UNKNOWN, Finding, Terms, different, same, unsure
from answermatch.values.logic import compare_logic, is_logic
from answermatch.values.markup import plain, standard_characters
from answermatch.values.shells import subshells
from answermatch.values.text import ARTICLES, Words, words_of

_ELEMENT = (
    "(?:A[cglmrstu]|B[aehikr]?|C[adeflmnorsu]?|D[bsy]|E[rsu]|F[elmr]?|G[ade]|H[efgos]?|I[nr]?|Kr?|L[airuv]|M[cdgnot]"
    "|N[abdehiop]?|O[gs]?|P[abdmortu]?|R[abefghnu]|S[bcegimnr]?|T[abcehilms]|U|V|W|Xe|Yb?|Z[nr])"
)
_SPECIES = rf"(?:\d+(?:[./]\d+)? ?)?(?:(?:[(\[]*+{_ELEMENT}\d{{0,3}}+(?:[)\]]\d*+)*+){{1,30}}+(?:\d?[+-](?![\w(]))?|e-)"
_COMPOUND = re.compile(_SPECIES)
_OXIDATION_STATE = re.compile(r"\([IV]++\)(?!\d)")
_MILLI_OR_MEGA = re.compile(r"[mM][A-Z][a-z]?")
_REACTION = re.compile(rf"{_SPECIES}(?: ?[+=→⇌] ?{_SPECIES}){{1,12}}")
_SURELY_CHEMICAL = re.compile(r"[A-Za-z)]\d|[A-Z][a-z][A-Z(]|[A-Z][A-Z][a-z]|[a-z][+-]$")
_SCRIPT = re.compile(r" ?[_^] ?(?:\{ ?([^{} ]{1,4}) ?\}|(?=[\d+-]))")
_STATE = re.compile(r" ?_?\{? ?\((?:[slg]|aq)\)\}?| ?(?:[↑↓]|\\(?:up|down)arrow)|(?<![^ ])1 ?(?=[A-Z])")
_IN_A_STATE = re.compile(r"[A-Z][A-Za-z\d]{0,30}+[+-]?\((?:[slg]|aq)\)")
_ARROW = re.compile(r"(<=>|<->|⇄|\\rightleftharpoons)|-+>|=>|[⟶⇒]|\\(?:[Ll]ong)?[Rr]ightarrow\b|\\to\b")
_TABLE = re.compile(r"\\(?:begin|end)\{\w+\}(?:\{[lcr|]+\})?|&|```\w*")
_NUMBERED_LINE = re.compile(r"^ *(?:\d+[.)]|[-*•]) +(?=\S)", re.MULTILINE)
_TOKEN = re.compile(
    r"(?<=[\[ ,])(?:''|\"\")(?=[\],])|(?<![\w'])[A-Z]'|(?<![\w)])-?\d+(?:\.\d+)?(?!\w)|\w+|[^\w\s,;\"'`‘’“”]"
)
_CELL = re.compile(r"-?\d+(?:\.\d+)?|[^\s]|[^\w\s]\w|\w[^\w\s]|\d?[a-z]\d+|[RLUDFB]2")
_MONOMIAL = re.compile(r"-?\d+(?: [a-z]){2,3}")
_LIST = re.compile(r"""\[\s*[\["'({]""")
GENOTYPE = re.compile(r"(?:([A-Za-z])(?i:\1)){1,6}")
_NO_WORD = re.compile(r"[^aeiouy]{5}|^[^aeiouy]+$|(.)\1\1|(.)\2.*(.)\3.*(.)\4", re.IGNORECASE)
_COMPARISON = re.compile(r"[^<>=≤≥]{0,60}\w[^<>=≤≥]{0,9}[<>=≤≥][^<>=≤≥]{1,60}")
_ORDER = re.compile(r"[A-Z](?:-[A-Z]){2,}|\d++(?:-\d++){2,}")
_TRUTHS = re.compile(r"(?:(?:true|false|t|f)\b[,; ]*+){2,}", re.IGNORECASE)
_PAIR = re.compile(r"(?:(\d\d?) ?[-–:→.)] ?([A-Za-z])|([A-Za-z]) ?[-–:→] ?(\d\d?))(?:[,;]\s*+|\s++|$)")
_NUMERALS = {name: at for at, name in enumerate(["i", "ii", "iii", "iv", "v", "vi", "vii"], 1)}
_NUMERAL = "|".join([*_NUMERALS, "[1-7]"])
_STATEMENTS = re.compile(
    rf"(?:(?:both|only|and|statements?|options?) |\(?(?:{_NUMERAL})\b\)?,? ?(?:& )?)++"
    r"(?:only|(?:is|are) (?:true|correct))?",
    re.IGNORECASE,
)
_SAME = same("the symbols are the same")
_ASKS_FOR_EXACT_WORDS = r"cipher|\b(?:de|en)crypt|\bdecode\b|scrambl|\b(?:restore|reverse) th"
_MOVES, _ASKS_FOR_MOVES = frozenset(("up", "down", "left", "right")), r"\b(?:path|route|moves|sequence)\b"
_IS_WORKED_OUT = re.compile(r"\\frac|\^\{?\d")
_OF_FORMULAS = frozenset("\\=/*")


def _on_one_line(text: str) -> str:
    return _SCRIPT.sub(r"\1", plain(_arrows(text)))


def _chemical(text: str) -> str:
    text = _STATE.sub("", _on_one_line(text))
    return re.sub(r"(?<=\w) (?=[A-Z(\d])", "", text)


def _states(text: str) -> set[tuple[int, str]]:
    """Each species whose state is given, with its side of the arrow."""
    sides = re.split("[=→⇌]", _on_one_line(text).replace(" ", ""))
    return {(at, species) for at, side in enumerate(sides) for species in _IN_A_STATE.findall(side)}


def _arrows(text: str) -> str:
    return _ARROW.sub(lambda arrow: "⇌" if arrow[1] else "→", text)


def _is_chemical(text: str) -> bool:
    if len(text) > 300 or not (text[:1].isupper() or text[:1] in "\\[(" or text[:1].isdigit()):
        return False
    formula = _chemical(text)
    if _COMPOUND.fullmatch(formula):
        is_power = "^" in text and formula[-1] not in "+-"
        is_one_symbol = len(re.findall("[A-Z]", formula)) == 1 and ("_" in text or formula[0].isdigit())
        return bool(_SURELY_CHEMICAL.search(formula)) and not is_power and not is_one_symbol
    is_named = re.search(r"[A-Z][a-z]|[A-Z]\d?[A-Z]", formula) and re.search(r"[=→⇌]", formula)
    return bool(is_named and _SURELY_CHEMICAL.search(formula) and _REACTION.fullmatch(formula))


def is_compound(text: str) -> bool:
    return _is_chemical(text) and _COMPOUND.fullmatch(_chemical(text)) is not None


def _members(text: str) -> set[str]:
    """Of "1-c, 2-a, 3-b" or "I and III only", which may come in any order. Empty if it is anything else."""
    if len(text) > 300:
        return set()
    if _STATEMENTS.fullmatch(text):
        named = [str(_NUMERALS.get(name.lower(), name)) for name in re.findall(rf"(?i)\b(?:{_NUMERAL})\b", text)]
        return set(named) if len(set(named)) == len(named) else set()  # one that comes twice is in groups
    found = [] if _PAIR.sub("", text) else _PAIR.findall(text)
    pairs = {(first or second, (left or right).lower()) for first, left, right, second in found}
    is_matching = len({number for number, _ in pairs}) > 2 and len({letter for _, letter in pairs}) > 1
    return set(map("-".join, pairs)) if is_matching else set()


def _has_members(text: str) -> bool:
    is_chosen = re.search(r"(?i:only|and)\b", text) and re.search(r"\b[IV]+\b|\([iv]+\)", text)
    return bool((is_chosen or _PAIR.match(text)) and _members(text))


def is_symbols(text: str, terms: Terms) -> bool:
    """Whether a reference is a string of symbols, by its shape or because the question asks for one."""
    if not any(map(str.isalnum, text)):
        return text not in ("∞", "-∞", "∅", "\\{\\}")
    if is_logic(text) or _ORDER.fullmatch(text) or _TRUTHS.fullmatch(text) or _has_members(text) or subshells(text):
        return True
    if _LIST.match(text):
        return "\\" not in text and (len(text) > 400 or "'" in text or '"' in text)
    lines = [line.split() for line in text.split("\n") if line.strip()]
    if "\\" not in text and (len(lines) > 1 or len(lines[0]) > 1):
        cells = [cell for line in lines for cell in line]
        is_product = len(cells) == 2 and cells[0][-1].isdecimal() and cells[1].isalpha()
        is_product |= len(set(cells)) == len(cells) and _MONOMIAL.fullmatch(text) is not None
        if (
            all(map(_CELL.fullmatch, cells))
            and not is_product
            and terms.language.words("and").isdisjoint(cells[1:2] if cells[0].isdigit() else ())
            and not re.search(
                r"[-+±*/=<>^,;:≤≥≠≈∈×∪∩⊕](?:\s|$)|\d [÷•·–−] \d|[(\[|^√!]|^(?:\d+(?: x \d+)+$|[a-h]\) |-[A-Za-z] )",
                text,
            )
        ):
            return True
        is_steps = len(cells) > 2 and 4 * len(set(cells)) <= 3 * len(cells) and len(set(cells)) <= 4
        if is_steps and text.islower() and ARTICLES.isdisjoint(cells) and all(map(str.isalpha, cells)):
            return True
        if len(lines) > 1 and len(set(map(len, lines))) == 1 and not re.search("[=:$]| is ", text):
            return True
    if ("→" in text or "->" in text) and all(len(step.split()) <= 2 for step in _arrows(text).split("→")):
        return True
    return _is_chemical(text) or (
        len(lines[0]) == len(lines) == 1
        and terms.asks("<case>")
        and text.lower() != text.upper()
        and not _IS_WORKED_OUT.search(text)
    )


def _lines(text: str) -> list[list[str]]:
    if "\n" in text and len(_NUMBERED_LINE.findall(text)) == len(text.strip().split("\n")):
        text = _NUMBERED_LINE.sub("", text)
    if "\\" in text or "`" in text:
        text = _TABLE.sub(" ", text).replace("\\\\", "\n").replace("\\{", "{").replace("\\}", "}")
    text = _arrows(standard_characters(text)).replace('""', "''")
    lines = (
        _TOKEN.findall(_SCRIPT.sub(r"\1", plain(line)) if re.search(r"\w[_^]|\\", line) else line)
        for line in text.split("\n")
    )
    return [[_number(token) for token in line] for line in lines if line]


def _number(token: str) -> str:
    return token.rstrip("0").rstrip(".") if "." in token and len(token) > 1 else token


def _flat(lines: list[list[str]], *, is_list: bool) -> list[str]:
    """Brackets around rows or around the whole only lay a list out."""
    tokens = [token for line in lines for token in line]
    return [token for token in tokens if token not in "[]"] if is_list else tokens


def compare_symbols(answer: str, reference: str, terms: Terms) -> Finding | None:
    """None if the answer is not itself a string of symbols."""
    if is_logic(reference):
        return compare_logic(answer, reference)
    if filled := subshells(reference):
        return _as_sets(stated, filled, "subshells") if (stated := subshells(answer)) else None
    if _is_chemical(reference) and not terms.asks("<case>"):
        finding = _compounds(_chemical(answer), _chemical(reference))
        if finding and (said := _states(answer)) - (meant := _states(reference)) and meant - said:
            return finding.at_most(UNKNOWN, "other_frame", "the same species, but in other states")
        return finding
    if _has_members(reference):
        if chosen := _members(plain(answer)):
            return _as_sets(chosen, _members(reference), "members")
        if not _PAIR.match(reference):
            return None
    if _TRUTHS.fullmatch(reference) and _TRUTHS.fullmatch(answer):
        answer, reference = (re.sub("(?i)rue|alse", "", side) for side in (answer, reference))
    if _ORDER.fullmatch(reference):
        answer, reference = (re.sub("[-.→]", " ", _arrows(side)) for side in (answer, reference))
    ours, theirs = _lines(answer), _lines(reference)
    has_items = any(map(str.isalnum, reference))
    is_list = has_items and not (_LIST.match(answer) and _LIST.match(reference) and "[[" in answer.replace(" ", ""))
    given, wanted = _flat(ours, is_list=is_list), _flat(theirs, is_list=is_list)
    if not terms.asks("<case>"):
        given, wanted = ([token.casefold() for token in side] for side in (given, wanted))
    strings = [[each.casefold() for each in quoted(side)] for side in (answer, reference)]
    if given == wanted and all(strings) and len(strings[0]) != len(strings[1]):
        return _first_difference(*strings)
    if given == wanted:
        is_reshaped = len(theirs) > 1 and "[" not in answer and list(map(len, ours)) != list(map(len, theirs))
        is_reshaped |= not has_items and " " in answer and "." in reference and answer.split() != reference.split()
        return unsure(PARTLY, "other_shape", "the same symbols, in other rows") if is_reshaped else _SAME
    if "".join(given) == "".join(wanted) and not (_LIST.match(answer) and _LIST.match(reference)):
        return unsure(GRANTED, "other_spacing", "the same symbols, spaced otherwise")
    if (
        not has_items
        and len(theirs) == 1
        and given[-len(wanted) :] == wanted
        and "".join(given[: -len(wanted)]) in "".join(terms.question.split())
        and len(given) > len(wanted) + 1
    ):
        return unsure(
            GRANTED, "completed", "the answer repeats the question's symbols, and goes on as the reference does"
        )
    if len(wanted) == 1 and wanted[0] in "<>=≤≥" and _COMPARISON.fullmatch(answer):
        return unsure(GRANTED if wanted[0] in given else UNKNOWN, "sign_in_use", "the answer is a whole comparison")
    vocabulary = set(wanted)
    if len(wanted) > 1 and not any(len(word) > 2 and word.isalpha() for word in wanted):
        vocabulary = set()
    words = [token for token in given if len(token) > 2 and token.isalpha() and token not in vocabulary]
    is_one_code = terms.asks("<case>") and len(given) == 1
    if is_one_code and sorted(given[0]) == sorted("".join(wanted)) and not terms.asks("sensitive"):
        return unsure(PARTLY, "same_elements", "the same letters, written otherwise")
    if (
        words
        and not (is_one_code and len(given[0]) < 2 * len(reference) + 3)
        and (not vocabulary or 3 * len(words) > len(given) - 2 * given.count("("))
    ):
        return None
    if has_items and not _OF_FORMULAS.isdisjoint(given) and _OF_FORMULAS.isdisjoint(wanted):
        return unsure(UNKNOWN, "other_layout", "the answer is a formula, and the reference a string of symbols")
    if is_list != has_items and Counter(given) == Counter(wanted) and not terms.wants_order:
        return unsure(PARTLY, "other_order", "the same items, in another order")
    return _first_difference(given, wanted)


def _as_sets(given: Set[str], wanted: Set[str], name: str) -> Finding:
    wrong = ", ".join(sorted(given ^ wanted)[:4])
    return different(f"only one side has {wrong}") if wrong else same(f"the same {name}")


def _first_difference(given: list[str], wanted: list[str]) -> Finding:
    at, (ours, theirs) = next(pair for pair in enumerate(zip_longest(given, wanted), 1) if pair[1][0] != pair[1][1])
    shown = ["nothing" if token is None else f'"{token[:40]}"' for token in (ours, theirs)]
    return different(f"at place {at} the answer has {shown[0]}, and the reference {shown[1]}")


def _compounds(answer: str, reference: str) -> Finding | None:
    if re.sub(r"[\[\]]", "", answer) == re.sub(r"[\[\]]", "", reference) or (
        answer.islower() and answer == reference.lower()
    ):
        return _SAME
    if not (_COMPOUND.fullmatch(answer) or _REACTION.fullmatch(answer)) or _OXIDATION_STATE.search(answer + reference):
        return None
    given, wanted = (
        [sorted(re.split(r" ?\+ ?(?=[\w(\[])", side)) for side in re.split(" ?[=→⇌] ?", text)]
        for text in (answer, reference)
    )
    if given == wanted:
        return same("the same species on each side")
    atoms = [
        Counter(re.findall(_ELEMENT, re.sub(r"([A-Z][a-z]?)(\d\d?)", lambda m: m[1] * int(m[2]), text)))
        for text in (answer, reference)
    ]
    may_be_regrouped = len(wanted) == 1 and answer[-1] not in "+-" and "(" in answer + reference
    is_isomer = len(wanted) == 1 and answer[-1] not in "+-" and atoms[0] == atoms[1]
    if is_isomer or (may_be_regrouped and atoms[0].keys() == atoms[1].keys()):
        return unsure(PARTLY, "same_elements", "the same elements, written otherwise")
    return different(f"{answer[:60]} is not {reference[:60]}")


def _in_other_case(answer: Words, reference: Words) -> tuple[str, str] | None:
    """Of the same letters: the genotypes, or the formula or the unit that they are."""
    is_alone = len(answer.written) == len(reference.written) == 1
    ours, theirs = (
        [
            word
            for word in side.written
            if GENOTYPE.fullmatch(word) or (is_alone and (_COMPOUND.fullmatch(word) or _MILLI_OR_MEGA.fullmatch(word)))
        ]
        for side in (answer, reference)
    )
    given, wanted = "".join(ours), "".join(theirs)
    is_cross = len(theirs) == len(reference.written) and "II" not in theirs
    is_cased = is_alone or is_cross or any(not (word.islower() or word.isupper()) for word in ours + theirs)
    differs = given != wanted and given.lower() == wanted.lower() and len(given) > 1
    return (" ".join(ours)[:60], " ".join(theirs)[:60]) if is_cased and differs else None


def near_miss(answer: Words, reference: Words, terms: Terms) -> Finding | None:
    """Words that differ only where a paraphrase would not: in the case of a code, a letter, or an order asked for."""
    given, wanted = answer.key, reference.key
    if len(reference.words) > 2 and answer.words != reference.words and terms.asks(_ASKS_FOR_EXACT_WORDS):
        is_copy = Indel.normalized_similarity(sorted(answer.words), sorted(reference.words)) >= NEAR_COPY
        is_framed = len(answer.words) > len(reference.words) + 1 and " ".join(reference.words) in " ".join(answer.words)
        if is_copy and not is_framed:
            return _first_difference(answer.words, reference.words)
    if given != wanted and _MOVES.issuperset(given + wanted) and terms.asks(_ASKS_FOR_MOVES):
        return _first_difference(list(given), list(wanted))
    if "".join(answer.words) == "".join(reference.words) and (codes := _in_other_case(answer, reference)):
        return different(f"{codes[0]} is not {codes[1]}: the case counts")
    if len(answer.written) == len(reference.written) == 1 and given != wanted:
        ours, theirs = answer.written[0], reference.written[0]
        is_no_word = not theirs.istitle() and len(theirs) > 4 and _NO_WORD.search(theirs) and len(set(theirs)) <= 5
        is_spelt = terms.asks("<spelling>") and is_worked_out(theirs, terms)
        if Indel.normalized_similarity(given[0], wanted[0]) >= NEAR_COPY and (is_no_word or is_spelt):
            return different(f'"{ours[:60]}" is not spelt as "{theirs[:60]}" is')
        return None
    if len(wanted) < 2 or 2 * len(given) < len(wanted) or len(given) > 2 * len(wanted) or given == wanted:
        return None
    given, wanted = (tuple(word for word in side if word != "and" and not word.isdigit()) for side in (given, wanted))
    if given == wanted or Indel.normalized_similarity(sorted(given), sorted(wanted)) < NEAR_COPY:
        return None
    if terms.wants_order:
        is_given = set(given + wanted) <= set(words_of(terms.question[-2_000:]).words)
        if is_given or sorted(given) == sorted(wanted):
            return _first_difference(list(given), list(wanted))
    return None
