import json
import re

import pytest

from answermatch.report.page.links import Links
from tests.report.page.chromium import launch, ready


@pytest.fixture
def graded(cli, save, tmp_path):
    """Grade rows, and return the paths of the verdict file and of the page."""

    def grade(rows, *flags, name="rows"):
        verdicts, page = tmp_path / f"{name}-verdicts.jsonl", tmp_path / f"{name}.html"
        result = cli("grade", save(f"{name}.jsonl", rows), "--out", verdicts, "--report", page, "--workers", 1, *flags)
        assert result.code in (0, 3), result.err
        assert "unknown form" not in result.err
        return verdicts, page

    return grade


@pytest.fixture
def embedded():
    """What a page embeds: the record for its labels, and its rows."""

    def read(path):
        about, *chunks = re.findall(r'<script type="application/json"[^>]*>(.*?)</script>', path.read_text(), re.S)
        return json.loads(about), [row for chunk in chunks for row in json.loads(chunk)]

    return read


@pytest.fixture(autouse=True)
def unlinked(monkeypatch):
    """The figures that stayed plain text for want of their rows. A test that expects some must clear them."""
    missed, link = [], Links.to

    def watched(links, filters, count, text=None):
        made = link(links, filters, count, text)
        if links and count and not links.is_sampled and "<a " not in made:
            missed.append((dict(filters), count, links.count(filters)))
        return made

    monkeypatch.setattr(Links, "to", watched)
    yield missed
    assert missed == []


@pytest.fixture
def export(tmp_path):
    def download(tab):
        with tab.expect_download() as started:
            tab.keyboard.press("e")
        path = tmp_path / started.value.suggested_filename
        started.value.save_as(path)
        return path

    return download


@pytest.fixture(scope="session")
def chromium():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture
def visit(chromium):
    """Open a page. The test fails if a script throws, the console speaks, or anything but the file is requested."""
    contexts, trouble = [], []

    def open_page(path, prepare="", view="", **settings):
        context = chromium.new_context(**settings)
        contexts.append(context)
        context.set_default_timeout(20_000)
        context.add_init_script(prepare)
        context.on("request", lambda request: request.url.startswith("file:") or trouble.append(request.url))
        context.on("console", lambda message: trouble.append(message.text))
        context.on("weberror", lambda problem: trouble.append(str(problem.error)))
        tab = context.new_page()
        tab.goto(path.as_uri() + view)
        if tab.locator("#browser").count():
            ready(tab)
        return tab

    yield open_page
    for context in contexts:
        context.close()
    assert trouble == []
