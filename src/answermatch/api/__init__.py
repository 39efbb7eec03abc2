"""The commands as functions. Each takes its flags as arguments, and returns a `Result`."""
