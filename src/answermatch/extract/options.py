"""Naming options of a multiple-choice question: by letter, by number or by their text."""

import re
from collections.abc import Sequence
from string import ascii_uppercase

from answermatch.values.compare import same_value
from answermatch.values.formulas import compact
from answermatch.values.language import in_any_language
from answermatch.values.markup import plain, unwrap
from answermatch.values.text import normalise
from answermatch.values.value import has_prose, parse

MAX_OPTIONS = len(ascii_uppercase)
"""That can be chosen by a single letter."""
MAX_LABELS = MAX_OPTIONS * (MAX_OPTIONS + 1)
"""Past Z, options are called AA, AB and so on."""
_OTHER_LETTERS = {sign: ascii_uppercase[at] for signs in in_any_language("letters") for at, sign in enumerate(signs)}
_OTHER_LETTER = re.compile(rf"(?<![^\s(*,،])[{''.join(_OTHER_LETTERS)}](?=[).,،*:]| [иو] |\s*$)")

_LISTED = (
    r"(?m)(?:(?:^|(?<=[\s{{$]))(?:\(({0})\)|({0})[.):：、．](?<!\d.(?=\d))|({0})(?<=[a-e]) \)"
    r"|['\"]({0})['\"]: ?['\"])|（({0})）"
    r"|^(?:\[({0})\]|({0}) [-–](?= )|\*\*\(?({0})(?:[.):]\*\*|\*\*[.:])))(?:[ }}$]|(?<! )~|\\(?![a-zA-Z(\[{{]))*"
)
"""A template for an option's label, given the class of its signs."""
_AFTER_AN_OPTION = re.compile(r"""(?:\\q?quad|\\\w+\{|[\s,;]|['"][,}])+$""")
_OWN_LETTER = re.compile(r"\(?([A-Z])[.):] +")
_DECORATION = r"[\s*_$(\[{\"'`“【（<]*+"
_LEAD_IN = re.compile(
    rf"(?:{_DECORATION}(?:either|both|only|the|options?|choices?|letters?|statements?|answer"
    rf"|it (?:is|could be|might be)|it's|选项|选)\b:?)*+{_DECORATION}",
    re.IGNORECASE,
)
_LETTER = re.compile(
    r"([A-Z])(?![A-Za-z\d'’^_=+♯♭]|#(?!#)|-\w| (?:flat|sharp|m(?:aj|in)or)\b|\.\w\.| ?[=<>+⊃∨∧≡•→∪∩] "
    r"| ?\\c[au]p| ?[*·×] ?\d)"
    r"|([a-z])(?=\)|[.:](?: |$)|[\s*$\]}]*$|,| (?:and|or) [a-z]\b)"
)
_QUOTED = re.compile(r"(?<!\w)(?<!\) )[\"'`“‘]([A-Z])[\"'`”’](?!\w)")
"""A small letter in quotes, or one after a label, is more often a string."""
_RUN = re.compile(r"[A-Z]{2,}(?=[\W_]*$)")
_TRAILING_TAG = re.compile(r" ?</?\w+>$")
_WITH_TEXT = re.compile(r"(?:[.):]\**| ?\(| -) ?[^,;\n]{1,80}?(?=(?:,| and|, and|;) \W{0,3}[A-Z](?:[.):] | \(| - ))")
_PART_LABELS = re.compile(r"\(a\) (?!and|or)\S.*\(b\) \S|\(I\) .*\(II\)")
_AS_WORD = re.compile(
    r" (?!(?:is|as|and|or|because|since|which|but|for|with|only|seems|would be|based|being)\b)[a-z\d]"
)
_NEXT = re.compile(
    rf"(?!\) [A-Z](?!\)))[*_$)\]}}】）]*+"
    r"(?P<join>(?: ?[,;/&|\\、，] ?| )(?:(?:and|or|vs\.?|as well as|plus) (?:also )?)?|[和或与])"
    rf"(?:option |choice )?{_DECORATION}"
    r"(?P<letter>[A-Za-z])(?!_[\w{])(?=[*_$)\]}】）.,;!?/&、，。]| and\b| or\b| are\b| [A-Z]\b| \(|\s*$"
    r"|(?<=or [B-HJ-Z])[ :])"
)
_LATER_OPTION = re.compile(
    r"\b(?P<join>or|and) (?:maybe |perhaps |possibly )?(?:[Oo]ption )?\(?(?P<letter>[A-Z])(?:\)|\.? ?$)"
)
_LETTER_THEN_TEXT = re.compile(r"\W{0,3}([A-Z])[.):]\** +(.{1,200})")
_ENDS_ITS_TEXT = re.compile(r"[*.]*$|\**\.[* ]")
_NUMBERED = re.compile(r"(?:(option|choice|number|no\.) ?#?)?\(?(\d\d?)\)?", re.IGNORECASE)
_ORDINALS = ("first", "second", "third", "fourth", "fifth")
_ORDINAL = re.compile(rf"(?:the )?({'|'.join(_ORDINALS)}|last) (?:option|choice|one)\b", re.IGNORECASE)
REJECTED = r"(?:is |\(|（)(?:rejected|discarded|extraneous|舍去?)"
RULED_OUT_BEFORE = re.compile(
    r"(?:\b(?! )(?:(?:can)?not|never|neither|nor|except|(?:all|\w+thing) but|unlike(?:ly to)?|rather than|instead of"
    r"|rul(?:e|ed|ing) out|eliminat\w+|exclud\w+|discard\w*|reject\w*|wrongly \w+)|n[’']t|不是|排除)"
    r"(?: (?:be|an?|the|options?|choices?|choose|pick|select|(?!only|merely|simply)\w+ly))*[ :*(]*$",
    re.IGNORECASE,
)
RULED_OUT_AFTER = re.compile(
    r"[)* ]*(?:(?:is|are|was|seems|would be) (?:\w+ly |also )?(?:not|wrong|incorrect|false|ruled out|too|eliminated)"
    r"|(?:is|are|seems) (?:unlikely|less|tempting|irrelevant|implausible)|would (?:need|require|only)"
    rf"|{REJECTED}"
    r"|(?:is|are|does|do|can)n?[’']t|cannot|does not|fails|不|错)",
    re.IGNORECASE,
)
_PASSED_OVER = (" than", " before", " no")


