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


def panels(path):
    """Each section's text, by its title."""
    found = re.findall(r"<section[^>]*>\s*<h2>([^<]*)(.*?)</section>", path.read_text(), re.S)
    return {title.strip(): " ".join(html.unescape(re.sub("<[^>]*>", " ", body)).split()) for title, body in found}
