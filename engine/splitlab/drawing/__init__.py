"""Trees and data as SVG text. Portable: the build and the page draw with the same code."""
