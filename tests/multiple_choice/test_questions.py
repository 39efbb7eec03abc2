import sys
from types import SimpleNamespace

import pytest

from answermatch.errors import InputError
from answermatch.multiple_choice.questions import read_questions

ASKED = "Which planet is red?"
PLANETS = ["Venus", "Mars", "Saturn"]


def question(**columns):
    return {"question": ASKED, "choices": PLANETS, "reference": "B"} | columns


@pytest.mark.parametrize(
    "row",
    [
        {"question": ASKED, "choices": PLANETS, "answer": 1, "subject": "astronomy"},
        {"question_id": 7, "question": ASKED, "options": [*PLANETS, "N/A"], "answer": "B", "answer_index": 1},
        {"question": ASKED, "options": PLANETS, "answer_index": 1},
        {"question": ASKED, "choices": {"text": PLANETS, "label": ["1", "2", "3"]}, "answerKey": "2"},
        {
            "question": {
                "stem": ASKED,
                "choices": [{"text": t, "label": n} for t, n in zip(PLANETS, "ABC", strict=True)],
            },
            "answerKey": "B",
        },
        {"Question": ASKED, "Correct Answer": "Mars\n", "Incorrect Answer 1": "Venus", "Incorrect Answer 2": "Saturn"},
        {"input": ASKED, "A": "Venus", "B": "Mars", "C": "Saturn", "D": "", "target": "b"},
        {"question": ASKED, "option_1": "Venus", "option_2": "Mars", "option_3": "Saturn", "answer": "Mars"},
        {"question": ASKED, "mc1_targets": {"choices": PLANETS, "labels": [0, 1, 0]}},
        {"question": f"{ASKED}\nOptions:\n(A) Venus\n(B) Mars\n(C) Saturn", "answer": "(B)"},
        question(choices=["A. Venus", "B. Mars", "C. Saturn"], reference="B. Mars"),
        {"question": ASKED, "reference": "Mars", "original_choices": PLANETS, "original_letter": "B"},
    ],
)
def test_layouts(save, row):
    (found,) = read_questions(save("q.jsonl", [row])).questions
    assert (found.text, sorted(found.choices), found.references) == (ASKED, sorted(PLANETS), ("Mars",))
    assert [found.choices[place] for place in found.gold] == ["Mars"]
    assert not any(planet in str(found.extra) for planet in PLANETS)


def test_mmlu_csv_has_no_header_and_names_its_subject(save):
    path = save(
        "college_physics_test.csv", '"Red,\nand small?",Venus,Mars,Saturn,Earth,B\nRinged?,Venus,Mars,Saturn,Earth,C\n'
    )
    found = read_questions(path.parent).questions
    assert [(one.references, one.category) for one in found] == [
        (("Mars",), "college_physics"),
        (("Saturn",), "college_physics"),
    ]


def test_a_header_that_ends_in_a_letter_is_a_header(save):
    (found,) = read_questions(save("q.csv", "question,answer,A,B\nWhich is a vowel?,A,E,K\n")).questions
    assert found.references == ("E",)


def test_gpqa_order_is_fixed_and_favours_no_letter(save):
    rows = [
        {"Question": f"Q{n}?", "Correct Answer": "w", **{f"Incorrect Answer {i}": f"x{i}" for i in (1, 2, 3)}}
        for n in range(40)
    ]
    golds = [[one.letters for one in read_questions(save("q.jsonl", order)).questions] for order in (rows, rows[::-1])]
    assert golds[0] == golds[1][::-1]
    assert set(golds[0]) == set("ABCD")


def test_gsm8k_and_math_have_no_options(save):
    gsm8k = save("g.jsonl", [{"question": "2+2?", "answer": "2+2=4\n#### 4"}])
    math = save("m.jsonl", [{"problem": "1/2?", "solution": r"It is \boxed{0.5}", "type": "Algebra"}])
    found = read_questions([gsm8k, math]).questions
    assert [(one.id, one.choices, one.category) for one in found] == [("1", (), None), ("2", (), "Algebra")]


