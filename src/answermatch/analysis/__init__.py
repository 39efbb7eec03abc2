"""The commands as functions: from rows and verdicts to figures."""
