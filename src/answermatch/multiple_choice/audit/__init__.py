"""How far a benchmark's options alone can get a classifier that never sees the question."""
