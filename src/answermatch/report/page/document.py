"""Joining the templates, styles, scripts and rows into one file."""

import base64
import hashlib
from collections.abc import Sequence
from importlib.resources import files
from typing import IO

from answermatch.report.page.panels import Panel
from answermatch.report.page.rows import Sample, embed
from answermatch.report.page.templating import render
from answermatch.version import __version__

# In the order in which they need each other.
_SCRIPTS = "dom tex-symbols tex-commands tex text rows detail browser labels labelling main"
_STYLES = "theme layout charts rows math labelling"


def write_document(file: IO[bytes], sources: Sequence[str], panels: Sequence[Panel], sample: Sample) -> None:
    script = _joined("scripts", _SCRIPTS, "js")
    top = render(
        "page.html",
        sources=sources,
        panels=panels,
        sample=sample,
        version=__version__,
        style=_joined("styles", _STYLES, "css"),
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )
    file.write(top.encode(errors="replace"))
    # The rows come last, so that the browser shows the summary while it still reads them.
    if sample:
        file.write(b'<script type="application/json" id="about">%b</script>\n' % embed(sample.about()))
        for chunk in sample.chunks():
            file.write(b'<script type="application/json" class="rows">%b</script>\n' % chunk)
        file.write(b'<script type="module">%b</script>\n' % script.encode())
    file.write(b"</body>\n</html>\n")


def _joined(folder: str, names: str, suffix: str) -> str:
    root = files("answermatch.report.page") / folder
    return "\n".join((root / f"{name}.{suffix}").read_text("utf-8") for name in names.split())
