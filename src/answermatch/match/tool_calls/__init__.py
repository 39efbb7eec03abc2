"""Tool calls against the calls that the reference wants."""
