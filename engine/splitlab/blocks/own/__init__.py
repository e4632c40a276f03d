"""Runs a kind of block that a course has in its own blocks/ folder."""
