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
from contextlib import closing
from typing import TypeVar

from porism.faults import Refusal
from porism.parallel.pool import Lost, Pool, worker_count
from porism.parallel.worker import forked

Job = TypeVar("Job")
Result = TypeVar("Result")


def spread(
    work: Callable[[Job], Result], jobs: Sequence[Job], *, batch: int = 1
) -> Iterator[Result]:
    """`map(work, jobs)`, in order. A worker takes `batch` jobs at a time."""
    can_fork = sys.platform == "linux" and hasattr(os, "fork")
    if min(worker_count(), len(jobs) // batch) < 2 or not can_fork:
        yield from map(work, jobs)
        return

    def answer(request: bytes) -> bytes:
        gc.set_threshold(100_000)  # the work makes few cycles, and looking for them is costly
        start = int(request)
        try:
            return pickle.dumps([work(job) for job in jobs[start : start + batch]])
        except Exception as error:
            error.add_note(f"In a worker:\n{traceback.format_exc()}")
            return pickle.dumps(error)

    early: dict[int, list[Result]] = {}
    turn = 0
    with closing(Pool(lambda: forked(answer))) as pool:
        for index, reply in pool.run([b"%d" % start for start in range(0, len(jobs), batch)]):
            early[index] = _results(reply)
            while turn in early:
                yield from early.pop(turn)
                turn += 1


def _results(reply: bytes | Lost) -> list[Result]:
    if isinstance(reply, Lost):
        raise Refusal(
            f"A worker process ended with status {reply.status}. "
            "If memory ran out, set PORISM_WORKERS=1."
        )
    results: list[Result] | Exception = pickle.loads(reply)
    if isinstance(results, Exception):
        raise results
    return results
