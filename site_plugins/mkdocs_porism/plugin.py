"""MkDocs's events, each passed on to the compiler.

Items never enter MkDocs's page loop. A build writes them once MkDocs is done, and the server
renders them on request.
"""

import gc
import logging
from contextlib import closing
from pathlib import Path
from typing import Any, Literal

import click
from jinja2 import Environment
from mkdocs.config import config_options
from mkdocs.config.base import Config
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import Abort, PluginError
from mkdocs.livereload import LiveReloadServer
from mkdocs.plugins import BasePlugin, CombinedEvent, event_priority
from mkdocs.structure.files import Files
from mkdocs.structure.nav import Navigation
from mkdocs.structure.pages import Page

from mkdocs_porism import drafts, settings, sitemap, theme
from mkdocs_porism.files import LibraryFiles
from mkdocs_porism.navigation import attach
from mkdocs_porism.ordinary import OrdinaryPages
from mkdocs_porism.server import Server
from mkdocs_porism.shell import MaterialShell
from porism.build import search
from porism.build.leftovers import Leftovers
from porism.build.live import Live
from porism.build.site import Site
from porism.build.workspace import Workspace
from porism.build.writer import write_index, write_pages
from porism.faults import Fault, Refusal
from porism.model.counting import counted
from porism.output.report.text import lines
from porism.output.tracking import start_recording
from porism.read.project import DEFAULT_ROOT

log = logging.getLogger("mkdocs.plugins.porism")

_LEAVE = " To leave a page to MkDocs, put `porism: false` in its front matter."


class PorismConfig(Config):  # type: ignore[no-untyped-call]
    root = config_options.Type(str, default=DEFAULT_ROOT)
    prefix = config_options.Type(str, default="")
    leave_pages = config_options.Type((list, str), default="")
    leave_syntax = config_options.Optional(config_options.Type((list, str)))


