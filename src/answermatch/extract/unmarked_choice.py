"""The option that a response chooses with no marker: it opens with it, states it, or only implies it."""

import re
from collections.abc import Callable, Sequence
from itertools import dropwhile, islice, product

from answermatch.extract import options, states
from answermatch.extract.apart import CHOOSES
from answermatch.extract.claims import Claim, ranked
from answermatch.extract.markers import ATTRIBUTES, DOUBTS_THAT, Mark
from answermatch.extract.marks import corrections
from answermatch.extract.picks import LINE_LETTER, MAX_TRIES, chosen_letters, picked
from answermatch.extract.sentences import CONCLUSION_CHARS, Span, closing_sentences, sentence_end, turn_in
from answermatch.records import Answer
from answermatch.values.language import ENGLISH
from answermatch.values.numbers import parse_number
from answermatch.values.value import has_prose

Claims = Callable[[], Sequence[Claim]]
"""The values of the response, which are found only if no letter and no text names an option. None within a marker."""
USUAL_COUNT = 11
"""With no options given, the letters that a mere mention can be. A marker can name any."""
_NAMED = r"(?:[Oo]ption |[Cc]hoice |[Ll]etter |[Ss]tatement )?[*(]{0,3}(?P<letter>[A-Z])(?![A-Za-z\d'’+#])"
_CHOOSES = ENGLISH.pattern(
    r"(?m:^|\b(?=[abcfilmortw])|(?=[应故所以选]))"  # only saves time
    rf"(?m:{CHOOSES}|\b(?:I|we)(?:[’']d|[’']ll| would| will| shall)? (?:have to )?(?:<choose>|say|answer)"
    r"|\bletter(?: is|:)|^\W{0,3}(?:choice|selection|correct):"
    r"|\b(?:correct|right|best|closest|only|(?:most|least) \w+|true|appropriate)(?: \w+)?"
    r" (?:option|choice|statement|letter|response|one|match)s?(?: here| that \w+)?\**(?: is| are| would be|:| -)"
    r"|\b(?:corresponds? (?:to|with)|matches|which is) (?=option|choice|answer|\([A-Z]\))"
    r"|[应故所以]选择?|选项(?:是|为))[ :：*\n]*"
)
_IS_RIGHT = re.compile(
    rf"(?<![A-Za-z\d]){_NAMED}[*)]{{0,3}}(?: is|,? would be| seems to be| fits(?= best)| ?是)"
    r"(?: the (?:only )?(?:correct|right|best|most \w+|answer|closest)"
    r"| (?:correct|right)\b(?! (?:in|if|for an?)\b)| (?:best|better)(?![ \w-])|对的|正确)"
)
_ARE_RIGHT = re.compile(r"(?<!nor )\b([A-Z](?:, [A-Z]){0,9},? and [A-Z]) are (?:all |both )?(?:correct|right|true)\b")
_MENTION = re.compile(
    r"(?:\b(?:[Oo]ption|[Cc]hoice|[Ll]etter) \(?|(?<!\w)\(|\*\*|选项|\b(?:is|be|[Ii]t[’']s|with|get|gives):? )"
    r"([A-Z])(?![A-Za-z\d'’=+#-]|/[a-z]|\.\w| ?=)"
)
_CONCLUDES_WITH = re.compile(
    r"\b(?:[Ss]o|[Hh]ence|[Tt]hus|[Tt]herefore|(?<![Aa]ll )(?<!thing )but|leav(?:es|ing)|I think),?"
    r"(?: it(?:[’']s| is| (?:should|must) be))? (?:option )?\(?([A-Z])\)?$"
)
_DELIBERATES = r"\blet(?:[’']s| us| me) (?:start|begin|consider|look|check|examine)[^.,!?\n]*$"
_DOUBTED = re.compile(rf"{DOUBTS_THAT}$", re.IGNORECASE)
_DENIED = re.compile(
    rf"\b(?:neither|none of|nor|if(?! I )|whether)\b[^.!?\n]*$|{_DELIBERATES}"
    rf"|(?:{DOUBTS_THAT}|{ATTRIBUTES} )\w+ is \(?$",
    re.IGNORECASE,
)
_NONE_FITS = re.compile(
    r"\bnone of the (?:\w+ )?(?:options|choices|answers)|\bnot (?:in|among|one of) the (?:\w+ )?(?:options|choices)",
    re.IGNORECASE,
)
_ENDS_WITH_NONE = re.compile(r"\. (?:Therefore|So|Thus),? none of the (?:\w+ )?(?:options|choices) \w+ correct\W*$")
_ENDS_IN_LETTER = re.compile(r"\b(?:is|be) (?:option )?\([A-Z]\)$")
_STRESSED = re.compile(r"\*\*(?<=[a-z] \*\*)((?:[Oo]ption )?\(?[A-Z]\)?(?:(?:,| and) \(?[A-Z]\)?){0,5})\*\*(?=\.)")
OPENS_WITH_OPTION = re.compile(r"\W*(?:Option|Choice) \(?[A-Z]\b")
_LONE_CAPITAL = re.compile(r"(?<![\w'’.°-])(?<!\d )[A-Z](?![\w'’+#-]|\.\w)")
_LOGIC_SIGN = re.compile("[~¬∨∧⊃≡]")
_MATH_SIGN = re.compile(r"[\\^=/(+*]")
_SINGLED_OUT = re.compile(r"\*\*|[✅✓✔☑←]|(?<![Nn]ot )\b(?i:correct|true|yes)\b")


