"""The options that one stretch of a response names."""

import re
from collections.abc import Sequence

from answermatch.extract import options
from answermatch.extract.markers import Mark
from answermatch.extract.sentences import CONCLUSION_CHARS, before_reason, sentence_end
from answermatch.records import Answer
from answermatch.values.language import ENGLISH

LINE_LETTER = re.compile(r"^[ \t*#>-]*+(?:[Oo]ption )?\(?([A-Z])(?:[.):]|\*\*|[ \t]*$| [-–] )", re.MULTILINE)
_LETTER_AND_TEXT = re.compile(r"[Oo]ption \(?[A-Z]\b|\([A-Z]\) (?!and|or|only)\S|[A-Z],? (?:as|because|since) ")
_NUMBER_AND_TEXT = re.compile(r"\([1-9]\) \w")
"""It is no product."""
MAX_TRIES = 8


def chosen_letters(
    body: str, letters: Sequence[str], rule: str, span: tuple[int, int], *, either: bool = False
) -> Answer:
    marked = rule in ("boxed", "tag", "json", "hashes", "label", "phrase")
    if either and len(letters) > 1:
        return Answer(" or ".join(letters), "hedged", rule, span, marked, body=body, note="several options are offered")
    return Answer(", ".join(sorted(letters)), "answered", rule, span, marked, body=body)


def picked(body: str, mark: Mark, choices: Sequence[str], count: int = 0) -> Answer | None:
    """The options that one marker names."""
    count = count or len(choices) or options.MAX_OPTIONS
    text = (mark.text or body[mark.start : mark.end]).strip()
    is_a_minus = text[2:3].isdigit() and body.endswith(" ", 0, mark.start)
    text = text if is_a_minus else text.removeprefix("- ")
    end = sentence_end(text, 0, min(len(text), 1_000))
    span = mark.start, min(mark.end, mark.start + max(end, 1))
    letters, either = options.letters_at_start(text.partition("\n")[0], count)
    is_one = bool(letters) and options.is_one_with_its_text(text, choices)
    letters = letters[:1] if is_one else letters
    # "A hammer" and "B cells" are options' texts, but a lone "B" is a letter even among blood types.
    has_label = text[1:2] in ".):" or _LETTER_AND_TEXT.match(text)
    is_labelled = is_one or (has_label and not (len(text) > 8 and text.rstrip(".") in choices))
    is_a_label = (is_labelled or len(text.strip("()*$. ")) <= 1) if letters else _NUMBER_AND_TEXT.match(text)
    if not is_a_label:
        for stop in dict.fromkeys((len(text), end, before_reason(text, 0, end, ENGLISH))):
            if (index := options.option_equal_to(text[:stop], choices)) is not None:
                return chosen_letters(body, [options.letter(index)], mark.rule, span)
    if letters and all(options.index_of(name) < count for name in letters):
        letters += _listed_below(body, mark.start, count)
        return chosen_letters(body, list(dict.fromkeys(letters)), mark.rule, span, either=either)
    if (index := options.option_numbered(text[:end], choices)) is not None:
        return chosen_letters(body, [options.letter(index)], mark.rule, span)
    named = options.options_named(text[: before_reason(text, 0, end, ENGLISH)], choices) if not letters else []
    if named and not all(re.fullmatch(r"[\W\d]+", choices[index]) for index in named):
        return chosen_letters(
            body, [options.letter(index) for index in named], mark.rule, span, either=" or " in text[:end]
        )
    return None


def _listed_below(body: str, start: int, count: int) -> list[str]:
    """The letters of lines that follow one another, each opening with one, as a list of all the options does."""
    letters = []
    for line in body[start : start + CONCLUSION_CHARS].strip().split("\n", options.MAX_OPTIONS):
        found = LINE_LETTER.match(line)
        if found is None or options.index_of(found[1]) >= count or ENGLISH.finds(r"incorrect|wrong\b", line):
            break
        letters.append(found[1])
    return letters
