"""Coverage-guided fuzzing of the scanner, the reader and the math parser.

    pip install atheris
    mkdir corpus && python -m benchmarks.fuzz corpus -max_total_time=600

An input is printed after FAILED if grading it crashes, takes over a CPU-second, or gives a span outside the response.
"""

import sys
import time

import atheris

with atheris.instrument_imports(include=["answermatch"]):
    from answermatch.grader import Grader

# The fuzzer cannot see inside regular expressions, so single bytes stand for the pieces that they look for.
PIECES = (  # noqa: SIM905
    r"\boxed{|}|{|\frac{|}{|\sqrt{|\sqrt[|^{|_{|\left(|\right)|\pi|\infty|\text{|\pm|\cup|\le|\in|\{|\}|\sum_{k=1}^{"
    r"|\prod_{k=0}^|\log_|\ln|\sin|\tan^{-1}|\arccos|\binom{|\begin{pmatrix}|\end{pmatrix}|\begin{cases}|\end{cases}"
    r"|\\|\lfloor|\rfloor|^\circ|\overline{|\pmod{|\cdot|\times 10^|\dots|\approx|\mathbb{R}|\setminus|\max|\gcd|\[|\]"
    r"|\(|\)|$$|The answer is |Answer: |#### |<answer>|</answer>|<think>|</think>|**| or | and | to | not |Wait, it is "
    r'|{"answer": |Therefore, |Question: |I cannot solve | million| percent| cm| kg| km/h| °C| hours| minutes'
    r"|twenty-one|one third|March |, 2021| pm|1,000|0.333|1e5|999999999|f(x)=|x=|e^|½|²|√|π|∞|≤|−|答案是|或|٣| for "
    r"|\forall |\begin{aligned}|\end{aligned}|{\rm |\ |\quad |\vec{AB}|Sure! |](http://a)|Let me know|Sources:| is |–"
    "|\u202f| only|all real numbers except |\\underbrace{99\\dots9}_{|I'll go with | is the answer|❌|✅|~~"
    "|\n\nExplanation:| rather than |While |, but |\\tag{1}|\\begin{align}|\\end{align}|&=|half an | : "
    r"|n is odd|all primes except |\equiv |\mid |k\pi|power of | and permutations|(x,y)=|\therefore |, respectively"
    "|Paris|Rome| (rejected)| (3 s.f.)|Option |, so no."
).split("|")
REFERENCES = ("2", r"\frac{x}{2}", "[1, 2)", "5 m", "B", "March 3, 2021", "Paris", "1, 2", "y = 2x", "(1, 2)", "35%")
REFERENCES += ("all even n", r"x = k\pi", "x = 1, y = 2", "yes", "Paris is x, Rome is y", "a > b", "(ab)c")
QUESTION = "Paris and Rome are named. Find all positive integers n."
GRADERS = (Grader(), Grader(strict=True), Grader(kind="math", tolerance=0.01), Grader(kind="number"))


def spelled(data: bytes) -> str:
    return "".join(chr(byte) if byte < 128 else PIECES[(byte - 128) % len(PIECES)] for byte in data)


def check(data: bytes) -> None:
    if len(data) < 2:
        return
    response, _, reference = spelled(data[1:]).partition("\0")
    reference = reference or REFERENCES[data[0] // 8 % len(REFERENCES)]
    response = rf"\boxed{{{response}}}" if data[0] & 4 else response
    start = time.process_time()
    verdict = GRADERS[data[0] % 4].grade(response, reference=reference, question=QUESTION * (data[0] > 127))
    is_slow = time.process_time() - start > 1
    if is_slow or verdict.decided_by == "grader" or (verdict.span and verdict.span[1] > len(response)):
        print(f"FAILED {data[0] % 4} {response!r} {reference!r}: {'slow' if is_slow else verdict.reason}", flush=True)


if __name__ == "__main__":
    atheris.Setup([*sys.argv, "-max_len=120", "-len_control=0"], check)
    atheris.Fuzz()
