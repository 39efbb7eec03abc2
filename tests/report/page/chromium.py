"""Starting the Chromium that is installed on this machine, and the usual steps in a page."""

import os
import shutil

_NAMES = ("chromium", "chromium-browser", "google-chrome")
_OFFLINE = ("--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic")


def launch(playwright):
    """$CHROMIUM, else the one on PATH, else Playwright's own."""
    path = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, _NAMES)), None)
    return playwright.chromium.launch(executable_path=path, args=["--disable-gpu", "--no-first-run", *_OFFLINE])


def ready(tab):
    tab.locator('body.ready #browser[aria-busy="false"]').wait_for()
    return tab


def found(tab):
    return ready(tab).inner_text("#found")


def chosen(tab):
    return ready(tab).inner_text("#detail h3 .name")


def label(tab, queue, keys):
    tab.click(f"#label-{queue}")
    for key in keys:
        tab.keyboard.press(key)
