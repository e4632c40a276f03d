"""Runs a student's code, checks it and explains what went wrong, on CPython and on Pyodide."""
