import pytest

from answermatch.errors import InputError
from answermatch.files.logs.base import share
from answermatch.files.ratings import own_values, read_label, read_rating

MATCHES = [1, 1.0, True, "1", "1.0", " TRUE ", "Yes", "y", "C", "good", "pass", "passed", "resolved", "correct", "✓"]
OTHERS = [0, 0.0, False, "0.0", "no", "N", "I", "bad", "fail", "failed", "unresolved", "incorrect", "No match", "✗"]


@pytest.mark.parametrize(("values", "score"), [(MATCHES, 1), (OTHERS, 0), (["P", "0,5"], 0.5)])
def test_labels_and_logged_scores_share_their_spellings(values, score):
    assert {read(value) for value in values for read in (read_rating, share)} == {score}


@pytest.mark.parametrize("value", [None, "", " ", float("nan"), "N/A", "unsure"])
def test_a_blank_is_no_label(value):
    assert read_label(value) is None


@pytest.mark.parametrize("value", ["A", 2, -1, "maybe", [1], float("inf")])
def test_anything_else_is_refused(value):
    with pytest.raises(ValueError, match="--label-values"):
        read_rating(value)
    assert share(value) is None


def test_own_values_come_before_the_usual_ones():
    own = own_values({"A": 1, "b": "wrong", "C": "not attempted", 5: True, 1: 0, "skip": None})
    labels = [read_label(value, own) for value in ("a", "B", "C", "5.0", 1, "Skip", "yes")]
    assert labels == ["correct", "incorrect", "no_answer", "correct", "incorrect", None, "correct"]
    assert read_rating({"status": "correct", "score": 1.0}, own) == 1


def test_an_own_value_must_stand_for_a_label():
    with pytest.raises(InputError, match="A=great"):
        own_values({"A": "great"})
