"""The program of a worker process, which judges one claim after another."""

import faulthandler
import gc
import sys
from collections.abc import Callable
from typing import NoReturn

from msgspec import msgpack

from porism.claims import limits
from porism.claims.values import Job, Outcome
from porism.parallel.worker import FAILED, serve_standard_streams

# The caller keeps the limit on CPU time. This one, by the clock, ends a worker that hangs, or that
# is stuck in C code when its caller is killed.
_LAST_RESORT_SECONDS = 180


def serve(judge: Callable[[Job], Outcome]) -> NoReturn:
    def answer(request: bytes) -> bytes:
        faulthandler.dump_traceback_later(_LAST_RESORT_SECONDS, exit=True)
        job = msgpack.decode(request, type=Job)
        outcome = limits.guarded(lambda: judge(job))
        faulthandler.cancel_dump_traceback_later()
        return msgpack.encode(outcome)

    gc.freeze()  # what is imported by now is never garbage
    gc.set_threshold(20_000)
    sys.setrecursionlimit(3000)
    sys.set_int_max_str_digits(0)
    serve_standard_streams(answer)


if __name__ == "__main__":
    try:
        from porism.claims.judge import judge
    except Exception:
        sys.exit(FAILED)
    serve(judge)
