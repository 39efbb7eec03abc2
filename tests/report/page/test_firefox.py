"""Formulas, stored labels and the address on a file:// page, in the Firefox that is installed on this machine."""

import os
import shutil
import socket

import pytest

from tests.report.page.made_up import sums

pytestmark = pytest.mark.live


@pytest.fixture
def firefox(tmp_path):
    """Playwright drives only a Firefox of its own, so this is Mozilla's driver."""
    from marionette_driver.marionette import Marionette

    path = os.environ.get("FIREFOX") or shutil.which("firefox-esr") or shutil.which("firefox")
    assert path, "install Firefox, or set FIREFOX to its path"
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    browser = Marionette(
        port=port, bin=path, headless=True, gecko_log=str(tmp_path / "gecko.log"), workspace=str(tmp_path)
    )
    browser.start_session()
    browser.timeout.implicit = 30
    yield browser
    browser.quit(in_app=False)
    browser.cleanup()


def test_formulas_are_drawn_and_labels_outlast_the_browser(graded, firefox):
    def find(selector):
        return firefox.find_element("css selector", selector)

    response = r"With 6.02 × 10^23 of them, \[ \left( \dfrac{\dfrac12}{3} \right) = \boxed{\frac16} \]"
    page = graded([{"reference": "1/6", "response": response}, *sums(20, ["a", "jamba"])])[1]
    firefox.navigate(page.as_uri())
    assert "6.02 × 10^23" in find("body.ready #detail .response").text
    bracket, fraction = (find(f"#detail .response {part}").rect["height"] for part in ("mo", "mfrac"))
    assert bracket > 0.8 * fraction > 30
    assert find("#detail .response .read").get_property("textContent") == "16"

    find("#model option[value=a]").click()
    find("#model").send_keys("j")
    assert (find("#model").get_property("value"), find("#detail h3 .name").text) == ("a", "row-2")

    find("#label-random").click()
    for key in "mnm":
        find("#labelling .response").send_keys(key)
    firefox.go_back()
    assert find("#labelling:not([open])")
    firefox.restart(in_app=True)
    firefox.timeout.implicit = 30
    firefox.navigate(page.as_uri())
    assert find("body.ready #count-random").text == "3 labelled"
