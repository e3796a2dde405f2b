"""Times commands and development servers from outside, as a user would meet them."""

import contextlib
import os
import shutil
import signal
import socket
import subprocess
import tempfile
import threading
import time
import urllib.error
import urllib.request

import psutil

# An installed package has its bytecode, and so have the peers. Container images often set this.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)


def family(pid):
    process = psutil.Process(pid)
    return [process, *process.children(recursive=True)]


def seconds(command, folder):
    start = time.perf_counter()
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    if done.returncode:
        raise SystemExit(f"{command} failed:\n{done.stdout[-2000:]}{done.stderr[-2000:]}")
    return time.perf_counter() - start


def peak_megabytes(command, folder):
    """Of all its processes together, shared pages counted once. Sampling slows the command."""
    process = subprocess.Popen(
        command, cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    )
    peak = 0
    while process.poll() is None:
        with contextlib.suppress(psutil.Error):
            peak = max(peak, sum(p.memory_full_info().pss for p in family(process.pid)))
        time.sleep(0.1)
    return peak / 1e6


def new_page(playwright):
    """In the system's Chromium, or else in Playwright's own."""
    program = shutil.which("chromium-headless-shell") or shutil.which("chromium")
    return playwright.chromium.launch(executable_path=program).new_page()


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


class Server:
    """A development server on loopback. `command` has {port} in it."""

    def __init__(self, command, folder):
        self.port = free_port()
        self.started = time.perf_counter()
        self.output = tempfile.TemporaryFile("w+")  # noqa: SIM115 (closed on exit)
        arguments = [str(part).format(port=self.port) for part in command]
        self.process = subprocess.Popen(
            arguments,
            cwd=folder,
            stdout=self.output,
            stderr=self.output,
            start_new_session=True,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),
        )

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.send_signal(signal.SIGINT)
        killer = threading.Timer(20, self.process.kill)
        killer.start()
        self.process.wait()
        killer.cancel()
        self.output.close()

    def log(self):
        self.output.seek(0)
        return self.output.read()

    def get(self, path):
        """The page, or None if there is none."""
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        try:
            with direct.open(f"http://127.0.0.1:{self.port}/{path}", timeout=120) as response:
                return response.read().decode(errors="replace")
        except (urllib.error.URLError, ConnectionError):
            return None

    def wait_for(self, path, text="", limit=300):
        """Seconds until the page holds the text."""
        start = time.perf_counter()
        while (page := self.get(path)) is None or text not in page:
            if time.perf_counter() - start > limit or self.process.poll() is not None:
                raise TimeoutError(f"{path} never showed {text!r}:\n{self.log()[-3000:]}")
            time.sleep(0.01)
        return time.perf_counter() - start

    def cpu_seconds(self):
        return sum(sum(process.cpu_times()[:2]) for process in family(self.process.pid))
