"""Runs the judge's command once, and reads its verdict. In doubt, there is none."""

import json
import os
import re
import signal
import subprocess
import tempfile
import time
from collections.abc import Sequence
from contextlib import suppress
from threading import Event
from typing import IO, NamedTuple

MAX_ANSWER = 1_000_000  # bytes

_VERDICT = re.compile(r"(?i)[#*_`\s]*(verdict[*_`\s]*:[*_`\s]*)?(pass|fail|unsure)[*_`.\s]*")


class Answer(NamedTuple):
    verdict: str  # "pass", "fail", or empty if nothing may be recorded
    text: str  # the judge's reasons, or why there is no verdict


def ask(command: Sequence[str], packet: str, timeout: float, stop: Event) -> Answer:
    # Files, not pipes: a command that never reads, or leaves a child behind, can't block us.
    with (
        tempfile.TemporaryFile() as question,
        tempfile.TemporaryFile() as output,
        tempfile.TemporaryFile() as errors,
    ):
        question.write(packet.encode())
        question.seek(0)
        process = subprocess.Popen(
            command, stdin=question, stdout=output, stderr=errors, start_new_session=True
        )
        try:
            problem = _watch(process, (output, errors), timeout, stop)
        finally:
            _end(process)
        text, complaint = _read(output), _read(errors)
    if problem:
        return Answer("", problem)
    if process.returncode:
        return Answer("", f"the command ended with status {process.returncode}{_last(complaint)}")
    verdict = verdict_in(text)
    return Answer(verdict, text if verdict else f"the answer has no clear verdict{_last(text)}")


def _watch(
    process: subprocess.Popen[bytes], outputs: Sequence[IO[bytes]], timeout: float, stop: Event
) -> str:
    deadline = time.monotonic() + timeout
    while True:
        with suppress(subprocess.TimeoutExpired):
            process.wait(0.05)
        if any(os.fstat(output.fileno()).st_size > MAX_ANSWER for output in outputs):
            return f"the answer is longer than {MAX_ANSWER:,} bytes"
        if process.returncode is not None:
            return ""
        if stop.is_set() or time.monotonic() > deadline:
            return f"no answer in {timeout:g} s"


def _end(process: subprocess.Popen[bytes]) -> None:
    """With all that it started, if it is still running."""
    if process.poll() is None and hasattr(os, "killpg"):
        os.killpg(process.pid, signal.SIGKILL)
    process.kill()
    process.wait()


def _read(stream: IO[bytes]) -> str:
    stream.seek(0)
    return stream.read(MAX_ANSWER).decode("utf-8-sig", "replace").strip()


def _last(text: str) -> str:
    return f": {text.splitlines()[-1][-200:]}" if text else ""


def verdict_in(answer: str) -> str:
    """It must close or open the answer, and no other line may give a different one."""
    with suppress(ValueError, RecursionError):
        if isinstance(data := json.loads(answer), dict):
            answer = str(data.get("verdict"))
    lines = [_VERDICT.fullmatch(line) if len(line) < 200 else None for line in answer.splitlines()]
    said = {line[2].lower() for line in lines if line}
    is_placed = lines and (lines[-1] or (lines[0] and lines[0][1]))
    return said.pop() if is_placed and said in ({"pass"}, {"fail"}) else ""
