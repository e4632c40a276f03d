"""The kinds of block in a course's own blocks/ folder: loading, checking and building them."""
