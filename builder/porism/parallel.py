"""Spread work over the cores.

Workers are forked, so they inherit what they need and only results cross a pipe. Where the
system can't fork, the same function runs in this process.
"""

import gc
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from typing import Any, TypeVar

Job = TypeVar("Job")
Result = TypeVar("Result")

_inherited: Callable[[int], Any]


def worker_count() -> int:
    """PORISM_WORKERS, or the cores that this process may use."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    wanted = os.environ.get("PORISM_WORKERS", "")
    return max(1, int(wanted) if wanted.isdecimal() else cores or 1)


def spread(
    work: Callable[[Job], Result], jobs: Sequence[Job], *, batch: int = 1
) -> Iterator[Result]:
    """`map(work, jobs)`, in order. A worker takes `batch` jobs at a time."""
    workers = min(worker_count(), len(jobs) // batch)
    if workers < 2 or "fork" not in multiprocessing.get_all_start_methods():
        yield from map(work, jobs)
        return
    context = multiprocessing.get_context("fork")
    pool = ProcessPoolExecutor(workers, context, _start, (lambda index: work(jobs[index]),))
    try:
        yield from pool.map(_run, range(len(jobs)), chunksize=batch)
    finally:
        pool.shutdown(cancel_futures=True)


def _start(work: Callable[[int], Any]) -> None:
    global _inherited
    _inherited = work
    gc.set_threshold(100_000)  # the work makes few cycles, and looking for them is costly
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent answers Ctrl-C
    threading.Thread(target=_die_with_parent, daemon=True).start()


def _die_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _run(index: int) -> Any:
    return _inherited(index)
