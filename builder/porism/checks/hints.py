"""Suggestions for unknown ids."""

from porism.faults import did_you_mean
from porism.library import Library

_MAX_SEARCHES = 300  # each reads every name, and a deleted folder can leave thousands unknown


class Hints:
    def __init__(self, library: Library) -> None:
        self._library = library
        self._found: dict[str, str] = {}

    def name(self, unknown: str, otherwise: str) -> str:
        if unknown not in self._found and len(self._found) < _MAX_SEARCHES:
            self._found[unknown] = did_you_mean(unknown, self._library.names)
        return self._found.get(unknown) or otherwise
