"""The end of a page to hand in: its button. The build adds it, and no author does."""
