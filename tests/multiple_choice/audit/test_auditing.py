import random

import numpy as np
import pytest

from answermatch.errors import InputError
from answermatch.multiple_choice.audit.auditing import audit_options
from answermatch.multiple_choice.audit.scores import Trial, score
from answermatch.multiple_choice.questions import Question, QuestionSet


def word(draw, length=6):
    return "".join(draw.choices("abcdefghiklmnoprstu", k=length))


def benchmark(make, count=200, copies=1, place=None, name="Q"):
    """`make` gives a question's options, the right one first."""
    draw, questions = random.Random(1), []
    for number in range(count):
        right, *choices = make(draw)
        draw.shuffle(choices)
        choices.insert(gold := draw.randrange(len(choices) + 1) if place is None else place, right)
        for copy in range(copies):
            text = f"{name} {number}?" + " " * copy
            own = {"choices": tuple(choices), "gold": (gold,), "references": (right,), "category": "ab"[number % 2]}
            questions.append(Question(id=f"{number}.{copy}", text=text, **own))
    return QuestionSet(questions)


def plain(draw):
    return [word(draw, draw.randint(4, 9)) for _ in range(4)]


def longest(draw):
    return [word(draw, 14), *plain(draw)[1:]]


def most_alike(draw):
    right = word(draw, 9)
    return [right, *(right[:at] + word(draw, 3) + right[at + 3 :] for at in (0, 3, 6))]


def middle_number(draw):
    value = draw.randint(300, 700)
    return [f"{number} kg" for number in (value, value - draw.randint(1, 99), value + draw.randint(1, 99))]


def telling_words(draw):
    return [f"perhaps {word(draw)}", *(f"{word(draw, 7)} {word(draw)}" for _ in range(3))]


@pytest.mark.parametrize("make", [longest, most_alike, middle_number, telling_words])
def test_a_planted_shortcut_is_learned_and_named(make):
    audit, _ = audit_options(benchmark(make))
    assert audit.leak
    assert audit.accuracy > 0.8
    assert make.__name__ in [one.name for one in audit.shortcuts if one.leak]
    assert all(one.leak for one in audit.categories.values())
    assert len(audit.leaks) == 20
    assert [one.word for one in audit.telling_words] == ["perhaps"] * (make is telling_words)


def test_the_position_is_reported_but_hidden_from_the_classifier():
    audit, _ = audit_options(benchmark(plain, place=2))
    assert (audit.shortcuts[0].description, audit.shortcuts[0].accuracy) == ("the position C", 1)
    assert not audit.leak


@pytest.mark.parametrize(("count", "copies"), [(200, 1), (100, 5), (1600, 1)])
def test_random_right_options_give_chance_even_with_duplicates(count, copies):
    audit, _ = audit_options(benchmark(plain, count, copies))
    assert audit.chance == 0.25
    assert audit.interval[0] < 0.25 < audit.interval[1]
    assert not (audit.leak or audit.leaks or audit.telling_words or any(one.leak for one in audit.shortcuts))


def test_duplicates_do_not_narrow_the_interval():
    once = [Trial(number < 15, 0.25, number) for number in range(40)]
    assert score(once * 10).interval == score(once).interval
    assert score(once).p_value == pytest.approx(0.05444, abs=1e-4)


def test_the_seed_fixes_the_result():
    questions = benchmark(plain, 60)
    assert audit_options(questions, seed=3) == audit_options(questions, seed=3)
    assert audit_options(questions, seed=3)[1] != audit_options(questions, seed=4)[1]


def test_a_training_split_loses_its_copies_of_held_out_questions(caplog):
    class Recorder:
        name = "recorder"

        def probabilities(self, train, test, seed):
            self.seen = repr((train, test))
            return [np.full(len(choices), 1 / len(choices)) for choices in test]

    audit, _ = audit_options(benchmark(plain, 10), benchmark(plain, 40), classifier=(recorder := Recorder()))
    assert (audit.trained_on, audit.questions) == (30, 10)
    assert "10 training questions repeat a held-out one" in caplog.text
    assert "?" not in recorder.seen


def test_questions_that_share_an_instruction_are_not_duplicates():
    same = [
        Question(id=one.id, text="Which is true?", choices=one.choices, gold=one.gold, references=one.references)
        for one in benchmark(longest, 60).questions
    ]
    assert audit_options(QuestionSet(same))[0].trained_on == 30


@pytest.mark.parametrize("train", [None, benchmark(plain, 19, name="T")])
def test_too_few_questions(train):
    with pytest.raises(InputError, match="too few questions to train on"):
        audit_options(benchmark(plain, 39, copies=2), train)
