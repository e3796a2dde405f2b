"""`porism check --external`, against a server that these tests start on loopback."""

import threading
import time
from email.utils import formatdate
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from porism.checks.external import PER_HOST, is_public
from projects import source


class Handler(BaseHTTPRequestHandler):
    def answer(self):
        server, name = self.server, self.path.split("/")[1]
        with server.lock:
            is_first = all(path != self.path for _, path, _ in server.seen)
            server.seen.append((self.command, self.path, time.monotonic()))
            server.busy += 1
            server.busiest = max(server.busiest, server.busy)
        time.sleep({"slow": 0.1, "silent": 1}.get(name, 0))
        with server.lock:
            server.busy -= 1
        if name == "hangs-up-on-head" and self.command == "HEAD":
            return
        status, headers = {
            "no-head": (404 if self.command == "HEAD" else 200, {}),
            "moved": (301, {"Location": self.path.removeprefix("/moved")}),
            "loop": (302, {"Location": "/loop"}),
            "renamed": (302, {"Location": f"http://localhost:{server.server_port}/inner"}),
            "to-mail": (302, {"Location": "mailto:a@example.org"}),
            "busy": (429 if is_first else 200, {"Retry-After": "1"}),
            "closed": (503, {"Retry-After": formatdate(time.time() + 3600, usegmt=True)}),
        }.get(name, (int(name) if name.isdigit() else 200, {}))
        self.send_response(status)
        for header in headers.items():
            self.send_header(*header)
        self.end_headers()

    do_HEAD = do_GET = answer

    def log_message(self, *_):
        pass


@pytest.fixture
def server():
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.seen, server.busy, server.busiest, server.lock = [], 0, 0, threading.Lock()
        server.url = f"http://127.0.0.1:{server.server_port}"
        server.handle_error = lambda *_: None  # a client that gave up
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


def linking(server, *paths):
    return {"items/rem-a.md": source("\n\n".join(f"[it]({server.url}/{path})" for path in paths))}


TRUSTING = "--external", "--allow-private"


@pytest.mark.parametrize(
    ("path", "codes"),
    [
        ("200", []),
        ("no-head", []),
        ("hangs-up-on-head", []),
        ("moved/moved/200", []),
        ("404", ["dead-url"]),
        ("moved/410", ["dead-url"]),
        ("403", ["unreachable-url"]),
        ("500", ["unreachable-url"]),
        ("loop", ["unreachable-url"]),
        ("to-mail", ["unreachable-url"]),
    ],
)
def test_only_a_servers_own_word_makes_a_link_dead(desk, server, path, codes):
    assert desk(linking(server, path)).codes(*TRUSTING) == codes


def test_a_time_out_is_not_a_dead_link(desk, server):
    (found,) = desk(linking(server, "silent")).report(*TRUSTING, "--timeout", 0.1)["diagnostics"]
    assert (found["code"], found["severity"]) == ("unreachable-url", "warning")


def test_sources_and_cited_works_are_checked_and_each_address_once(desk, server):
    references = f"{{references: [{{title: A, url: '{server.url}/404#a'}}]}}"
    files = {
        "items/rem-a.md": source(f"[@w]\n\n<{server.url}/404#b>", sources=references),
        "porism.toml": 'bibliography = "r.bib"',
        "r.bib": f"@misc{{w, title={{W}}, url={{{server.url}/404}}}}",
    }
    found = desk(files).report(*TRUSTING)["diagnostics"]
    assert [(each["code"], each["line"]) for each in found] == [("dead-url", n) for n in (2, 5, 7)]
    assert [method for method, _, _ in server.seen] == ["HEAD", "GET"]


def test_only_good_answers_are_kept(desk, server):
    project = desk(linking(server, "200", "404"))
    project.codes(*TRUSTING)
    server.seen.clear()
    assert project.codes(*TRUSTING) == ["dead-url"]
    assert {path for _, path, _ in server.seen} == {"/404"}


def test_a_host_is_asked_concurrently_up_to_its_limit(desk, server):
    assert desk(linking(server, *(f"slow/{n}" for n in range(8)))).codes(*TRUSTING) == []
    assert server.busiest == PER_HOST


def test_retry_after_is_obeyed(desk, server):
    assert desk(linking(server, "busy")).codes(*TRUSTING) == []
    (_, _, first), (_, _, second) = server.seen
    assert second - first > 0.9


def test_a_long_retry_after_ends_the_asking(desk, server):
    assert desk(linking(server, "closed")).codes(*TRUSTING) == ["unreachable-url"]
    assert len(server.seen) == 1


def test_nothing_is_asked_without_the_flag_or_of_a_private_address(desk, server):
    project = desk(linking(server, "200"))
    assert project.codes() == []
    (found,) = project.report("--external")["diagnostics"]
    assert "private or loopback" in found["message"]
    assert server.seen == []


def test_a_redirect_to_a_private_address_is_not_followed(desk, server):
    report = desk(linking(server, "renamed")).report("--external", "--allow-host", "127.0.0.1")
    assert "'localhost' is a private" in report["diagnostics"][0]["message"]
    assert [path for _, path, _ in server.seen] == ["/renamed"]


def test_which_addresses_are_public():
    """A pure function: nothing is contacted."""
    private = "127.0.0.1 10.1.2.3 192.168.0.1 169.254.0.1 100.64.0.1 0.0.0.0 224.0.0.1 ::1 ::"
    private += " fe80::1 fd00::1 fec0::1 ::ffff:10.0.0.1 ::10.0.0.1 64:ff9b::a00:1 2002:a00:1::"
    assert [address for address in private.split() if is_public(address)] == []
    assert all(map(is_public, ["93.184.216.34", "2606:2800::1", "64:ff9b::5db8:d822"]))
