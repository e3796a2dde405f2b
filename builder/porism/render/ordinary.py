"""Math, wikilinks and citations in the host's own pages.

The host parses the masked text with its own Markdown, and we fill the markers in afterwards.
"""

import html
import re

from porism.files import clean
from porism.render.renderer import Renderer
from porism.syntax.prose import Writer
from porism.syntax.scanner import MARKER, Scan
from porism.syntax.urls import scheme_of

_LITERAL = re.compile(r"(<(pre|code|script|style)\b.*?</\2>|<!--.*?-->|<[^>]*>)", re.S)
_LINK = re.compile(r"""<a\b[^>]*?\bhref=["']([^"'#?]*)[^>]*>(.*?)</a>""", re.S)


class OrdinaryPage:
    def __init__(self, renderer: Renderer, path: str, markdown: str) -> None:
        self._renderer = renderer
        self._document = renderer.ask.ordinary(path)
        self._scan = Scan(clean(markdown), raw_html=True)
        self._writer = Writer(self._scan, path, renderer.ask.typesetter, [])
        self._fill = renderer.filler(self._document)
        self.masked = self._scan.masked

    def html(self, masked: str) -> str:
        """The host's HTML of `masked`, finished."""
        pieces = _LITERAL.split(_LINK.sub(self._unless_draft, masked))
        done = [str(self._renderer.faults(self._document))]
        for text, literal in zip(pieces[::3], [*pieces[1::3], ""], strict=True):
            done.append(self._fill(self._writer.fill(text)))
            done.append(
                MARKER.sub(lambda marker: html.escape(self._scan.restore(marker[0])), literal)
            )
        return "".join(done)

    def text(self, masked: str) -> str:
        """A heading, for the contents and the tab: still escaped, but with no markup."""
        return MARKER.sub(self._readable, masked)

    def _readable(self, marker: re.Match[str]) -> str:
        span = self._scan.spans[int(marker[1])]
        ask = self._renderer.ask
        if span.kind in ("math", "display"):
            return html.escape(ask.typesetter.text(span.text))
        if span.label:
            return self.text(html.escape(span.label))
        return html.escape(ask.title(span.text)) if ask.id_of(span.text) else ""

    def _unless_draft(self, link: re.Match[str]) -> str:
        href = html.unescape(link[1])
        if not href or scheme_of(href):
            return link[0]
        target = self._renderer.ask.destination(href, self._document.file, True)
        return link[2] if target and target.is_hidden else link[0]
