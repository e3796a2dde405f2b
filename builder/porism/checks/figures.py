"""Draws a library's figures, and reports those that can't be drawn."""

from collections.abc import Iterable, MutableMapping

from porism.checks.severity import settle
from porism.faults import Fault
from porism.library import Library
from porism.model import nodes
from porism.model.documents import AnyDocument
from porism.tex.figures import Drawing, Figure, draw, missing_programs


def diagrams_in(documents: Iterable[AnyDocument]) -> list[tuple[str, nodes.Figure]]:
    return [
        (document.file, reference.to)
        for document in documents
        for reference in document.body.references
        if type(reference.to) is nodes.Figure
    ]


class Figures:
    def __init__(self, library: Library, memo: MutableMapping[str, bytes]) -> None:
        self._library, self._memo = library, memo
        self._drawn: dict[Figure, Drawing] = {}

    def drawing(self, figure: Figure) -> Drawing | None:
        """None if figures are turned off."""
        self._draw([figure])
        return self._drawn.get(figure)

    def faults(self, documents: Iterable[AnyDocument]) -> list[Fault]:
        """Draws all the figures of these documents together."""
        found = diagrams_in(documents)
        if not found or not self._library.settings.figures:
            return []
        self._draw(Figure(diagram.kind, diagram.source) for _, diagram in found)
        if missing := missing_programs():
            message = f"figures show as source, because {' and '.join(missing)} can't be found"
            hint = (
                "Install TeX with TikZ and dvisvgm (on Debian: texlive-pictures dvisvgm), "
                "or set `figures = false` in porism.toml."
            )
            faults = [Fault(found[0][0], found[0][1].line, "figure", message, hint)]
        else:
            faults = [
                Fault(file, diagram.line + 1 + drawing.line, "figure", drawing.error)
                for file, diagram in found
                if (drawing := self.drawing(Figure(diagram.kind, diagram.source))) and drawing.error
            ]
        return settle(self._library, faults)

    def _draw(self, figures: Iterable[Figure]) -> None:
        settings = self._library.settings
        if settings.figures and (new := [f for f in figures if f not in self._drawn]):
            self._drawn |= draw(new, settings.macros, self._memo)
