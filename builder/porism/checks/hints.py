"""Suggestions for unknown ids and citation keys."""

from collections.abc import Iterable

from porism.faults import did_you_mean
from porism.library import Library

_MAX_SEARCHES = 300  # each reads every name, and a deleted folder can leave thousands unknown


class Hints:
    def __init__(self, library: Library) -> None:
        self._library = library
        self._found: dict[tuple[str, str], str] = {}

    def name(self, unknown: str, otherwise: str) -> str:
        return self._nearest("name", unknown, self._library.names) or otherwise

    def work(self, unknown: str, otherwise: str) -> str:
        return self._nearest("work", unknown, self._library.bibliography.entries) or otherwise

    def _nearest(self, sort: str, unknown: str, known: Iterable[str]) -> str:
        if (sort, unknown) not in self._found and len(self._found) < _MAX_SEARCHES:
            self._found[sort, unknown] = did_you_mean(unknown, known)
        return self._found.get((sort, unknown), "")