def opening(body: str, choices: Sequence[str], count: int) -> Answer | None:
    """A response that opens with its letter, or is nothing but an option."""
    start = len(body) - len(body.lstrip())
    line = body[start : start + 1_000].partition("\n")[0]
    is_short = len(line) == len(body) - start and len(line) < 300
    listed = {found[1] for found in LINE_LETTER.finditer(body, 0, start + CONCLUSION_CHARS)}
    if (len(listed) > 1 and "A" in line[:3]) or (line.startswith("(I)") and "(II)" in body):
        return None  # a walk through the options, or through the parts of the question
    if re.match(r"\(?a\) .*\bb\) ", line) and options.option_equal_to(line, choices) is None:
        return None  # the parts of the question, on one line
    if not (is_short or LINE_LETTER.match(line) or _is_headline(body, start, choices)) or _is_prose(line, choices):
        return None
    rest = line.partition(" ")[2]
    rests = rest.lstrip("ABCDEFGHIJ"), *(rest[len(each) :] for each in choices if rest.startswith(f"{each} "))
    if any(map(options.RULED_OUT_AFTER.match, rests)):
        return None
    if not LINE_LETTER.match(line) and (_CHOOSES.search(line) or _IS_RIGHT.search(line) or len(line.split()) > 8):
        return None
    mark = Mark(start, start + len(line), "opening", start, start + len(line))
    answer = picked(body, mark, choices, len(choices) or (count if len(line) < 5 else USUAL_COUNT))
    for correction in corrections(body, start) if answer else ():
        answer = picked(body, correction, choices, count) or answer
    return answer


def _is_prose(line: str, choices: Sequence[str]) -> bool:
    """Whether it has several sentences, of which the first neither has a letter nor states an option."""
    stop = sentence_end(line, 0, len(line))
    if len(line) - stop <= 2 or not choices or options.letters_at_start(line, len(choices))[0]:
        return False
    return line[stop] == "?" or options.option_equal_to(line[:stop], choices) is None


def _is_headline(body: str, start: int, choices: Sequence[str]) -> bool:
    """Whether the first paragraph is an option's text, and no other is."""
    paragraphs = body[start : start + CONCLUSION_CHARS].split("\n\n")[:20]
    is_option = (
        len(each) < 100 and not each.endswith(":") and options.option_equal_to(each, choices) is not None
        for each in paragraphs
    )
    return next(is_option) and not any(is_option)


