"""Reading which options a response chooses."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import dropwhile, islice, product

from msgspec.structs import replace

from answermatch.extract import options, states
from answermatch.extract.apart import CHOOSES, set_apart
from answermatch.extract.beside import is_supposed
from answermatch.extract.claims import Claim, ranked
from answermatch.extract.markers import DOUBTS_THAT, FIRM, Mark, boxes
from answermatch.extract.marks import corrections, marks
from answermatch.extract.sentences import CONCLUSION_CHARS, Span, before_reason, closing_sentences, sentence_end
from answermatch.extract.statements import side_by_side
from answermatch.records import Answer
from answermatch.values.language import ENGLISH, Language
from answermatch.values.markup import CROSSES, as_sentence, unwrap
from answermatch.values.numbers import parse_number
from answermatch.values.value import has_prose

Claims = Callable[[], Sequence[Claim]]
"""The values of the response, which are found only if no letter and no text names an option. None within a marker."""

_USUAL_COUNT = 11
"""With no options given, the letters that a mere mention can be. A marker can name any."""

_NAMED = r"(?:[Oo]ption |[Cc]hoice |[Ll]etter |[Ss]tatement )?[*(]{0,3}(?P<letter>[A-Z])(?![A-Za-z\d'’])"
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
_LINE_LETTER = re.compile(r"^[ \t*#>-]*+(?:[Oo]ption )?\(?([A-Z])(?:[.):]|\*\*|[ \t]*$| [-–] )", re.MULTILINE)
_MENTION = re.compile(
    r"(?:\b(?:[Oo]ption|[Cc]hoice|[Ll]etter) \(?|(?<!\w)\(|\*\*|选项|\b(?:is|be|[Ii]t[’']s|with):? )"
    r"([A-Z])(?![A-Za-z\d'’=-]|/[a-z]|\.\w| ?=)"
)
_CONCLUDES_WITH = re.compile(
    r"\b(?:[Ss]o|[Hh]ence|[Tt]hus|[Tt]herefore|(?<![Aa]ll )(?<!thing )but|leav(?:es|ing)|I think),?"
    r"(?: it(?:[’']s| is| (?:should|must) be))? (?:option )?\(?([A-Z])\)?$"
)
_DELIBERATES = r"\blet(?:[’']s| us| me) (?:start|begin|consider|look|check|examine)[^.,!?\n]*$"
_DOUBTED = re.compile(rf"{DOUBTS_THAT}$", re.IGNORECASE)
_DENIED = re.compile(
    rf"\b(?:neither|none of|nor|if|whether)\b[^.!?\n]*$|{_DELIBERATES}|{DOUBTS_THAT}\w+ is \(?$", re.IGNORECASE
)
_NONE_FITS = re.compile(
    r"\bnone of the (?:\w+ )?(?:options|choices|answers)|\bnot (?:in|among|one of) the (?:\w+ )?(?:options|choices)",
    re.IGNORECASE,
)
_ENDS_WITH_NONE = re.compile(r"\. (?:Therefore|So|Thus),? none of the (?:\w+ )?(?:options|choices) \w+ correct\W*$")
_RESOLVED = re.compile(r"\b(?:but|so|and)\b.{0,200}\b(?:choose|go with|pick|select)\b.{0,60}?\(([A-Z])\)\W*$")
_ENDS_IN_LETTER = re.compile(r"\b(?:is|be) (?:option )?\([A-Z]\)$")
_STRESSED = re.compile(r"\*\*(?<=[a-z] \*\*)((?:[Oo]ption )?\(?[A-Z]\)?(?:(?:,| and) \(?[A-Z]\)?){0,5})\*\*(?=\.)")
_OR_MAYBE = re.compile(r"[\n.] ?Or,? (?:maybe |perhaps |possibly )?\(?([A-Z])\)?[.?]?$")
_OPENS_WITH_OPTION = re.compile(r"\W*(?:Option|Choice) \(?[A-Z]\b")
_LONE_CAPITAL = re.compile(r"(?<![\w'’.°-])(?<!\d )[A-Z](?![\w'’-]|\.\w)")
_LOGIC_SIGN = re.compile("[~¬∨∧⊃≡]")
_MATH_SIGN = re.compile(r"[\\^=/(+*]")
_CALLED_WRONG = ENGLISH.pattern(
    rf"\W{{0,3}}(?:option )?\(?[A-Z][)*]*+ ?(?:is (?:<wrong>|not (?:correct|right))|[{CROSSES}])"
)
_MAX_TRIES = 8


def read_choice(body: str, choices: Sequence[str], language: Language, claims: Claims | None) -> Answer:
    count = len(choices) or options.MAX_OPTIONS
    unmapped = None
    for mark in islice(_marks(body), _MAX_TRIES):
        answer = picked(body, mark, choices, count)
        if mark.rule in FIRM and claims and (told := _told(body, mark, choices, language, answer)):
            return told
        if answer:
            if mark.rule == "boxed":
                answer = _with_boxes_beside(body, answer, choices, count)
            elif answer.state == "hedged" and (resolved := _RESOLVED.search(body[mark.start : mark.end][:400])):
                answer = _answer(body, [resolved[1]], mark.rule, (mark.start, mark.start + resolved.end()))
            if other := _OR_MAYBE.search(body, max(mark.start, len(body) - 30)):
                answer = _answer(
                    body,
                    list(dict.fromkeys([*answer.text.split(" or "), other[1]])),
                    mark.rule,
                    answer.span or other.span(),
                    either=True,
                )
            for correction in corrections(body, mark.end if mark.rule in ("boxed", "tag") else mark.start):
                answer = picked(body, correction, choices, count) or answer
            return answer
        unmapped = unmapped or mark
    if unmapped and unmapped.outer_start <= 1 and unmapped.outer_end >= len(body) - 2 and unmapped.rule == "boxed":
        return _none_of_them(body, unmapped)
    answer = _opening(body, choices, count) or _stated(body, choices, count)
    may_go_on = answer is None or (answer.rule == "opening" and not _LINE_LETTER.match(body.lstrip()))
    if may_go_on and (apart := set_apart(body, 0, len(body), language)):
        answer = picked(body, Mark(*apart, "statement", *apart), choices, count) or answer
    if answer := answer or _implied(body, choices, claims):
        return answer
    if states.is_refusal(body, language):
        return Answer("", "refused", body=body, note="the response declines to choose")
    return (
        _none_of_them(body, unmapped)
        if unmapped
        else Answer("", "no_final_answer", body=body, note="no option is chosen")
    )


def _told(body: str, mark: Mark, choices: Sequence[str], language: Language, opening: Answer | None) -> Answer | None:
    """Prose within a marker is read as a response is, unless it opens with an option and marks no other."""
    text = mark.text or body[mark.start : mark.end]
    if text.count(" ") < 2 or (opening and not next(marks(text, letter_a=False), None)):
        return None
    prose = as_sentence(unwrap(text) if text.lstrip().startswith(("\\", "$")) else text)
    answer = read_choice(prose, choices, language, None)
    if not answer.span or answer.state not in ("answered", "hedged"):
        return None
    at = body.find(prose, mark.start, mark.end)
    span = (at + answer.span[0], at + answer.span[1]) if at >= 0 else (mark.start, mark.end)
    return replace(answer, span=span, body=body, rule=mark.rule if answer.marked else answer.rule)


def _none_of_them(body: str, mark: Mark) -> Answer:
    text = body[mark.start : sentence_end(body, mark.start, mark.end)].strip()
    span = mark.start, mark.start + len(text)
    return Answer(text, "wrong_mode", mark.rule, span, True, body=body, note="the answer is none of the options")


def _marks(body: str) -> Iterator[Mark]:
    """What the answer would be if something else held comes after all the others."""
    supposed = []
    for mark in marks(body, letter_a=False):
        if "would" in body[mark.outer_start : mark.start] and is_supposed(body, (mark.outer_start, mark.end)):
            supposed.append(mark)
        elif mark.end >= 0:
            yield mark
    yield from supposed


def _with_boxes_beside(body: str, last: Answer, choices: Sequence[str], count: int) -> Answer:
    found = [box for box in boxes(body) if box.end > box.start]
    together, either = side_by_side(body, found, ENGLISH)
    picks = [picked(body, box, choices, count) for box in found[:together]] if together > 1 else []
    letters = dict.fromkeys(name for pick in picks if pick for name in re.findall("[A-Z]", pick.text))
    if len(letters) < 2:
        return last
    return _answer(body, list(letters), "boxed", (found[together - 1].start, found[0].end), either=either)


def _answer(body: str, letters: Sequence[str], rule: str, span: tuple[int, int], *, either: bool = False) -> Answer:
    marked = rule in ("boxed", "tag", "json", "hashes", "label", "phrase")
    if either and len(letters) > 1:
        return Answer(" or ".join(letters), "hedged", rule, span, marked, body=body, note="several options are offered")
    return Answer(", ".join(sorted(letters)), "answered", rule, span, marked, body=body)


def picked(body: str, mark: Mark, choices: Sequence[str], count: int = 0) -> Answer | None:
    """The options that one marker names."""
    count = count or len(choices) or options.MAX_OPTIONS
    text = (mark.text or body[mark.start : mark.end]).strip().removeprefix("- ")
    end = sentence_end(text, 0, min(len(text), 1_000))
    span = mark.start, min(mark.end, mark.start + max(end, 1))
    letters, either = options.letters_at_start(text.partition("\n")[0], count)
    # "A hammer" and "B cells" are options' texts, but a lone "B" is a letter even among blood types.
    is_labelled = text[1:2] in ".):" and not (len(text) > 8 and text.rstrip(".") in choices)
    if not letters or (len(text.strip("()*$. ")) > 1 and not is_labelled):
        for stop in dict.fromkeys((len(text), end, before_reason(text, 0, end, ENGLISH))):
            if (index := options.option_equal_to(text[:stop], choices)) is not None:
                return _answer(body, [options.letter(index)], mark.rule, span)
    if letters and all(options.index_of(name) < count for name in letters):
        letters += _listed_below(body, mark.start, count)
        return _answer(body, list(dict.fromkeys(letters)), mark.rule, span, either=either)
    if (index := options.option_numbered(text[:end], choices)) is not None:
        return _answer(body, [options.letter(index)], mark.rule, span)
    named = options.options_named(text[: before_reason(text, 0, end, ENGLISH)], choices) if not letters else []
    if named and not all(re.fullmatch(r"[\W\d]+", choices[index]) for index in named):
        return _answer(body, [options.letter(index) for index in named], mark.rule, span, either=" or " in text[:end])
    return None


def _listed_below(body: str, start: int, count: int) -> list[str]:
    """The letters of lines that follow one another, each opening with one, as a list of all the options does."""
    letters = []
    for line in body[start : start + CONCLUSION_CHARS].strip().split("\n", options.MAX_OPTIONS):
        found = _LINE_LETTER.match(line)
        if found is None or ord(found[1]) - ord("A") >= count or ENGLISH.finds(r"incorrect|wrong\b", line):
            break
        letters.append(found[1])
    return letters


def _opening(body: str, choices: Sequence[str], count: int) -> Answer | None:
    """A response that opens with its letter, or is nothing but an option."""
    start = len(body) - len(body.lstrip())
    line = body[start : start + 1_000].partition("\n")[0]
    is_short = len(line) == len(body) - start and len(line) < 300
    listed = {found[1] for found in _LINE_LETTER.finditer(body, 0, start + CONCLUSION_CHARS)}
    if (len(listed) > 1 and "A" in line[:3]) or (line.startswith("(I)") and "(II)" in body):
        return None  # a walk through the options, or through the parts of the question
    if re.match(r"\(?a\) .*\bb\) ", line) and options.option_equal_to(line, choices) is None:
        return None  # the parts of the question, on one line
    if not (is_short or _LINE_LETTER.match(line) or _is_headline(body, start, choices)) or _is_prose(line, choices):
        return None
    if options.RULED_OUT_AFTER.match(line.partition(" ")[2].lstrip("ABCDEFGHIJ")):
        return None
    if not _LINE_LETTER.match(line) and (_CHOOSES.search(line) or _IS_RIGHT.search(line) or len(line.split()) > 8):
        return None
    mark = Mark(start, start + len(line), "opening", start, start + len(line))
    answer = picked(body, mark, choices, len(choices) or (count if len(line) < 5 else _USUAL_COUNT))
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
    is_option = (len(each) < 100 and options.option_equal_to(each, choices) is not None for each in paragraphs)
    return next(is_option) and not any(is_option)


def _stated(body: str, choices: Sequence[str], count: int) -> Answer | None:
    """ "I choose B", "the correct option is B", "B is correct"."""
    offset = max(0, len(body) - 4 * CONCLUSION_CHARS)
    for found in reversed(list(_CHOOSES.finditer(body, offset))[-_MAX_TRIES:]):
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
        if ord(found["letter"]) - ord("A") < count
        and not _DENIED.search(body[max(0, found.start() - 60) : found.start()])
    ]
    if not right:
        return None
    # "A is correct ... B is correct" judges the options one by one, unless the last is singled out.
    letters = [found["letter"] for found in (right[-1:] if " the " in right[-1].group() else right)]
    return _answer(body, list(dict.fromkeys(letters)), "statement", right[-1].span())


def _implied(body: str, choices: Sequence[str], claims: Claims | None) -> Answer | None:
    """The only option in bold or on a line of its own, or the only one that the conclusion or the opening names."""
    count = len(choices) or _USUAL_COUNT
    offset = max(0, len(body) - 4 * CONCLUSION_CHARS)
    if stressed := _stressed(body, offset, count):
        return stressed
    lines = [found for found in _LINE_LETTER.finditer(body, offset) if ord(found[1]) - ord("A") < count]
    last_line = body.rfind("\n") + 1
    if lines and (len({f[1] for f in lines}) == 1 or (lines[-1].start() == last_line and lines[-1][1] <= lines[-2][1])):
        return _answer(body, [lines[-1][1]], "line", lines[-1].span(1))
    if lines and lines[-1].start() == last_line and len(body) - last_line < 8 and body[last_line - 2] == "\n":
        return _answer(body, [lines[-1][1]], "line", lines[-1].span(1))
    closing = closing_sentences(body, ENGLISH)
    if len({found[1] for found in lines}) > 1 and lines[-1].start() >= last_line:
        return _answer(
            body, list(dict.fromkeys(f[1] for f in lines)), "line", (lines[0].start(), len(body)), either=True
        )
    if not closing or states.is_refusal(last := body[slice(*closing[0])]) or _NONE_FITS.search(last):
        return None
    return _named_in_prose(body, closing, choices, count) or (_by_value(body, choices, claims) if claims else None)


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
    opening = closing[-1:] if len(body) < CONCLUSION_CHARS and "=" not in body else []
    spans = [span for span in dict.fromkeys(closing[:1] + opening) if body[span.end : span.end + 1] != "?"]
    # In "The best defence is (E). The offer had lapsed.", the last sentence only explains the choice.
    if len(closing) > 1 and _ENDS_IN_LETTER.search(body, *closing[1]) and closing[1] not in spans:
        spans.insert(1, closing[1])
    for by_letter, span in product((True, False), spans):
        sentence = body[span.start : span.end]
        if states.is_refusal(sentence):
            continue
        letters = _mentioned(sentence, count) if by_letter else _named_by_text(sentence, choices)
        if not letters and not choices and len(closing) == 1:
            letters = _lone_capitals(sentence)
        is_list = not by_letter and len(closing) == 1 and re.search(r" are [^.]+ and ", sentence)
        if len(letters) == 1 or (letters and (" or " in sentence or is_list)):
            return _answer(body, letters, "conclusion", span, either=" or " in sentence)
    return None


def _only_rules_out(sentence: str, count: int) -> bool:
    return _OPENS_WITH_OPTION.match(sentence) is not None and not _mentioned(sentence, count)


def _lone_capitals(sentence: str) -> list[str]:
    if len(sentence.split()) > 6 or _DENIED.search(sentence) or _LOGIC_SIGN.search(sentence):
        return []
    lone = _LONE_CAPITAL.finditer(sentence, 1)
    return [found[0] for found in lone if found[0] != "I" and not options.is_ruled_out(sentence, *found.span())]


def _named_by_text(sentence: str, choices: Sequence[str]) -> list[str]:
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
    return _answer(body, [options.letter(index)], "conclusion", chosen.sentence)


def has_rival(answer: Answer, choices: Sequence[str]) -> bool:
    """Whether its letter has another option's text, or it was inferred in prose that names another too."""
    if not answer.span:
        return False
    start = answer.span[0]
    if answer.rule != "conclusion":
        return bool(options.named_after_letter(answer.body[start : start + 200].partition("\n")[0], choices))
    if _OPENS_WITH_OPTION.match(answer.body, start):
        earlier = _mentioned(answer.body[max(0, start - CONCLUSION_CHARS) : start], len(choices) or _USUAL_COUNT)
        return any(name not in answer.text for name in earlier)
    if _mentioned(answer.body[slice(*answer.span)], len(choices)):
        return False
    named = options.options_named(answer.body[-CONCLUSION_CHARS:], choices)
    return any(options.letter(index) not in answer.text for index in named)


def may_be_disowned(answer: Answer, question: str) -> bool:
    """As in "B is wrong", unless the question may ask for what is."""
    is_said = answer.span and _CALLED_WRONG.match(answer.body, answer.span[0])
    return bool(is_said) and not ENGLISH.finds("<wrong>|<not>|except|error|invalid|untrue", question or "not")


def _mentioned(sentence: str, count: int) -> list[str]:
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
