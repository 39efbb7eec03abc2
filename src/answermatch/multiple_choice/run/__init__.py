"""Asking a model a benchmark under several protocols, and setting the results side by side."""
