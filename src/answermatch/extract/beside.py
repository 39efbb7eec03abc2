"""What the words beside a value do to it. `lead` is the end of its sentence so far."""

import re
from collections.abc import Set

from answermatch.extract.markers import ATTRIBUTES, DOUBTS_THAT
from answermatch.extract.options import is_ruled_out
from answermatch.values import units
from answermatch.values.finding import QUESTION_CHARS
from answermatch.values.language import ENGLISH, Language, any_of
from answermatch.values.number_words import FRACTIONS
from answermatch.values.scanner import Found
from answermatch.values.text import FORMS, words_of
from answermatch.values.value import Value

_DENIAL = r"\b(?:not|never|cannot)\b|n['’]t\b"
CALLED_A_MISTAKE = r"<mistake>(?:(?!<but>|<so>)[^.:]){0,60}$"
"""A template for what ends the text before a value or a name."""
_DENIES_LAST = ("bn", "hi", "ja", "ko", "tr")
_UNASSERTED = re.compile(
    rf"(?:(?:{_DENIAL}|\bimpossible)(?: (?!(?:until|but|and|so|only|then|than|is|are|was|were)\b)\w+){{0,3}}"
    r"|(?:\bsupposed?|\blet['’]s try|^if it|\b(?:my last|knowledge) (?:update|cut-?off))(?: \w+){0,3}) $",
    re.IGNORECASE,
)
_NEVER_DONE = re.compile(r",? but (?:(?:it|was|were|has|had) )*+never (?:been |actually )?(\w+)")
_ATTRIBUTED = re.compile(rf"\b{ATTRIBUTES} \w+ is $", re.IGNORECASE)
_SUPPOSES = re.compile(
    r"\b(?:If|(?:[Hh]owever,|Note:|But|example,|instance,) if|common (?:mistake|error))\b(?:[^.\n]|\.\d)*+$"
)
_DISOWNED = re.compile(rf"(?:\b(?:wrong|incorrect) answer|{DOUBTS_THAT}\w+) (?:is|are) $", re.IGNORECASE)
_RELATED = (
    r"(?:(?:^|: |\b(?:is|are|was|were|be) )(?:well |far )?<bounds>|<operations> (?:of|by|to)"
    r"|\b(?:(?:none|some|most|few) of (?:the|these|its)|exceeds|minus|(?:\d|\be) to the)) $"
)
_DESCRIBED = re.compile(
    r"(?:it is )?(?:an? |the |all |any (?:number )?)?([a-z]+) (?:of|to|from|by|after) ", re.IGNORECASE
)
_GOVERNED = r"\b(\w++) <governing> (?:<roughly> )?$"
_IN_A_CALL = re.compile(r"[A-Za-z]{3}\([^()]*$")
_BARE_SYMBOL = re.compile(
    r"(?:\\triangle |\\angle )?(?:\\(?!pi|inf)[a-zA-Z]+|[A-Z]{1,4}|[^\W\dπ])(?:_\{?\w+\}?)?(?:\(\w\))?"
)
_GETS_A_VALUE = re.compile(r"(?:\$| ?\\\))? (?:is|are|(?:can|must) be)(?: equal to|:)?\s++[-$\\(\[\d]")
_SPEAKS_OF = re.compile(r"(?:[$)\d] is the [a-z ]{3,25} of|\b(?:for|any|each|every|such|values? of|terms of)) $")
_LIMITS = re.compile(r" (?:over|with|without|except|excluding|less|and also)\b")
_CLOSER = re.compile(r"(?:\$| ?\\\)|\*\*)++(?= )")
_BOUND_AFTER = re.compile(
    r" (?:(?:or|and) (?:above|below|over|under|up)(?! \w)|or (?:more|less|fewer|greater|higher|lower|older|younger)"
    r"|at (?:most|least))\b"
)
_CHANGED = re.compile(
    rf"[A-Za-z]++\d| \*\* \d|‰|!(?= [a-z])"
    rf"| (?:{any_of(units.CHANGERS | FRACTIONS)}|halves|and a half|plus|minus|squared|cubed"
    r"|(?:divided|multiplied) by|rounded (?:down|up)(?! to)|times(?= [$\\]\S)|does(?:n't| not) (?:work|fit|satisfy)"
    r"|to the (?:power|\d+(?:th|rd|nd)?\b(?! \w))"
    r"|B\.?C|(?:more|less) than [b-z]"
    r"|in \d{1,3}(?![ -]?\w))\b"
)


def _without_opener(lead: str) -> str:
    """Without the sign that opens math or bold type."""
    return lead.removesuffix("\\( ").removesuffix("\\(").rstrip("$*")


def _past_closer(text: str, end: int) -> int:
    return closer.end() if (closer := _CLOSER.match(text, end)) else end


