"""An answer in words: which of them are new, which one its claim begins with, and how it stands by that claim."""

import re
from functools import lru_cache
from itertools import islice, pairwise, starmap

from answermatch.extract.beside import CALLED_A_MISTAKE
from answermatch.extract.marks import corrections, has_second_thought, is_withdrawn
from answermatch.extract.sentences import closing_sentences, sentence_end
from answermatch.records import Answer
from answermatch.values.finding import QUESTION_CHARS
from answermatch.values.language import Language
from answermatch.values.lazy import lazy
from answermatch.values.markup import CROSSES
from answermatch.values.text import Words, words_of

_DELIBERATES = re.compile(
    r"\W*(?:let(?:'s| us| me (?!know))|to (?:solve|find|determine|assess|answer(?! your)|calculate|compute)"
    r"|first,|okay|we (?:need|are))",
    re.IGNORECASE,
)
_CITATION = re.compile(r"[\[\d](?:(?<=\[)\^?\d{1,2}\^?\]|(?<=[a-z)\"]\d)(?<![A-Z][a-z]\d)\d{0,3}(?=\.(?!\d)|$))")
_CORRECTION = re.compile(
    r"(?:[.,] (?:no, )?(?:wait|sorry|correction|oops)[,:]? (?:no, )?|\? no, )(?:I meant? )?(?!I )(?=\w)", re.I
)
_PHRASE = r"[^,.;:()\n]{1,160}"
_FOIL = re.compile(
    rf"\b(?:rather than|instead of|as opposed to|confused with|ruled out) {_PHRASE}+"
    rf"|(?:(?<=, )|(?<=\())not (?!only|even|incl){_PHRASE}+(?=[.)]|$)"
    rf"|\b[Nn]ot (?!only|just|merely){_PHRASE}?(?=,? but |[,;] it\b)|\b(?:Although|While) {_PHRASE}+(?=, )"
)
_MAY_HAVE_A_FOIL = re.compile("ot |ather |nstead |While|Although|pposed|onfused|uled out")
_BOLD = re.compile(r"\*\*[^*\n:]{1,80}\*\*(?!:)")
_BREAKS = frozenset(",;:()—")
_MAX_WORDS, _MAX_STRESSED = 400, 4
_MAX_CORRECTED_CHARS = 300
_MAX_CHARS = 2_500
_CLOSING_SENTENCES, _SOURCE_WORDS = 4, 4
_JOINS = (" ", "-", "")
_NEAR_CHARS = 600
_FILLER = r"(?: (?><hedge>|<function>|else))*"
_ROLES = {
    "disowned": (
        rf"{CALLED_A_MISTAKE}|<hedge> (?:think|assume|expect|guess)[^.]{{0,20}}$|\bi doubt[^.,;]{{0,20}}$",
        rf"^(?:\W*(?:is|are) (?:<wrong>|a distractor)|\W* ?[-:?] (?:<wrong>|no(?! \w))|[ *]*[{CROSSES}])",
    ),
    "questioned": ("(?!)", r"^['\"”*]*\?"),
    "alternative": (rf"\w[,;]? <or>{_FILLER}\W*$", r"^(?:(?:, [^,.]{1,30}+){0,12}?, [^,.]{1,30}?)??\W*<or> "),
    "one_of_guesses": (
        rf"<guesses>[^.]{{0,40}}:[^.]*$|(?:either|<hedge>)[^.]*<or>{_FILLER}\W*$",
        rf"^\W*<or>{_FILLER} <hedge>",
    ),
}
"""What ends the text before a mention, or begins the text after it, where the answer does not simply state it."""
_MAY_LEAD = "<mistake>|<guesses>|<hedge>|<or>|doubt"


@lru_cache(maxsize=256)
def _stems(question: str) -> frozenset[str]:
    return frozenset(words_of(question).stems)


