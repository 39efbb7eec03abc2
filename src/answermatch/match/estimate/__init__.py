"""The one estimate: named signals, and the fitted weights that turn them into a score."""

from answermatch.match.estimate.weights import Weights, load_weights

__all__ = ["Weights", "load_weights"]
