import json
import re

import pytest

from tests.report.page.chromium import launch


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


@pytest.fixture(scope="session")
def chromium():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture
def visit(chromium):
    """Open a page. The test fails if a script throws, the console speaks, or anything but the file is requested."""
    contexts, trouble = [], []

    def open_page(path, prepare="", **settings):
        context = chromium.new_context(**settings)
        contexts.append(context)
        context.add_init_script(prepare)
        context.on("request", lambda request: request.url.startswith("file:") or trouble.append(request.url))
        context.on("console", lambda message: trouble.append(message.text))
        context.on("weberror", lambda problem: trouble.append(str(problem.error)))
        tab = context.new_page()
        tab.goto(path.as_uri())
        if tab.locator("#browser").count():
            tab.locator('body.ready #browser[aria-busy="false"]').wait_for()
        return tab

    yield open_page
    for context in contexts:
        context.close()
    assert trouble == []
