"""Formulas in LaTeX, plain text or Unicode: one parser, and comparison by evaluation."""
