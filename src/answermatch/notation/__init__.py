"""How a column writes its references: as indexes, with a decimal comma, as date serials. It knows no files."""
