import os
import sys
import time
from contextlib import closing
from threading import Event

import psutil
import pytest

from porism.faults import Refusal
from porism.parallel import Beside, spread
from porism.parallel.programs import OutOfRoom, OutOfTime, run

FORKS = sys.platform == "linux" and hasattr(os, "fork")


@pytest.fixture(autouse=True)
def three_workers(monkeypatch):
    monkeypatch.setenv("PORISM_WORKERS", "3")


def test_results_come_in_order_and_no_worker_stays():
    def work(job):
        time.sleep(0.1 if job == 0 else 0)
        return job, os.getpid()

    jobs, pids = zip(*spread(work, range(20), batch=3), strict=True)
    assert jobs == tuple(range(20))
    others = set(pids) - {os.getpid()}
    assert len(others) == (3 if FORKS else 0)
    assert not any(map(psutil.pid_exists, others))


def test_a_fault_in_the_work_reaches_the_caller():
    with pytest.raises(ZeroDivisionError):
        list(spread(lambda job: 1 / job, [2, 1, 0]))


@pytest.mark.skipif(not FORKS, reason="the work runs in this process")
def test_a_lost_worker_is_a_refusal():
    with pytest.raises(Refusal, match="status 7"):
        list(spread(os._exit, [7, 7]))
    with pytest.raises(Refusal, match="status 7"):
        done_beside(os._exit, 7)
    with pytest.raises(Refusal, match="status 7"):
        done_beside(len, "x" * 10**6, head_start=lambda: os._exit(7))


def done_beside(work, job, head_start=lambda: None):
    with closing(Beside(work, head_start)) as beside:
        beside.give(job)
        return beside.result()


def test_work_beside_the_caller_gives_its_result_or_its_fault():
    assert (done_beside(lambda _: os.getpid(), None) != os.getpid()) == FORKS
    with pytest.raises(ZeroDivisionError):
        done_beside(lambda job: 1 / job, 0)


def test_only_a_worker_makes_a_head_start():
    done = []
    found = done_beside(lambda job: [*done, job], "job", head_start=lambda: done.append("start"))
    assert found == (["start", "job"] if FORKS else ["job"])


def test_work_beside_a_caller_that_fails_is_ended():
    before = psutil.Process().children()
    with pytest.raises(KeyError), closing(Beside(len, lambda: time.sleep(600))):
        raise KeyError
    assert psutil.Process().children() == before


def python(code, **options):
    return run([sys.executable, "-c", code], **{"seconds": 60, "room": 1000} | options)


def test_a_program_reads_prints_and_ends():
    assert python("print(end=input()); exit(3)", given=b"said") == (3, b"said", b"")


def test_output_counts_whether_printed_or_saved(tmp_path):
    with pytest.raises(OutOfRoom):
        python("print('x' * 2000)")
    with pytest.raises(OutOfRoom):
        python("open('saved', 'w').write('x' * 2000)", folder=tmp_path)


def test_a_stopped_program_takes_its_children_with_it(tmp_path):
    class OnceStarted(Event):
        def is_set(self):
            return (tmp_path / "pid").exists()

    child = "import os, time; print(os.getpid(), file=open('p', 'w'), flush=True)\n"
    child += "os.rename('p', 'pid'); time.sleep(60)"
    parent = f"import subprocess, sys; subprocess.run([sys.executable, '-c', {child!r}])"
    with pytest.raises(OutOfTime):
        python(parent, folder=tmp_path, room=10**5, stop=OnceStarted())
    pid, deadline = int((tmp_path / "pid").read_text()), time.monotonic() + 30
    while any(
        p.pid == pid and p.info["status"] != "zombie" for p in psutil.process_iter(["status"])
    ):
        assert time.monotonic() < deadline
        time.sleep(0.01)
