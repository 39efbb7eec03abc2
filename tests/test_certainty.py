"""Seeded properties of sure verdicts."""

from itertools import combinations

from hypothesis import given, settings
from hypothesis import strategies as st

import answermatch as am
from answermatch.candidates.pool import Candidate, Diagnosis
from answermatch.candidates.voting import groups
from answermatch.extract.reader import Reading
from answermatch.extract.visible import DEFAULT_REASONING_TAGS, tag_pattern
from tests.test_properties import seeded, wrappers

NAMES = ["Lisbon", "Oslo", "Quito", "Nairobi", "Hanoi"]
years = st.integers(1500, 2020).map(str)
counts = st.integers(2, 999).map(str)
QUESTIONS = ["", "When did it open?", "How many are there?", "Which city is it?", "What is it?"]
SENTENCES = [
    "It opened in {}.",
    "There are {}.",
    "It is {}.",
    "The answer is {}.",
    "So it is **{}**.",
    "{}",
    "Others say {}.",
    "It is not {}.",
    "Its neighbour has {}.",
    r"$\boxed{{{}}}$",
    "It was {} at first,",
    "and then {},",
    "or {}",
]


@st.composite
def prose(draw):
    """A response that names several values, no two of which can both be right."""
    values = draw(
        st.one_of(
            *(st.lists(each, min_size=2, max_size=4, unique=True) for each in (years, counts, st.sampled_from(NAMES)))
        )
    )
    return " ".join(draw(st.sampled_from(SENTENCES)).format(value) for value in values), values


@settings(seeded, max_examples=600)
@given(prose(), st.sampled_from(QUESTIONS))
def test_no_response_is_surely_correct_for_two_references_that_contradict(written, question):
    response, values = written
    assert sum(am.grade(response, reference=value, question=question).status == "correct" for value in values) <= 1


@settings(seeded, max_examples=300)
@given(prose(), st.sampled_from(QUESTIONS))
def test_the_reading_does_not_depend_on_the_reference(written, question):
    response, values = written
    verdicts = [am.grade(response, reference=value, question=question) for value in values]
    read = am.read(response, kind=verdicts[0].kind, question=question)
    assert {verdict.answer for verdict in verdicts if verdict.state == "answered"} <= {read.text, response}

    fresh, used = (Reading(response, question, None, tag_pattern(DEFAULT_REASONING_TAGS)) for _ in range(2))
    for kind in ("text", "date", "number", "math"):
        used.commitment(kind)
    assert used.claims == fresh.claims


LAYOUTS = {
    "listed": lambda parts: ", ".join(parts),
    "lettered": lambda parts: "; ".join(f"({letter}) {part}" for letter, part in zip("abcd", parts, strict=False)),
    "named": lambda parts: ", ".join(f"{name} = {part}" for name, part in zip("pqrw", parts, strict=False)),
    "labelled": lambda parts: "; ".join(f"{name}: {part}" for name, part in zip(NAMES, parts, strict=False)),
}
measures = st.tuples(st.integers(2, 99), st.sampled_from(["", " kg", " m/s", "%", " kJ"]))


@settings(seeded, max_examples=400)
@given(
    st.lists(measures, min_size=2, max_size=4, unique_by=lambda each: each[0]),
    st.sampled_from(list(LAYOUTS)),
    wrappers,
    st.data(),
)
def test_changing_one_part_of_a_right_answer_never_leaves_it_surely_correct(parts, layout, wrapper, data):
    def written(parts):
        return LAYOUTS[layout]([f"{size}{unit}" for size, unit in parts])

    at = data.draw(st.integers(0, len(parts) - 1))
    changed = [*parts[:at], (parts[at][0] + 100, parts[at][1]), *parts[at + 1 :]]
    assert am.grade(wrapper.format(written(parts)), reference=written(parts)).correct
    assert am.grade(wrapper.format(written(changed)), reference=written(parts)).status != "correct"


ANSWERS = [
    "5",
    "5.0",
    "5 cm",
    "50 mm",
    "5 km",
    "5000 m",
    "1/2",
    "0.5",
    r"\frac{1}{2}",
    "50%",
    r"\sqrt{2}",
    "2^{1/2}",
    "7",
]


def agree(one, other):
    return all(
        am.grade(f"<answer>{a}</answer>", reference=b).status == "correct" for a, b in ((one, other), (other, one))
    )


def voting(answers):
    pool = [
        Candidate(answer, Diagnosis(answer, None, "complete", False, True, False, answer), at)
        for at, answer in enumerate(answers)
    ]
    return [[candidate.diagnosis.answer for candidate in group] for group in groups(pool, "math")]


def test_two_answers_vote_together_exactly_when_each_is_surely_correct_for_the_other():
    for pair in combinations(ANSWERS, 2):
        assert (len(voting(pair)) == 1) == agree(*pair), pair


@settings(seeded, max_examples=150)
@given(st.lists(st.sampled_from(ANSWERS), min_size=3, max_size=7))
def test_all_answers_that_vote_together_agree(answers):
    assert all(agree(*pair) for group in voting(answers) for pair in combinations(group, 2))


@settings(seeded, max_examples=400)
@given(
    st.sampled_from(["12", "120", "1.2", "12.0", "-12", "1,200", "1200", "13", "0"]),
    st.sampled_from(["12", "1,200", "1{,}200", "1200", "0"]),
    st.sampled_from(
        ["#### {}", "So:\nA: {}", r"It is $\boxed{{{}}}$ pens.", r"$\boxed{{{}}}$ cm", r"$\boxed{{{}}}$ hundred"]
    ),
    st.sampled_from(["", "How many?", "How many, in units of 10^2?", "How long is it in mm?"]),
    st.booleans(),
)
def test_the_short_cut_for_usual_endings_agrees_with_the_full_reading(answer, reference, ending, question, strict):
    row = {"question": question, "strict": strict}
    response = ending.format(answer)
    # A list of references never takes the short cut.
    assert (
        am.grade(response, reference=reference, **row).status == am.grade(response, reference=[reference], **row).status
    )