def bound_after(text: str, end: int) -> str:
    """Such as " or more"."""
    return bound[0] if (bound := _BOUND_AFTER.match(text, _past_closer(text, end))) else ""


def is_disowned(lead: str) -> bool:
    lead = _without_opener(lead)
    return lead.endswith((" is ", " are ")) and _DISOWNED.search(lead) is not None


def is_supposed(text: str, span: tuple[int, int] | None) -> bool:
    return span is not None and _SUPPOSES.search(text, max(0, span[0] - 150), span[0]) is not None


def has_denial(sentence: str, language: Language) -> bool:
    return language.pattern(_DENIAL if language is ENGLISH else f"{_DENIAL}|<not>").search(sentence) is not None


def may_be_denied(lead: str, text: str, found: Found, asked_stems: Set[str], language: Language) -> bool:
    """Or only supposed."""
    if language.code in _DENIES_LAST:
        return language.pattern(r"\w{0,3} ?<not>").match(text, found.end) is not None
    if language is not ENGLISH and language.pattern(r"<not>(?: \w+| ?[是为在])? ?$").search(lead):
        return True
    if (never := _NEVER_DONE.match(text, found.end)) and not asked_stems.isdisjoint(words_of(never[1]).stems):
        return True
    if text.startswith(", but", found.end) and _ATTRIBUTED.search(_without_opener(lead)):
        return True
    is_out = is_ruled_out(text, found.start, _past_closer(text, found.end))
    return is_out or _UNASSERTED.search(_without_opener(lead)) is not None or language.finds(CALLED_A_MISTAKE, lead)


def has_a_changer(text: str, start: int, end: int, language: Language) -> bool:
    """Only the smallest numbers of other languages are known as words, and "pět" may be the end of "dvacet pět"."""
    lead, rest = text[max(0, start - 30) : start], text[start : end + 30]
    after = language.pattern("<changes>").search(rest)
    return bool(after and after.start() <= end - start + 1) or language.finds("<changes>(?: <and>)?[ -]?$", lead)


def is_subject(lead: str, text: str, found: Found) -> bool:
    """A bare symbol that is only spoken of, as in "the range of $m$ is $(0, 1)$" and "a solution for $a$"."""
    if not _BARE_SYMBOL.fullmatch(found.value.text):
        return False
    return bool(_GETS_A_VALUE.match(text, found.end) or _SPEAKS_OF.search(_without_opener(lead)))


def _is_described(lead: str, asked_stems: Set[str]) -> bool:
    """Whether the whole lead names something else by the value: "a factor of", unless a factor is asked for."""
    noun = _DESCRIBED.fullmatch(lead)
    return bool(noun and noun[1].lower() not in ENGLISH.words("equating") and FORMS[noun[1]][1] not in asked_stems)


def is_qualified(lead: str, text: str, end: int, asked_stems: Set[str]) -> bool:
    """Of a formula: "the integers in $S$" and "$S$ except 0" are no S."""
    is_limited = (after := _past_closer(text, end)) > end and _LIMITS.match(text, after) is not None
    return is_limited or _is_described(_without_opener(lead).replace(" in ", " of "), asked_stems)


def is_governed(lead: str, value: Value, question: str) -> bool:
    """As 4 is in "x ends in 4", unless the question has that verb or it only leads to the value.

    A date stands after such words as a rule, and so does a measure: "it ran for 24 hours".
    """
    lead, size = _without_opener(lead), value.quantity
    if ENGLISH.finds("<slightly> <bounds> $", lead):
        return True
    is_measure = size and (size.unit or size.notation or value.text[-1].isalpha())
    if is_measure or value.year or value.moment or value.ends or value.sides:
        return False
    found = ENGLISH.pattern(_GOVERNED).search(lead)
    if found is None or FORMS[found[1]][0] in ENGLISH.words("equating function"):
        return False
    return FORMS[found[1]][1] not in words_of(question[-QUESTION_CHARS:]).stems


def may_be_changed(lead: str, text: str, found: Found, asked_stems: Set[str]) -> bool:
    """As 5 is in "a multiple of 5" and "5 squared"."""
    if lead.endswith(("/", "^", "_", "*")) and lead[-2:-1].isalpha():  # the end of a formula that was not found whole
        return True
    if "(" in lead and _IN_A_CALL.search(lead):
        return True
    lead = _without_opener(lead)
    if ENGLISH.finds(_RELATED, lead) or _CHANGED.match(text, _past_closer(text, found.end)) or lead.endswith("根号"):
        return True
    value = found.value
    if _is_described(lead, asked_stems) and value.is_plain:
        return not units.meaning(value.quantity.unit if value.quantity else "")
    return bool(value.year and lead.endswith("after "))
