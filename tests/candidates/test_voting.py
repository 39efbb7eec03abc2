import pytest

from answermatch.candidates import voting
from tests.candidates.pools import pool


def group_sizes(kind, *answers):
    found = pool(*(f"\\boxed{{{answer}}}" for answer in answers), kind=kind)
    return [len(group) for group in voting.groups(found.candidates, kind)]


@pytest.mark.parametrize(
    ("kind", "same"),
    [
        ("number", ["0.5", "1/2", "50\\%", ".50"]),
        ("number", ["1000", "1,000", "1000.0", "1e3"]),
        ("number", ["5 m", "500 cm"]),
        ("number", ["0", "0.0", "-0"]),
        ("math", ["x+1", "1+x", "2(x+1)/2"]),
        ("math", ["\\sqrt{2}/2", "\\frac{1}{\\sqrt2}", "0.7071"]),
        ("math", ["\\{1,2\\}", "\\{2,1\\}"]),
        ("math", ["x=3", "3"]),
        ("math", ["y=2x+1", "2x-y+1=0"]),
        ("date", ["05/21/2021", "May 21, 2021", "2021-05-21"]),
        ("text", ["Paris", "paris."]),
    ],
)
def test_equal_answers_vote_together(kind, same):
    assert group_sizes(kind, *same) == [len(same)]


@pytest.mark.parametrize(
    ("kind", "different"),
    [
        ("number", ["5300", "5301"]),
        ("number", ["12345678901234567890", "12345678901234567891"]),
        ("number", ["5 m", "5 kg"]),
        ("math", ["(1,2)", "(2,1)"]),
        ("math", ["x^2", "2x"]),
        ("exact", ["b", "B"]),
    ],
)
def test_different_answers_do_not(kind, different):
    assert group_sizes(kind, *different) == [1, 1]


def test_a_large_pool_is_not_compared_pair_by_pair(monkeypatch):
    compared, same_answer = [], voting.same_answer
    monkeypatch.setattr(voting, "same_answer", lambda *pair: compared.append(pair) or same_answer(*pair))
    assert len(group_sizes("math", *(f"{n}\\sqrt{{2}}" for n in range(2, 514)))) == 512
    assert len(compared) < 6 * 512
