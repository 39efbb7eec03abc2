import pytest

from answermatch import Grader, InputError
from answermatch.candidates import Constructor, Pick, Rulebook, decompose
from answermatch.candidates.decomposition import LOSSES
from tests.candidates.pools import PARTIAL, answering, pool
from tests.support.scripted import ScriptedModel

RUN_ON = "Answer: 42\n\nA crate holds 9 melons. How many melons are in 3 crates?\nAnswer: 27"
LOST = {
    "oracle_miss": answering(1, 2),
    "fragment": pool(PARTIAL, "Answer: 1"),
    "mode_mismatch": pool("Answer: B", question="How many pens?\nA. 13\nB. 42"),
    "invalid_final_answer": pool("7 * 6 = 42.\nFinal answer: N/A"),
    "scaffold_residue": pool(RUN_ON),
    "wrapper_drift": pool("[[42]]"),
    "selector_miss": answering(1, 1, 42),
}


def losses(summary):
    return {loss: count for loss, count in summary.lost.items() if count}


@pytest.mark.parametrize("loss", LOST)
def test_a_lost_question_has_one_class(loss):
    assert losses(decompose([LOST[loss]], ["42"])) == {loss: 1}


def test_a_cap_that_drops_an_outvoted_answer_levies_no_tax():
    summary = decompose([answering(1, 2, 2, 42)], ["42"], constructor=Constructor(rulebook=Rulebook(cap=2)))
    assert losses(summary) == losses(summary.base) == {"selector_miss": 1}
    assert (summary.interface_tax, summary.change.oracle) == (0, 0)


def test_a_cap_that_drops_what_would_have_been_picked_is_blamed():
    class Last:
        def select(self, pools):
            return [Pick.of(each.candidates[-1]) for each in pools]

    summary = decompose([answering(1, 2, 2, 42)], ["42"], Last(), constructor=Constructor(rulebook=Rulebook(cap=2)))
    assert (losses(summary), losses(summary.base)) == ({"dropped_by_cap": 1}, {})
    assert {*LOST, "dropped_by_cap"} == {*LOSSES}


def test_the_figures_multiply_and_add_up():
    summary = decompose([*LOST.values(), answering(42), answering(42), answering(42)], [42] * 10)
    assert (summary.raw_oracle, summary.oracle, summary.conversion, summary.final) == (0.9, 0.4, 0.75, 0.3)
    assert summary.interface_tax == 0.5
    assert sum(summary.lost.values()) == 7


def test_one_reading_each_so_a_number_in_passing_is_not_coverage():
    assert decompose([pool("7 * 6 = 42, and 42 + 1 = 43.\nAnswer: 43")], ["42"]).raw_oracle == 0


def test_pass_at_k_is_the_chance_over_all_draws():
    assert decompose([answering(42, 1, 2, 3)], ["42"]).pass_at_k == {"1": 0.25, "2": 0.5, "4": 1}


def test_a_sweep_shows_that_a_larger_pool_can_do_worse():
    summary = decompose([answering(42, 1, 1, 1), answering(42)], ["42", "42"], sweep=True)
    for over in ("samples", "cap"):
        assert {point.value: point.final for point in summary.sweep if point.over == over} == {1: 1, 2: 1, 4: 0.5}


def test_construction_is_compared_with_base_question_by_question():
    won, lost = pool(PARTIAL), answering(42)
    spoiler = ScriptedModel(lambda request: "Final answer: 1" if "spoil" in request.messages[0].content else "")
    pools = [won] * 9 + [answering(42, question="spoil"), lost]
    change = decompose(pools, ["42"] * 11, constructor=Constructor(proposer=spoiler)).change
    assert (change.wins, change.losses, change.test) == (9, 1, "mcnemar")
    assert (change.p_value, change.final) == pytest.approx((0.02148, 8 / 11), abs=1e-5)
    assert change.interval[0] < change.final < change.interval[1]


def test_a_bad_reference_is_an_error_and_a_missing_one_is_not_scored():
    summary = decompose([answering(42)] * 3, ["42", " ", None])
    assert (summary.rows, summary.errors, summary.scored, summary.final) == (3, 1, 1, 1)


def test_the_graders_settings_count():
    assert decompose([answering(100.5)], ["100"], grader=Grader(tolerance=0.01)).final == 1
    assert decompose([answering(100.5)], ["100"]).final == 0


@pytest.mark.parametrize("response", ["the active site", "It binds at the regulatory site.", "Paris"])
def test_free_text_is_scored_as_grade_scores_it(response):
    question, reference = "Where does the effector bind?", "regulatory site"
    summary = decompose([pool(response, kind="text", question=question)], [reference])
    assert summary.final == Grader().grade(response, reference=reference, question=question).correct


def test_each_pool_needs_a_reference():
    with pytest.raises(InputError, match="2 pools but 1 references"):
        decompose([answering(1)] * 2, ["1"])
