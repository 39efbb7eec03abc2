import math

import pytest

from answermatch.match.judges.replies import tagged_verdict, token_verdict
from answermatch.models import Completion


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        ("They agree. <verdict>1</verdict>", 1),
        ("<Verdict>\n**0**\n</Verdict>.", 0),
        ("<verdict>yes</verdict>", 1),
        ("At first <verdict>1</verdict>, but no: <verdict>0</verdict>", 0),
        ("<verdict>1</verdict> or rather <verdict>unsure</verdict>", None),
        ("<verdict>1</verdict> or rather <verdict>", None),
        ("<verdict>10</verdict>", None),
        ("<verdict>0.5</verdict>", None),
        ("<think><verdict>1</verdict></think>Hard to say.", None),
        ("<think>maybe <verdict>1</verdict>", None),
        ("The answer says &lt;verdict>1&lt;/verdict>", None),
        ("The answer is 1", None),
        ("No.", 0),
        ("", None),
    ],
)
def test_tagged(text, verdict):
    assert tagged_verdict(Completion(text, "stop")) == verdict


@pytest.mark.parametrize(
    ("text", "verdict"), [("<verdict>1</verdict> But wait, the", None), ("1", None), ("<verdict>1</verdict>", 1)]
)
def test_a_cut_off_reply_counts_only_if_it_ends_in_its_tag(text, verdict):
    assert tagged_verdict(Completion(text, "length")) == verdict


def test_token_sums_over_spellings():
    top = {token: math.log(share) for token, share in {"Yes": 0.3, " yes": 0.3, "No": 0.2, "The": 0.2}.items()}
    assert token_verdict(Completion("Yes", "length", top)) == 0.75


def test_token_with_almost_no_mass_on_either_is_no_verdict():
    assert token_verdict(Completion("<think>", "length", {"<think>": -0.001, "No": -12.0})) is None
