"""Scripts that make pictures and films for the pages and the docs."""
