"""Copies the images that the text shows."""

from pathlib import Path, PurePosixPath

from porism.authoring.importer.markdown import Run, code_span
from porism.authoring.importer.names import Names, slug
from porism.authoring.importer.nodes import Command, Result, Unit, name_in, opening
from porism.authoring.importer.notes import Notes
from porism.authoring.importer.sources import Sources, Unavailable

_FOR_THE_WEB = (".svg", ".png", ".jpg", ".jpeg", ".gif", ".webp", ".PNG", ".JPG")
_FOR_PRINT = (".pdf", ".eps", ".ps")


class Images:
    def __init__(self, sources: Sources, notes: Notes) -> None:
        self._sources, self._notes, self._names = sources, notes, Names()
        self.folder = "images"
        self.copies: dict[Path, str] = {}  # each image's name in that folder

    def include(self, node: Command, unit: Unit) -> Run:
        name = name_in(node.argument).replace("{", "").replace("}", "")
        try:
            path = self._find(name, Path(node.place.file).resolve().parent)
        except Unavailable as problem:
            self._notes.at(
                node.place, f"the image '{name}' {problem}; the command is shown as typed"
            )
            return code_span(opening(node))
        stem = slug(path.stem) or "image"
        if path not in self.copies:
            self.copies[path] = self._names.new(stem) + path.suffix.lower()
        up = "../" if isinstance(unit, Result) else "../../"
        return Run(f"![{stem.replace('-', ' ')}]({up}{self.folder}/{self.copies[path]})", "markup")

    def _find(self, name: str, beside: Path) -> Path:
        """A PDF often has an SVG or a PNG beside it."""
        sources, suffix = self._sources, PurePosixPath(name).suffix
        stem = name.removesuffix(suffix) if suffix.lower() in (*_FOR_THE_WEB, *_FOR_PRINT) else name
        folders = [*(sources.folder / each for each in sources.graphics_folders), beside]
        given = [suffix] if suffix.lower() in _FOR_THE_WEB else []
        path = sources.find(stem, (*given, *_FOR_THE_WEB, *_FOR_PRINT), folders)
        if path.suffix.lower() not in _FOR_THE_WEB:
            raise Unavailable("is not an SVG, PNG, JPEG, GIF or WebP file")
        return path
