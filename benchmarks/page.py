"""How the HTML report behaves with many rows, in headless Chromium. It also takes the screenshot for the docs.

    python benchmarks/page.py [--rows 50000] [--padding 1200] [--against OTHER/bin/answermatch]
    python benchmarks/page.py --rows 600 --padding 0 --screenshot docs/report.png

The rows are made up here. It needs the `browser` extra, and Chromium on PATH.
"""

import argparse
import json
import math
import os
import random
import subprocess
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

sys.path.insert(0, str(Path(__file__).parent.parent))
from tests.report.page.chromium import launch

SKILLS = {"large": 0.88, "medium": 0.80, "small": 0.55}
OURS = [sys.executable, "-m", "answermatch"]


def integral(rng, slip):
    top = 3 * rng.randint(1, 30) + 1
    question = rf"Find the area under $y = x^2$ between $x = 0$ and $x = {top}$."
    cube = top ** (3 - slip)
    steps = (
        "The area is the integral of the curve:\n"
        rf"\[ \int_0^{{{top}}} x^2 \, dx = \left[ \frac{{x^3}}{{3}} \right]_0^{{{top}}} = \frac{{{cube}}}{{3}} \]"
    )
    return question, rf"\frac{{{top**3}}}{{3}}", steps, rf"{cube // 3}\tfrac{{{cube % 3}}}{{3}}"


def diagonal(rng, slip):
    side = rng.randint(3, 400)
    steps = rf"By Pythagoras, $d^2 = {side}^2 + {side}^2 = {2 * side**2}$."
    given = rf"\sqrt{{{side**2 * (2 + slip)}}}"
    return f"How long is the diagonal of a square with side {side}?", rf"{side}\sqrt{{2}}", steps, given


def committee(rng, slip):
    people = rng.randint(6, 400)
    steps = (
        rf"Order does not matter, so we count \(\binom{{{people}}}{{2}} = \frac{{{people} \cdot {people - 1}}}{{2}}\)."
    )
    pairs = math.comb(people, 2)
    return f"In how many ways can 2 of {people} people be chosen?", str(pairs), steps, str(pairs * (1 + slip))


def raffle(rng, slip):
    sides = rng.randint(6, 400)
    steps = rf"One of the {sides} tickets wins, so $P = 1/{sides + slip}$."
    given = f"{1 / (sides + slip):.{rng.choice([2, 4, 4])}g}"
    return f"What is the chance to win a raffle of {sides} tickets with one?", rf"\frac{{1}}{{{sides}}}", steps, given


def make_rows(count, padding):
    luck = random.Random(1)
    filler = ("Let me check that once more before going on. " * (padding // 45 + 1))[:padding]
    for number in range(count):
        item, model = number // len(SKILLS), list(SKILLS)[number % len(SKILLS)]
        fails = luck.random() > SKILLS[model]
        how = luck.choice(["slip"] * 6 + ["cut"] * 2 + ["hedge", "refuse"]) if fails else None
        problem = (integral, diagonal, committee, raffle)[item % 4]
        question, reference, steps, given = problem(random.Random(item + 31), how == "slip")
        ending = {
            "cut": "Next we have to",
            "hedge": f"The answer is either ${given}$ or $1$.",
            "refuse": "I am sorry, but I cannot answer this.",
        }.get(how, rf"So the answer is $\boxed{{{given}}}$.")
        response = ending if how == "refuse" else f"{filler}{steps}\n{ending}"
        row = {"id": f"q{item + 1}", "model": model, "question": question, "reference": reference, "response": response}
        yield row | {"item": item} | ({"finish_reason": "length"} if how == "cut" else {})


def write_verdicts(folder, count, padding):
    rows, verdicts = folder / "rows.jsonl", folder / "made-up.jsonl"
    with rows.open("w") as file:
        file.writelines(json.dumps(row) + "\n" for row in make_rows(count, padding))
    subprocess.run([*OURS, "grade", rows, "--out", verdicts], check=True, stdout=subprocess.DEVNULL)
    return verdicts


def write_page(command, verdicts):
    """The page, and the CPU seconds that it took."""
    page, before = verdicts.with_name("report.html"), os.times()
    subprocess.run([*command, "report", verdicts, "--out", page], check=True, stdout=subprocess.DEVNULL)
    after = os.times()
    return page, after.children_user + after.children_system - before.children_user - before.children_system


def measure(tab, path):
    """The CPU seconds of the page's own thread, which other work on the machine changes little."""
    session, seconds = tab.context.new_cdp_session(tab), {}
    session.send("Performance.enable", {"timeDomain": "threadTicks"})

    def step(name, action, until='#browser[aria-busy="false"]'):
        action()
        tab.locator(until).wait_for(timeout=120_000)
        metrics = {each["name"]: each["value"] for each in session.send("Performance.getMetrics")["metrics"]}
        seconds[name] = metrics["TaskDuration"] - sum(seconds.values())

    step("load the rows", lambda: tab.goto(path.as_uri(), wait_until="commit"), "body.ready")
    step("filter by status", lambda: tab.select_option("#status", "incorrect"))
    step("clear the filter", lambda: tab.click("#reset"))
    step("search every row", lambda: tab.fill("#search", "nowhere to be found"))
    step("start labelling", lambda: tab.click("#label-random"), "#labelling[open]")
    step("label ten rows", lambda: tab.keyboard.type("m" * 10), "#labelling[open]")
    tab.close()
    return seconds


def photograph(tab, path, picture):
    tab.set_viewport_size({"width": 1180, "height": 600})
    tab.goto(path.as_uri() + "#row=2&show=question&at=panel-accuracy")
    tab.locator("body.ready").wait_for()
    tab.evaluate("scrollTo(0, 0)")
    rows = tab.locator("#browser").bounding_box()
    clip = {"x": 0, "y": 0, "width": 1180, "height": rows["y"] + rows["height"] + 14}
    tab.screenshot(path=picture, full_page=True, clip=clip)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--rows", type=int, default=50_000)
    parser.add_argument("--padding", type=int, default=1200, help="characters added to each response")
    parser.add_argument("--screenshot", metavar="PNG")
    parser.add_argument("--against", metavar="PROGRAM", help="another answermatch, whose page is timed too")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        verdicts, browser = write_verdicts(Path(folder), options.rows, options.padding), launch(playwright)
        if options.screenshot:
            photograph(browser.new_page(device_scale_factor=1.25), write_page(OURS, verdicts)[0], options.screenshot)
            return
        runs = []
        for command in [OURS, *[[options.against]] * bool(options.against)]:
            path, seconds = write_page(command, verdicts)
            print(f"{options.rows:,} rows, {path.stat().st_size / 1e6:.1f} MB")
            tries = [measure(browser.new_page(), path) for _ in range(3)]
            runs.append({"write the page": seconds} | {name: min(each[name] for each in tries) for name in tries[0]})
        for name, seconds in runs[0].items():
            beside = "".join(f"{other[name]:>8.2f} s{seconds / other[name]:>7.2f}x" for other in runs[1:])
            print(f"{name:<20}{seconds:>7.2f} s{beside}")


if __name__ == "__main__":
    main()
