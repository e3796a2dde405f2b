"""Math, wikilinks and citations in the host's own pages.

The host parses the masked text with its own Markdown, and we fill the markers in afterwards. So
the HTML that is read here is the host's, before any of ours has joined it.
"""

import html
import re
from collections.abc import Callable, Container
from typing import Any

from porism.model.nodes import Citation, EquationRef, Prose, Ref
from porism.output.html.renderer import Renderer
from porism.output.html.templates import render
from porism.read.comments import without_math_comments
from porism.read.files import clean
from porism.read.hosting import EVERYTHING
from porism.read.inlines import Inlines
from porism.read.ordinary import scan_ordinary
from porism.read.reading import Reading
from porism.read.scanner import MARKER
from porism.read.text import pieces
from porism.read.urls import scheme_of

_LITERAL = re.compile(r"(<(pre|code|script|style)\b.*?</\2>|<!--.*?-->|<[^>]*>)", re.S)
_LINK = re.compile(r"""<a\b[^>]*?\bhref=["']([^"'#?]*)[^>]*>(.*?)</a>""", re.S)
_NUMBERED = (Citation, EquationRef)


class OrdinaryPage:
    def __init__(self, renderer: Renderer, path: str, markdown: str) -> None:
        self._renderer, self._ask = renderer, renderer.ask
        self._document = self._ask.ordinary(path)
        self._scan = scan_ordinary(clean(markdown), 0, self._document.left)
        self._spans = Inlines(Reading(self._scan, path, self._ask.typesetter, []))
        is_left = EVERYTHING in self._document.left
        self.masked = self._scan.text if is_left else without_math_comments(self._scan.masked)

    def faults(self) -> str:
        """And for a draft, which only the server shows, its banner."""
        banner = render("draft", self._ask.language) if self._document.draft else ""
        return f"{self._renderer.faults(self._document)}{banner}"

    def html(self, masked: str, kept: Container[str | None] = ()) -> str:
        """The host's HTML of `masked`, finished, and with no comments but those to be `kept`."""
        write = self._renderer.writer(self._document).html
        return self._filled(_LINK.sub(self._unless_draft, masked), write, kept)

    def text(self, masked: str) -> str:
        """The same with plain text for each marker: for the contents, the tab and search."""
        return self._filled(masked, self._plain)

    def words(self, masked: str) -> str:
        """For a heading, whose anchor must not move when a number or a key does."""
        return self._filled(
            masked, lambda prose: self._plain(tuple(n for n in prose if type(n) not in _NUMBERED))
        )

    def _filled(
        self, masked: str, write: Callable[[Prose], str], kept: Container[str | None] = ()
    ) -> str:
        def written(marker: re.Match[str]) -> str:
            return write(self._spans.nodes(self._scan.spans[int(marker[1])]))

        def typed(marker: re.Match[str]) -> str:
            return html.escape(self._scan.restore(marker[0]))

        def in_tag(marker: re.Match[str]) -> str:
            if self._scan.spans[int(marker[1])].kind not in ("link", "embed"):
                return typed(marker)
            return self._renderer.writer(self._document).attribute(self._scan.restore(marker[0]))

        def literal(text: str, is_code: str | None) -> str:
            if text.startswith("<!--") and text not in kept and EVERYTHING not in left:
                return ""
            return MARKER.sub(typed if is_code else in_tag, text)

        left = self._document.left
        parts: list[Any] = [*_LITERAL.split(masked), "", None]
        triples = zip(parts[::3], parts[1::3], parts[2::3], strict=True)
        return "".join(MARKER.sub(written, text) + literal(*rest) for text, *rest in triples)

    def _plain(self, prose: Prose) -> str:
        def title(ref: Ref) -> str:
            return self._ask.link_text(ref) if self._ask.id_of(ref.target) else ""

        found = pieces(prose, self._ask.typesetter)
        return html.escape("".join(p if isinstance(p, str) else title(p) for p in found))

    def _unless_draft(self, link: re.Match[str]) -> str:
        href = html.unescape(link[1])
        if not href or scheme_of(href):
            return link[0]
        target = self._ask.destination(href, self._document.file, True)
        return link[2] if target and target.is_hidden else link[0]
