"""Lesson source to Markdown page. Knows nothing of MkDocs."""
