import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from answermatch import InputError, ModelError
from answermatch.candidates import Constructor, Decoding, Rulebook, construct, select
from answermatch.models import Reply
from tests.candidates.pools import FRAGMENT, PARTIAL, answering, answers, pool
from tests.support.scripted import ScriptedModel

PIECES = [
    *("7 * 6 = 42.", "Answer: 42", "\\boxed{41}", "\\boxed{42", "#### 7", "Answer: N/A", "Assistant:", "<think>"),
    *("</think>", "Answer: B", "Question: What is 3 + 3?", PARTIAL, FRAGMENT, "", "or 43", "[[9]]", "\\[ x = 5"),
]
TEXTS = st.lists(st.sampled_from(PIECES), min_size=1, max_size=4).map("\n".join)


def test_every_usable_candidate_ends_in_one_wrapper():
    built = construct(pool("7 * 6 = 42.\n#### 42", "Assistant: it is \\boxed{41}", "The answer is \\boxed{40"))
    assert [each.text for each in built.candidates] == [
        "7 * 6 = 42.\nFinal answer: 42",
        "it is \\boxed{41}\nFinal answer: 41",
        "Final answer: 40",
    ]


def test_a_value_becomes_its_letter_and_a_letter_its_value():
    choices = ["2.50", "3.33", "5.00"]
    assert answers(construct(pool("The answer is 3.34.", kind="choice", choices=choices))) == ["B"]
    assert answers(construct(pool("Answer: B", kind="number", choices=choices))) == ["3.33"]


def test_a_guess_is_taken_only_where_nothing_else_is_usable():
    assert answers(construct(pool(PARTIAL, FRAGMENT))) == ["42", None]
    assert select(construct(pool(PARTIAL, PARTIAL, "Answer: 13"))).answer == "13"


def test_copies_merge_and_keep_their_votes_and_scores():
    built = construct(pool("Answer: 1", "Answer: 2", "Assistant: Answer: 2", "Answer: 2", scores=[1, 0.2, 0.7, 0.3]))
    assert [(each.answer, each.votes, each.score) for each in built.candidates] == [("1", 1, 1), ("2", 3, 0.7)]
    assert select(built, "majority").answer == select(built, "weighted").answer == "2"


def test_the_cap_protects_the_first_candidate_and_drops_fragments_first():
    given = pool(FRAGMENT, "We see that the", "Answer: 1", "Answer: 2", PARTIAL, "Answer: 3")
    assert [each.origin for each in construct(given, rulebook=Rulebook(cap=4)).candidates] == [0, 2, 3, 5]
    assert [each.origin for each in construct(given, rulebook=Rulebook(cap=5)).candidates] == [0, 2, 3, 4, 5]


def test_eight_are_kept_by_default_and_those_dropped_leave_their_votes():
    built = construct(answering(*range(1, 11), 10, 10))
    assert len(built.candidates) == 8
    assert (select(built).answer, select(built).votes) == ("10", 3)


@settings(max_examples=60, deadline=None, derandomize=True)
@given(st.lists(st.tuples(st.integers(1, 5), st.integers(0, 9)), min_size=1, max_size=20), st.integers(3, 8))
def test_compacting_changes_no_pick_among_sound_candidates(scored, cap):
    before = answering(
        *(answer for answer, _ in scored), scores=[score + at / 64 for at, (_, score) in enumerate(scored)]
    )
    after = construct(before, rulebook=Rulebook(cap=cap))
    assert len(after.candidates) <= cap
    for name in ("first", "majority", "best-score", "weighted"):
        assert select(after, name).answer == select(before, name).answer, name


@settings(max_examples=200, deadline=None, derandomize=True)
@given(st.lists(TEXTS, min_size=1, max_size=3), st.sampled_from(["number", "math", "choice", "text"]))
def test_a_constructed_text_reads_as_the_answer_that_it_was_given(texts, kind):
    choices = ["41", "42", "7"] if kind == "choice" else None
    for each in construct(pool(*texts, kind=kind, choices=choices)).candidates:
        if each.answer is not None:
            assert answers(pool(each.text, kind=kind, choices=choices)) == [each.answer]


def test_a_model_is_called_only_for_the_pools_that_need_it():
    model = ScriptedModel("7 * 6 = 42.\nFinal answer: 42")
    sound, needy = Constructor(model=model).construct_many([answering(1, 2), pool(FRAGMENT, "We see that the")])
    [request] = model.requests
    assert (request.samples, request.max_tokens, request.temperature) == (4, 160, 0.7)
    assert answers(sound.pool) == ["1", "2"]
    pick = select(needy.pool)
    assert (pick.index, pick.answer, pick.votes) == (None, "42", 4)


def test_repair_shows_three_attempts_with_the_partial_ones_first():
    model = ScriptedModel("Final answer: 42")
    construct(pool(FRAGMENT, "We see that the", "Now we take the", PARTIAL), model=model)
    [prompt] = model.prompts
    assert prompt.count("<attempt ") == 3
    assert prompt.index(PARTIAL) < prompt.index(FRAGMENT)


@pytest.mark.parametrize(("how", "expected"), [("extend", ["1", "2", "42"]), ("replace", ["42"])])
def test_a_proposer_extends_or_replaces_a_pool(how, expected):
    constructor = Constructor(proposer=ScriptedModel("Final answer: 42"), propose=how, proposal=Decoding(2, 64))
    assert answers(constructor.construct(answering(1, 2))) == expected


def test_a_failed_repair_is_an_error_and_not_a_worse_pool():
    with pytest.raises(ModelError, match="overloaded"):
        construct(pool(FRAGMENT), model=ScriptedModel(Reply(error="overloaded")))
    with pytest.raises(ModelError, match="needs the question"):
        construct(pool(FRAGMENT, question=""), model=ScriptedModel("Answer: 1"))


def test_a_list_is_not_a_pool():
    with pytest.raises(InputError, match="make one with read_pool"):
        construct(["Answer: 1"])
