"""Rows for the page's tests."""

import html
import re

MARKUP = (
    "</script><script>window.ran = 1</script><!--<script> <img src=x onerror='window.ran = 1'> &amp; {{ 7 * 7 }} "
    r"$\text{<b>bold</b>}$"
)


def sums(count, models=("large", "small")):
    """In each ten rows: five correct, two wrong, one undecided, one refused and one cut off."""
    rows = []
    for number in range(count):
        item, place = number // len(models), number % 10
        row = {"id": f"row-{number}", "item": item, "model": models[number % len(models)]}
        row |= {"question": f"What is {item} + 100?", "reference": str(item + 100)}
        row["response"] = rf"Adding gives $\boxed{{{item + 100 + (place in (1, 3))}}}$."
        if place == 5:
            row |= {"reference": r"\frac{1}{3}", "response": r"About $\boxed{0.33}$."}
        elif place == 7:
            row["response"] = "I'm sorry, but I can't help with that."
        elif place == 9:
            row |= {"response": "To add them, we first", "finish_reason": "length"}
        rows.append(row)
    return rows


def sampled(models=("large", "small")):
    """Ten questions with four samples each. Of the first model's, 0 to 4 are right in turn."""
    return [
        {
            "model": model,
            "question": f"What is {item} + 100?",
            "topic": "odd" if item % 2 else "even",
            "sample": sample,
            "reference": str(item + 100),
            "response": f"The answer is {item + 100 + (sample >= (item + turn) % 5)}.\n"
            f"Confidence: {95 if sample < 2 else 60}%",
        }
        for turn, model in enumerate(models)
        for item in range(10)
        for sample in range(4)
    ]


def pools():
    """One is picked right, one is outvoted, one has no right answer, one has it in a fragment, and one is broken."""
    answers = [["4", "4.0", "5"], ["5", "5", "4"], ["5", "6", "7"]]
    rows = [{"reference": "4", "candidates": [f"The answer is {each}." for each in pool]} for pool in answers]
    cut = {"candidates": ["The answer is 5.", "So we get 2 + 2 = 4 and then we"], "finish_reasons": ["stop", "length"]}
    return [*rows, {"reference": "4", **cut}, {"reference": "4", "candidates": 7}]


def with_test_results():
    """Verdicts as --run-tests writes them."""

    def row(outcome, passed):
        details = {
            "tests": {"outcome": outcome, "passed": passed, "total": 4},
            "partial": passed / 4,
            "tests_pass": passed == 4,
        }
        status = "correct" if passed == 4 else "incorrect"
        verdict = {
            "status": status,
            "score": float(passed == 4),
            "decided_by": "tests",
            "kind": "code",
            "details": details,
        }
        return {"reference": "", "response": "def f(): pass", "verdict": verdict}

    return [row("passed", 4), row("passed", 4), row("failed", 2), row("timeout", 0)]


def questions_with_a_leak():
    rows = []
    for number in range(60):
        choices = [f"no {number}", f"not {number}"]
        choices.insert(number % 3, f"the long and careful option {number}")
        question = "Which of the following is true?" * (number % 2) or f"What is the name of thing {number}?"
        rows.append({"question": f"{question} ({number})", "choices": choices, "reference": "ABC"[number % 3]})
    return rows


def panels(path):
    """Each section's text, by its title."""
    found = re.findall(r"<section[^>]*>\s*<h2>([^<]*)(.*?)</section>", path.read_text(), re.S)
    return {title.strip(): " ".join(html.unescape(re.sub("<[^>]*>", " ", body)).split()) for title, body in found}
