"""Fills the holes of Prose, now that the rest of the library is known."""

import hashlib
from collections.abc import Callable
from urllib.parse import quote

from markupsafe import Markup, escape

from porism.render.content import ASSETS, ROOT
from porism.render.links import FORWARD, UNPROVED, Links
from porism.render.templates import render
from porism.syntax.model import (
    SCOPE,
    AnyDocument,
    Block,
    Cite,
    Claims,
    Diagram,
    Embed,
    Hole,
    Image,
    Item,
    Link,
    Math,
    Ordinary,
    Page,
    Prose,
    Url,
)
from porism.syntax.spans import read_phrase, typeset
from porism.syntax.urls import scheme_of
from porism.tex.figures import Drawing

IN_PREPARATION = "a result in preparation"


def figure_path(drawing: Drawing) -> str:
    return f"{ASSETS}/figures/{hashlib.sha256(drawing.svg.encode()).hexdigest()[:20]}.svg"


def file_path(file: str) -> str:
    return f"{ASSETS}/files/{file}"


class Filler:
    """Renders the prose of one document."""

    def __init__(
        self, links: Links, document: AnyDocument, embed: Callable[[str], str] = lambda name: ""
    ) -> None:
        self.ask, self.links, self.document, self.embed = links.ask, links, document, embed
        self._id = document.id if isinstance(document, (Item, Page)) else None
        item = document if isinstance(document, Item) else None
        self._forward = self.ask.ids(item.forward_refs if item else ())
        self._external = self.ask.ids(item.external_refs if item else ())

    def __call__(self, prose: Prose) -> Markup:
        return Markup(self.html(prose))

    def tags(self, step: Block) -> str:
        chips = []
        for tag in step.tags:
            anchor = f"{tag.kind}-{tag.name}"
            text = f"step {tag.name}" if tag.kind == "step" else tag.name
            if anchor in self.document.body.anchors and tag.kind != "unknown":
                note = f" {self.html(tag.note, True)}" if tag.note else ""
                chips.append(f'<a href="#{SCOPE}{anchor}">{text}{note}</a>')
            elif tag.kind == "word":
                note = f": {self.html(tag.note)}" if tag.note else ""
                chips.append(f"<span>{text}{note}</span>")
            else:
                chips.append(f'<span data-tone="bad">{self.html(tag.note) or escape(text)}</span>')
        return " ".join(chips)

    def html(self, prose: Prose, linked: bool = False) -> str:
        hole = self._hole
        return "".join(
            [p if type(p) is str else p.html if type(p) is Math else hole(p, linked) for p in prose]
        )

    def _hole(self, hole: Hole | str, linked: bool) -> str:
        if type(hole) is Link:
            return self._link(hole, linked)
        match hole:
            case Url():
                return self._url(hole, linked)
            case Cite():
                return self._cite(hole, linked)
            case Image():
                return self._image(hole)
            case Claims():
                checks = self.ask.checks(self.document.file)
                own = [check for check in checks if check.fence == hole.fence]
                return render("claims", checks=own, math=self._tex) if own else ""
            case Diagram():
                drawing = self.ask.drawing(hole.kind, hole.source)
                src = ROOT + figure_path(drawing) if drawing and drawing.svg else None
                return render("figure", diagram=hole, src=src)
            case Embed():
                return self.embed(hole.target)
        return ""

    def _tex(self, tex: str) -> Markup:
        return Markup(typeset(tex, False, self.ask.typesetter)[0].html)

    def _link(self, link: Link, linked: bool) -> str:
        text = self.html(link.label, True) if link.label else ""
        if not link.target:
            text = text or self._spot(self.document.body.anchors.get(link.anchor, ""))
            return (
                text if linked else f'<a href="#{SCOPE}{quote(link.anchor, safe=":")}">{text}</a>'
            )
        if not (id := self.ask.id_of(link.target)):
            if self.ask.is_hidden(link.target):
                return text or IN_PREPARATION
            promised = isinstance(self.document, Item) and any(
                name.text == link.target for name in self.document.forward_refs
            )
            return (text or str(escape(link.target))) + FORWARD * promised
        if link.anchor:
            href = f"{self.links.href(id)}#{quote(link.anchor, safe=':')}"
            spot = not text and self._spot(self.ask.spot(id, link.anchor))
            text = text or (f"{spot} of " if spot else "") + str(self.links.title(id))
        else:
            href, text = self.links.href(id), text or self.links.title(id)
        return f"{text}" if linked else f'<a href="{href}">{text}</a>{self._marks(id)}'

    def _spot(self, shown: str) -> str:
        return self.html(read_phrase(shown, 0, "", self.ask.typesetter, []))

    def _marks(self, id: str) -> str:
        if id == self._id:
            return ""
        unproved = self.ask.is_unproved(id) or id in self._external
        return FORWARD * (id in self._forward) + UNPROVED * unproved

    def address(self, href: str) -> str | None:
        """Where a Markdown link goes. None if it leads nowhere, or to a draft."""
        if scheme_of(href):
            return href
        target = self.ask.destination(href, self.document.file, isinstance(self.document, Ordinary))
        if not target or target.is_hidden:
            return None
        if target.is_own and target.anchor:
            return f"#{SCOPE}{quote(target.anchor, safe=':')}"
        if target.route is not None:
            return self.links.route(target.route, target.anchor)
        fragment = f"#{quote(target.anchor, safe='=')}" if target.anchor else ""
        return ROOT + quote(file_path(target.file)) + fragment if target.file else None

    def _url(self, url: Url, linked: bool) -> str:
        text, href = self.html(url.label, True), self.address(url.href)
        if linked or not href:
            return text
        title = f' title="{escape(url.title)}"' if url.title else ""
        return f'<a href="{escape(href)}"{title}>{text}</a>'

    def _image(self, image: Image) -> str:
        if not (src := self.address(image.href)):
            return str(escape(image.alt))
        title = f' title="{escape(image.title)}"' if image.title else ""
        return f'<img src="{escape(src)}" alt="{escape(image.alt)}"{title} loading="lazy">'

    def _cite(self, cite: Cite, linked: bool) -> str:
        work = self.ask.work(cite.key)
        text = str(
            escape(", ".join(filter(None, (work.label if work else cite.key, cite.locator))))
        )
        if linked or not work:
            return text
        href = work.url or (f"{self.links.href(self._id)}#sources" if self._id else "")
        return f'<a href="{escape(href)}">{text}</a>' if href else text
