"""A line that shows long work moving. Short work, and output that no one watches, stay quiet."""

import sys
import time
from collections.abc import Iterable, Iterator
from typing import TypeVar

T = TypeVar("T")


class Progress:
    def __init__(self, label: str) -> None:
        self._label = label
        self._terminal = sys.stderr.isatty()
        self._next = time.monotonic() + (0.5 if self._terminal else 10)
        self._shown = False

    def __call__(self, done: int, total: int) -> None:
        if done < total and time.monotonic() >= self._next:
            self._next = time.monotonic() + (0.1 if self._terminal else 10)
            self._shown = self._terminal
            line = f"{self._label}: {done:,} of {total:,}"
            print(
                f"\r{line}" if self._terminal else f"{line}\n", end="", file=sys.stderr, flush=True
            )
        elif done >= total and self._shown:
            print("\r\x1b[K", end="", file=sys.stderr, flush=True)


def track(label: str, results: Iterable[T], total: int) -> Iterator[T]:
    progress = Progress(label)
    for done, result in enumerate(results, 1):
        progress(done, total)
        yield result
