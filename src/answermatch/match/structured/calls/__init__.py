"""The kind tool_calls. Nothing here executes what it reads."""
