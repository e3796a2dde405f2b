"""Runs the stages of an import, and holds the files that it would write."""

from pathlib import Path
from typing import Any

from msgspec import Struct

from porism.authoring.importer import documents
from porism.authoring.importer.bibliography import Bibliography
from porism.authoring.importer.dependencies import dependencies
from porism.authoring.importer.destination import Destination
from porism.authoring.importer.images import Images
from porism.authoring.importer.kinds import PREFIXES
from porism.authoring.importer.labels import Labels
from porism.authoring.importer.names import Names, assign_ids, slug
from porism.authoring.importer.nodes import Command, Nodes, Page, is_command, name_in
from porism.authoring.importer.notes import Note, Notes, Place
from porism.authoring.importer.outline import Outline
from porism.authoring.importer.proofs import attach_proofs
from porism.authoring.importer.prose import Shared, Writer
from porism.authoring.importer.reader import LatexReader
from porism.authoring.importer.sources import Sources, shown
from porism.authoring.importer.titles import assign_titles
from porism.authoring.importer.vocabulary import BYLINE, CITATIONS
from porism.faults import Refusal
from porism.model.lean_settings import WEB_URL
from porism.model.settings import FILE
from porism.read.files import MAX_FILE_BYTES, compose
from porism.tex import Typesetter


class Plan(Struct, frozen=True):
    destination: Destination
    new: dict[str, bytes]  # by path under the root
    extended: dict[str, bytes]  # porism.toml and the bibliography
    results: int
    pages: int
    notes: list[Note]

    def write(self) -> None:
        self.destination.write(self.new, self.extended)


def plan_import(source: Path, root: Path, project: Path | None = None, category: str = "") -> Plan:
    """Raises Refusal if a file is in the way, or the source is past a limit."""
    try:
        return _Import(Sources(source, project), Destination(root)).plan(category)
    except RecursionError:
        raise Refusal(f"{source} is nested too deeply.") from None


class _Import:
    def __init__(self, sources: Sources, destination: Destination) -> None:
        self.sources, self.destination, self.notes = sources, destination, Notes()
        settings = destination.settings
        reader = LatexReader(sources, settings.macros, bool(destination.ids), self.notes)
        nodes, self.macros = reader.read()
        self.outline = outline = Outline(
            nodes, reader.theorems, Place(shown(sources.source), 1), self.notes
        )
        attach_proofs(outline, self.notes)
        units = [*outline.results, outline.front, *outline.pages]
        self.shared = Shared(
            Labels(units, outline.levels, Typesetter(settings.macros | self.macros), self.notes),
            Bibliography(
                outline.about, outline.references, destination.entries(), sources, self.notes
            ),
            Images(sources, self.notes),
            outline.levels,
            self.notes,
        )

    def plan(self, category: str) -> Plan:
        outline, destination, images = self.outline, self.destination, self.shared.images
        pages = [outline.front] * outline.front_is_page() + outline.pages
        if not pages:
            raise Refusal(
                f"{shown(self.sources.source)} has no text to import. Give the main file."
            )
        assign_titles(outline.results, [outline.front, *outline.pages], self.shared)
        title = outline.front.title if outline.front.heading else self.sources.name()
        outline.front.title = "Opening" if outline.pages else title
        category = slug(category or title) or "notes"
        folder, images.folder = f"library/{category}", f"images/{category}"
        kinds = self._new_kinds()
        # A second import of one document must clash with the first, not slip past it.
        others = [] if (destination.root / folder / "_pathway.md").exists() else destination.ids
        assign_ids(outline.results, pages, destination.settings.all_kinds | kinds, others)

        texts = self._items() | {
            f"{folder}/{page.id}.md": self._page(page, page.body) for page in pages
        }
        parts = [Writer(page, self.shared).title(page.part or []) or title for page in pages]
        texts[f"{folder}/_pathway.md"] = documents.pathway(pages, parts)
        texts[f"{folder}/_category.md"] = self._overview(
            title, [] if outline.front in pages else outline.front.body
        )
        new = {file: compose(text).encode() for file, text in texts.items()}
        if large := next((file for file, data in new.items() if len(data) > MAX_FILE_BYTES), None):
            raise Refusal(
                f"{large} would be over {MAX_FILE_BYTES:,} bytes. Split it with headings."
            )
        new |= {
            f"{images.folder}/{name}": self.sources.read_bytes(path)
            for path, name in images.copies.items()
        }
        destination.refuse_clashes(list(new))
        return Plan(
            destination,
            new,
            self._extended(kinds),
            len(outline.results),
            len(pages),
            sorted(self.notes),
        )

    def _new_kinds(self) -> dict[str, str]:
        known = self.destination.settings.all_kinds
        new = dict.fromkeys(each.kind for each in self.outline.results if each.kind not in known)
        prefixes = Names([*known, *known.values()])
        return {kind: prefixes.new(PREFIXES.get(kind, kind)) for kind in new}

    def _items(self) -> dict[str, str]:
        writers = {result: Writer(result, self.shared) for result in self.outline.results}
        bodies = {result: documents.item_body(result, writer) for result, writer in writers.items()}
        cited = {result: writer.links.cited for result, writer in writers.items()}
        edges = dependencies(cited, self.shared.labels, self.notes)
        return {
            f"items/{each.id}.md": documents.item(each, edges[each], bodies[each])
            for each in bodies
        }

    def _page(self, page: Page, body: Nodes) -> str:
        writer = Writer(page, self.shared)
        return documents.document({"title": page.title}, writer.blocks(body) + writer.footnotes)

    def _overview(self, title: str, opening: Nodes) -> str:
        """The title page: who wrote it and when, where the project lives, and any abstract."""
        body: Nodes = []
        for each in self.outline.about:
            if each.name in BYLINE:
                body += [*(node for node in each.argument if not is_command(node, "today")), "\n\n"]
            elif each.name in ("home", "github"):
                body += [Command("url", each.place, arguments=each.arguments), "\n\n"]
        for each in self.outline.title_notes:
            body += [*([each] if each.name in CITATIONS else each.argument), "\n\n"]
        return self._page(Page(place=self.outline.front.place, title=title), body + opening)

    def _extended(self, kinds: dict[str, str]) -> dict[str, bytes]:
        destination, files = self.destination, {}
        values: dict[str, Any] = {"kinds": kinds, "lean": self._lean(), "macros": self.macros}
        if entries := self.shared.bibliography.added():
            files[destination.bibliography] = destination.with_entries(entries)
        if entries and not destination.settings.bibliography:
            values = {"bibliography": destination.bibliography} | values
        return files | ({FILE: destination.with_settings(values)} if any(values.values()) else {})

    def _lean(self) -> dict[str, str]:
        found = [each for each in self.outline.about if each.name == "dochome"][-1:]
        for command in found:
            url, existing = name_in(command.argument), self.destination.settings.lean.docs
            if not WEB_URL.match(url):
                self.notes.at(command.place, f"\\dochome is left out: '{url}' is not a web address")
            elif not existing:
                return {"docs": url}
            elif existing.rstrip("/") != url.rstrip("/"):
                self.notes.at(
                    command.place, f"\\dochome is left out: {FILE} already has {existing}"
                )
        return {}
