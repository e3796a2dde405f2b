"""Frozen values: the tree of a text, and the documents that hold one."""
