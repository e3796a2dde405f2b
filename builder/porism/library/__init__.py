"""The documents of a library, joined: ids, the dependency graph, homes and reading order."""

from porism.library.library import Library

__all__ = ["Library"]
