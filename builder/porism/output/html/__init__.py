"""A snapshot to HTML. Knows nothing of the host that wraps each page."""
