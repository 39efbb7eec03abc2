"""Keeping the questions that stand alone and have one answer, and dropping their options."""
