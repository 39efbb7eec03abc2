"""The fitted vote: evidence on each answer, its weights, and how they are fitted and checked."""