class PorismPlugin(BasePlugin[PorismConfig]):  # type: ignore[no-untyped-call]
    _is_started = _serving = _is_dirty = False
    _host_config: MkDocsConfig | None = None
    _leftovers: Leftovers | None = None
    _indexing: search.Indexing | None = None
    _live: Live | None = None
    _server: Server | None = None

    def on_startup(self, *, command: Literal["build", "gh-deploy", "serve"], dirty: bool) -> None:
        self._is_started, self._serving = True, command == "serve"
        self._is_dirty = dirty

    @event_priority(50)  # before the search plugin, which we may turn on
    def on_config(self, config: MkDocsConfig) -> None:
        # mkdocs-static-i18n builds again with the same settings for each further language. Those
        # builds add ordinary pages, and share the library of the first.
        self._is_repeat, self._host_config = config is self._host_config, config
        if self._is_repeat:
            return
        if not self._is_started and _reloads():
            log.warning(
                "Porism was turned on while serving. Start the server again: until then it shows "
                "no drafts, and does not follow changes to the library."
            )
        try:
            self._project = settings.project_of(config, self.config)
        except Refusal as refusal:
            raise PluginError(str(refusal)) from None
        self._pages = OrdinaryPages(config, lambda: self._site)
        theme.prepare(config)
        theme.add_assets(config, self._project.hosting)

    def on_pre_build(self, *, config: MkDocsConfig) -> None:
        """Runs before MkDocs empties the old site, so an error leaves that as it was."""
        if self._is_repeat:
            return
        project = self._project
        self._reads = start_recording()  # what MkDocs's own pages take from the library
        self._folder = Path(config.site_dir, project.hosting.prefix)
        try:
            host = settings.host_of(config, project, self._serving)
            if self._serving:
                self._live = self._live or Live(self._report)
                self._site = self._live.configure(project, host)
                return
            with Workspace(project) as workspace:
                snapshot = workspace.snapshot()
                gc.freeze()  # the library lives to the end, and forked workers need not copy it
                gc.set_threshold(1_000_000)  # queries' answers last too, so collect seldom
                self._site = Site(workspace.published(snapshot), host, workspace.cache)
            self._indexing = search.begin(self._site)  # its worker must not inherit an open cache
            with closing(workspace.cache):
                faults = snapshot.faults
                if not any(fault.severity == "error" for fault in faults):
                    faults = sorted(faults + self._site.figures.faults(self._site.documents))
        except Refusal as refusal:
            raise PluginError(str(refusal)) from None
        self._report(faults, project.root)
        if (language := snapshot.library.language).base != "en" and not language.labels:
            log.info(f"Porism has no labels in '{language.code}'. See `porism labels --help`.")
        if errors := [fault.file for fault in faults if fault.severity == "error"]:
            ordinary = self._site.library.ordinary.values()
            hint = _LEAVE if any(p.file in errors for p in ordinary) else ""
            raise PluginError(
                f"{counted(len(errors), 'error')}: the site was left as it was.{hint}"
            )
        self._leftovers = Leftovers(self._folder, project.cache_dir)

    @event_priority(100)  # before a blog lists them
    def _exclude_drafts(self, files: Files, /, **_: Any) -> None:
        drafts.exclude(files, self._site)

    @event_priority(-200)  # after other plugins have added, moved and replaced files
    def _add_library(self, files: Files, /, *, config: MkDocsConfig) -> Files:
        self._files = LibraryFiles(files, config, self._site)
        if not self._is_repeat:
            self._files.add_home()
            theme.add_palette(config, self._site.ask.language.say)
        return self._files

    on_files = CombinedEvent(_exclude_drafts, _add_library)

    def on_nav(self, nav: Navigation, /, *, config: MkDocsConfig, files: Files) -> None:
        if not self._serving:
            drafts.prune(nav, self._site)
            drafts.forget(files if self._is_dirty else ())
        self._nav, self._section = nav, attach(nav, self._site)

    def on_page_markdown(self, markdown: str, /, *, page: Page, **_: Any) -> None:
        self._pages.retitle(page)

    @event_priority(50)  # before other plugins read the content
    def on_page_content(self, html: str, /, *, page: Page, **_: Any) -> str:
        return self._pages.finish(html, page)

    def on_env(self, env: Environment, /, *, config: MkDocsConfig, **_: Any) -> None:
        theme.prepare_templates(env)
        if not self._is_repeat:
            self._shell = MaterialShell(config, env, self._nav, self._section, self._files)

    def on_post_page(self, output: str, /, **_: Any) -> str:
        return theme.adapt(output, self._project.hosting)

    def on_post_template(self, output_content: str, /, **_: Any) -> str:
        return theme.adapt(output_content, self._project.hosting)

    @event_priority(-50)  # after Material's search plugin, whose index we replace
    def on_post_build(self, *, config: MkDocsConfig) -> None:
        site, contents = self._site, self._pages.contents
        theme.write_search_stub(Path(config.site_dir))
        self._shell.write_script(site, Path(config.site_dir))
        if self._server:
            self._tell(self._server)
        elif not (self._serving and _reloads()):
            self._indexing = indexing = self._indexing or search.begin(site)
            indexing.give(contents)
            if not self._is_repeat:
                write_pages(site, self._shell.around(site), self._folder, self._leftovers)
            write_index(indexing.result(), self._folder)
            sitemap.complete(Path(config.site_dir), site)
            gc.freeze()  # or Python takes all the answers apart before it exits
        self._release()

    def on_build_error(self, *, error: Exception) -> None:
        self._release()
        if isinstance(error, OSError):  # such as a full disk, for which MkDocs gives a traceback
            log.error(f"The site could not be built: {error}")
            raise Abort("Aborted.")

    def on_serve(self, server: LiveReloadServer, /, *, config: MkDocsConfig, **_: Any) -> None:
        if self._live:
            self._server = Server(server, self._live, config.docs_dir)
            self._tell(self._server)

    def on_shutdown(self) -> None:
        self._release()
        if self._live:
            self._live.close()
        self._live = self._server = self._host_config = None

    def _tell(self, server: Server) -> None:
        contents = list(self._pages.contents)
        server.built(self._reads, self._shell, contents, self._project.hosting.prefix)

    def _release(self) -> None:
        if self._indexing:
            self._indexing.close()
        if self._leftovers:
            self._leftovers.close()
        self._indexing = self._leftovers = None

    def _report(self, faults: list[Fault], root: Path) -> None:
        for severity, level in (("warning", logging.WARNING), ("error", logging.ERROR)):
            if found := [fault for fault in faults if fault.severity == severity]:
                log.log(level, "\n".join(lines(found, root)))


def _reloads() -> bool:
    """Under --no-livereload MkDocs never calls on_serve, and tells plugins in no other way."""
    context = click.get_current_context(silent=True)
    return bool(context and context.params.get("livereload"))
