"""Other ways to write a reference that say no less: "George Washington" for "General George Washington"."""

import re
from collections.abc import Iterator
from itertools import product

from answermatch.match.estimate.case import Case, passage
from answermatch.match.estimate.lexicon import ALTERING_WORDS, GENERIC_WORDS, ROMAN, TITLES, are_forms_of_one_name
from answermatch.match.estimate.passage import Passage

_REMARK = re.compile(r"(.{3,}?) \(([^()]{2,60})\)")
_SAYS_MORE = re.compile(rf"\d|^(?:{'|'.join(ROMAN)}|aq)$|\b(?:not|only|except|if|and|or|jr|sr|elder|younger)\b", re.I)
_HEAD_NOUN = re.compile(r"\b(?:wh(?:at|ich)(?: (?:type|kind|sort) of)?) (\w+)", re.IGNORECASE)
_ASKS_FOR_PERSON = re.compile(r"\b(?:who|whom|whose|actor|actress|author|singer)\b", re.IGNORECASE)
# An office that stays in a family, as with John Adams and John Quincy Adams, makes a middle name matter.
_RUNS_IN_FAMILIES = re.compile(r"\b(?:president\w*|senator|governor|minister|son|father|composer|middle|full)\b", re.I)
_NAME_PART = r"[A-Z][^\W\d_]+(?:['-][^\W\d_]+)?"
_MIDDLE = rf"(?: (?:{_NAME_PART}|[A-Z]\.?)){{0,2}}"
_FULL_NAME = re.compile(rf"({_NAME_PART})({_MIDDLE}) ({_NAME_PART})")
_PET_NAME = re.compile(r' "\w+"(?= \w)')
_NO_NAME = GENERIC_WORDS | ALTERING_WORDS
_MAX_ALIASES = 20
_MAX_NAMES = 4
_MAX_CHARS = 80


def short_forms(case: Case) -> Iterator[Passage]:
    question = case.question.text
    heads = {passage(head).stems[0] for head in _HEAD_NOUN.findall(question)[-2:] if passage(head).stems}
    is_person = bool(_ASKS_FOR_PERSON.search(question)) and not _RUNS_IN_FAMILIES.search(question)
    for alias in case.aliases[:_MAX_ALIASES]:
        if len(alias.text) > _MAX_CHARS:
            continue
        plain = passage(_PET_NAME.sub("", alias.text)) if is_person and '"' in alias.text else alias
        form = _without_title(_without_remark(plain)) if is_person else _without_remark(alias)
        forms = [form, _without_head(form, heads), *(_same_person(form, case.answer) if is_person else ())]
        yield from (form for form in dict.fromkeys(forms) if form is not alias)


def _without_remark(alias: Passage) -> Passage:
    """ "copper (Cu)" is copper, but "iron (III)" is more than iron."""
    found = _REMARK.fullmatch(alias.text)
    return passage(found[1]) if found and not _SAYS_MORE.search(found[2]) else alias


def _without_title(alias: Passage) -> Passage:
    """A title goes only where a first and a last name stay."""
    titles = [at for at, word in enumerate(alias.words[:-2]) if word in TITLES or word == "by"]
    if not titles or not all(alias.capitals[titles[-1] + 1 :]) or "and" in alias.words or "," in alias.text:
        return alias
    return passage(alias.text[alias.starts[titles[-1] + 1] :])


def _without_head(alias: Passage, heads: set[str]) -> Passage:
    """ "Which river?" is answered by "Missouri" as well as by "Missouri River"."""
    if len(alias.content) < 2 or alias.stems[-1] not in heads or alias.gaps[-2] != " ":
        return alias
    return alias if alias.words[-2] in _NO_NAME else passage(alias.text[: alias.starts[-1]].strip())


def _same_person(alias: Passage, answer: Passage) -> Iterator[Passage]:
    """The answer's spellings of a name with the same first and last part, and no other middle name."""
    name = _FULL_NAME.fullmatch(alias.text)
    if name is None or not _NO_NAME.isdisjoint(alias.words) or alias.words[-1].isdigit():
        return
    wanted = name[2].replace(".", "").split()
    surnames = [at for at, word in enumerate(answer.words) if word == alias.words[-1]]
    for last, parts in product(surnames[:_MAX_NAMES], (1, 2, 3)):
        found = _FULL_NAME.fullmatch(
            answer.text, answer.starts[max(0, last - parts)], answer.starts[last] + len(name[3])
        )
        if found is None or found[3] != name[3] or not _is_same_first_name(found[1].casefold(), name[1].casefold()):
            continue
        given = found[2].replace(".", "").split()
        pairs = zip(given, wanted, strict=False)
        agree = len(given) == len(wanted) and all(a.startswith(b) or b.startswith(a) for a, b in pairs)
        if agree or not given or not wanted:
            yield Passage(found.group())


def _is_same_first_name(one: str, other: str) -> bool:
    """Chris is Christopher and Bill is William, but Paul is not Paula."""
    short, long = sorted((one, other), key=len)
    is_clipped = long.startswith(short) and len(long) - len(short) > 2
    return one == other or is_clipped or are_forms_of_one_name(one, other)
