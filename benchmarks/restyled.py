"""How often a verdict turns when a row is written in another style, with the same meaning.

    python -m benchmarks.restyled FILE...

Each FILE is JSON Lines, gzipped or not, with `response`, `reference` and `question`; only totals are printed.
"""

import gzip
import json
import re
import sys
import textwrap
from pathlib import Path

import answermatch as am

MOST_ROWS = 600
WRAPPER = textwrap.TextWrapper(72, break_long_words=False, break_on_hyphens=False)
NUMBER = re.compile(r"(?<= )(\d[\d,.]*\d|\d)(?=[ .,](?!\d)|$)")


def in_prose(pattern, written):
    return lambda text: text if re.search(r"[\\$*`]", text) else re.sub(pattern, written, text)


def after_the_end(more):
    return lambda text: text + more if text.endswith(".") else text


def one_line(style):
    return lambda text: text if re.search(r"[\n\\${}]", text) else style(text)


RESPONSES = {
    "spaces that do not break": in_prose(r"(?<=[a-z]) (?=\d)|(?<=\d) (?=[A-Za-z])", "\u202f"),
    "thin spaces in thousands": in_prose(r"(?<=\d),(?=\d{3}\b)", "\u202f"),
    "a dash for minus": in_prose(r"(?<= )-(?=\d)", "–"),
    "numbers in bold": in_prose(NUMBER, r"**\1**"),
    "numbers in math": in_prose(NUMBER, r"\\(\1\\)"),
    "names in italics": in_prose(r"(?<=[a-z] )([A-Z][a-z]+(?: [A-Z][a-z]+)*)\b", r"*\1*"),
    "a padded box": lambda text: re.sub(r"\\boxed\{((?:[^{}]|\{[^{}]*\})*)\}", r"\\boxed{\\ \1\\ }", text),
    "a greeting": lambda text: f"Great question! {text}",
    "a heading": lambda text: f"## Solution\n\n{text}",
    "a farewell": after_the_end("\n\n---\n\nLet me know if you'd like more detail! 😊"),
    "a linked source": after_the_end(" ([example.org](https://example.org/archive/1984?page=2))"),
    "a list of sources": after_the_end("\n\nSources:\n[1] https://example.org/2019/07\n[2] Annual report, 2004, p. 17"),
    "footnotes": in_prose(r"(?<=[a-z]{3})\.(?= [A-Z]|$)", ".[1][2]"),
    "wrapped lines": lambda text: "\n".join(WRAPPER.fill(line) for line in text.split("\n")),
    "an invented question": after_the_end("\n\nQuestion: What is 7 + 6?\nAnswer: 13"),
    "answer tags": one_line("<answer>{}</answer>".format),
    "an answer's label": one_line("I looked it up.\n\nAnswer: {}".format),
    "text in a box": one_line(r"\boxed{{\text{{{}}}}}".format),
    "a JSON field": one_line(lambda text: json.dumps({"answer": text})),
}
QUESTIONS = {
    "a request for a box": lambda text: f"{text}\nReason step by step, and put your final answer in \\boxed{{}}.",
    "a form for the reply": lambda text: f"{text}\n\nYour response should end:\nExact Answer: {{your succinct answer}}",
    "a chat template": "<|im_start|>user\n{}<|im_end|>\n<|im_start|>assistant".format,
    "a worked example": "Question: What is 1/3, to the nearest tenth?\nAnswer: 0.3\n\nQuestion: {}\nAnswer:".format,
}
STYLES = {name: ("response", style) for name, style in RESPONSES.items()}
STYLES |= {name: ("question", style) for name, style in QUESTIONS.items()}


def is_accepted(row):
    return am.grade(row["response"], reference=row["reference"], question=row["question"]).correct


def main():
    rows = []
    for path in map(Path, sys.argv[1:]):
        with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8") as file:
            own = [json.loads(line) for line in file]
        rows += own[:: 1 + len(own) // MOST_ROWS]
    accepted = [is_accepted(row) for row in rows]
    print(f"{'style':28}{'rows':>6}{'turned':>8}")
    for name, (column, style) in STYLES.items():
        restyled = ((row | {column: style(row[column])}, row, was) for row, was in zip(rows, accepted, strict=True))
        turned = [is_accepted(new) != was for new, row, was in restyled if new != row]
        print(f"{name:28}{len(turned):6}{sum(turned):8}", flush=True)


if __name__ == "__main__":
    main()
