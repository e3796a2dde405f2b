"""A process that answers one request after another, in bytes, and ends when its caller does."""

import os
import signal
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from queue import SimpleQueue
from typing import IO, NamedTuple, NoReturn

Answer = Callable[[bytes], bytes]

FAILED = 70  # the status of a worker that met an exception


class Worker(NamedTuple):
    """The caller's end."""

    pid: int
    requests: IO[bytes]
    replies: IO[bytes]
    kill: Callable[[], None]
    wait: Callable[[], int]


def send(pipe: IO[bytes], message: bytes) -> None:
    pipe.write(len(message).to_bytes(8) + message)
    pipe.flush()


def messages(pipe: IO[bytes]) -> Iterator[bytes]:
    """Each whole message, until the other end closes."""
    while len(head := pipe.read(8)) == 8:
        size = int.from_bytes(head)
        message = pipe.read(size)
        if len(message) < size:
            return
        yield message


def spawned(module: str, environment: Mapping[str, str]) -> Worker:
    """A new interpreter that runs `module`, which must call `serve_standard_streams`.

    Unlike a `multiprocessing` child, it never runs the caller's script or imports from its folder.
    """
    own = {Path.cwd(), Path(sys.argv[0] if sys.argv else "").resolve().parent}
    paths = [path for path in sys.path if Path(path).resolve() not in own]
    paths.append(str(Path(__file__).parents[2]))
    process = subprocess.Popen(
        [sys.executable, "-P", "-m", module],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        env={**environment, "PYTHONPATH": os.pathsep.join(paths)},
        start_new_session=True,  # out of reach of Ctrl-C
    )
    assert process.stdin and process.stdout
    return Worker(process.pid, process.stdin, process.stdout, process.kill, process.wait)


def serve_standard_streams(answer: Answer) -> NoReturn:
    requests, replies = os.dup(0), os.dup(1)
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    os.dup2(nowhere, 1)  # a library's stray output must not land among the replies
    _serve(answer, requests, replies)


def forked(answer: Answer) -> Worker:
    """A copy of this process, which has at once all that this one has."""
    (their_requests, requests), (replies, their_replies) = os.pipe(), os.pipe()
    pid = os.fork()
    if not pid:
        os.close(requests)
        _serve(answer, their_requests, their_replies)
    os.close(their_requests)
    os.close(their_replies)
    return Worker(
        pid,
        os.fdopen(requests, "wb"),
        os.fdopen(replies, "rb"),
        kill=lambda: os.kill(pid, signal.SIGKILL),
        wait=lambda: os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]),
    )


def _serve(answer: Answer, requests: int, replies: int) -> NoReturn:
    inbox: SimpleQueue[bytes] = SimpleQueue()

    def listen() -> None:
        """In a thread, so that the caller's end is noticed in the middle of a request too."""
        for request in messages(os.fdopen(requests, "rb")):
            inbox.put(request)
        os._exit(0)

    try:
        signal.signal(signal.SIGINT, signal.SIG_IGN)  # the caller answers Ctrl-C
        threading.Thread(target=listen, daemon=True).start()
        outbox = os.fdopen(replies, "wb")
        while True:
            send(outbox, answer(inbox.get()))
    finally:
        os._exit(FAILED)
