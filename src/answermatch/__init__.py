"""Decide whether a language model's answer is right."""
