"""Lessons with `lab: true`, whose exercises run in a notebook."""
