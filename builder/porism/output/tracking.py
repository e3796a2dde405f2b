"""Queries that record what they read, so that nothing has to list what depends on what.

A query is a method whose arguments are strings or booleans, and whose answer is plain data. It is
answered once for each snapshot. An object can stand for plain data by naming it in `made_from`.
"""

import hashlib
from collections.abc import Callable, Iterable
from contextvars import ContextVar
from functools import cache, lru_cache
from inspect import isfunction
from pathlib import PurePath
from typing import Any, TypeVar

from msgspec import Struct, msgpack

F = TypeVar("F", bound=Callable[..., Any])
T = TypeVar("T")
Arguments = tuple[str | bool, ...]


class Answer(Struct, eq=False):
    query: str
    arguments: Arguments
    value: Any
    reads: "tuple[Answer, ...]"  # all that it follows from. With none, it comes from outside
    _fingerprint: int = 0

    @property
    def fingerprint(self) -> int:
        """Of the question and its answer together. The same in every process."""
        if not self._fingerprint:
            self._fingerprint = fingerprint((self.query, self.arguments, self.value))
        return self._fingerprint


_reading: ContextVar[set[Answer] | None] = ContextVar("reading", default=None)
_trackers: dict[object, Callable[["Tracker", Any], Any]] = {}  # by method


def query(method: F) -> F:
    """It may look at anything, so each build asks it again."""
    _trackers[method] = Tracker.query
    return method


def derived(method: F) -> F:
    """It looks only at other queries, so it is asked again only when one of them has changed."""
    _trackers[method] = Tracker.derived
    return method


def shared(method: F) -> F:
    """Costly work that a few pages in a row need. What it reads counts as read by each."""
    _trackers[method] = Tracker.shared
    return method


def recorded(reads: set[Answer], work: Callable[..., T], *arguments: Any) -> T:
    """Does the work, and adds the answers that it reads to `reads`."""
    token = _reading.set(reads)
    try:
        return work(*arguments)
    finally:
        _reading.reset(token)


def start_recording() -> set[Answer]:
    """Collects what this thread reads from now on, for work that is not one call."""
    reads: set[Answer] = set()
    _reading.set(reads)
    return reads


class Tracker:
    """The queries of one snapshot."""

    def __init__(self, constants: object) -> None:
        self.constants = constants  # what any query may use without asking
        self._answers: dict[str, Callable[..., Answer]] = {}

    def adopt(self, owner: object) -> None:
        """Start to track those of its methods that are marked."""
        for base in type(owner).__mro__:
            for name, method in vars(base).items():
                if isfunction(method) and method in _trackers:
                    setattr(owner, name, _trackers[method](self, getattr(owner, name)))

    def answer(self, query: str, arguments: Arguments) -> Answer | None:
        """To an earlier snapshot's question. None if it no longer has one."""
        try:
            return self._answers[query](*arguments)
        except Exception:  # a real fault is raised again by any page that still asks
            return None

    def agrees_with(self, earlier: Iterable[Answer]) -> bool:
        return all(
            (new := self.answer(old.query, old.arguments)) and new.value == old.value
            for old in earlier
        )

    def query(self, method: Callable[..., T]) -> Callable[..., T]:
        return self._track(method, is_derived=False)

    def derived(self, method: Callable[..., T]) -> Callable[..., T]:
        return self._track(method, is_derived=True)

    def shared(self, method: Callable[..., T]) -> Callable[..., T]:
        @lru_cache(maxsize=256)
        def work(*arguments: str) -> tuple[T, set[Answer]]:
            reads: set[Answer] = set()
            return recorded(reads, method, *arguments), reads

        def ask(*arguments: str) -> T:
            value, reads = work(*arguments)
            if (reader := _reading.get()) is not None:
                reader.update(reads)
            return value

        return ask

    def _track(self, method: Callable[..., T], *, is_derived: bool) -> Callable[..., T]:
        name = method.__qualname__

        @cache
        def answer(*arguments: str | bool) -> Answer:
            reads: set[Answer] = set()
            value = recorded(reads, method, *arguments)
            return Answer(name, arguments, value, tuple(reads) if is_derived else ())

        def ask(*arguments: str | bool) -> Any:
            found = answer(*arguments)
            if (reader := _reading.get()) is not None:
                reader.add(found)
            return found.value

        self._answers[name] = answer
        return ask


def _plain(value: Any) -> object:
    return str(value) if isinstance(value, (str, PurePath)) else value.made_from


_ENCODER = msgpack.Encoder(enc_hook=_plain)


def fingerprint(value: object) -> int:
    return int.from_bytes(hashlib.sha256(_ENCODER.encode(value)).digest()[:8])
