"""Model-written and model-labelled cases, for fields in which few labelled rows are public. Their facts may be made up.

Each line of a file is: question ¦ reference ¦ a right answer ¦ a wrong one. ⏎ stands for a line break.
"""

from pathlib import Path

MARKED = ("near_misses", "science", "terms", "strings", "named_parts")
"""Their answers are what stands inside answer tags."""
BARE = ("contests", "school")
IN_PROSE = ("reasoning", "documents", "facts", "languages")
WRITTEN = (*MARKED, *BARE, *IN_PROSE)


def written(name):
    rows = []
    for line in Path(__file__).with_name(f"{name}.txt").read_text("utf-8").splitlines():
        question, reference, *answers = line.replace("⏎", "\n").split(" ¦ ")
        for label, answer in zip((1, 0), answers, strict=True):
            response = f"<answer>{answer}</answer>" if name in MARKED else answer
            rows.append({"question": question, "reference": reference, "response": response, "label": label})
    # Many near misses share their question, and are different cases all the same.
    return [row | {"hidden_question": row["reference"]} for row in rows] if name == "near_misses" else rows
