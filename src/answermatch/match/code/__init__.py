"""The kinds code and patch. Nothing here executes what it reads."""
