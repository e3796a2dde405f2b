"""Spread work over the cores, where that is only a speed-up.

Workers are forked, so they inherit what they need and only results cross a pipe. Windows has no
fork, and on macOS it is unsafe, so there the same function runs in this process.
"""

import gc
import os
import pickle
import sys
import traceback
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, suppress
from functools import partial
from typing import Any, Generic, TypeVar

from porism.faults import Refusal
from porism.parallel.pool import Lost, Pool, worker_count
from porism.parallel.worker import forked, messages, send

Job = TypeVar("Job")
Result = TypeVar("Result")


def spread(
    work: Callable[[Job], Result], jobs: Sequence[Job], *, batch: int = 1
) -> Iterator[Result]:
    """`map(work, jobs)`, in order. A worker takes `batch` jobs at a time."""
    if len(jobs) // batch < 2 or not _forks():
        yield from map(work, jobs)
        return

    def answer(request: bytes) -> bytes:
        start = int(request)
        return _outcome(lambda: [work(job) for job in jobs[start : start + batch]])

    early: dict[int, list[Result]] = {}
    turn = 0
    with closing(Pool(lambda: forked(answer))) as pool:
        for index, reply in pool.run([b"%d" % start for start in range(0, len(jobs), batch)]):
            early[index] = _result(reply)
            while turn in early:
                yield from early.pop(turn)
                turn += 1


class Beside(Generic[Job, Result]):
    """One job, done while the caller goes on. Until it is given, the worker makes a head start."""

    def __init__(self, work: Callable[[Job], Result], head_start: Callable[[], None]) -> None:
        def answer(request: bytes) -> bytes:
            return _outcome(partial(work, pickle.loads(request)) if request else head_start)

        self._work = work
        self._worker = forked(answer) if _forks() else None
        self._status: int | None = None
        self._send(b"")

    def give(self, job: Job) -> None:
        self._job = job
        self._send(pickle.dumps(job))

    def result(self) -> Result:
        if not self._worker:
            return self._work(self._job)
        replies = messages(self._worker.replies)
        _result(next(replies, None) or self._lost())  # of the head start
        found: Result = _result(next(replies, None) or self._lost())
        return found

    def close(self) -> None:
        if self._worker and self._status is None:
            self._worker.kill()
            self._status = self._worker.wait()
            self._worker.replies.close()
            with suppress(OSError):  # part of a request was left unread
                self._worker.requests.close()

    def _send(self, request: bytes) -> None:
        if self._worker:
            with suppress(OSError):  # it has ended, and `result` says so
                send(self._worker.requests, request)

    def _lost(self) -> Lost:
        self.close()
        return Lost(self._status or 0, out_of_time=False)


def _forks() -> bool:
    return worker_count() > 1 and sys.platform == "linux" and hasattr(os, "fork")


def _outcome(work: Callable[[], object]) -> bytes:
    """In a worker: the result of the work, or its exception."""
    gc.set_threshold(1_000_000)  # the work makes few cycles, and looking for them is costly
    try:
        return pickle.dumps(work())
    except Exception as error:
        error.add_note(f"In a worker:\n{traceback.format_exc()}")
        return pickle.dumps(error)


def _result(reply: bytes | Lost) -> Any:
    if isinstance(reply, Lost):
        raise Refusal(
            f"A worker process ended with status {reply.status}. "
            "If memory ran out, set PORISM_WORKERS=1."
        )
    result = pickle.loads(reply)
    if isinstance(result, Exception):
        raise result
    return result
