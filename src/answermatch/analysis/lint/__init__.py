"""Finding fields that cannot be matched exactly, in a schema or in references."""
