"""Finding the rule files, running them, and turning their rows into findings."""
