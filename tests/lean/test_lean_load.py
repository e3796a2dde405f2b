"""Reading a snapshot and an index, which needs no Lean."""

import json
import os
import shutil
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from msgspec.structs import replace

from needs import REPO
from porism.checks.lean import SNAPSHOT_FILE, load
from porism.model.lean_settings import LeanSettings
from porism.read.settings import read_settings

THEOREM = "Diffusion.Schedule.noise_succ"
DOCS = "https://docs.example/lib"
INDEX = json.dumps(
    {
        "declarations": {
            "Real.sqrt": {"kind": "def", "docLink": "./Mathlib/Sqrt.html#Real.sqrt"},
            "script": {"kind": "def", "docLink": " JavaScript:alert(1)"},
        },
        "modules": {},
    }
).encode()


@pytest.fixture
def root(tmp_path):
    ignore = shutil.ignore_patterns(".lake", "items", "library")
    return shutil.copytree(REPO / "content", tmp_path / "content", ignore=ignore)


def formal(root, **changes):
    return load(root, replace(read_settings(root)[0].lean, **changes), root.parent / ".cache")


@pytest.fixture
def server():
    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            server.requests += 1
            self.send_response(server.status)
            self.send_header("Content-Length", str(server.length or len(server.body)))
            self.end_headers()
            self.wfile.write(server.body)

        def log_message(self, *args):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.requests, server.status, server.body, server.length = 0, 200, INDEX, None
        server.docs = f"http://127.0.0.1:{server.server_port}/docs"
        server.index = f"{server.docs}/declarations/declaration-data.bmp"
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.shutdown()


def test_a_snapshot_resolves_names_and_suggests(root):
    lean = formal(root)
    assert (lean.faults, lean.stale) == ((), False)
    assert lean.resolve(THEOREM).state == "proved"
    assert lean.resolve("Diffusion.Schedule.beta").declaration.kind == "field"
    for slip in ("Diffusion.Schedule.noise_suc", "noise_succ"):
        assert lean.resolve(slip).state == "unknown"
        assert THEOREM in lean.resolve(slip).hint


def test_with_nothing_configured_nothing_is_claimed(root):
    resolution = load(root, LeanSettings(), root).resolve(THEOREM)
    assert (resolution.state, resolution.url) == ("unchecked", None)


@pytest.mark.parametrize(
    "file",
    [
        "Diffusion/Schedule.lean",
        "Diffusion/Unlisted.lean",
        "lakefile.toml",
        "lean-toolchain",
        "lake-manifest.json",
    ],
)
def test_any_source_makes_it_stale(root, file):
    assert formal(root).is_source(root / "lean" / file)
    with (root / "lean" / file).open("a") as stream:
        stream.write(" ")
    assert formal(root).resolve(THEOREM).state == "stale"


def test_other_modules_or_a_missing_project_make_it_stale(root):
    assert formal(root, modules=("Diffusion.Schedule",)).stale
    shutil.rmtree(root / "lean")
    assert formal(root).stale


def test_line_ends_build_products_and_link_loops_do_not(root):
    for file in (root / "lean/Diffusion/Schedule.lean", root / SNAPSHOT_FILE):
        file.write_bytes(b"\xef\xbb\xbf" + file.read_bytes().replace(b"\n", b"\r\n"))
    (root / "lean/.lake").mkdir()
    (root / "lean/Diffusion/up").symlink_to("..")
    for name in (".lake/Built.lean", "notes.md"):
        (root / "lean" / name).write_text("x")
        assert not formal(root).is_source(root / "lean" / name)
    assert formal(root).resolve(THEOREM).state == "proved"
    assert formal(root).is_source(root / SNAPSHOT_FILE)


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda data: b'{"format": 99}', "format 99"),
        (lambda data: data[:500], "truncated"),
        (lambda data: b"<<<<<<< HEAD\n" + data, "malformed"),
        (lambda data: b"\xff" + data, "utf-8"),
        (lambda data: data.replace(b'"axioms"', b'"other"'), "axioms"),
        (lambda data: data.replace(b'"Diffusion.TwoStep"', b'"../../up"'), "name"),
    ],
)
def test_a_damaged_snapshot_is_one_fault_and_no_badge(root, damage, message):
    file = root / SNAPSHOT_FILE
    file.write_bytes(damage(file.read_bytes()))
    lean = formal(root)
    (fault,) = lean.faults
    assert (fault.file, fault.code) == (SNAPSHOT_FILE, "bad-value")
    assert message in fault.message and "porism lean" in fault.hint
    assert lean.resolve(THEOREM).state == "unchecked"


def test_a_missing_snapshot_is_a_fault(root):
    (root / SNAPSHOT_FILE).unlink()
    assert [fault.code for fault in formal(root).faults] == ["lean-unknown"]


def test_a_docs_url_links_unchecked_but_not_for_the_projects_own_names(root):
    lean = formal(root, docs=DOCS)
    resolution = lean.resolve("List.get?&")
    assert resolution.state == "unchecked"
    assert resolution.url == f"{DOCS}/find/?pattern=List.get%3F%26#doc"
    assert lean.resolve("Diffusion.typo").state == "unknown"


def test_an_index_file(root):
    (root / "index.bmp").write_bytes(INDEX)
    lean = formal(root, index="index.bmp", docs=DOCS)
    assert lean.resolve("Real.sqrt").state == "linked"
    assert lean.outside_url("Real.sqrt") == f"{DOCS}/Mathlib/Sqrt.html#Real.sqrt"
    assert lean.outside_url("script") is None
    assert lean.resolve("Real.sqrtt").hint == "Did you mean 'Real.sqrt'?"
    assert lean.is_source(root / "index.bmp")
    assert formal(root, index="index.bmp").resolve("Real.sqrt").url is None


@pytest.mark.parametrize("index", ["missing.bmp", "porism.toml", "../outside.bmp"])
def test_an_unusable_index_file_is_a_fault(root, index):
    (root.parent / "outside.bmp").write_bytes(INDEX)
    lean = formal(root, index=index)
    assert [fault.code for fault in lean.faults] == ["bad-value"]
    assert lean.resolve("Real.sqrt").state == "unchecked"


def test_an_index_url_is_fetched_once(root, server):
    for _ in range(2):
        lean = formal(root, index=server.index)
        assert lean.resolve("Real.sqrt").url == f"{server.docs}/Mathlib/Sqrt.html#Real.sqrt"
        assert lean.resolve("Real.other").state == "unknown"
    assert server.requests == 1


@pytest.mark.parametrize(("status", "body"), [(503, INDEX), (200, b"<html>Sign in</html>")])
def test_an_unreachable_index_does_not_make_a_name_missing(root, server, status, body):
    server.status, server.body = status, body
    lean = formal(root, index=server.index)
    assert [(each.code, each.severity) for each in lean.faults] == [("unreachable-url", "warning")]
    assert lean.resolve("Real.sqrt").state == "unchecked"
    assert lean.resolve(THEOREM).state == "proved"


def test_an_old_copy_stands_in_for_an_unreachable_index(root, server):
    formal(root, index=server.index)
    (copy,) = (root.parent / ".cache").iterdir()
    os.utime(copy, (0, 0))
    server.status = 503
    lean = formal(root, index=server.index)
    assert [fault.code for fault in lean.faults] == ["unreachable-url"]
    assert lean.resolve("Real.sqrt").state == "linked"
    assert lean.resolve("Real.newer").state == "unchecked"


def test_an_index_past_the_limit_is_refused(root, server):
    server.length = 2**30
    assert [fault.code for fault in formal(root, index=server.index).faults] == ["too-large"]
