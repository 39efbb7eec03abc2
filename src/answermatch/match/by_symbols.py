"""A reading against a reference in which every symbol counts. Prose may have such a string anywhere in it."""

import re

from answermatch.records import Answer
from answermatch.values.finding import GRANTED, PARTLY, UNKNOWN, Finding, Terms, unsure
from answermatch.values.formulas import UNREAD
from answermatch.values.language import Language
from answermatch.values.logic import is_logic, logic_in
from answermatch.values.markup import unwrap
from answermatch.values.symbols import compare_symbols, is_compound
from answermatch.values.value import has_prose

_WORD_OR_STOP = re.compile(r"(?<!\S)\(?[A-Za-z][a-z'’]++(?=[\s,.:;!?]|$)|\n\n|(?<=[^\s.])[.:!?](?=\s|$)")
_MAX_CHARS, _MAX_STRINGS = 5_000, 8


def by_symbols(answer: Answer, wanted: str, terms: Terms) -> Finding:
    finding = compare_symbols(answer.text, wanted, terms)
    if (finding and finding.level) or not has_prose(answer.text[-_MAX_CHARS:]):
        return finding or UNREAD
    strings = [logic_in(answer.text)] if is_logic(wanted) else _strings_in(answer.text, wanted, terms.language)
    if is_compound(wanted):  # prose names compounds as it does other things, so only one that ends it counts
        strings = [each for each in strings[-1:] if answer.text[-40:].rstrip("$*`\\)]. ").endswith(each)]
    found = [own for each in strings if each and (own := compare_symbols(each, wanted, terms))]
    if not found or (finding and not any(own.level for own in found)):
        return finding or UNREAD
    last = found[-1]
    if last.level < GRANTED and any(own.level >= GRANTED for own in found):
        return unsure(PARTLY, "rival", f"an earlier string matches, but in a later one, {last.reason}")
    level = min(GRANTED, max(UNKNOWN, last.level))
    return Finding(level, f"in the string among its words, {last.reason}", last.doubts or ("last_line",))


def _strings_in(text: str, wanted: str, language: Language) -> list[str]:
    """What stands between the words that the reference lacks. A "not" or an "or" stays in it.

    It must be half as long as the reference, and have one of its symbols.
    """
    own = {word.lower() for word in _WORD_OR_STOP.findall(wanted)} | language.words("not or")
    text = text[-max(_MAX_CHARS, 2 * len(wanted)) :]
    pieces = _WORD_OR_STOP.sub(lambda word: word[0] if word[0].lower() in own else "\0", text).split("\0")
    strings = [piece.strip(" \n,") for piece in pieces if 2 * len(piece.strip()) >= len(wanted.strip())]
    symbols = set(wanted.casefold()) - set(" ,\n")
    return [unwrap(each) for each in strings[-_MAX_STRINGS:] if not symbols.isdisjoint(each.casefold())]