def is_ruled_out(text: str, start: int, end: int) -> bool:
    return bool(RULED_OUT_BEFORE.search(text[max(0, start - 40) : start]) or RULED_OUT_AFTER.match(text, end))


def letter(index: int) -> str:
    return (
        letter(index // MAX_OPTIONS - 1) + letter(index % MAX_OPTIONS)
        if index >= MAX_OPTIONS
        else ascii_uppercase[index]
    )


def index_of(name: str) -> int:
    return ord(name[-1]) - ord("A") + (MAX_OPTIONS * (index_of(name[0]) + 1) if len(name) > 1 else 0)


def without_own_letters(choices: Sequence[str]) -> Sequence[str]:
    """Options given as "A. Mars", "B. Venus" lose their letters."""
    prefixes = [_OWN_LETTER.match(choice) for choice in choices]
    if len(choices) > 1 and all(found and found[1] == letter(index) for index, found in enumerate(prefixes)):
        return [_OWN_LETTER.sub("", choice, count=1) for choice in choices]
    return choices


def options_in(question: str, labels: str = ascii_uppercase) -> list[str]:
    """The options that a question lists in its own text. Small letters and digits may as well number its parts."""
    question = question[-8_000:]
    found = list(re.finditer(_LISTED.format(f"[{labels}]"), question))
    # The "Product A:" within an option is set otherwise than the labels are.
    on_lines = [each for each in found if question[max(0, each.start() - 1) : each.start()] in "\n"]
    longest = max((_in_turn(own, labels) for own in (on_lines, [each for each in found if each[1]], found)), key=len)
    ends = [each.start() for each in longest[1:]] + [len(question)]
    texts = (question[each.end() : end].strip().partition("\n")[0] for each, end in zip(longest, ends, strict=False))
    return [_AFTER_AN_OPTION.sub("", text[:500]).strip("$ ") for text in texts]


def _in_turn(found: list[re.Match[str]], labels: str) -> list[re.Match[str]]:
    """The longest run of them from the first label on, and the last of those."""
    run: list[re.Match[str]] = []
    longest = run
    for each in found:
        name = each[each.lastindex or 0]
        if name == labels[0]:
            run = [each]
        elif run and labels.startswith(name, len(run)):
            run.append(each)
            longest = run if len(run) >= len(longest) else longest
    return longest


def letters_at_start(text: str, count: int) -> tuple[list[str], bool]:
    """The option letters that open a text, and whether they are offered as alternatives."""
    text = text[:300] if text[:300].isascii() else _OTHER_LETTER.sub(lambda sign: _OTHER_LETTERS[sign[0]], text[:300])
    if len(text) == 1 and "A" <= text <= "Z":
        return [text], False
    if text.startswith("~"):  # the denial of logic, which `plain` would take for a space
        return [], False
    text = _QUOTED.sub(r"(\1)", plain(_TRAILING_TAG.sub("", text) if text.endswith(">") else text))
    lead = _LEAD_IN.match(text)
    at = lead.end() if lead else 0
    run = _RUN.match(text, at)
    if run and count > MAX_OPTIONS:
        return ([run[0]] if len(run[0]) == 2 else []), False
    if run and list(run.group()) == sorted(set(run.group())) and index_of(run.group()[-1]) < count:
        return list(run.group()), False
    first = None if _PART_LABELS.match(text) else _LETTER.match(text, at)
    if first is None or (first[1] in ("A", "I") and _AS_WORD.match(text, first.end()) and "ption" not in text[:at]):
        return [], False
    letters, either, at = [first.group().upper()], False, first.end()
    while (following := _following(text, at)) and following["letter"].isupper() == bool(first[1]):
        starts_a_clause = following["join"] in (", ", "; ") and text.startswith(") is ", following.end())
        name = following["letter"].upper()
        if index_of(name) >= count or (starts_a_clause and RULED_OUT_AFTER.match(text, following.end())):
            break
        letters.append(name)
        either, at = either or bool(re.search("or|或|/", following["join"])), following.end()
    later = _LATER_OPTION.search(text.partition(". ")[0] if text[at : at + 1] != "." else "", at)
    if (
        later
        and (later["join"] == "or" or text[first.start() - 1] == "(")
        and index_of(later["letter"]) < count
        and not text.lower().startswith(") both ", at)
        and not (re.search(r"\bnot?\b|n't|nnot", text) or RULED_OUT_AFTER.match(text, later.end()))
    ):
        letters.append(later["letter"])
        either = either or later["join"] == "or"
    return list(dict.fromkeys(letters)), either


def _following(text: str, at: int) -> re.Match[str] | None:
    """The next letter of a list, in which each may have its option's text after it."""
    own_text = _WITH_TEXT.match(text, at)
    is_comment = own_text and re.search(r"\b(?:not|is|are|because|but)\b|\. ", own_text[0][2:])
    return _NEXT.match(text, at) or (_NEXT.match(text, own_text.end()) if own_text and not is_comment else None)


def option_equal_to(text: str, choices: Sequence[str]) -> int | None:
    """The one option that the whole text states, in any notation."""
    text = unwrap(text)
    if not text or len(text) > 1_000:
        return None
    if text in choices:
        return choices.index(text)
    spellings = () if re.search(r"\d", text) else (normalise(text), f"{normalise(text)} only")
    found = [index for index, choice in enumerate(choices) if text in choice and unwrap(choice) == text]
    found = found or [index for index, choice in enumerate(choices) if spellings and normalise(choice) in spellings]
    if found:
        return min(found, key=lambda index: len(choices[index]))
    if len(text) > 100 or (spellings and has_prose(text) and not parse(text).is_plain):
        return None
    found = [index for index, choice in enumerate(choices) if len(choice) <= 100 and same_value(text, choice)]
    return found[0] if len(found) == 1 else None


def is_one_with_its_text(text: str, choices: Sequence[str]) -> bool:
    """As "(C) H. Ross Perot" is, where that is the text of C."""
    found = _LETTER_THEN_TEXT.match(unwrap(text[:300])) if choices and len(text) > 3 else None
    if not found or index_of(found[1]) >= len(choices):
        return False
    own = choices[index_of(found[1])].strip(". ")
    return found[2].startswith(own) and _ENDS_ITS_TEXT.match(found[2], len(own)) is not None


def named_after_letter(text: str, choices: Sequence[str]) -> list[str]:
    """The option that the words of "B) Venus" name, if that is not B."""
    found = _LETTER_THEN_TEXT.match(plain(text[:300])) if choices and len(text) > 3 else None
    if not found or (own := index_of(found[1])) >= len(choices) or is_one_with_its_text(text, choices):
        return []
    is_its_own = compact(found[2]).rstrip(".") == compact(plain(choices[own]))
    index = own if is_its_own else option_equal_to(found[2], choices)
    return [] if index is None or index == own else [letter(index)]


def option_numbered(text: str, choices: Sequence[str]) -> int | None:
    """ "Option 3" and "the third one" count from 1. So does a bare "3", unless the options are themselves numbers."""
    text = unwrap(text[:200])
    if ordinal := _ORDINAL.match(text):
        index = _ORDINALS.index(ordinal[1].lower()) if ordinal[1].lower() in _ORDINALS else len(choices) - 1
        return index if 0 <= index < len(choices) else None
    found = _NUMBERED.match(text)
    if found is None or not 1 <= int(found[2]) <= len(choices):
        return None
    index, rest = int(found[2]) - 1, text[found.end() :]
    is_bare = not rest and not any(re.search(r"\d", choice) for choice in choices)
    return index if found[1] or is_bare or (rest and normalise(rest) == normalise(choices[index])) else None


def options_named(text: str, choices: Sequence[str]) -> list[int]:
    """The options whose text occurs and is not ruled out. One that is only part of another does not count."""
    rest = f" {normalise(text)} "
    named = []
    for spelling, index in sorted(((normalise(c), i) for i, c in enumerate(choices)), key=lambda o: -len(o[0])):
        at = rest.rfind(f" {spelling} ") if spelling else -1
        if at >= 0:
            if not (is_ruled_out(rest, at + 1, at + len(spelling) + 1) or rest.endswith(_PASSED_OVER, 0, at)):
                named.append(index)
            rest = rest.replace(f" {spelling} ", " | ").replace(f" {spelling} ", " | ")
    return sorted(named)
