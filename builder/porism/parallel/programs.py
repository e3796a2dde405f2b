"""Run another program under limits on its time and its output."""

import os
import signal
import subprocess
import tempfile
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from threading import Event
from typing import IO, NamedTuple

from porism.parallel.system import cap, kill_descendants


class Finished(NamedTuple):
    status: int
    output: bytes
    errors: bytes


class OutOfTime(Exception):
    pass


class OutOfRoom(Exception):
    pass


def run(
    command: Sequence[str],
    *,
    seconds: float,
    room: int,
    given: bytes = b"",
    folder: Path | None = None,
    env: Mapping[str, str] | None = None,
    caps: Mapping[str, int] | None = None,
    stop: Event | None = None,
) -> Finished:
    """`room` is the bytes that it may print, and keep in `folder` if it has one to work in.

    With `stop`, Ctrl-C does not reach the program, and setting that event ends its time.
    """
    # Files, not pipes: a program that never reads, or leaves a child behind, can't block us.
    with (
        tempfile.TemporaryFile() as stdin,
        tempfile.TemporaryFile() as stdout,
        tempfile.TemporaryFile() as stderr,
    ):
        stdin.write(given)
        stdin.seek(0)
        process = subprocess.Popen(
            command,
            cwd=folder,
            env=env,
            stdin=stdin,
            stdout=stdout,
            stderr=stderr,
            start_new_session=stop is not None,
        )
        deadline = time.monotonic() + seconds
        try:
            if caps:
                cap(process.pid, **caps)
            while process.returncode is None:
                if time.monotonic() > deadline or (stop and stop.is_set()):
                    raise OutOfTime
                with suppress(subprocess.TimeoutExpired):
                    process.wait(0.01)
                if _size((stdout, stderr), folder) > room:
                    raise OutOfRoom
        finally:
            _end(process)
        stdout.seek(0)
        stderr.seek(0)
        return Finished(process.returncode, stdout.read(room), stderr.read(room))


def _size(streams: Sequence[IO[bytes]], folder: Path | None) -> int:
    size = sum(os.fstat(stream.fileno()).st_size for stream in streams)
    if folder:
        with suppress(FileNotFoundError):
            size += sum(entry.stat().st_size + 4096 for entry in os.scandir(folder))
    return size


def _end(process: subprocess.Popen[bytes]) -> None:
    """With all that it started, if it is still running."""
    if process.poll() is None:
        kill_descendants(process.pid)
        if hasattr(os, "killpg"):  # its group, if it leads one, also holds the orphans
            with suppress(OSError):
                os.killpg(process.pid, signal.SIGKILL)
        process.kill()
        process.wait()
