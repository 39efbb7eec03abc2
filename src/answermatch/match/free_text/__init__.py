"""Answers in free text: rules that can be sure, and a calibrated estimate for the rest."""

from answermatch.match.free_text.review import FreeText, is_open
from answermatch.match.free_text.weights import Weights, load_weights

__all__ = ["FreeText", "Weights", "is_open", "load_weights"]
