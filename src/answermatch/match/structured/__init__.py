"""Structured answers: typed fields, tool calls, code and patches. `entry.Structured` is the one way in."""
