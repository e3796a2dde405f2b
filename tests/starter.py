"""Runs `mkdocs` or `porism` in a fork of a process that has done nothing but their imports.

Those are two thirds of a tiny build. Each run is still the installed script, from its first line
to its exit, in a process of its own.
"""

import atexit
import gc
import importlib
import json
import os
import runpy
import subprocess
import sys
import tempfile
from functools import cache
from itertools import cycle
from pathlib import Path

IMPORTS = {
    "mkdocs": "mkdocs.__main__ mkdocs.commands.build mkdocs_porism.plugin "
    "material.plugins.search.plugin networkx rapidfuzz",
    "porism": "porism.cli.check",
}

_usual = {}


def keep_environment():
    """Python reads its environment as it starts, so forks serve only the one that stands now."""
    _usual.update(_environment())


def can_run(program):
    forks = sys.platform == "linux" and hasattr(os, "fork")
    return forks and program in IMPORTS and _environment() == _usual


def run(command, folder):
    """As `subprocess.run` does, with the output captured as text."""
    parent = next(_parents(command[0].name))
    with tempfile.TemporaryDirectory() as name:
        outputs = Path(name, "stdout"), Path(name, "stderr")
        request = json.dumps([command, folder, outputs], default=os.fspath)
        print(request, file=parent.stdin, flush=True)
        status = int(parent.stdout.readline())
        return subprocess.CompletedProcess(command, status, *map(Path.read_text, outputs))


def _environment():
    return {name: value for name, value in os.environ.items() if not name.startswith("PYTEST_")}


@cache
def _parents(program):
    """Two take turns, so that a run and the next have different hash seeds."""
    return cycle(_parent(program) for _ in range(2))


def _parent(program):
    command, pipe = [sys.executable, "-P", __file__, program], subprocess.PIPE
    parent = subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True)
    atexit.register(parent.communicate)
    return parent


def _serve(program):
    for module in IMPORTS[program].split():
        importlib.import_module(module)
    gc.freeze()  # or each fork would copy every page that a collection visits
    for request in sys.stdin:
        if not (pid := os.fork()):
            return _become(*json.loads(request))
        print(os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]), flush=True)


def _become(command, folder, outputs):
    for stream, file in enumerate([os.devnull, *outputs]):
        with open(file, "w" if stream else "r") as opened:
            os.dup2(opened.fileno(), stream)
    os.chdir(folder)
    sys.argv = command
    runpy.run_path(command[0], run_name="__main__")


if __name__ == "__main__":
    _serve(sys.argv[1])
