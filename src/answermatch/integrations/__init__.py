"""Adapters for trainers, evaluation tools and other graders' interfaces."""
