"""The files that a built site needs beside its pages, and the element that starts a widget."""
