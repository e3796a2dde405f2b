"""The site under a development server: it follows the files, and renders a page when asked."""

import gc
import threading
import traceback
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from pathlib import Path

from porism.build import search
from porism.build.site import Shell, Site
from porism.build.watcher import Watcher
from porism.build.workspace import Workspace
from porism.checks.severity import settle
from porism.faults import Fault
from porism.model.language import ENGLISH
from porism.output.html.content import ASSETS, Content, Host
from porism.output.html.templates import render
from porism.read.documents import parse_docstring
from porism.read.project import Project

ERRORS = f"{ASSETS}/errors.html"  # of the whole library, for any page to show

_SETTLE = 0.01  # seconds, for an editor to finish saving
_IDLE = 0.3  # seconds without a change before the whole library is examined
_MANY = 200  # changes at once; beyond that the system may have dropped some
_SAMPLE = "## Proof\n\n1.1 By [[a]], *so* $\\frac12 > 0$. [given]"


class Live:
    def __init__(self, report: Callable[[list[Fault], Path], None]) -> None:
        self._report = report
        self._lock = threading.RLock()  # held to replace the site, and to render from it
        self._wake_up, self._closed = threading.Event(), False
        self._decided = threading.Event()  # claims that were pending have their verdicts
        self._workspace: Workspace | None = None
        self._watcher: Watcher | None = None
        self._on_change: Callable[[Site, bool], None] = lambda site, host_files: None
        self._index = _Index()
        self._examined: tuple[Site | None, list[Fault]] = None, []
        self._examination = threading.Lock()

    def configure(self, project: Project, host: Host) -> Site:
        """The site now, under these settings. The host calls this before each of its builds."""
        with self._lock:
            self._host = host
            if self._workspace and self._workspace.project == project:
                self.refresh()
                self._show(Site(self._site.snapshot, host, self._workspace.cache))
            else:
                self._release()
                self._workspace = Workspace(project)
                self._rescan()
                gc.freeze()  # or each full collection walks the whole library
            return self._site

    def host_built(self, around: Callable[[Site], Shell], ordinary: Sequence[Content]) -> None:
        self._around, self._ordinary = around, ordinary
        self._shell: Shell | None = None

    def paused(self) -> AbstractContextManager[bool]:
        """While this is held, nothing else renders or refreshes."""
        return self._lock

    def watch(self, on_change: Callable[[Site, bool], None]) -> None:
        """`on_change` is also told whether a file of the host's own changed."""
        self._on_change = on_change
        threading.Thread(target=self._follow, daemon=True).start()

    def refresh(self) -> None:
        with self._lock:
            if not self._watcher or not (workspace := self._workspace):
                return
            if not (changed := self._watcher.take()) and not self._decided.is_set():
                return
            self._decided.clear()
            if rescan := any(changed.values()) or len(changed) > _MANY:
                self._rescan()
            else:  # other files, such as images, can still mend or break a link
                sources = [path for path in changed if workspace.matters(path)]
                snapshot = workspace.snapshot(sources, later=self._on_verdicts)
                self._show(Site(snapshot, self._host, workspace.cache))
            docs_dir = workspace.project.docs_dir
            self._on_change(self._site, rescan or any(docs_dir in p.parents for p in changed))

    def read(self, path: str) -> bytes | None:
        if path.startswith(f"{search.FOLDER}/"):
            return self._index.read(self._site, self._ordinary, path)
        if path == ERRORS:
            errors = [fault for fault in self._examine() if fault.severity == "error"]
            return render("faults", ENGLISH, faults=errors).encode() if errors else b""
        with self._lock:
            self._shell = self._shell or self._around(self._site)
            return self._site.read(path, self._shell)

    def close(self) -> None:
        self._closed = True
        self._wake_up.set()
        self._release()

    def _on_verdicts(self) -> None:
        self._decided.set()
        self._wake_up.set()

    def _release(self) -> None:
        if self._watcher:
            self._watcher.close()
        if self._workspace:
            self._workspace.close()
        self._watcher = self._workspace = None

    def _rescan(self) -> None:
        """Watch afresh, since a folder may have been replaced, and then read everything."""
        assert self._workspace
        old = self._watcher
        hosts = self._workspace.project.docs_dir
        self._watcher = Watcher(self._workspace.folders(), hosts, self._wake_up)
        if old:
            old.close()
        self._show(Site(self._workspace.snapshot(), self._host, self._workspace.cache))

    def _show(self, site: Site) -> None:
        self._site, self._shell = site, None

    def _follow(self) -> None:
        if not self._wake_up.wait(_IDLE):
            with self._lock:  # after a warm start, the first save would wait for the parser to load
                parse_docstring(_SAMPLE, self._site.library.typesetter)
        while not self._closed:
            try:
                if not self._wake_up.wait(_IDLE):
                    self._examine()
                    self._wake_up.wait()
                self._wake_up.clear()
                while self._wake_up.wait(_SETTLE) and not self._closed:
                    self._wake_up.clear()
                self.refresh()
            except Exception:  # the author's next save may well get past it
                traceback.print_exc()
                self._wake_up.wait()

    def _examine(self) -> list[Fault]:
        """All faults. Gives way to requests between files, and stops when the site changes."""
        with self._examination:
            site, before = self._site, self._examined[1]
            if self._examined[0] is site:
                return before
            found: list[Fault] = []
            for batch in site.snapshot.examine():
                with self._lock:
                    if self._site is not site:
                        return []
                found += batch
            faults = sorted(settle(site.library, found) + site.figures.faults(site.documents))
            self._examined = site, faults
        known = {(fault.file, fault.code, fault.message) for fault in before}
        fresh = [f for f in faults if (f.file, f.code, f.message) not in known]
        self._report(fresh, site.library.project.root)
        return faults


class _Index:
    """The search index, made when someone first searches after a change."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._files: dict[str, bytes] = {}
        self._made_from: tuple[object, object] | None = None

    def read(self, site: Site, ordinary: Sequence[Content], path: str) -> bytes | None:
        with self._lock:
            if self._made_from != (site.snapshot, ordinary):
                self._files = search.Indexer(site).files(ordinary)
                self._made_from = site.snapshot, ordinary
            return self._files.get(path)
