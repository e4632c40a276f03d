"""One module for each command of `splitlab`."""
