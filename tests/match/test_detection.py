import pytest

import answermatch as am
from answermatch.records import STRUCTURED_KINDS


@pytest.mark.parametrize(
    ("reference", "kind"),
    [
        ({"a": 1}, "fields"),
        ('```json\n{"a": 1}\n```', "fields"),
        ([{"a": 1}], "fields"),
        ({"name": "Ada", "parameters": 3}, "fields"),
        ({1, 2}, "set"),
        ([{"name": "f", "arguments": {}}], "tool_calls"),
        ([{"f": {"x": [1]}}], "tool_calls"),
        ("import os\n\ndef f():\n    return 1", "code"),
        ("```sql\nSELECT 1\n```", "code"),
        ("--- a/x\n+++ b/x\n@@ -1 +1 @@\n-a\n+b\n", "patch"),
    ],
)
def test_a_plainly_structured_reference(reference, kind):
    assert am.grade("anything", reference=reference).kind == kind


@pytest.mark.parametrize(
    "reference", [["Paris", "paris"], "{1, 2}", "[1, 2]", "class struggle", "import duties", "```\n42\n```"]
)
def test_other_references_keep_their_plain_kinds(reference):
    assert am.grade("anything", reference=reference).kind not in STRUCTURED_KINDS


def test_with_tools_on_offer_a_reference_may_be_the_final_answer():
    assert am.grade("It is 42.", reference="42", tools=[{"name": "add"}]).status == "correct"
