"""What depends on MkDocs: its configuration, and one build for each language."""
