"""The one pool of worker processes. It needs only pipes and threads, which every system has."""

import os
import threading
import time
import weakref
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import NamedTuple

from porism.parallel.system import cpu_seconds
from porism.parallel.worker import Worker, messages, send

_POLL_SECONDS = 0.25


class Lost(NamedTuple):
    """What stands for a reply if the worker ended first."""

    status: int
    out_of_time: bool


class Closed(Exception):
    """Another thread closed the pool while it was at work."""


def worker_count() -> int:
    """PORISM_WORKERS, or the cores that this process may use."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    wanted = os.environ.get("PORISM_WORKERS", "")
    return max(1, int(wanted) if wanted.isdecimal() else cores or 1)


class _Member:
    """A worker, and the thread that waits for its replies. None says that it has ended."""

    def __init__(self, worker: Worker, events: "SimpleQueue[tuple[_Member, bytes | None]]") -> None:
        self.worker, self.events = worker, events
        self.listener = threading.Thread(target=self._listen, daemon=True)
        self.first_seen: float | None = None  # its CPU time at the first poll of this request

    def ask(self, request: bytes) -> None:
        self.first_seen = None
        with suppress(OSError, ValueError):  # it has ended, and the listener says so
            send(self.worker.requests, request)

    def has_used(self, seconds: float) -> bool:
        now = cpu_seconds(self.worker.pid)
        if self.first_seen is None:
            self.first_seen = now
        return now - self.first_seen >= seconds

    def _listen(self) -> None:
        with self.worker.replies as replies:
            for reply in messages(replies):
                self.events.put((self, reply))
        self.events.put((self, None))


class Pool:
    """Workers start when they are needed, and last until `close` or the end of this process.

    One is ended if a request takes it `limit` seconds of CPU time, or if `is_spent` says so of its
    reply. One thread at a time may call `run`.
    """

    def __init__(
        self,
        start: Callable[[], Worker],
        limit: float | None = None,
        is_spent: Callable[[bytes], bool] = lambda _: False,
    ) -> None:
        self._start, self._limit, self._is_spent = start, limit, is_spent
        self._events: SimpleQueue[tuple[_Member, bytes | None]] = SimpleQueue()
        self._members: dict[_Member, Worker] = {}
        self._closings = 0
        weakref.finalize(self, _end_all, self._members, os.getpid())

    def run(self, requests: Sequence[bytes]) -> Iterator[tuple[int, bytes | Lost]]:
        """The index of each request with its reply, as they finish."""
        waiting, size, closings = deque(enumerate(requests)), worker_count(), self._closings
        busy: dict[_Member, int] = {}
        finished: list[tuple[int, bytes | Lost]] = []
        next_poll = time.monotonic() + _POLL_SECONDS
        try:
            while waiting or busy or finished:
                for member in self._idle(busy, min(len(waiting), size - len(busy))):
                    busy[member], request = waiting.popleft()
                    member.ask(request)
                yield from finished  # only now, so that no worker waits for the caller
                finished = self._collect(busy) if busy else []
                if self._limit is not None and time.monotonic() >= next_poll:
                    next_poll = time.monotonic() + _POLL_SECONDS
                    for member in [each for each in busy if each.has_used(self._limit)]:
                        lost = Lost(_end(self._members, member), out_of_time=True)
                        finished.append((busy.pop(member), lost))
                if closings != self._closings:
                    raise Closed
        finally:
            for member in busy:  # or their replies would answer the next run
                _end(self._members, member)

    def close(self) -> None:
        self._closings += 1
        _end_all(self._members, os.getpid())

    def _idle(self, busy: dict[_Member, int], count: int) -> list[_Member]:
        idle = [member for member in list(self._members) if member not in busy][:count]
        new = [_Member(self._start(), self._events) for _ in range(count - len(idle))]
        for member in new:  # after the last fork, which is safer with no threads
            self._members[member] = member.worker
            member.listener.start()
        return idle + new

    def _collect(self, busy: dict[_Member, int]) -> list[tuple[int, bytes | Lost]]:
        """Wait a short while for one worker to reply or end."""
        try:
            member, reply = self._events.get(timeout=_POLL_SECONDS)
        except Empty:
            return []
        result = Lost(_end(self._members, member), out_of_time=False) if reply is None else reply
        if reply is not None and self._is_spent(reply):
            _end(self._members, member)
        return [(busy.pop(member), result)] if member in busy else []


def _end(members: dict[_Member, Worker], member: _Member) -> int:
    """The worker's status. Of two threads that end it, only the first acts."""
    worker = members.pop(member, None)
    if worker is None:
        return 0
    worker.kill()
    with suppress(OSError):  # part of a request was left unread
        worker.requests.close()
    return worker.wait()


def _end_all(members: dict[_Member, Worker], owner: int) -> None:
    if os.getpid() == owner:  # a fork of the caller has no say
        for member in list(members):
            _end(members, member)
