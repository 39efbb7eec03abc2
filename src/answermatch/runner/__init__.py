"""Grading many rows: order, resuming, processes."""
