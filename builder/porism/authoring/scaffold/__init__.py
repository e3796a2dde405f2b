"""The text that `porism init` and `porism new` start from."""