def stated_choice(body: str, choices: Sequence[str], count: int) -> Answer | None:
    """ "I choose B", "the correct option is B", "B is correct"."""
    offset = max(0, len(body) - 4 * CONCLUSION_CHARS)
    for found in reversed(list(_CHOOSES.finditer(body, offset))[-MAX_TRIES:]):
        if _DOUBTED.search(body, max(0, found.start() - 32), found.start()):
            continue
        end = found.end() + len(body[found.end() : found.end() + 500].partition("\n")[0])
        if answer := picked(body, Mark(found.end(), end, "statement", found.start(), end), choices, count):
            return None if _ENDS_WITH_NONE.search(body, max(found.end(), len(body) - 200)) else answer
    if several := _ARE_RIGHT.search(body, offset):
        return picked(body, Mark(*several.span(1), "statement", *several.span()), choices, count)
    right = [
        found
        for found in _IS_RIGHT.finditer(body, offset)
        if options.index_of(found["letter"]) < count
        and not _DENIED.search(body[max(0, found.start() - 60) : found.start()])
    ]
    if not right:
        return None
    # "A is correct ... B is correct" judges the options one by one, unless the last is singled out.
    letters = [found["letter"] for found in (right[-1:] if " the " in right[-1].group() else right)]
    return chosen_letters(body, list(dict.fromkeys(letters)), "statement", right[-1].span())


def implied(body: str, choices: Sequence[str], claims: Claims | None) -> Answer | None:
    """The only option in bold or on a line of its own, or the only one that the conclusion or the opening names."""
    count = len(choices) or USUAL_COUNT
    offset = max(0, len(body) - 4 * CONCLUSION_CHARS)
    if stressed := _stressed(body, offset, count):
        return stressed
    lines = [found for found in LINE_LETTER.finditer(body, offset) if options.index_of(found[1]) < count]
    last_line = body.rfind("\n") + 1
    is_apart = len(body) - last_line < 8 and body.endswith("\n\n", 0, last_line)
    ends_a_list = len(lines) > 1 and lines[-1].start() == last_line and (is_apart or lines[-1][1] <= lines[-2][1])
    if ends_a_list or len({found[1] for found in lines}) == 1:
        return chosen_letters(body, [lines[-1][1]], "line", lines[-1].span(1))
    closing = closing_sentences(body, ENGLISH)
    if len({found[1] for found in lines}) > 1 and lines[-1].start() >= last_line:
        if len(own := [found for found in lines if _is_singled_out(body, found, choices)]) == 1:
            return chosen_letters(body, [own[0][1]], "line", own[0].span(1))
        return chosen_letters(
            body, list(dict.fromkeys(f[1] for f in lines)), "line", (lines[0].start(), len(body)), either=True
        )
    if not closing or _NONE_FITS.search(last := body[slice(*closing[0])]):
        return None
    declines = states.is_refusal(last)
    if not declines and (named := _named_in_prose(body, closing, choices, count)):
        return named
    if (turn := turn_in(body, closing[0], ENGLISH)) and (
        named := _named_in_prose(body, [Span(turn.end(), closing[0].end)], choices, count)
    ):
        return named
    return _by_value(body, choices, claims) if claims and not declines else None


def _is_singled_out(body: str, line: re.Match[str], choices: Sequence[str]) -> bool:
    """By emphasis, a tick or a word that is not its option's own."""
    text, index = body[line.start() : line.start() + 300].partition("\n")[0], options.index_of(line[1])
    return _SINGLED_OUT.search(text.replace(choices[index], "") if choices else text) is not None


def _stressed(body: str, offset: int, count: int) -> Answer | None:
    """The only letters in bold, where they end a sentence that stands by them."""
    found = list(islice(_STRESSED.finditer(body, offset), 2))
    if len(found) != 1 or options.is_ruled_out(body, *found[0].span(1)):
        return None
    lead = body[max(0, found[0].start() - 60) : found[0].start()].rpartition(". ")[2]
    if ENGLISH.finds("<hedge>|<or>|<hearsay>|<wrong>", lead) or _DENIED.search(lead):
        return None
    return picked(body, Mark(*found[0].span(1), "conclusion", *found[0].span()), (), count)


