"""Pools of candidates: diagnose, construct, select, decompose."""
