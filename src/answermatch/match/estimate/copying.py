"""How an answer differs from the reference as a string. A slip of one letter is a misspelt name, but a wrong code."""

import re
from itertools import starmap

from rapidfuzz.distance import Indel, Levenshtein
from rapidfuzz.fuzz import partial_ratio

from answermatch.match.base import Signals
from answermatch.match.estimate.overlap import rarities
from answermatch.values import units
from answermatch.values.copies import MAX_CHARS, NEAR_COPY, is_code, is_miscopied, is_worked_out, items_in
from answermatch.values.finding import Terms
from answermatch.values.markup import plain
from answermatch.values.math.names import FUNCTIONS, GREEK
from answermatch.values.text import EXTENTS, FORMS, opposite, without_denial

_LETTERS = re.compile(r"[^\W\d_]{4,}")
_FIGURE = re.compile(r"(?:-(?<![\w)]-))?\d++(?:\.\d++)?")
_PIECE = re.compile(r"[^\W\d_]++|\d++(?:\.\d++)?|-(?![^\W\d]{3})|[+*/=<>≤≥≠∩∪~¬±√!]")
_SYMBOL_NAMES = frozenset({*FUNCTIONS, *GREEK, "pi", "pm", "frac"}) - {"sec", "min", "max", "sign"}
_MOST_EDITED = 2
_FORMULA_SIGN = re.compile(r"[\\=^]")


def of_copy(answer: str, reference: str, terms: Terms) -> Signals:
    if len(reference) > MAX_CHARS:
        return {}
    among_words: Signals = {"near_copy_of_a_string": 1.0} if _has_a_near_copy(answer, reference, terms) else {}
    if len(answer) > 3 * len(reference) + 6:
        return among_words
    sides = plain(answer), plain(reference)
    given, wanted = map(_FIGURE.findall, sides)
    added = {figure.lstrip("-") for figure in given}.difference(figure.lstrip("-") for figure in wanted)
    is_added = wanted and any(figure not in terms.question for figure in added)
    signals = {} if _FORMULA_SIGN.search(reference + answer) else _of_characters(answer, reference, terms)
    return (
        signals
        | among_words
        | _of_edits(*(_PIECE.findall(side.casefold()) for side in sides))
        | {
            "figures_in_order": given == wanted and len(given) > 1,
            "figures_reordered": given != wanted and sorted(given) == sorted(wanted),
            "figure_added": bool(is_added),
        }
    )


def _has_a_near_copy(answer: str, reference: str, terms: Terms) -> bool:
    """Of one word that was to be worked out, among other words."""
    is_worked = " " in answer and " " not in reference and is_worked_out(reference, terms)
    is_other = is_worked and is_miscopied(answer, reference, terms)
    return is_other and partial_ratio(reference, answer[-4 * MAX_CHARS :]) >= 100 * NEAR_COPY


def _of_edits(given: list[str], wanted: list[str]) -> Signals:
    """Where all else stands as it did, a sign, a figure or a letter that differs or is lost is seldom a paraphrase."""
    if len(given) != len(wanted):
        return {"symbol_on_one_side": _is_one_symbol_apart(*sorted((given, wanted), key=len))}
    pairs = [pair for pair in zip(given, wanted, strict=True) if pair[0] != pair[1]]
    if not 0 < 2 * len(pairs) < len(wanted):
        return {}
    return {
        "symbol_exchanged": any(map(_are_other_symbols, pairs)),
        "meaning_exchanged": any(starmap(_exclude_each_other, pairs)),
        "words_exchanged": all(ours in wanted and len(ours) > 3 and ours.isalpha() for ours, _ in pairs),
    }


def _is_one_symbol_apart(short: list[str], long: list[str]) -> bool:
    """A name may go before a formula and a unit after it, and a product needs no sign."""
    if len(long) - len(short) > _MOST_EDITED or len(short) < 2:
        return False
    edit, *others = (each for each in Levenshtein.opcodes(short, long) if each.tag != "equal")
    if others:
        return False
    extra = long[edit.dest_start : edit.dest_end]
    is_inside = (edit.dest_start > 0 or extra == ["-"]) and (edit.dest_end < len(long) or not extra[-1].isalpha())
    return edit.tag == "insert" and is_inside and all(map(_is_symbol, extra)) and {"*", "="}.isdisjoint(extra)


def _is_symbol(piece: str) -> bool:
    return len(piece) == 1 or not piece.isalpha() or piece in _SYMBOL_NAMES


def _are_other_symbols(pair: tuple[str, str]) -> bool:
    """A figure that is cut or rounded is the same one."""
    short, long = sorted(pair, key=len)
    is_rounded = "." in long and len(short) < len(long) and long.startswith(short[:-1] or short)
    is_one_letter = GREEK.get(short, short) == GREEK.get(long, long)
    is_one_function = FUNCTIONS.get(short, short) == FUNCTIONS.get(long)
    return not (is_rounded or is_one_letter or is_one_function) and all(map(_is_symbol, pair))


def _exclude_each_other(one: str, other: str) -> bool:
    """As "hr" and "min" do, or "all" and "some", or "valid" and "invalid"."""
    short, long = sorted((one, other), key=len)
    is_opposed = without_denial(long) == short or opposite({one}, {other}, EXTENTS) is not None
    return is_opposed or units.differ_in_size(one, other)


def _of_characters(answer: str, reference: str, terms: Terms) -> Signals:
    ours, theirs = items_in(answer), items_in(reference)
    given, wanted = "".join(ours), "".join(theirs)
    likeness = Indel.normalized_similarity(given, wanted)
    is_reordered = ours != theirs and sorted(ours) == sorted(theirs)
    if likeness < NEAR_COPY and not is_reordered:
        return {}
    is_made_up = is_code(reference) or _is_made_up(reference)
    if given == wanted:
        is_slip = len(ours) == len(theirs) and (ours != theirs or is_miscopied(answer, reference, terms))
        return {"miscopied" if is_slip else "copied": 1.0}
    if is_reordered:
        return {"reordered_where_asked" if terms.may_want_order else "items_reordered": 1.0}
    is_framed = f" {' '.join(theirs)} " in f" {' '.join(ours)} "
    return {
        "near_copy_of_a_code": is_made_up and not is_framed,
        "near_copy_of_a_string": is_worked_out(reference, terms) and not is_framed,
    }


def _is_made_up(reference: str) -> bool:
    """Whether most of its letters are in no known word and no name."""
    runs = _LETTERS.findall(reference)
    unknown = sum(len(run) for run in runs if not run.istitle() and FORMS[run][1] not in rarities())
    return 2 * unknown > sum(map(len, runs))
