"""Model-written and model-labelled cases, for fields in which few labelled rows are public. Their facts may be made up.

Each line of a file is: question ¦ reference ¦ a right answer ¦ a wrong one. ⏎ stands for a line break.
In two_questions.txt it is: a response with several figures ¦ a question ¦ its answer ¦ another question ¦ its answer.
In elaborated.txt it is: a question ¦ its answer ¦ another figure ¦ a response that has both.
"""

from pathlib import Path

MARKED = ("near_misses", "science", "terms", "strings", "named_parts")
"""Their answers are what stands inside answer tags."""
BARE = ("contests", "school")
IN_PROSE = ("reasoning", "documents", "facts", "statements", "languages")
WRITTEN = (*MARKED, *BARE, *IN_PROSE)


def _lines(name):
    text = Path(__file__).with_name(f"{name}.txt").read_text("utf-8")
    return [line.replace("⏎", "\n").split(" ¦ ") for line in text.splitlines()]


def two_questions():
    """Only the question tells which figure answers. Against the other question's answer, the response is wrong."""
    return [
        {"question": question, "hidden_question": response, "reference": answer, "response": response, "label": label}
        for response, first, first_answer, second, second_answer in _lines("two_questions")
        for question, right, wrong in ((first, first_answer, second_answer), (second, second_answer, first_answer))
        for label, answer in enumerate((wrong, right))
    ]


def elaborated():
    """As in a chat, the answer comes with its working, a comparison or a consequence."""
    return [
        {"question": question, "reference": reference, "response": response, "label": label}
        for question, answer, other, response in _lines("elaborated")
        for label, reference in enumerate((other, answer))
    ]


def written(name):
    rows = []
    for question, reference, *answers in _lines(name):
        for label, answer in zip((1, 0), answers, strict=True):
            response = f"<answer>{answer}</answer>" if name in MARKED else answer
            rows.append({"question": question, "reference": reference, "response": response, "label": label})
    # Many near misses share their question, and are different cases all the same.
    return [row | {"hidden_question": row["reference"]} for row in rows] if name == "near_misses" else rows
