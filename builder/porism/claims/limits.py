"""Limits on one claim. They count CPU time, so a busy machine gives the same verdicts."""

import contextlib
import resource
import signal
import time
from collections.abc import Callable
from typing import TypeVar

from msgspec.structs import replace

from porism.claims.values import Outcome

CPU_SECONDS = 9
MEMORY_BYTES = 1 << 30

_SMALLER = "Split it into smaller steps, or use smaller numbers."
TIMED_OUT = Outcome("undecided", "The check ran out of time.", _SMALLER, True, lasting=False)
TOO_BIG = Outcome("undecided", "The check ran out of memory.", _SMALLER, lasting=False)
STOPPED = Outcome("undecided", "The check's process was stopped.", "Run it again.", lasting=False)

Result = TypeVar("Result")


class _Expired(BaseException):
    """Not an Exception, so that no library's handler swallows it."""


_deadlines: list[float] = []
_expiries = 0


def capped(work: Callable[[], Outcome]) -> Outcome:
    """Run `work` as the only job of this process. The system ends it at the hard limits."""
    signal.signal(signal.SIGXCPU, signal.SIG_DFL)
    caps = {
        resource.RLIMIT_CPU: CPU_SECONDS,
        resource.RLIMIT_AS: MEMORY_BYTES,
        resource.RLIMIT_CORE: 0,
    }
    for kind, cap in caps.items():
        with contextlib.suppress(ValueError, OSError):  # already lower, or unknown to macOS
            resource.setrlimit(kind, (cap, resource.getrlimit(kind)[1]))
    try:
        outcome = work()
    except MemoryError:
        return TOO_BIG
    except Exception as error:
        reason = f"The checker failed on this claim ({type(error).__name__})."
        outcome = Outcome("undecided", reason, "State it in another form, or in smaller steps.")
    if _expiries and outcome.verdict == "undecided":
        return replace(
            outcome,
            detail=f"{outcome.detail} A method ran out of time.",
            timed_out=True,
            lasting=False,
        )
    return replace(outcome, lasting=not _expiries)


def within(seconds: float, work: Callable[[], Result]) -> Result | None:
    """The result of `work`, or None after `seconds`, so that other methods get a turn."""
    global _expiries
    signal.signal(signal.SIGPROF, _expire)
    depth, deadline = len(_deadlines), time.thread_time() + seconds
    try:
        try:
            _deadlines.append(deadline)
            _arm()
            return work()
        finally:
            del _deadlines[depth:]
            _arm()
    except _Expired:
        del _deadlines[depth:]
        if _deadlines and min(_deadlines) < deadline:
            raise  # an outer limit's
        _expiries += 1
        return None


def suggestion(ask: Callable[[], Result], seconds: float = 1.5) -> Result | None:
    """A library's answer, or None if it fails in any way or takes too long."""
    try:
        return within(seconds, ask)
    except MemoryError:
        raise
    except Exception:
        return None


def _arm() -> None:
    left = max(min(_deadlines) - time.thread_time(), 0.01) if _deadlines else 0
    signal.setitimer(signal.ITIMER_PROF, left, 0.1)


def _expire(*_: object) -> None:
    if _deadlines and time.thread_time() >= min(_deadlines):
        raise _Expired
