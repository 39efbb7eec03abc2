"""The reward server: `answermatch serve`."""
