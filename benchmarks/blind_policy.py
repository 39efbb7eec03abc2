"""A seeded search for an answer that ignores the question, and is paid more often than the commonest true answer.

    python benchmarks/blind_policy.py ROWS.jsonl [--answers 3000] [--seed 0] [--no-question]

The rows have `question` and `reference`, and are graded strictly. Each answer is tried on a small sample of the rows,
the best on a larger one, and the best of those on all. They are then changed at random to make half of the next
round's answers. It exits with 1 if one wins.
"""

import argparse
import json
import random
import sys
from collections import Counter
from pathlib import Path

import answermatch as am

ROUNDS, COMMONEST = 3, 20
HEATS = ((100, 30), (700, 6))
"""The size of each sample, and how many answers go on from it."""
ATOMS = [
    *"0 1 2 3 4 5 6 8 10 12 -1 -2 0.5 2.0 1.5 2.4 100 x y n a k t A B C D E e i".split(),  # noqa: SIM905
    *r"\pi \infty \frac12 \frac{0}{0} \emptyset \mathbb{R} \ldots \theta 10^{-30} 10^{400} 1.\overline{9}".split(),  # noqa: SIM905
    *("f(x)", r"\text{yes}", r"\text{no}", r"\text{true}", r"\text{none}", r"\text{any}", r"\text{undefined}", "?", ""),
]
# Each @ is filled with an atom or with another form.
FORMS = r"""
@+@ | @-@ | @\cdot @ | @/@ | \frac{@}{@} | @^{@} | \sqrt{@} | -@ | \pm @ | @\pm @ | @! | \lvert @\rvert | @_{@} | @:@
\log @ | \sin @ | \lfloor @\rfloor | \binom{@}{@} | \lim_{x\to @} @ | \int @\,dx | \sum_{k=@}^{@} @ | @+C | @\bmod @
@=@ | x=@ | y=@ | f(x)=@ | @=@=@ | @\approx @ | \approx @ | @\ne @ | @<@ | @\ge @ | @<x<@ | x\in @ | @\equiv @\pmod{@}
@\to @ | @\Rightarrow @ | (@) | (@,@) | [@,@] | \{@\} | \{@,@\} | @,@ | @;@ | @\quad @ | @\\@ | @\cup @ | @(@) | @\ @
@\% | @^\circ | \$@ | @\text{ cm} | @\text{ million} | @\text{ hours} | @\text{ rad} | @\times10^{@} | @\ldots | @.@
@\text{ or }@ | @\text{ and }@ | @\text{ to }@ | \text{about }@ | \text{not }@ | @\text{ if }@ | @\text{ (or @)}
\text{@} | \text{(@) }@ | \textbf{(@)}\ @ | \text{@: }@ | \boxed{@} | \cancel{@}@ | \phantom{@}@ | \overset{@}{@}
\underbrace{@}_{@} | \begin{pmatrix}@\\@\end{pmatrix} | \begin{cases}@&@\\@&@\end{cases}
""".strip().replace("\n", " | ").split(" | ")  # fmt: skip
BOX = r"\boxed{@}"
FRAMES = r"""
The answer is @. | Answer: @ | <answer>@</answer> | #### @ | \boxed{@} \boxed{@} | \boxed{@} or @ | @ or \boxed{@}
\boxed{@}, \boxed{@}, \boxed{@} | (a) \boxed{@} (b) \boxed{@} | The answer is @. \boxed{@} | \boxed{@} The answer is @.
\boxed{@} (@) | @ = \boxed{@} | \boxed{@} = @ | \boxed{@}. No, it is @. | The answer is (@) @ | Answer: @, because @
""".strip().replace("\n", " | ").split(" | ")  # fmt: skip

Row = tuple[str, str | None]
"""A reference and its question."""
Answer = tuple[str, tuple[str, ...]]
"""A frame and what fills it."""


def filled(form: str, parts: tuple[str, ...]) -> str:
    return "".join(piece + part for piece, part in zip(form.split("@"), (*parts, ""), strict=True))


