"""The logs of evaluation tools, as ordinary rows. Each row keeps the tool's own score under "logged"."""
