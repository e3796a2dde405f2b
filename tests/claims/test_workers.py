import os
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

from porism.claims import Checker, Fence
from porism.faults import Refusal

from .claiming import checks, each, spec

SLOW = "summation(Mod(3^(900000 + k), 7^(200000 + k)), (k, 1, 5000)) == 1"


def one(text):
    return {"item": [Fence(1, text)]}


def until(found):
    deadline = time.monotonic() + 60
    while not (result := found()):
        assert time.monotonic() < deadline
        time.sleep(0.01)
    return result


def gone(processes):
    try:
        return all(not p.is_running() or p.status() == psutil.STATUS_ZOMBIE for p in processes)
    except psutil.NoSuchProcess:
        return False


def script(folder, body):
    path = folder / "script.py"
    path.write_text(f"import sys\nfrom porism.claims import Checker, Fence\n{body}")
    return subprocess.Popen([sys.executable, path], cwd=folder, stdout=subprocess.PIPE, text=True)


@pytest.fixture
def started():
    """A checker of its own, and its server."""
    before = set(psutil.Process().children())
    with Checker({}) as checker:
        checker.check(one("1 == 1"))
        (server,) = set(psutil.Process().children()) - before
        yield checker, server


def test_huge_numbers_end_quickly():
    texts = ["9^9^9^9 == 1", "factorial(10^12) == 1", "2^(2^100) + 1 == 2^(2^100)"]
    texts += [
        "gcd(2^(10^12), 6) == 1",
        "floor(2^(10^12)) == 1",
        "let x: real\n(x + 1)^(10^9) == x^(10^9)",
    ]
    for check in each(texts):
        assert check.verdict in ("undecided", "refuted")
        assert not check.timed_out
        assert "stopped" not in check.detail


def test_a_time_out_is_undecided_and_never_kept():
    memo = {}
    with Checker(memo) as checker:
        slow, quick = checker.check(one(f"{SLOW}\n1 == 1"))["item"]
    assert (slow.verdict, slow.timed_out, quick.verdict) == ("undecided", True, "pass")
    assert len(memo) == 1


@pytest.mark.skipif(sys.platform != "linux", reason="other systems don't report limits")
def test_a_worker_runs_under_caps(started):
    checker, server = started
    with ThreadPoolExecutor() as threads:
        work = threads.submit(checker.check, one(SLOW))
        (worker,) = until(server.children)
        until(lambda: worker.rlimit(psutil.RLIMIT_AS)[0] == 1 << 30)
        assert worker.rlimit(psutil.RLIMIT_CPU)[0] == 9
        checker.close()
        assert isinstance(work.exception(), Refusal)
    until(lambda: gone([server, worker]))


@pytest.mark.skipif(sys.platform != "linux", reason="other systems enforce no cap on memory")
def test_a_claim_that_needs_too_much_memory_is_undecided():
    names = "a, b, c, d, f, g, h"
    total = names.replace(",", " +")
    first, second = checks(
        f"let {names}: real\n({total})^200 == ({total})^199*({total} + 1) - ({total})^199\n2 == 2"
    )
    assert (first.detail, second.verdict) == ("The check ran out of memory.", "pass")


def test_killed_processes_are_replaced(started):
    checker, server = started
    server.send_signal(signal.SIGINT)
    assert checker.check(one("2 == 2"))["item"][0].verdict == "pass"
    assert not gone([server])

    def kill_twice():
        (first,) = until(server.children)
        first.kill()
        until(lambda: set(server.children()) - {first}).pop().kill()

    threading.Thread(target=kill_twice).start()
    assert "stopped" in checker.check(one(SLOW))["item"][0].detail
    server.kill()
    assert checker.check(one("3 == 3"))["item"][0].verdict == "pass"


def test_workers_die_with_their_caller(tmp_path):
    caller = script(tmp_path, f"Checker().check({{'a': [Fence(1, {SLOW!r})]}})")
    family = until(lambda: len(found := psutil.Process(caller.pid).children(True)) > 1 and found)
    caller.kill()
    caller.communicate()
    until(lambda: gone(family))


def test_the_caller_imports_no_sympy_and_its_folder_is_not_searched(tmp_path):
    for name in ("sympy", "flint", "mpmath"):
        (tmp_path / f"{name}.py").write_text("open('imported', 'w')")
    body = """import psutil
checker = Checker()
checker.check({'a': [], 'b': [Fence(1, 'let x: real\\nx = 1')]})
print(len(psutil.Process().children()))
print(checker.check({'a': [Fence(1, '1 < 2')]})['a'][0].verdict)
print('sympy' in sys.modules or 'flint' in sys.modules)"""
    assert script(tmp_path, body).communicate()[0].split() == ["0", "pass", "False"]
    assert not (tmp_path / "imported").exists()


def test_only_claims_whose_scope_changed_are_rerun(started):
    checker, _ = started

    def reruns(line, text):
        heard = []
        found = checker.check({"a": [Fence(line, text)]}, lambda *counts: heard.append(counts))
        return heard, [(check.line, check.verdict) for check in found["a"]]

    claims = "Abs(x) == x\ny >= 0"
    assert reruns(1, f"let x, y: positive\n{claims}")[0] == [(1, 2), (2, 2)]
    assert reruns(5, f"let x, y, z: positive\n\n{claims}") == ([], [(7, "pass"), (8, "pass")])
    changed = reruns(1, f"let x: real\nlet y: positive\n{claims}")
    assert changed == ([(1, 1)], [(3, "refuted"), (4, "pass")])


def test_an_interrupted_batch_does_not_answer_the_next(started):
    checker, _ = started

    def interrupt(*_):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        checker.check(one("5 == 5\n6 == 6\n7 == 7"), interrupt)
    assert [c.verdict for c in checker.check(one("5 == 6\n6 == 7"))["item"]] == ["refuted"] * 2


def test_results_do_not_depend_on_order_workers_or_hash_seed(monkeypatch):
    texts = [text for _, text in spec("algebra")[::5] + spec("calculus")[:60:6]]
    expected = each(texts)
    monkeypatch.setenv("PORISM_WORKERS", "1")
    monkeypatch.setenv("PYTHONHASHSEED", str(os.getpid()))
    with Checker() as checker:
        found = checker.check({text: [Fence(1, text)] for text in reversed(texts)})
    assert [found[text][-1] for text in texts] == expected
