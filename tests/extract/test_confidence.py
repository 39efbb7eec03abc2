import pytest

from answermatch.extract.confidence import stated_confidence


@pytest.mark.parametrize(
    ("response", "share"),
    [
        ("Exact Answer: 7\nConfidence: 85%", 0.85),
        ("**Confidence:** 85 %", 0.85),
        (r"\text{Confidence: } 85\%", 0.85),
        ('{"answer": 7, "confidence_score": 85}', 0.85),
        ("<confidence>0.85</confidence>", 0.85),
        ("Confidence (0-100): 85", 0.85),
        ("Confidence: 8/10", 0.8),
        ("I am about 60% sure that it is 7.", 0.6),
        ("Confidence: 50%. On a second look, Confidence: 90%", 0.9),
        ("<think>Confidence: 10%</think>It is 7.", None),
        ("The 95% confidence: 3 to 5", None),
        ("Use a confidence level of 95%.", None),
        ("Confidence: 70-80%", None),
        ("Confidence: 4", None),
        ("Confidence: 150%", None),
        ("Confidence: high", None),
    ],
)
def test_what_a_response_states(response, share):
    assert stated_confidence({"response": response}, ["think"]) == share


@pytest.mark.parametrize("cell", [0.3, "30%", 30])
def test_a_column_comes_first(cell):
    assert stated_confidence({"response": "Confidence: 85%", "confidence": cell}, []) == 0.3
