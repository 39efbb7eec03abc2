"""One module for each command, holding a function of the same name that returns the exit code."""
