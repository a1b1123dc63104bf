"""The library calls behind the commands. The public ones are the names that `plangraph` itself exports."""