def _gist(answer: Answer, language: Language) -> tuple[str, bool]:
    """Working names many things on its way, so only its conclusion counts. The flag says that it is not all there."""
    text = answer.text
    if answer.marked:
        return text[:_MAX_CHARS], len(text) > _MAX_CHARS
    if len(text) < _MAX_CORRECTED_CHARS and (correction := _CORRECTION.search(text)):
        return text[correction.end() :], True
    first = sentence_end(text, 0, min(len(text), _MAX_CHARS))
    for mark in corrections(text, max(first, len(text) - _MAX_CORRECTED_CHARS)):
        if mark.end >= len(text) - 1:
            return text[mark.start :], True
    if len(text) <= _MAX_CHARS and not _DELIBERATES.match(text):
        return _CITATION.sub("", text), False
    closing = [text[slice(*span)] for span in closing_sentences(text, language)[:_CLOSING_SENTENCES]]
    for sentence in closing:
        if language.pattern(r"\W*<so>").match(sentence):
            return sentence[:_MAX_CHARS], False
    opening = [] if _DELIBERATES.match(text) else [text[:first]]
    return "\n".join(dict.fromkeys(opening + (closing[:2] if opening else closing[::-1])))[:_MAX_CHARS], True


class Passage:
    def __init__(self, answer: Answer, question: str, language: Language) -> None:
        self.marked, self.language, self.question = answer.marked, language, question[-QUESTION_CHARS:]
        self.text, self.is_excerpt = _gist(answer, language)
        self.words = Words(self.text)
        self.asked = self.named = _stems(self.question)
        """The question's stems. `again` may narrow the first, so that a passage's are news."""
        self.function = language.words("function")
        if "May" in self.text:  # a month or a name
            self.function -= {"may"}

    def again(self, words: Words, asked: frozenset[str]) -> "Passage":
        """In other words, or with other stems taken for the question's."""
        other = Passage(Answer("", marked=self.marked), self.question, self.language)
        other.text, other.is_excerpt, other.words, other.asked = self.text, self.is_excerpt, words, asked
        return other

    @lazy
    def news(self) -> list[int]:
        """The places of the words that carry meaning and are not the question's."""
        function, asked = self.function, self.asked
        pairs = enumerate(zip(self.words.words, self.words.stems, strict=True))
        return [at for at, (word, stem) in pairs if word not in function and stem not in asked]

    @lazy
    def claim(self) -> list[int]:
        """Those of the news that do more than link a name to a sentence, or set a foil for the answer."""
        light, words, foils = self.language.words("linking so"), self.words.words, self.foils
        return [at for at in self.news if words[at] not in light and at not in foils]

    @lazy
    def foils(self) -> set[int]:
        """The places of "not Perth, but", "rather than Perth" and "While Perth is larger,"."""
        text = self.words.text
        spans = [found.span() for found in _FOIL.finditer(text)] if _MAY_HAVE_A_FOIL.search(text) else []
        return {at for start, end in spans for at in range(*map(self.words.count_before, (start, end)))}

    @lazy
    def stressed(self) -> set[int]:
        """The places of the words in bold, other than labels."""
        spans = [bold.span() for bold in islice(_BOLD.finditer(self.text), _MAX_STRESSED)]
        return {at for span in spans for at in range(*(len(Words(self.text[:edge]).words) for edge in span))}

    @lazy
    def clauses(self) -> list[list[range]]:
        """Of each sentence."""
        words, gaps, joins = self.words.words, self.words.gaps, self.language.words("but subordinate")
        sentences, start = [], 0
        while start < min(len(words), _MAX_WORDS):
            end = self.words.sentence_end(start)
            inner = (at for at in range(start + 1, end) if words[at] in joins or not _BREAKS.isdisjoint(gaps[at]))
            sentences.append(list(starmap(range, pairwise((start, *inner, end)))))
            start = end
        return sentences

    @lazy
    def lead_end(self) -> int:
        """The end of the first sentence that says something new."""
        return self.words.sentence_end(self.claim[0]) if self.claim else len(self.words.words)

    @lazy
    def opens_with_a_setting(self) -> bool:
        """Whether its first new words only describe its subject, as in "The auditor of Acme is Deloitte"."""
        if len(self.claim) < 2:
            return False
        first = self.claim[0]
        before = first - 1 - self.has("articles", max(0, first - 1), first)
        if before < 0 or not self.has("prepositions", before, before + 1) or self.has("auxiliary", 0, first):
            return False
        last = max(at for at in self.claim if at < self.lead_end)
        return self.has("auxiliary", first, last)

    @lazy
    def is_short(self) -> bool:
        """A phrase, or a few words that state one thing. A sentence on the question may have its setting too."""
        size = len(self.words.words)
        if size > 8 or self.lead_end < size:
            return False
        are_apart = self.claim and self.claim[-1] - self.claim[0] >= len(self.claim)
        has_a_verb = are_apart and self.has("auxiliary linking", 1, size - 1)
        return not has_a_verb or self.asked.isdisjoint(self.content(self.words))

    @lazy
    def has_headline(self) -> bool:
        """Whether its first new words are a line of their own, and few or no sentence, as an answer often is."""
        end, gap = self.lead_end, self.words.gaps[self.lead_end]
        return (
            not self.is_excerpt
            and end < len(self.words.words)
            and "\n" in gap
            and ":" not in gap
            and (end < 7 or "." not in gap)
        )

    def content(self, words: Words) -> list[str]:
        """The stems that carry meaning."""
        return words.stems_without(self.function)

    def is_joined(self, at: int) -> bool:
        """Whether a new word stands at this place, with nothing but a space or a hyphen before it."""
        return at in self.claim and self.words.gaps[at] in _JOINS

    def is_broken(self, start: int, end: int) -> bool:
        """Whether a clause ends between the words at these places."""
        gaps = "".join(self.words.gaps[start + 1 : end + 1])
        return not _BREAKS.isdisjoint(gaps) or self.has("but subordinate and", start, end)

    def is_extended(self, start: int, end: int) -> bool:
        """Whether these words are part of a longer name or term, as "Virginia" is of "West Virginia"."""
        words, titles = self.words, self.language.words("titles")
        is_said = start - 1 in self.claim or (self.marked and start > 0 and words.words[start - 1] not in self.function)
        before = is_said and words.gaps[start] in _JOINS and words.words[start - 1] not in titles
        return before or self.is_joined(end) or (end < len(words.words) and words.gaps[end] == "-")

    def is_negated(self, start: int, end: int) -> bool:
        words = self.words
        first = next(
            (at for at in range(start, max(0, start - 4), -1) if words.gaps[at].strip(' "-')), max(0, start - 4)
        )
        lead = " ".join(words.words[first:start])
        after = " ".join(words.words[end : end + 3]) if not words.gaps[end].strip(' "”*') else ""
        denies = self.language.pattern(r"(?:<not>(?! only)|<instead>)(?: (?!but\b)\w+){0,2}$").search(lead)
        is_prefixed = words.gaps[start] == "-" and lead.endswith(("anti", "pseudo"))
        return bool(denies or is_prefixed or re.match(r"(?:is|was|are|were) (?:not|the wrong|wrong|incorrect)", after))

    def roles(self, start: int, end: int) -> list[str]:
        words, finds = self.words, self.language.finds
        first, last = words.span(start, end)
        before, after = words.text[max(0, first - _NEAR_CHARS) : first], words.text[last : last + _NEAR_CHARS]
        before = before[max(0, before.rfind(". ", 0, -2)) :]
        may_lead = finds(_MAY_LEAD, before)
        found = [
            role for role, (lead, rest) in _ROLES.items() if (may_lead and finds(lead, before)) or finds(rest, after)
        ]
        if self.foils.issuperset(range(start, end)):
            found.append("foil")
        if thinks_again := has_second_thought(words.text, last):
            found.append("second_thought")
        is_hearsay = finds(r"^\W*(?:<but>|in (?:fact|reality|truth)|actually)", after) and finds(
            "(?!(?<=\\bi )(?:think|believe))<hearsay>[^.]{0,30}$", before
        )
        return found + ["disowned"] * (is_hearsay or (thinks_again and is_withdrawn(words.text, last)))

    def is_listed(self, start: int, end: int) -> bool:
        """Whether another new name or term stands beside these words, after a comma, an "and" or an "or"."""
        words, joins = self.words, self.language.words("and or")
        goes_on = not joins.isdisjoint(words.words[end + 1 : end + 3])
        for near, far, gap in ((end, end + 1, words.gaps[end]), (start - 1, start - 2, words.gaps[start])):
            is_item = self.marked and near == start - 1 >= 0 and words.words[near] not in self.function
            if near < start and self.has("attributing", max(0, near - _SOURCE_WORDS), near):
                continue
            if (is_item or near in self.claim) and gap.strip() in (",", "/"):
                if words.written[near][0].isupper() or (goes_on and near == end) or near not in self.claim:
                    return True
            elif 0 <= near < len(words.words) and words.words[near] in joins:
                is_all_answer = self.marked or (self.is_short and near == end)
                if far in self.claim or is_all_answer or words.words[near] == "or":
                    return True
        return False

    def has(self, key: str, start: int, end: int) -> bool:
        said = self.words.words[start:end]
        if "may" in said and "may" not in self.function:
            said = [word for word in said if word != "may"]
        return not self.language.words(key).isdisjoint(said)

    def _is_the_object(self, start: int) -> bool:
        """Of the verb whose subject is asked for, as Italy is in "Spain beat Italy" for "Who beat Spain?"."""
        stems, ask = self.words.stems, words_of(self.question).stems
        verb = start - 1 - self.has("articles", max(0, start - 1), start)
        if verb < 1 or stems[verb] not in self.asked or self.has("function", verb - 1, verb + 1):
            return False
        at = ask.index(stems[verb]) if stems[verb] in ask else 0
        is_subject_asked = not {"who", "which", "what"}.isdisjoint(ask[max(0, at - 2) : at])
        return is_subject_asked and stems[verb - 1] in ask[at + 1 : at + 4] and stems[verb - 1] not in ask[:at]

    def is_its_claim(self, start: int, end: int) -> bool:
        """Whether these words are the first thing that the answer adds to the question, and it stands by them.

        Only one stretch of an answer can be, whatever the reference.
        """
        words, titles = self.words, self.language.words("titles")
        first = next((at for at in self.claim if at >= start or words.words[at] not in titles), -1)
        if self.is_excerpt or not start <= first < end or self.is_extended(start, end):
            return False
        if self.is_negated(start, end) or self.is_listed(start, end) or self.roles(start, end):
            return False
        if self.opens_with_a_setting or self._is_the_object(start):
            return False
        rest = [at for at in self.claim if at >= end]
        if not rest:
            is_limited = (self.marked and self.has("but", end, len(words.words))) or "very" in words.words[:start]
            return not (is_limited or self.has("hedge", 0, start) or self.has("not", 0, start))
        # What a response marks is all answer, so anything more in it may change its meaning.
        if self.marked or (words.gaps[end] == ": " and words.words[end].isdigit()):  # as in a table of scores
            return False
        if any(self.has(key, 0, self.lead_end) for key in ("hedge", "but", "hearsay")) or self.has("not", 0, start):
            return False
        # As the subject, it must be said to do what the question asks about.
        follows = next((at for at in range(end, len(words.words)) if words.words[at] not in self.function), end)
        opens = all(word in self.function for word in words.words[:start]) and not {"it", "they"} & set(
            words.words[:start]
        )
        return not (
            opens and follows in self.claim and follows < self.lead_end and words.gaps[end] == " " and self.question
        )
