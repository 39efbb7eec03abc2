"""File formats, one to a module. To add one, give its module a `FORMAT` and list it here."""

from answermatch.files.formats import delimited, json_document, json_lines, parquet, xlsx

# The first to claim a file reads it, so a format that refines another goes before it.
FORMATS = (parquet.FORMAT, xlsx.FORMAT, json_lines.FORMAT, json_document.FORMAT, delimited.FORMAT)
