"""The top of a page to hand in: whose work it is. The build adds it, and no author does."""
