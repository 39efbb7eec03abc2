"""Starting the Chromium that is installed on this machine."""

import os
import shutil

_NAMES = ("chromium", "chromium-browser", "google-chrome")
_OFFLINE = ("--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic")


def launch(playwright):
    """$CHROMIUM, else the one on PATH, else Playwright's own."""
    path = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, _NAMES)), None)
    return playwright.chromium.launch(executable_path=path, args=["--disable-gpu", "--no-first-run", *_OFFLINE])
