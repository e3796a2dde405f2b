"""The caller's end of the pipe to the worker processes.

The workers' server is a fresh interpreter, not a fork or a `multiprocessing` child: the caller
may have threads, or be a script with no `__main__` guard, and the hash seed must be ours.
"""

import contextlib
import os
import subprocess
import sys
import weakref
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import IO

from msgspec import msgpack

from porism.claims.values import Outcome, Task
from porism.faults import Refusal
from porism.parallel import worker_count

_START = (
    "import sys; sys.path[:] = sys.argv[2:]; "
    "from porism.claims.server import serve; serve(int(sys.argv[1]))"
)
_ATTEMPTS = 3


def send(pipe: IO[bytes], message: object) -> None:
    data = msgpack.encode(message)
    pipe.write(len(data).to_bytes(4) + data)
    pipe.flush()


def receive(pipe: IO[bytes]) -> bytes:
    size = int.from_bytes(pipe.read(4))
    data = pipe.read(size)
    if not data or len(data) < size:
        raise EOFError
    return data


class Pool:
    def __init__(self) -> None:
        self._server: subprocess.Popen[bytes] | None = None
        self._closings = 0

    def run(self, tasks: Sequence[Task]) -> Iterator[tuple[Task, Outcome]]:
        """Each task with its outcome, as they finish."""
        if not hasattr(os, "fork"):
            reason = "This system can't run a claim under limits on time and memory."
            outcome = Outcome("undecided", reason, "Use Linux, macOS or WSL.", lasting=False)
            yield from ((task, outcome) for task in tasks)
            return
        waiting, failures, closings = dict(enumerate(tasks)), 0, self._closings
        while waiting:
            server = self._server = self._server or self._start()
            assert server.stdin and server.stdout
            try:
                send(server.stdin, (worker_count(), waiting))
                while waiting:
                    index, outcome = msgpack.decode(
                        receive(server.stdout), type=tuple[int, Outcome]
                    )
                    failures = 0
                    yield waiting.pop(index), outcome
            except (EOFError, OSError, ValueError):
                if closings != self._closings:
                    raise Refusal("The claim checker was closed while it was at work.") from None
                self._stop()
                self._server, failures = None, failures + 1
                if failures == _ATTEMPTS:
                    raise Refusal(
                        "The claim checker's workers keep stopping. "
                        "Check that sympy and python-flint are installed."
                    ) from None

    def _start(self) -> subprocess.Popen[bytes]:
        # The caller's own folder may hold a sympy.py, so it is left off the path.
        own = {Path.cwd(), Path(sys.argv[0] if sys.argv else "").resolve().parent}
        paths = [path for path in sys.path if Path(path).resolve() not in own]
        paths.append(str(Path(__file__).parents[2]))
        kept = {k: v for k, v in os.environ.items() if not k.startswith(("SYMPY_", "PYTHONPATH"))}
        server = subprocess.Popen(
            [sys.executable, "-P", "-c", _START, str(os.getpid()), *paths],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=kept | {"PYTHONHASHSEED": "0"},
            start_new_session=True,  # out of reach of Ctrl-C, and in a group that we can end
        )
        self._stop = weakref.finalize(self, _end, server, os.getpid())
        return server

    def close(self) -> None:
        if self._server:
            self._server, self._closings = None, self._closings + 1
            self._stop()


def _end(server: subprocess.Popen[bytes], owner: int) -> None:
    if os.getpid() == owner:  # a fork of the caller has no say
        with contextlib.suppress(OSError), server:
            os.killpg(server.pid, 9)
