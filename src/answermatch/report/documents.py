"""What a view prints to the terminal, as plain text, as Markdown, or as HTML for a notebook."""

import html
import io
import re
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from rich.console import Console, Group
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from answermatch.report.figures import Fitted

Draw = Callable[[Console], None]
_WIDTH = 100
# An underscore within a word and the @ of pass@k mean nothing to Markdown.
_MARKUP = re.compile(r"[\\`*\[\]<>|~#&$]|(?<![^\W_])_|_(?![^\W_])|^[-+=](?=[-+= ]|$)")
_MENTION = re.compile(r"(?<!\w)@")


class _Grid(NamedTuple):
    headings: list[str] | None
    is_right: list[bool]
    rows: list[list[str]]


class _Paragraph(NamedTuple):
    text: str
    bold: int
    """The length of its start that is in bold."""


def _console(kind: type[Console] = Console) -> Any:
    return kind(
        file=io.StringIO(),
        width=_WIDTH,
        markup=False,
        emoji=False,
        highlight=False,
        color_system=None,
        force_jupyter=False,
    )


def as_text(draw: Draw) -> str:
    draw(console := _console())
    return "\n".join(line.rstrip() for line in console.file.getvalue().splitlines())


def _blocks(draw: Draw) -> list[_Grid | _Paragraph]:
    blocks: list[_Grid | _Paragraph] = []

    class Collecting(Console):
        def print(self, *parts: Any, **_: Any) -> None:
            blocks.extend(_flattened(Group(*parts)))

    draw(_console(Collecting))
    return blocks


def _flattened(part: Any) -> Iterator[_Grid | _Paragraph]:
    if isinstance(part, Group):
        for each in part.renderables:
            yield from _flattened(each)
    elif isinstance(part, Fitted | Padding):
        yield from _flattened(part.table if isinstance(part, Fitted) else part.renderable)
    elif isinstance(part, Table):
        headings = [_text(column.header).replace("\n", " ") for column in part.columns] if part.show_header else None
        rows = zip(*([_text(cell) for cell in column.cells] for column in part.columns), strict=True)
        yield _Grid(headings, [column.justify == "right" for column in part.columns], list(map(list, rows)))
        yield from _flattened(part.caption or "")
    elif (text := _text(part)).strip():
        spans = [(0, len(text), part.style), *part.spans] if isinstance(part, Text) else []
        yield _Paragraph(
            text, max((end for start, end, style in spans if not start and "bold" in str(style)), default=0)
        )


def _text(part: Any) -> str:
    return str(part) if isinstance(part, str | Text) else as_text(lambda console: console.print(part))


def as_markdown(draw: Draw) -> str:
    blocks = [_table(block) if isinstance(block, _Grid) else _paragraph(block) for block in _blocks(draw)]
    return "\n\n".join(filter(None, blocks)) + "\n"


def _escaped(text: str) -> str:
    # The space of no width keeps a name from notifying a GitHub user.
    lines = (_MENTION.sub("@\u200b", _MARKUP.sub(r"\\\g<0>", " ".join(line.split()))) for line in text.split("\n"))
    return "<br>".join(lines)


def _paragraph(block: _Paragraph) -> str:
    start, rest = block.text[: block.bold].rstrip(), block.text[len(block.text[: block.bold].rstrip()) :]
    return f"**{_escaped(start)}**{' ' * rest[:1].isspace()}{_escaped(rest)}" if start else _escaped(rest)


def _table(grid: _Grid) -> str:
    if grid.headings is None:
        items = ((_escaped(label), _escaped(" ".join(rest))) for label, *rest in grid.rows)
        return "\n".join(f"- **{label}** {text}" if label else f"  {text}" for label, text in items)
    lines = [list(map(_escaped, grid.headings)), ["---:" if is_right else "---" for is_right in grid.is_right]]
    for label, *cells in grid.rows:
        lines.append(["&emsp;" * label.startswith("    ") + _escaped(label), *map(_escaped, cells)])
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def as_html(draw: Draw) -> str:
    # The classes keep a notebook from drawing the text between two dollar signs as a formula.
    blocks = "\n".join(map(_html, _blocks(draw)))
    return f'<div class="tex2jax_ignore mathjax_ignore" style="white-space: normal">\n{blocks}\n</div>'


def _html(block: _Grid | _Paragraph) -> str:
    if isinstance(block, _Paragraph):
        start, rest = map(html.escape, (block.text[: block.bold], block.text[block.bold :]))
        return f'<p style="white-space: pre-wrap"><strong>{start}</strong>{rest}</p>'

    def row(cells: list[str], first: str, others: str) -> str:
        tags, sides = [first, *[others] * len(cells)], ["right" if each else "left" for each in block.is_right]
        style = 'style="text-align: {}; white-space: pre-wrap"'.format
        parts = zip(tags, sides, cells, strict=False)
        return (
            "<tr>" + "".join(f"<{tag} {style(side)}>{html.escape(cell)}</{tag}>" for tag, side, cell in parts) + "</tr>"
        )

    head = f"<thead>{row(block.headings, 'th', 'th')}</thead>" if block.headings else ""
    body = "\n".join(row(cells, "td" if block.headings else "th", "td") for cells in block.rows)
    return f'<table style="margin: 0 0 1em">{head}<tbody>\n{body}\n</tbody></table>'
