"""Starting the Chromium that is installed on this machine."""

import os
import shutil

_NAMES = ("chromium", "chromium-browser", "google-chrome")


def launch(playwright):
    """$CHROMIUM, else the one on PATH, else Playwright's own."""
    path = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, _NAMES)), None)
    return playwright.chromium.launch(executable_path=path, args=["--disable-gpu", "--disable-quic"])
