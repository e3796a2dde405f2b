"""A snapshot to what people and programs read: HTML, search entries, graphs and reports."""
