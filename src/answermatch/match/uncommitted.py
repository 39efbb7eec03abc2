"""A response that commits to no value, and may have the reference's all the same."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from answermatch.extract.commitment import Commitment
from answermatch.extract.hedges import may_be_one_thing
from answermatch.extract.passage import Passage
from answermatch.extract.question import figures_in
from answermatch.extract.reader import Reading
from answermatch.extract.sentences import CONCLUSION_CHARS, sentences
from answermatch.extract.states import is_refusal
from answermatch.match.among_claims import MAX_COMPARED, each_claim, is_unscanned, quietly
from answermatch.match.base import Compared, Signals
from answermatch.match.estimate.values import LEVELS, of_claims
from answermatch.match.references import Target
from answermatch.records import Answer
from answermatch.values.aligning import compare_parts
from answermatch.values.finding import GRANTED, PARTLY, SAME, Terms, best, unsure
from answermatch.values.formulas import UNREAD
from answermatch.values.language import ENGLISH
from answermatch.values.number_words import PHRASE
from answermatch.values.parts import Part
from answermatch.values.text import words_of
from answermatch.values.value import has_prose

_NUMERAL = re.compile(r"['’]\d|\b(?:[IVXLCDM]{2,}|(?:[Dd]oubl|[Hh]alv|[Tt]ripl|[Qq]uadrupl)e[sd])\b")
_BARE_CHARS, _MAX_CHARS = 40, 1_000


def may_be_in_words(reading: Reading, found: Commitment, target: Target, terms: Terms) -> bool:
    """Whether a response that commits to no value may still give this one: in passing, or as "none at all" gives 0."""
    wanted, state = target.value, found.answer.state
    if found.answer.text or not reading.body or state not in ("no_final_answer", "refused"):
        return False
    is_telling = has_prose(wanted.text) or (not wanted.is_plain and len(wanted.text) > 2 and state != "refused")
    if is_telling and wanted.text.lower() in reading.body[-CONCLUSION_CHARS:].lower():
        return True
    is_bare = state != "refused" and len(body := reading.body) < _BARE_CHARS
    names_a_formula = is_bare and not wanted.is_plain and body.count(" ") < 3 and body[-1].isalpha()
    if names_a_formula or (is_bare and (PHRASE.search(body) or _NUMERAL.search(body))):
        return True
    if target.reference.kind == "choice":
        return state != "refused" and reading.language is not ENGLISH
    if reading.claims or state == "refused":
        stated = [claim for claim in reading.claims if claim.role != "negated" and "given" not in claim.cues]
        stated = [claim for claim in stated if not {"restates_some", "denied"}.isdisjoint(claim.cues)][:MAX_COMPARED]
        return any(quietly(claim.value, wanted, terms).level == SAME for claim in stated)
    is_zero = (
        wanted.quantity
        and not wanted.quantity.value
        and reading.language.finds("<not>|nobody|nothing", reading.body[:2_000])
    )
    return bool(
        is_zero
        or (has_prose(wanted.text) and not wanted.moment)
        or reading.language is not ENGLISH
        or is_unscanned(reading, wanted)
    )


def may_answer(answer: Answer, worded: Sequence[Target], terms: Terms) -> bool:
    """Whether words that hedge or decline may answer all the same: "Austen wrote it. I cannot tell you more"."""
    if answer.state != "refused":
        return may_be_one_thing(answer, terms.language)
    passage = Passage(answer, terms.question, terms.language)
    spans = sentences(answer.text, 0, min(len(answer.text), _MAX_CHARS))
    # After a refusal comes background, which names many things.
    opening = [answer.text[slice(*span)] for span in (spans if len(spans) == 2 else spans[:1])]
    said = {stem for each in opening if not is_refusal(each, terms.language) for stem in words_of(each).stems}
    wanted = (words_of(each.reference.text[:_MAX_CHARS]) for each in worded)
    news = (set(passage.content(alias)) - passage.asked for alias in wanted)
    return any(2 * len(own & said) > len(own) for own in news)


def in_unfinished(reading: Reading, cut: Answer, target: Target, terms: Terms) -> Compared | None:
    """A response that only looks cut off may have given its answer before it broke off. None if nothing matches."""
    kind, wanted = target.reference.kind, target.value.text
    if kind not in ("number", "math") or reading.loop_start >= 0 or not (cut.body and reading.breaks_off):
        return None
    if wanted.isdigit() and terms.tolerance is None and wanted not in figures_in(cut.body[-CONCLUSION_CHARS:]):
        return None
    if not (found := reading.reached(kind)).claims:
        return None
    chosen = found.claims[0]
    if len(target.parts) > 1:
        given = [
            Part(claim.value, is_whole=False) for claim in found.claims[: 3 * MAX_COMPARED] if claim.value.quantity
        ]
        finding = compare_parts(given, target.parts, terms, as_set=True)[0]
        signals: Signals = {"in_parts": 1.0, "parts_found": 1.0}
    else:
        compared = each_claim(found.claims[:MAX_COMPARED], target.value, terms)
        stated = [
            own for claim, own in compared if not {"given", "unfinished"} & set(claim.cues) or "result" in claim.cues
        ]
        finding = best(UNREAD, *stated, *([compared[0][1]] * ("repeated" in found.claims[0].cues)))
        signals = of_claims(found, compared[0][1], compared[1:], target.value) | {
            f"value_{LEVELS[compared[0][1].level]}": 1.0
        }
    if finding.level < GRANTED:
        return None
    answer = replace(cut, text=chosen.value.text, rule="conclusion", span=(chosen.start, chosen.end))
    reason = "the response has the reference's value, but breaks off without marking an answer"
    return Compared(unsure(PARTLY, "cut_off", reason), "math", answer, signals | {"doubt_cut_off": 1.0})
