"""What is at each path of the site. A build writes every path, and the server asks for one."""

import posixpath
import re
from collections.abc import Callable
from functools import cached_property, partial

from porism.build.cache import Cache
from porism.checks.figures import Figures, diagrams_in
from porism.checks.snapshot import Snapshot
from porism.library.addresses import route_of
from porism.library.attachments import linked_files
from porism.library.labels import labelled
from porism.model.documents import AnyDocument, Item, Page
from porism.output.html import library_data
from porism.output.html.assets import assets
from porism.output.html.chips import CHIPS_ROUTE, chips_page
from porism.output.html.content import ASSETS, ROOT, Content, Host
from porism.output.html.explorer import explorer
from porism.output.html.glossary import glossary_page
from porism.output.html.item_page import item_page
from porism.output.html.lean import module_page, module_route, modules_page
from porism.output.html.links import Links
from porism.output.html.overviews import coverage, overview
from porism.output.html.prose import figure_path, file_path
from porism.output.html.reading_page import reading_page
from porism.output.html.renderer import Renderer
from porism.output.html.templates import render
from porism.output.queries import Queries
from porism.output.tracking import Tracker
from porism.read.names import id_problem

Shell = Callable[[Content], str]  # wraps a page in the host's theme
# Gives a page, other HTML, or a finished file. It is handed names, and asks for all else.
Make = Callable[[], Content | str | bytes]

_TO_ITEM = re.compile(f"{ROOT}item/".encode())  # twice as quick as `bytes.replace`


def rooted(html: str, path: str) -> bytes:
    """HTML for the file at `path`, with every link relative to it."""
    up, data = b"../" * path.removeprefix("./").count("/"), html.encode()
    if path.startswith("item/"):  # most of its links are to items, which are nearer than the root
        data = _TO_ITEM.sub(up[3:] or b"./", data)
    return data.replace(ROOT.encode(), up or b"./")


class Site:
    def __init__(self, snapshot: Snapshot, host: Host, cache: Cache) -> None:
        self.snapshot, self.library, self.host = snapshot, snapshot.library, host
        self.figures = Figures(self.library, cache.memo("figure"))
        self.ask = Queries(snapshot, self.figures)
        self.renderer = Renderer(Links(self.ask, host))
        self.tracker = Tracker((host, self.library.settings.macros, self.library.language))
        for owner in (self.ask, self.renderer.links, self.renderer):
            self.tracker.adopt(owner)

    def read(self, path: str, shell: Shell) -> bytes | None:
        make = self._find(path)
        return self.finish(path, make, shell) if make else None

    def finish(self, path: str, make: Make, shell: Shell) -> bytes:
        made = make()
        if isinstance(made, bytes):
            return made
        return rooted(shell(made) if isinstance(made, Content) else made, path)

    def batches(self) -> list[dict[str, Make]]:
        """Every file. A reading page comes with its items, whose bodies it shares."""
        homes = self.library.contents.homes
        batches = {id: self._files_of(page) for id, page in self.library.pages.items()}
        for number, (id, item) in enumerate(self.library.items.items()):
            batches.setdefault(homes.get(id, f"/{number // 20}"), {}).update(self._files_of(item))
        return [self._general, self._assets | self.attachments, *batches.values()]

    def routes(self) -> list[str]:
        """Of the pages that belong in a sitemap."""
        documents: list[AnyDocument] = [*self.library.pages.values(), *self.library.items.values()]
        return [*self._general_pages, *map(route_of, documents)]

    @cached_property
    def documents(self) -> list[AnyDocument]:
        """Those whose text is on the site."""
        library = self.library
        folders = {"", *library.contents.folders}
        overviews: list[AnyDocument] = [*library.categories.values(), *library.pathways.values()]
        shown = [document for document in overviews if document.id in folders]
        return [*library.items.values(), *library.pages.values(), *shown]

    def _find(self, path: str) -> Make | None:
        name = posixpath.basename(path.removesuffix("/index.html").removesuffix(".html"))
        names = (name, posixpath.basename(posixpath.dirname(path)))
        for document in filter(None, map(self.library.find, names)):
            if make := self._files_of(document).get(path):
                return make
        if path.startswith((f"{ASSETS}/files/", f"{ASSETS}/figures/")):
            return self.attachments.get(path)
        return self._general.get(path) or self._assets.get(path)

    def _files_of(self, document: Item | Page) -> dict[str, Make]:
        renderer, path = self.renderer, self.host.path(route_of(document))
        if id_problem(document.id):
            return {}
        aliases = [a.text for a in document.aliases if self.library.find(a.text) is document]
        redirects = {self.host.path(f"item/{a}"): partial(self._redirect, a) for a in aliases}
        page = reading_page if isinstance(document, Page) else item_page
        return {**redirects, path: partial(page, renderer, document.id)}

    def _redirect(self, alias: str) -> str:
        return render("redirect", self.ask.language, href=self.renderer.links.href(alias))

    def _graph_json(self) -> bytes:
        from porism.output.export import node_link_json  # it imports networkx

        return node_link_json(labelled(self.ask.shape(), self.ask.label)).encode()

    @cached_property
    def _general_pages(self) -> dict[str, Make]:
        renderer, modules = self.renderer, self.snapshot.evidence.formal.modules
        pages: dict[str, Make] = {
            posixpath.join("library", folder, ""): partial(overview, renderer, folder)
            for folder in ("", *self.library.contents.folders)
        }
        pages |= {"graph/": partial(explorer, renderer), "coverage/": partial(coverage, renderer)}
        if self.library.has_glossary_page:
            pages["glossary/"] = partial(glossary_page, renderer.links)
        if modules:
            pages["lean/"] = partial(modules_page, renderer.links)
        return pages | {module_route(n): partial(module_page, renderer.links, n) for n in modules}

    @cached_property
    def _general(self) -> dict[str, Make]:
        pages = {self.host.path(route): make for route, make in self._general_pages.items()}
        for page in self.library.pages.values():  # one may be named like the folder beside it
            pages.pop(self.host.path(route_of(page)), None)
        pages[self.host.path(CHIPS_ROUTE)] = partial(chips_page, self.library.language)
        data = partial(library_data.library_data, self.renderer)
        return {"graph.json": self._graph_json, library_data.PATH: data, **pages}

    @cached_property
    def _assets(self) -> dict[str, Make]:
        return {**assets(self.library.language, self.library.settings.all_kinds)}

    @cached_property
    def attachments(self) -> dict[str, Make]:
        """Only those that shown text uses."""
        root = self.library.project.root
        files = (f for d in self.documents for f in linked_files(self.library, d).values())
        found: dict[str, Make] = {file_path(file): (root / file).read_bytes for file in files}
        self.figures.faults(self.documents)
        for _, diagram in diagrams_in(self.documents):
            if (drawing := self.ask.drawing(diagram.kind, diagram.source)) and drawing.svg:
                found[figure_path(drawing)] = drawing.svg.encode
        return found
