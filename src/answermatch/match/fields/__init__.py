"""Typed exact match: the kinds fields, set and list."""
