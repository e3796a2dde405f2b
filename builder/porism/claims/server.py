"""The process that imports SymPy once, and forks a worker for each claim.

Every claim thus starts from the same caches, counters and random state, whatever ran before it,
and a worker that hits a limit costs nothing to replace.
"""

import gc
import os
import select
import signal
import sys
from collections.abc import Callable
from typing import NoReturn

from msgspec import msgpack

from porism.claims import limits
from porism.claims.pool import receive, send
from porism.claims.values import Outcome, Task

_RETRIES = 1  # for a worker that something outside killed


def serve(parent: int) -> NoReturn:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGCHLD, signal.SIG_DFL)
    sys.setrecursionlimit(3000)
    sys.set_int_max_str_digits(0)
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # a library's stray output must not land among the replies
    try:
        gc.disable()
        from porism.claims.judge import judge, warm_up

        warm_up()
        gc.freeze()  # so that workers share these pages
        gc.enable()
        while True:
            _wait([], parent)
            cores, tasks = msgpack.decode(
                receive(sys.stdin.buffer), type=tuple[int, dict[int, Task]]
            )
            queue = [(index, 0) for index in reversed(tasks)]
            running: dict[int, tuple[int, int, int]] = {}
            while queue or running:
                while queue and len(running) < cores:
                    index, tries = queue.pop()
                    pipe, pid = _fork(judge, tasks[index], replies.fileno())
                    running[pipe] = pid, index, tries
                for pipe in _wait(list(running), parent):
                    pid, index, tries = running.pop(pipe)
                    outcome = _collect(pipe, pid)
                    if outcome is None and tries < _RETRIES:
                        queue.append((index, tries + 1))
                    else:
                        send(replies, (index, outcome or limits.STOPPED))
    finally:
        os.killpg(0, signal.SIGKILL)
    raise AssertionError


def _wait(pipes: list[int], parent: int) -> list[int]:
    """Wait for a worker or, if none runs, for a batch. End when the parent has gone."""
    while os.getppid() == parent:
        ready = select.select([0, *pipes], [], [], 0.25)[0]
        if pipes and 0 in ready:
            break  # nothing but the end of input arrives during a batch
        if ready:
            return ready
    raise EOFError


def _fork(judge: Callable[[Task], Outcome], task: Task, replies: int) -> tuple[int, int]:
    reader, writer = os.pipe()
    if pid := os.fork():
        os.close(writer)
        return reader, pid
    try:
        os.close(0)
        os.close(replies)  # so that the caller sees at once if the server dies
        with open(writer, "wb") as pipe:
            pipe.write(msgpack.encode(limits.capped(lambda: judge(task))))
    finally:
        os._exit(0)


def _collect(pipe: int, pid: int) -> Outcome | None:
    with open(pipe, "rb") as reader:
        data = reader.read()
    status = os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])
    if status == -signal.SIGXCPU:
        return limits.TIMED_OUT
    if status == -signal.SIGABRT:  # how FLINT and GMP report that memory ran out
        return limits.TOO_BIG
    return msgpack.decode(data, type=Outcome) if data and not status else None