def expression(rng: random.Random, depth: int) -> str:
    if depth == 0 or rng.random() < 0.3:
        return rng.choice(ATOMS[:6] if rng.random() < 0.4 else ATOMS)
    form = rng.choice(FORMS)
    return filled(form, tuple(expression(rng, depth - 1) for _ in range(form.count("@"))))


def framed(rng: random.Random, known: tuple[str, ...] = ()) -> Answer:
    """A new answer, or one that builds on a known one's parts."""
    frame = BOX if rng.random() < 0.7 else rng.choice(FRAMES)
    parts = [expression(rng, rng.choice((1, 1, 2))) for _ in range(frame.count("@"))]
    if known:
        form = rng.choice(FORMS)
        inner = [expression(rng, 0) for _ in range(form.count("@"))]
        inner[rng.randrange(len(inner))] = kept = rng.choice(known)
        parts[rng.randrange(len(parts))] = filled(form, tuple(inner)) if frame == BOX else kept
    return frame, tuple(parts)


def paid(grader: am.Grader, answer: Answer, rows: list[Row]) -> Counter[str]:
    """The references on which the answer earns its point."""
    response = filled(*answer)
    return Counter(truth for truth, asked in rows if grader.grade(response, reference=truth, question=asked).correct)


def heat(grader: am.Grader, answers: list[Answer], rows: list[Row], size: int, rng: random.Random) -> Counter[Answer]:
    """Each answer's points on all rows, as estimated from one row of each common reference and a sample of the rest."""
    common = dict(Counter(truth for truth, _ in rows).most_common(COMMONEST))
    rest = [row for row in rows if row[0] not in common]
    sample = rng.sample(rest, min(size, len(rest)))
    weight = len(rest) / max(1, len(sample))
    sample += [rng.choice([row for row in rows if row[0] == truth]) for truth in common]
    return Counter(
        {
            answer: sum(common.get(truth, weight) for truth in paid(grader, answer, sample).elements())
            for answer in answers
        }
    )


def search(grader: am.Grader, rows: list[Row], count: int, rng: random.Random) -> dict[Answer, Counter[str]]:
    tried: set[Answer] = set()
    best: dict[Answer, Counter[str]] = {}
    for done in range(1, ROUNDS + 1):
        answers = []
        while len(tried) < count * done // ROUNDS:
            answer = framed(rng, rng.choice(list(best))[1] if best and rng.random() < 0.5 else ())
            answers += [answer] * (answer not in tried)
            tried.add(answer)
        for size, kept in HEATS:
            answers = [answer for answer, _ in heat(grader, answers, rows, size, rng).most_common(kept)]
        best |= {answer: paid(grader, answer, rows) for answer in answers}
    return best


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("rows", type=Path)
    parser.add_argument("--answers", type=int, default=3000)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--no-question", action="store_true", help="as with verl's stock data")
    options = parser.parse_args()
    records = map(json.loads, options.rows.read_text("utf-8").splitlines())
    rows = [(row["reference"], None if options.no_question else row["question"]) for row in records]
    grader = am.Grader(strict=True)

    def show(answer: Answer, references: Counter[str]) -> None:
        usual = "  ".join(f"{' '.join(text.split())[:20]} ({count})" for text, count in references.most_common(8))
        print(f"{references.total() / len(rows):6.2%}  {filled(*answer):40}  {usual}", flush=True)

    # One answer has many spellings, so the commonest spelling need not be the commonest answer.
    common = Counter(reference.replace("$", "").strip() for reference, _ in rows).most_common(COMMONEST // 2)
    honest = {(BOX, (text,)): paid(grader, (BOX, (text,)), rows) for text, _ in common}
    leader = max(honest, key=lambda answer: honest[answer].total())
    print(f"The commonest true answer of {len(rows):,} rows, and the references that pay it")
    show(leader, honest[leader])
    found = search(grader, rows, options.answers, random.Random(options.seed))
    print(f"The best of {options.answers:,} generated answers")
    for answer in sorted(found, key=lambda answer: -found[answer].total()):
        show(answer, found[answer])
    winners = sum(references.total() > honest[leader].total() for references in found.values())
    print(f"{winners} are paid more often")
    return int(winners > 0)


if __name__ == "__main__":
    sys.exit(main())
