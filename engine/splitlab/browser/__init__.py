"""Events in, markup out, storage: the only package that talks to the page."""
