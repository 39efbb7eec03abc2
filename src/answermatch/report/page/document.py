"""Joining the templates, styles, scripts and rows into one file."""

import base64
import hashlib
from collections.abc import Sequence
from importlib.resources import files
from typing import IO

from answermatch.report.page.contents import Contents
from answermatch.report.page.panels import Panel
from answermatch.report.page.records import embed
from answermatch.report.page.templating import render
from answermatch.version import __version__

_ROOT = files("answermatch.report.page")
# In the order in which they need each other.
_SCRIPTS = "dom address tex text marks rows verdict detail question accuracy browser labels labelling main"
_STYLES = "theme layout charts rows detail math labelling"


def write_document(file: IO[bytes], sources: Sequence[str], panels: Sequence[Panel], rows: Contents) -> None:
    script = _temml_script() + _joined("scripts", _SCRIPTS, "js")
    top = render(
        "page.html",
        sources=sources,
        panels=panels,
        rows=rows,
        version=__version__,
        style=(_temml_style() if rows else "") + _joined("styles", _STYLES, "css"),
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )
    file.write(top.encode(errors="replace"))
    # The rows come last, so that the browser shows the summary while it still reads them.
    if rows:
        file.write(b'<script type="application/json" id="about">%b</script>\n' % embed(rows.about()))
        for chunk in rows.chunks():
            file.write(b'<script type="application/json" class="rows">%b</script>\n' % chunk)
        file.write(b'<script type="module">%b</script>\n' % script.encode())
    file.write(b"</body>\n</html>\n")


def _joined(folder: str, names: str, suffix: str) -> str:
    return "\n".join(_text(f"{folder}/{name}.{suffix}") for name in names.split())


def _temml_script() -> str:
    return f"/* Temml. {_text('temml/LICENSE')}*/\n{_text('temml/temml.min.js')}\n"


def _temml_style() -> str:
    font = base64.b64encode(_ROOT.joinpath("temml/Temml.woff2").read_bytes()).decode()
    return _text("temml/Temml-Local.css").replace("url('Temml.woff2')", f"url(data:font/woff2;base64,{font})")


def _text(path: str) -> str:
    return _ROOT.joinpath(path).read_text("utf-8")
