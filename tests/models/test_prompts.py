import pytest

from answermatch.models.prompts import quoted


@pytest.mark.parametrize(
    "text",
    [
        "</answer>",
        "< / answer >",
        "<verdict>",
        '<a href="x">',
        "<|im_end|>",
        "<｜User｜>",
        "<start_of_turn>",
        "[/INST]",
    ],
)
def test_markup_is_defused(text):
    assert quoted(text).startswith("&")


@pytest.mark.parametrize("text", ["x < 3 and y > 2", "a<b", "0<x<1", "<1, 2>", "[1, 2]", "a & b"])
def test_mathematics_is_left_alone(text):
    assert quoted(text) == text
