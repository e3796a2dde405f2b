"""A real Chromium on built sites, served from loopback under a sub-path."""

import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import sync_playwright

from needs import chromium

from .sample import build

SUB_PATH = "/notes/v2/"


@pytest.fixture(scope="package")
def browser():
    path = chromium()
    # No request can leave the machine. Playwright's routes would turn the browser's cache off.
    offline = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=[offline, "--no-proxy-server"])


@pytest.fixture(scope="package")
def sample(tmp_path_factory):
    return build(tmp_path_factory.mktemp("sample"))


@pytest.fixture
def visit(browser):
    """Opens a path of a built project. A console error, or a request elsewhere, fails the test."""
    servers, contexts, problems = [], [], []

    def open_page(project, path="", **options):
        class Handler(SimpleHTTPRequestHandler):
            def translate_path(self, path):
                self.directory = str(project.site)
                inside = path.startswith(SUB_PATH)
                return super().translate_path(path[len(SUB_PATH) - 1 :] if inside else "/missing")

            def send_head(self):
                del self.headers["If-Modified-Since"]  # two builds can end in the same second
                return super().send_head()

            def log_message(self, *_):
                pass

        server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        servers.append(server)
        origin = f"http://127.0.0.1:{server.server_port}"

        def note(request):
            if request.url.startswith("http") and not request.url.startswith(f"{origin}/"):
                problems.append(f"a request for {request.url}")

        contexts.append(browser.new_context(base_url=origin + SUB_PATH, **options))
        contexts[-1].on("request", note)
        page = contexts[-1].new_page()
        page.on(
            "console", lambda m: m.type == "error" and problems.append(f"{m.text} {m.location}")
        )
        page.on("pageerror", lambda error: problems.append(str(error)))
        page.goto(path)
        return page

    yield open_page
    for context in contexts:
        context.close()
    for server in servers:
        server.shutdown()
        server.server_close()
    assert problems == []