def _named_in_prose(body: str, closing: list[Span], choices: Sequence[str], count: int) -> Answer | None:
    """A letter counts before an option's text, and the last sentence before the first."""
    closing = list(dropwhile(lambda span: _only_rules_out(body[slice(*span)], count), closing))
    # A calculation opens by restating the question, not by answering it.
    first = closing[-1:] if len(body) < CONCLUSION_CHARS and "=" not in body else []
    spans = [span for span in dict.fromkeys(closing[:1] + first) if body[span.end : span.end + 1] != "?"]
    # In "The best defence is (E). The offer had lapsed.", the last sentence only explains the choice.
    if len(closing) > 1 and _ENDS_IN_LETTER.search(body, *closing[1]) and closing[1] not in spans:
        spans.insert(1, closing[1])
    for by_letter, span in product((True, False), spans):
        sentence = body[span.start : span.end]
        if states.is_refusal(sentence):
            continue
        letters = mentioned(sentence, count) if by_letter else named_by_text(sentence, choices)
        if not letters and not choices and len(closing) == 1:
            letters = _lone_capitals(sentence)
        is_list = not by_letter and len(closing) == 1 and re.search(r" are [^.]+ and ", sentence)
        if len(letters) == 1 or (letters and (" or " in sentence or is_list)):
            return chosen_letters(body, letters, "conclusion", span, either=" or " in sentence)
    return None


def _only_rules_out(sentence: str, count: int) -> bool:
    return OPENS_WITH_OPTION.match(sentence) is not None and not mentioned(sentence, count)


def _lone_capitals(sentence: str) -> list[str]:
    if len(sentence.split()) > 6 or _DENIED.search(sentence) or _LOGIC_SIGN.search(sentence):
        return []
    lone = _LONE_CAPITAL.finditer(sentence, 1)
    return [found[0] for found in lone if found[0] != "I" and not options.is_ruled_out(sentence, *found.span())]


def named_by_text(sentence: str, choices: Sequence[str]) -> list[str]:
    return [options.letter(at) for at in options.options_named(sentence, choices) if not _is_value(choices[at])]


def _is_value(option: str) -> bool:
    return bool(parse_number(option) or (_MATH_SIGN.search(option) and not has_prose(option)))


def _by_value(body: str, choices: Sequence[str], claims: Claims) -> Answer | None:
    """An option that is a number or a formula must be the value that the response asserts, not just occur in it."""
    values = list(filter(_is_value, choices))
    if not values or not (asserted := ranked(claims(), "number" if all(map(parse_number, values)) else "math")):
        return None
    chosen = asserted[0]
    index = options.option_equal_to(chosen.value.sides[-1] if chosen.value.sides else chosen.value.text, choices)
    if index is None or states.is_refusal(chosen.said):
        return None
    return chosen_letters(body, [options.letter(index)], "conclusion", chosen.sentence)


def mentioned(sentence: str, count: int) -> list[str]:
    if (last := _CONCLUDES_WITH.search(sentence[-40:])) and options.index_of(last[1]) < count:
        return [last[1]]
    letters: list[str] = []
    ruled_out = False
    for found in _MENTION.finditer(sentence):
        lead = sentence[max(0, found.start() - 40) : found.start(1)]
        continues_list = ruled_out and re.search(r"[A-Z]\)?(?:,|,? and|,? or) \(?$", lead)
        ruled_out = bool(continues_list or options.RULED_OUT_BEFORE.search(lead) or _DENIED.search(lead))
        if not ruled_out and not options.RULED_OUT_AFTER.match(sentence, found.end()):
            letters += options.letters_at_start(sentence[found.start(1) :], count)[0]
    return [name for name in dict.fromkeys(letters) if options.index_of(name) < count]
