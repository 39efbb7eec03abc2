"""Matchers: each compares an answer with a reference, and returns a verdict or passes."""
