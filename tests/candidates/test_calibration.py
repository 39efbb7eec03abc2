from pathlib import Path

import pytest
from msgspec.structs import replace

from answermatch import InputError
from answermatch.candidates import Constructor, Rulebook, calibrate, construct, select
from answermatch.candidates.manifest import Manifest
from tests.candidates.pools import FRAGMENT, PARTIAL, answering, pool
from tests.support.scripted import ScriptedModel

SAMPLES = Path(__file__).parent / "samples"


def many(*texts, count=20):
    return [pool(*texts, question=f"How many pens has pupil {'x' * number}?") for number in range(count)]


def test_rules_that_the_built_in_policy_lacks_are_learnt():
    pools = many(PARTIAL, PARTIAL, "Answer: 13")
    book = calibrate(pools, ["42"] * 20)
    assert "guess" in book.routes["few"]
    assert (book.check.fitted_on, book.check.checked_on, book.check.wins, book.check.losses) == (10, 10, 10, 0)
    assert book.note.startswith("Construction helps")
    assert (select(construct(pools[0])).answer, select(construct(pools[0], rulebook=book)).answer) == ("13", "42")


def test_where_construction_does_not_help_pools_are_left_alone():
    pools = many("Assistant: Answer: 42", "Answer: 42")
    book = calibrate(pools, ["42"] * 20)
    assert book.leaves_pools_alone
    assert "does not help" in book.note
    assert construct(pools[0], rulebook=book) == pools[0]


def test_the_check_is_on_questions_that_were_not_fitted():
    pools = many(PARTIAL, PARTIAL, "Answer: 13", count=10)
    # Guessing is right for one question alone, which can be fitted on or checked on, but not both.
    for lucky in range(10):
        book = calibrate(pools, ["42" if number == lucky else "7" for number in range(10)])
        assert book.leaves_pools_alone


def test_a_gain_that_could_be_chance_is_called_so():
    assert "could be chance" in calibrate(many(PARTIAL, count=10), ["42"] * 10).note


@pytest.mark.parametrize(("reply", "is_used"), [("Final answer: 42", True), ("Final answer: 1", False)])
def test_a_model_must_earn_its_place(reply, is_used):
    book = calibrate(many(FRAGMENT), ["42"] * 20, constructor=Constructor(model=ScriptedModel(reply)))
    assert ("regenerate" in book.routes["none"]) == is_used


def test_samples_of_one_question_count_once():
    with pytest.raises(InputError, match="at least 10 questions, and 1 are usable"):
        calibrate([answering(42)] * 20, ["42"] * 20)


def test_a_rulebook_survives_its_file(tmp_path):
    book = calibrate(many(PARTIAL), ["42"] * 20)
    book.save(tmp_path / "book.json")
    assert Rulebook.load(tmp_path / "book.json") == book
    assert replace(book, note="").version == book.version != replace(book, cap=3).version


def test_the_first_formats_stay_readable():
    book = Rulebook.load(SAMPLES / "rulebook-v1.json")
    assert select(construct(pool(PARTIAL), rulebook=book)).answer == "42"
    manifest = Manifest.load(SAMPLES / "select-v1.manifest")
    assert manifest.versions["rulebook"] == book.version
    assert manifest.for_input(manifest.input_hash).run_id == manifest.run_id


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("{", "not a rulebook"),
        ('{"format": 1}', "it has no routes"),
        ('{"format": 3, "routes": {}}', "upgrade answermatch"),
        ('{"format": 1, "routes": {"all": ["polish"]}}', "damaged"),
        ('{"format": 1, "routes": {}, "cap": 0}', "cap must be 1 or more"),
    ],
)
def test_a_file_that_is_no_rulebook(save, content, cause):
    with pytest.raises(InputError, match=cause):
        Rulebook.load(save("book.json", content))
