import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from answermatch.files.cells import from_cell, to_cell, unguard


@pytest.mark.parametrize(
    ("column", "cell", "value"),
    [
        ("choices", '["1/2", "007"]', ["1/2", "007"]),
        ("choices", "['a', \"b's\"]", ["a", "b's"]),
        ("choices", "['a' 'b'\n 'c']", ["a", "b", "c"]),
        ("choices", " ", None),
        ("choices", "[unclosed", "[unclosed"),
        ("scores", "[0.1, None]", [0.1, None]),
        ("reference", "[1, 2]", "[1, 2]"),
        ("reference", "[]", "[]"),
        ("reference", '["Paris", "City of Light"]', ["Paris", "City of Light"]),
        ("response", '["a"]', '["a"]'),
        ("response", "", ""),
        ("response", "[{'role': 'assistant', 'content': '4'}]", [{"role": "assistant", "content": "4"}]),
        (
            "response",
            "[{'role': 'user', 'content': '} {'}\n {'role': 'assistant', 'content': array(['array('], dtype=object)}]",
            [{"role": "user", "content": "} {"}, {"role": "assistant", "content": ["array("]}],
        ),
    ],
)
def test_only_what_must_be_a_list_is_parsed(column, cell, value):
    assert from_cell(column, cell) == value


@pytest.mark.parametrize("text", ["=1+1", "+x", "-x + 1", "@SUM(A1)", "\t=1", " =1", "-1+cmd|x"])
def test_formulas_are_guarded(text):
    assert to_cell(text) == "'" + text


@pytest.mark.parametrize("value", ["-5", -5, "-0.50", "+1e-3", "'quoted'"])
def test_numbers_and_plain_text_are_not(value):
    assert to_cell(value) == str(value)


@settings(derandomize=True)
@given(st.text("'=+-@ \t1x"))
def test_the_guard_is_undone_exactly(text):
    assert unguard(to_cell(text)) == text
