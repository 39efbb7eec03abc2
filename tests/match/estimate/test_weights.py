import json
import pickle
from pathlib import Path

import pytest

import answermatch as am
from answermatch.errors import InputError
from answermatch.match.estimate import Weights, load_weights

V1 = Path(__file__).with_name("weights-v1.json")
ROW = {"response": "a sweet syrup", "reference": "honey"}


def test_a_file_of_the_first_format_sets_the_estimate_and_the_signature():
    grader = am.Grader(weights=V1)
    verdict = grader.grade_many([ROW])[0]
    assert (verdict.status, verdict.score) == ("undecided", 0.7311)
    assert grader.signature == f"{am.Grader().signature}|weights:{load_weights(V1).fingerprint}"


def test_a_pickled_grader_does_not_need_the_file(save):
    path = save("weights.json", V1.read_bytes())
    pickled = pickle.dumps(am.Grader(weights=path))
    path.unlink()
    assert pickle.loads(pickled).grade_many([ROW])[0].score == 0.7311


def test_no_weights_make_an_estimate_sure_or_change_a_proof():
    eager = am.Grader(weights=Weights({"bias": 900}))
    guess, opposite = eager.grade_many([ROW, {"response": "not honey", "reference": "honey"}])
    assert (guess.status, guess.score, opposite.status) == ("undecided", 0.99, "incorrect")


def test_weights_for_words_alone_leave_a_doubt_about_values_to_the_shipped_ones():
    row = {"response": "Answer: 12%", "reference": "12", "question": "How many pupils stayed home?"}
    assert am.Grader(weights=V1).grade_many([row]) == am.Grader().grade_many([row])


def test_a_feature_of_another_version_is_ignored_with_a_warning(save, caplog):
    path = save("weights.json", json.dumps({"format": 1, "weights": {"bias": 0, "gone": 5, "lost": 1}}))
    assert am.Grader(weights=path).grade_many([ROW])[0].score == 0.5
    assert "2 of its 3 weights no longer apply" in caplog.text
    assert "no feature 'gone', 'lost'" in caplog.text


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "not a weights file"),
        ("[1]", "not a weights file"),
        ('{"format": 1, "weights": {}}', "not a weights file"),
        ('{"format": 2, "weights": {"bias": 1}}', "upgrade answermatch"),
        ('{"format": 1, "weights": {"bias": NaN}}', "must be a number"),
        ('{"format": 1, "weights": {"bias": "1"}}', "must be a number"),
    ],
)
def test_a_bad_file_is_refused(save, content, message):
    with pytest.raises(InputError, match=message):
        load_weights(save("weights.json", content))


def test_a_missing_file_is_refused(tmp_path):
    with pytest.raises(InputError, match="cannot read the weights"):
        am.Grader(weights=tmp_path / "none.json")
