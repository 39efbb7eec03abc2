"""What fields, tool calls and code share: settings, JSON values, paths, aspects and the readers of calls."""
