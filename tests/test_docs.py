"""The manual's examples run, and its links lead somewhere.

A `python` block is run, and so is each `$ answermatch` line of a `console` block. The blocks of one page share a
folder and their variables. Examples that need a network or the reader's own files are `py` and `sh` blocks.
"""

import re
import shlex
import shutil
import sys
from pathlib import Path
from types import ModuleType

import pytest

import answermatch as am

ROOT = Path(__file__).parent.parent
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])
BLOCK = re.compile(r"^(```+)(\w*)\n(.*?)^\1$", re.MULTILINE | re.DOTALL)


def examples_in(page):
    return [(language, code) for _, language, code in BLOCK.findall(page.read_text("utf-8")) if language in RUNNERS]


def run_python(code, module, cli):
    exec(code, vars(module))


def run_commands(code, module, cli):
    for command in re.findall(r"^\$ answermatch (.*)", code.replace("\\\n", " "), re.MULTILINE):
        outcome = cli(*shlex.split(command, comments=True))
        assert outcome.code == 0, f"{command}\n{outcome.err}"


RUNNERS = {"python": run_python, "console": run_commands}


@pytest.mark.parametrize("page", [page for page in PAGES if examples_in(page)], ids=lambda page: page.name)
def test_examples_run(page, cli, tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    module = ModuleType("example")
    monkeypatch.setitem(sys.modules, "example", module)
    for language, code in examples_in(page):
        RUNNERS[language](code, module, cli)


RULE_CASES = re.findall(r"^\| `(.+)` \| `(.+)` \| (\w+) \|", (ROOT / "docs/rules.md").read_text("utf-8"), re.MULTILINE)


@pytest.mark.parametrize(("response", "reference", "status"), RULE_CASES)
def test_the_rules_page_gives_true_verdicts(response, reference, status):
    assert am.grade(response, reference=reference).status == status


def anchors(page):
    headings = re.findall(r"^#+ (.*)", BLOCK.sub("", page.read_text("utf-8")), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"`[^`\n]*`", "", BLOCK.sub("", page.read_text("utf-8")))
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#\s]*)(?:#([^)]*))?\)", prose):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"
