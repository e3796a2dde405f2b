"""With this folder on PYTHONPATH, each Python process lacks the calls that Windows lacks."""

import os
import signal
import sys
from contextlib import suppress

with suppress(ImportError):  # pip's build environments have none
    import psutil  # noqa: F401  Its Linux half needs these calls, and its Windows half does not.

sys.modules["resource"] = None
for name in ("fork", "forkpty", "killpg", "setsid", "sched_getaffinity"):
    delattr(os, name)
for name in ("setitimer", "alarm", "SIGALRM", "SIGPROF", "SIGXCPU", "SIGCHLD"):
    delattr(signal, name)
