"""MkDocs's events, each passed on to the compiler.

Items never enter MkDocs's page loop. A build writes them once MkDocs is done, and the server
renders them on request.
"""

import gc
import logging
from pathlib import Path
from typing import Any, Literal

import click
from jinja2 import Environment
from mkdocs.config import config_options
from mkdocs.config.base import Config
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import Abort, PluginError
from mkdocs.livereload import LiveReloadServer
from mkdocs.plugins import BasePlugin, event_priority
from mkdocs.structure.files import Files
from mkdocs.structure.nav import Navigation
from mkdocs.structure.pages import Page

from mkdocs_porism import settings, sitemap, theme
from mkdocs_porism.files import LibraryFiles
from mkdocs_porism.navigation import attach
from mkdocs_porism.ordinary import OrdinaryPages
from mkdocs_porism.server import Server
from mkdocs_porism.shell import MaterialShell
from porism.build.leftovers import Leftovers
from porism.build.live import Live
from porism.build.site import Site
from porism.build.workspace import Workspace
from porism.build.writer import write_site
from porism.faults import Fault, Refusal
from porism.model.counting import counted
from porism.output.report.text import lines
from porism.output.tracking import start_recording
from porism.read.project import DEFAULT_ROOT

log = logging.getLogger("mkdocs.plugins.porism")


class PorismConfig(Config):  # type: ignore[no-untyped-call]
    root = config_options.Type(str, default=DEFAULT_ROOT)


class PorismPlugin(BasePlugin[PorismConfig]):  # type: ignore[no-untyped-call]
    _serving = False
    _leftovers: Leftovers | None = None
    _live: Live | None = None
    _server: Server | None = None

    def on_startup(self, *, command: Literal["build", "gh-deploy", "serve"], dirty: bool) -> None:
        self._serving = command == "serve"

    def on_config(self, config: MkDocsConfig) -> None:
        self._pages = OrdinaryPages(config, lambda: self._site)
        theme.prepare(config)

    def on_pre_build(self, *, config: MkDocsConfig) -> None:
        """Runs before MkDocs empties the old site, so an error leaves that as it was."""
        self._reads = start_recording()  # what MkDocs's own pages take from the library
        try:
            project = settings.project_of(config, self.config.root)
            host = settings.host_of(config, project, self._serving)
            if self._serving:
                self._live = self._live or Live(self._report)
                self._site = self._live.configure(project, host)
                return
            with Workspace(project) as workspace:
                snapshot = workspace.snapshot()
                gc.freeze()  # the library lives to the end, and forked workers need not copy it
                gc.set_threshold(100_000)  # queries' answers last too, so collect seldom
                self._site = Site(snapshot.published(), host, workspace.cache)
                faults = snapshot.faults
                if not any(fault.severity == "error" for fault in faults):
                    faults = sorted(faults + self._site.figures.faults(self._site.documents))
        except Refusal as refusal:
            raise PluginError(str(refusal)) from None
        self._report(faults, project.root)
        if errors := sum(fault.severity == "error" for fault in faults):
            raise PluginError(f"{counted(errors, 'error')}: the site was left as it was.")
        self._leftovers = Leftovers(Path(config.site_dir), project.cache_dir)

    def on_files(self, files: Files, /, *, config: MkDocsConfig) -> Files:
        self._files = LibraryFiles(files, config, self._site)
        return self._files

    def on_nav(self, nav: Navigation, /, *, config: MkDocsConfig, files: Files) -> None:
        self._nav, self._section = nav, attach(nav, self._site)

    def on_page_markdown(self, markdown: str, /, *, page: Page, **_: Any) -> None:
        self._pages.retitle(page)

    @event_priority(50)  # before other plugins read the content
    def on_page_content(self, html: str, /, *, page: Page, **_: Any) -> str:
        return self._pages.finish(html, page)

    def on_env(self, env: Environment, /, **_: Any) -> None:
        theme.keep_compiled(env)
        self._env = env

    def on_post_page(self, output: str, /, **_: Any) -> str:
        return theme.adapt(output)

    def on_post_template(self, output_content: str, /, **_: Any) -> str:
        return theme.adapt(output_content)

    @event_priority(-50)  # after Material's search plugin, whose index we replace
    def on_post_build(self, *, config: MkDocsConfig) -> None:
        folder = Path(config.site_dir)
        theme.write_search_stub(folder)
        self._shell = MaterialShell(config, self._env, self._nav, self._section, self._files)
        if self._server:
            self._server.built(self._reads, self._shell, self._pages.contents)
        elif not (self._serving and _reloads()):
            shell = self._shell.around(self._site)
            write_site(self._site, shell, self._pages.contents, folder, self._leftovers)
            sitemap.complete(folder, self._site)
        self._release()

    def on_build_error(self, *, error: Exception) -> None:
        self._release()
        if isinstance(error, OSError):  # such as a full disk, for which MkDocs gives a traceback
            log.error(f"The site could not be built: {error}")
            raise Abort("Aborted.")

    def on_serve(self, server: LiveReloadServer, /, *, config: MkDocsConfig, **_: Any) -> None:
        if self._live:
            self._server = Server(server, self._live, config.docs_dir)
            self._server.built(self._reads, self._shell, self._pages.contents)

    def on_shutdown(self) -> None:
        self._release()
        if self._live:
            self._live.close()
        self._live = self._server = None

    def _release(self) -> None:
        if self._leftovers:
            self._leftovers.close()
        self._leftovers = None

    def _report(self, faults: list[Fault], root: Path) -> None:
        for severity, level in (("warning", logging.WARNING), ("error", logging.ERROR)):
            if found := [fault for fault in faults if fault.severity == severity]:
                log.log(level, "\n".join(lines(found, root)))


def _reloads() -> bool:
    """Under --no-livereload MkDocs never calls on_serve, and tells plugins in no other way."""
    context = click.get_current_context(silent=True)
    return bool(context and context.params.get("livereload"))
