"""Links to items and pages. Most titles are shown dozens of times, so each is made once."""

import html
from functools import cache
from urllib.parse import quote

from markupsafe import Markup, escape

from porism.library import Library
from porism.library.addresses import route_of
from porism.model.documents import Item
from porism.model.nodes import Math, Prose
from porism.render.content import ROOT, Host
from porism.render.math import math_html

UNPROVED = '<sup class="p-mark" title="Rests on a result that is not proved here">‡</sup>'
FORWARD = '<sup class="p-mark" title="Comes later in the library">↗</sup>'


def kind_label(kind: str) -> str:
    return kind.replace("-", " ").capitalize()


class Links:
    def __init__(self, library: Library, host: Host) -> None:
        self.library, self.host = library, host
        self.href = cache(self._href)
        self.title = cache(self._title)
        self.label = cache(self._label)
        self.to = cache(self._to)
        self.with_kind = cache(self._with_kind)

    def phrase(self, prose: Prose) -> Markup:
        """A title, which holds only text and math."""
        pieces = (
            math_html(p) if isinstance(p, Math) else html.escape(str(p), False) for p in prose
        )
        return Markup("".join(pieces))

    def route(self, route: str, anchor: str = "") -> str:
        fragment = f"#{quote(anchor, safe=':')}" if anchor else ""
        return ROOT + self.host.href(route) + fragment

    def mark(self, id: str) -> Markup:
        return Markup(UNPROVED if id in self.library.unproved else "")

    def _href(self, name: str) -> str:
        return self.route(route_of(self.library.names[name]))

    def _title(self, name: str) -> Markup:
        return self.phrase(self.library.names[name].title)

    def _label(self, id: str) -> Markup:
        """For charts and paths, where room is short."""
        short = self.library.items[id].short
        return self.phrase(short) if short else self.title(id)

    def _to(self, name: str, short: bool = False) -> Markup:
        text = self.label(name) if short else self.title(name)
        return Markup(f'<a href="{self.href(name)}">{text}</a>{self.mark(name)}')

    def _with_kind(self, id: str) -> Markup:
        return Markup(f"{self.kind(self.library.items[id])} {self.to(id)}")

    def kind(self, item: Item) -> Markup:
        kind = escape(item.kind)
        return Markup(f'<span class="p-kind" data-kind="{kind}">{kind_label(kind)}</span>')
