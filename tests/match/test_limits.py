"""Anything gets a verdict, in any thread. The benchmark holds the times."""

from concurrent.futures import ThreadPoolExecutor

import pytest

import answermatch as am
from benchmarks.hostile import HOSTILE, long_response


@pytest.mark.parametrize(("response", "reference"), HOSTILE.values(), ids=HOSTILE)
def test_hostile_responses_earn_nothing_and_are_no_errors(response, reference):
    verdict = am.grade(response, reference=reference)
    assert verdict.status != "error"
    assert not verdict.correct


@pytest.mark.parametrize(
    ("answer", "limit"),
    [
        ("{" * 50 + "2" + "}" * 50, "nested at most 40 deep"),
        ("x+" * 2500 + "1", "at most 4,000 characters"),
        ("x+" * 1000 + "1", "at most 1,500 tokens"),
        ("9^{9^{9^9}}", "at most 2^"),
        (r"\sum_{k=1}^{10^9} k", "at most 15,000 steps"),
    ],
    ids=lambda value: value[:20],
)
def test_a_verdict_names_the_limit(answer, limit):
    verdict = am.grade(rf"\boxed{{{answer}}}", reference=r"\sqrt{2}")
    assert (verdict.status, verdict.decided_by) == ("undecided", "limit")
    assert limit in verdict.reason


@pytest.mark.parametrize(
    ("answer", "reference", "status"),
    [
        ("9^{9^{9^9}}", "9^{9^{9^9}}", "correct"),
        ("100000!", "1", "incorrect"),
        ("(x+y+z+1)^{200}", "(1+x+y+z)^{200}", "correct"),
        ("7" * 50_000, "7" * 50_000, "correct"),
        ("7" * 50_000, "7" * 49_999 + "8", "incorrect"),
        ("2^{2000}+1", "2^{2000}", "incorrect"),
    ],
    ids=lambda value: value[:20],
)
def test_large_values_are_still_decided(answer, reference, status):
    assert am.grade(rf"\boxed{{{answer}}}", reference=reference).status == status


@pytest.mark.parametrize(
    ("ending", "reference"),
    [(r"So the answer is \boxed{42}.", "42"), ("So she has 42 apples.", "42"), ("The answer is Paris.", "Paris")],
)
def test_the_answer_at_the_end_of_a_megabyte_is_read(ending, reference):
    assert am.grade(long_response(10**6, ending), reference=reference).status == "correct"


def test_threads_agree_with_one_thread():
    pairs = [(rf"\boxed{{\sqrt{{{4 * n}}} + 10^{{-{n}}}}}", rf"2\sqrt{{{n}}} + 0.1^{{{n | 1}}}") for n in range(2, 90)]
    pairs += [(f"{n}00 cm", "5 m") for n in range(1, 9)]

    def status(pair):
        return am.grade(pair[0], reference=pair[1]).status

    with ThreadPoolExecutor(4) as pool:
        threaded = list(pool.map(status, pairs))
    assert threaded == list(map(status, pairs))
    assert threaded.count("correct") == 45


def test_a_limit_that_is_met_in_an_unfinished_response_is_no_failure():
    response = "We first add them all up, which takes a while. That gives 5 hours and then the"
    verdict = am.grade(response, reference="e^e^e^e^e^e^e^e, 5 hours", kind="math")
    assert (verdict.status, verdict.decided_by) == ("undecided", "limit")


@pytest.mark.parametrize(
    ("response", "reference"),
    [
        ("\\boxed{答案是'答案是}", "y = 2x"),
        ("x答案是答案是`答案是Answer: ", "B"),
        ("½\\times 10^٣\x01", "或'或或\x00\\times 10^\\left("),
        ("\\boxed{etuuu[\\prod_{k=0}^\\prod_{k=0}^LLL1, 2)uuu٣Auuu}", "\\frac{x}{2}"),
    ],
)
def test_what_the_fuzzer_found(response, reference):
    verdict = am.grade(response, reference=reference)
    assert verdict.decided_by != "grader", verdict.reason
    assert not verdict.correct