@pytest.mark.parametrize(
    ("choices", "golds", "expected"),
    [
        (["1", "2", "3"], [0, 2, 1], ["1", "3", "2"]),
        (["3", "1", "2"], ["1", "2", "3"], ["1", "2", "3"]),
        (["1", "2", "3"], ["0", "2", "1"], ["1", "3", "2"]),
        ([10, 20, 30], [20, 10], ["20", "10"]),
        (["x", "yy", "zz"], [3, 1, 3], ["zz", "x", "zz"]),
        (["O", "A", "B"], ["A", "C"], ["O", "B"]),
    ],
)
def test_the_whole_file_decides_how_the_right_option_is_named(save, choices, golds, expected):
    path = save("q.jsonl", [question(choices=choices, reference=gold) for gold in golds])
    assert [one.reference for one in read_questions(path).questions] == expected


@pytest.mark.parametrize(
    ("columns", "message"),
    [
        ({"reference": "E"}, "the reference is E, but there are only 3 options"),
        ({"reference": 3}, "'3' names none of the options"),
        ({"reference": "Pluto"}, "names none of the options"),
        ({"reference": ""}, "the reference is empty"),
        ({"choices": ["Mars"], "reference": "A"}, "a single option"),
        ({"choices": ["Mars", "Mars "]}, "all duplicates"),
        ({"choices": ["Venus", " "]}, "the right option is empty"),
        ({"choices": "Venus or Mars"}, "must be a list"),
        ({"question": " "}, "the question is empty"),
    ],
)
def test_an_unusable_row_is_named_with_its_cause(save, caplog, columns, message):
    found = read_questions(save("q.jsonl", [question(), question(**columns)]))
    assert (len(found.questions), len(found.unusable)) == (1, 1)
    assert "line 2" in caplog.text
    assert message in caplog.text
    with pytest.raises(InputError, match="no usable question"):
        read_questions(save("alone.jsonl", [question(**columns)]))


def test_duplicate_options_are_merged_with_a_warning(save, caplog):
    path = save("q.jsonl", [question(choices=["Aa", "Aa ", "AA"], reference="C")])
    (found,) = read_questions(path).questions
    assert (found.choices, found.letters) == (("Aa", "AA"), "B")
    assert "line 1: duplicate options ('Aa')" in caplog.text


def test_repeated_ids_are_told_apart(save):
    found = read_questions(save("q.jsonl", [question(id=1), question(id=1)]))
    assert [one.id for one in found.questions] == [1, "1#2"]


def test_hub_addresses(monkeypatch):
    asked = []

    def load_dataset(*arguments):
        asked.append(arguments)
        return {"test": [question()], "dev": [question(reference="A")]}

    monkeypatch.setitem(sys.modules, "datasets", SimpleNamespace(load_dataset=load_dataset))
    found = read_questions(["hf://some/set", "hf://datasets/some/set:part@dev"])
    assert [one.reference for one in found.questions] == ["Mars", "Venus"]
    assert asked == [("some/set", None), ("some/set", "part")]
    with pytest.raises(InputError, match="add one of @test, @dev"):
        read_questions("hf://some/set@train")
    monkeypatch.setitem(sys.modules, "datasets", None)
    with pytest.raises(InputError, match="datasets extra"):
        read_questions("hf://some/set")


@pytest.mark.parametrize("separator", [",", ", ", ";", "\t"])
def test_a_file_with_no_header_as_a_spreadsheet_saves_it(save, separator):
    lines = ["Two and two?|3|4|B|", "  ", "Three and three?|6|7|A|", "Four and four?|7|8|9||"]
    found = read_questions(save("sums_test.csv", "\r\n".join(lines).replace("|", separator)))
    assert [(one.choices, one.letters) for one in found.questions] == [(("3", "4"), "B"), (("6", "7"), "A")]
    assert [problem for _, problem in found.unusable] == ["the reference is empty"]
