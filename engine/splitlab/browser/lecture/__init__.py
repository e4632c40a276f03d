"""Presents the lesson on the page. It travels in a pack of its own, fetched only when asked."""
