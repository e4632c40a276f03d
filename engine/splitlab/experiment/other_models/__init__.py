"""Two classifiers that are no trees, for comparison. Their columns are numbers, with no gaps."""
