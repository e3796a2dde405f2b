"""The tree as HTML, now that the rest of the library is known."""

import hashlib
from collections.abc import Callable, Iterable
from functools import lru_cache
from html import escape
from typing import Any
from urllib.parse import quote

from markupsafe import Markup

from porism.model import nodes
from porism.model.documents import AnyDocument, Item, Ordinary, Page
from porism.model.language import Language
from porism.model.nodes import Math, Mention, Node, Prose, Ref, Section
from porism.model.numbering import Numbered, has_placeholder, shows_number, with_number
from porism.output.html.checked import Verdicts
from porism.output.html.code import code_html
from porism.output.html.content import ASSETS, ROOT
from porism.output.html.links import Linked, Links
from porism.output.html.math import math_html
from porism.output.html.templates import render
from porism.output.terms import IN_PREPARATION, NUMBERED, place_name, tag_name
from porism.read.headings import anchor_named
from porism.read.line_mentions import is_line
from porism.read.spans import read_phrase
from porism.read.text import in_attribute
from porism.read.urls import scheme_of
from porism.tex.figures import Drawing

# Material's kinds of callout, each with the names that GitHub and Obsidian also have for it.
_LOOKS = {
    name: names.split()[0]
    for names in (
        "abstract summary tldr",
        "info todo",
        "tip hint important",
        "success check done solution answer",
        "question help faq",
        "warning caution attention",
        "failure fail missing",
        "danger error",
        "bug",
        "example",
        "quote cite",
    )
    for name in names.split()
}


def figure_path(drawing: Drawing) -> str:
    return f"{ASSETS}/figures/{hashlib.sha256(drawing.svg.encode()).hexdigest()[:20]}.svg"


def file_path(file: str) -> str:
    return f"{ASSETS}/files/{file}"


class HtmlWriter:
    """Writes the text of one document.

    On a page that holds others too, `scope` starts its anchors, and its headings go down `levels`.
    """

    def __init__(
        self,
        links: Links,
        document: AnyDocument,
        *,
        scope: str = "",
        levels: int = 0,
        embed: Callable[[str], str] = lambda name: "",
        code_href: Callable[[str], str | None] = lambda code: None,
    ) -> None:
        self.ask, self.links, self.document = links.ask, links, document
        self._embed, self._code_href = embed, code_href
        self._own_id = document.id if isinstance(document, (Item, Page)) else None
        self._scope, self._levels = escape(scope), levels
        item = document if isinstance(document, Item) else None
        self._forward = self.ask.ids(item.forward_refs if item else ())
        self._external = self.ask.ids(item.external_refs if item else ())
        checks = self.ask.checks(document.file) if document.body.to_check else ()
        self._verdicts = Verdicts(checks, self.ask.typesetter, self.ask.language)
        self._in_link = False  # a link can't hold another

    def section(self, section: Section) -> str:
        """One of an item's."""
        heading, anchor, inside = section.heading, section.anchor, section.blocks
        if section.folded and section.continues and isinstance(inside[0], nodes.Heading):
            heading, anchor, inside = inside[0].children, inside[0].anchor, inside[1:]
        blocks = self.html(inside)
        if section.folded:
            return (
                f'<details class="p-fold p-section" id="{self._id(anchor)}">'
                f"<summary>{self.html(heading)}</summary>{blocks}</details>"
            )
        return (
            f'<section class="p-section p-{section.role}">{self._title(section)}{blocks}</section>'
        )

    def text(self, sections: Iterable[Section]) -> Markup:
        """The body of a page or an overview."""
        return Markup("".join(self._title(s) + self.html(s.blocks) for s in sections))

    def html(self, tree: Iterable[Node]) -> str:
        checked = self._verdicts.formulas
        return "".join(
            [
                (escape(node, False) if "&" in node or "<" in node or ">" in node else node)
                if type(node) is str
                else node.mathml
                if type(node) is Math
                and node.mathml
                and not node.display
                and node.start not in checked
                else _WRITERS[type(node)](self, node)
                for node in tree
            ]
        )

    def _id(self, anchor: str) -> str:
        return self._scope + escape(anchor)

    def _fragment(self, anchor: str) -> str:
        return f"#{self._scope}{quote(anchor, safe=':')}"

    def _link(self, href: str, text: str, attributes: str = "") -> str:
        return text if self._in_link else f'<a{attributes} href="{href}">{text}</a>'

    def _link_text(self, prose: Prose) -> str:
        was_in_link, self._in_link = self._in_link, True
        html = self.html(prose)
        self._in_link = was_in_link
        return html

    # Blocks

    def _title(self, section: Section) -> str:
        return self._titled(2, section.anchor, section.heading) if section.anchor else ""

    def _heading(self, heading: nodes.Heading) -> str:
        return self._titled(heading.level, heading.anchor, heading.children)

    def _titled(self, level: int, anchor: str, text: Prose) -> str:
        level = min(6, max(2, level) + self._levels)  # the page's title is the one h1
        return f'<h{level} id="{self._id(anchor)}">{self.html(text)}</h{level}>'

    def _paragraph(self, paragraph: nodes.Paragraph) -> str:
        html = self.html(paragraph.children)
        return html if paragraph.tight or not html else f"<p>{html}</p>"

    def _quote(self, quote: nodes.Quote) -> str:
        return f"<blockquote>{self.html(quote.children)}</blockquote>"

    def _callout(self, callout: nodes.Callout) -> str:
        look, blocks = _LOOKS.get(callout.kind, "note"), callout.children
        name = self.ask.language.say(callout.kind.capitalize())
        title = escape(name) if callout.opener or callout.fold else ""
        if callout.has_title:
            title, blocks = self.html(blocks[:1]), blocks[1:]
        if callout.fold:
            state = " open" if callout.fold == "open" else ""
            summary = f"<summary>{title}</summary>"
            return f'<details class="{look}"{state}>{summary}{self.html(blocks)}</details>'
        title = title and f'<p class="admonition-title">{title}</p>'
        return f'<div class="admonition {look}">{title}{self.html(blocks)}</div>'

    def _list(self, list: nodes.List) -> str:
        entries = "".join(f"<li>{self.html(entry.children)}</li>\n" for entry in list.children)
        if list.first is None:
            return f"<ul>\n{entries}</ul>\n"
        start = f' start="{list.first}"' if list.first != 1 else ""
        return f"<ol{start}>\n{entries}</ol>\n"

    def _table(self, table: nodes.Table) -> str:
        head, *rest = table.children
        body = "".join(self._row(row, "td") for row in rest)
        body = body and f"<tbody>{body}</tbody>"
        return f"<table><thead>{self._row(head, 'th')}</thead>{body}</table>"

    def _row(self, row: nodes.Row, tag: str) -> str:
        cells = []
        for cell in row.children:
            style = f' style="text-align:{cell.align}"' if cell.align else ""
            cells.append(f"<{tag}{style}>{self.html(cell.children)}</{tag}>\n")
        return f"<tr>{''.join(cells)}</tr>"

    def _figure(self, figure: nodes.Figure) -> str:
        drawing = self.ask.drawing(figure.kind, figure.source)
        src = ROOT + figure_path(drawing) if drawing and drawing.svg else None
        return render("figure", self.ask.language, diagram=figure, src=src)

    def _captioned(self, node: nodes.Captioned) -> str:
        text = self.html(node.caption.children)
        numbered = self.ask.captions(self.document.file).get(node.start)
        name = f"<b>{self._name(numbered)}{'.' * bool(text)}</b> " if numbered else ""
        parts = [self.html([node.block]), f"<figcaption>{name}{text}</figcaption>"]
        inside = "".join(parts if node.kind == "figure" else reversed(parts))
        id = f' id="{self._id(node.anchor)}"' if node.anchor else ""
        return f'<figure class="p-float" data-float="{node.kind}"{id}>{inside}</figure>'

    def _pseudocode(self, code: nodes.Pseudocode) -> str:
        return f'<div class="p-pseudocode">{self.html(code.children)}</div>'

    def _line(self, line: nodes.Line) -> str:
        text = f"<span>{self.html(line.text)}</span>" if line.text else ""
        comment = f" <small>▷ {self.html(line.comment)}</small>" if line.comment else ""
        depth = f' style="--depth:{line.depth}"' if line.depth else ""
        inside = f"<div{depth}>{text}{comment}</div>"
        if not line.number:
            return f'<div class="p-line">{inside}</div>'
        id, *names = map(self._id, line.anchors)
        above = "".join(f'<span id="{name}"></span>' for name in names)
        return (
            f'{above}<div class="p-line" id="{id}"><a href="#{id}">{line.number}</a> {inside}</div>'
        )

    def _fence(self, fence: nodes.Fence) -> str:
        return self._verdicts.fence(fence.line + 1)

    def _note(self, note: nodes.Note) -> str:
        return (
            f'<div class="p-note" id="{self._scope}note-{note.number}"><sup>{note.number}</sup>'
            f"<div>{self.html(note.children)}</div></div>"
        )

    def _technique(self, technique: nodes.Technique) -> str:
        word = self.links.say("technique")
        return f'<p class="p-technique"><span>{word}</span> · {self.html(technique.children)}</p>'

    def _fact(self, fact: nodes.Fact) -> str:
        id = f"{self._scope}fact-{fact.label}"
        return (
            f'<div class="p-row" id="{id}"><a href="#{id}">[{fact.label}]</a>'
            f"<div>{self.html(fact.children)}</div></div>"
        )

    def _step(self, step: nodes.Step) -> str:
        id, tags = f"{self._scope}step-{step.label}", " ".join(map(self._tag, step.tags))
        if step.qed:
            tags += f'<b class="p-qed" title="{self.links.say("End of proof")}">∎</b>'
        return (
            f'<div class="p-row p-step" id="{id}"><a href="#{id}">{step.label}</a>'
            f"<div>{self.html(step.blocks)}</div>"
            f'<div class="p-tags">{tags}</div></div>'
        )

    def _tag(self, tag: nodes.Tag) -> str:
        text = _tag_html(tag.kind, tag.name, self.ask.language)
        if tag.kind == "word":
            note = f": {self.html(tag.children)}" if tag.children else ""
            return f"<span>{text}{note}</span>"
        if tag.kind != "unknown" and f"{tag.kind}-{tag.name}" in self.document.body.anchors:
            note = f" {self._link_text(tag.children)}" if tag.children else ""
            return f'<a href="#{self._scope}{tag.kind}-{tag.name}">{text}{note}</a>'
        return f'<span data-tone="bad">{self.html(tag.children) or text}</span>'

    # Inlines

    def _math(self, math: Math) -> str:
        anchors = "".join(f'<span id="{self._id(label)}"></span>' for label in math.labels)
        is_checked = math.start in self._verdicts.formulas
        return anchors + (self._verdicts.formula(math) if is_checked else math_html(math))

    def _emphasis(self, emphasis: nodes.Emphasis) -> str:
        tag = "strong" if emphasis.strong else "em"
        return f"<{tag}>{self.html(emphasis.children)}</{tag}>"

    def _code(self, code: nodes.Code) -> str:
        html, href = f"<code>{escape(code.text)}</code>", self._code_href(code.text)
        return self._link(escape(href), html) if href else html

    def _note_ref(self, ref: nodes.NoteRef) -> str:
        return f"<sup>{self._own_link(f'note-{ref.number}', str(ref.number))}</sup>"

    def _own_link(self, anchor: str, text: str) -> str:
        return self._link(f"#{self._scope}{anchor}", text, ' class="p-ref"')

    def _equation_ref(self, ref: nodes.EquationRef) -> str:
        return self._link(self._fragment(ref.label), escape(ref.text))

    def _mention(self, mention: Mention) -> str:
        name, anchor = mention.target, mention.anchor
        if name and is_line(anchor) and not (self.ask.id_of(name) and self.ask.part(name, anchor)):
            return mention.text
        if mention.linked and name:
            return self._to(name, anchor, (mention.text,))
        if mention.linked and anchor in self.document.body.anchors:
            return self._own_link(anchor, mention.text)
        return mention.text

    def _ref(self, ref: Ref) -> str:
        if ref.target:
            return self._to(ref.target, ref.anchor, ref.children)
        anchors = self.document.body.anchors
        anchor, text = anchor_named(ref.anchor, anchors), ref.children
        if text and not shows_number(text):
            return self._link(self._fragment(anchor), self._link_text(text))
        part = self.ask.numbered_at(self.document.file, anchor)
        if has_placeholder(text):
            whole = self.ask.numbered(self._own_id) if self._own_id else None
            html = self._link_text(with_number(text, part or whole))
        else:
            html = self._name(part) if part else self._spot(anchors.get(anchor) or anchor)
        return self._link(self._fragment(anchor), html)

    def _to(self, name: str, anchor: str, text: Prose) -> str:
        if not (target := self.links.target(name)):
            html = "" if shows_number(text) else self._link_text(text)
            if self.ask.is_hidden(name):
                return html or f"{self.links.say(IN_PREPARATION)}"
            promised = isinstance(self.document, Item) and any(
                later.text == name for later in self.document.forward_refs
            )
            return (html or escape(name)) + self.links.marks.forward * promised
        id, href = target.id, target.href
        if anchor:
            anchor = self.ask.anchor(id, anchor)
            href += f"#{quote(anchor, safe=':')}"
        html = self._words(id, anchor, text) if text or anchor else self.links.title(id)
        return f"{html}" if self._in_link else f'<a href="{href}">{html}</a>{self._marks(target)}'

    def _words(self, id: str, anchor: str, text: Prose) -> str:
        """Of a link to another item or page."""
        if text and not shows_number(text):
            return self._link_text(text)
        part = self.ask.part(id, anchor) if anchor else None
        if has_placeholder(text):
            return self._link_text(with_number(text, part or self.ask.numbered(id)))
        if part and part.kind != "line" and (text or not part.number.isdigit()):
            return self._name(part)  # "Figure 2.1" needs no more
        numbered = self.ask.numbered(id) if text else None
        whole = self._name(numbered) if numbered else self.links.title(id)
        spot = self._name(part) if part else anchor and self._spot(self.ask.spot(id, anchor))
        return self.links.say("{place} of {title}", place=spot, title=whole) if spot else whole

    def _name(self, numbered: Numbered) -> Markup:
        return Markup.escape(numbered.name(self.ask.language))

    def _spot(self, shown: str) -> str:
        shown = place_name(shown, self.ask.language) if NUMBERED.fullmatch(shown) else shown
        return self.links.phrase(read_phrase(shown, 0, "", self.ask.typesetter, []))

    def _marks(self, target: Linked) -> str:
        id = target.id
        if id == self._own_id:
            return ""
        unproved = target.is_unproved or id in self._external
        marks, is_later = self.links.marks, id in self._forward
        return marks.forward * is_later + marks.unproved * unproved + marks.false * target.is_false

    def _address(self, href: str) -> str | None:
        """Where a Markdown link goes. None if it leads nowhere, or to a draft."""
        if scheme_of(href):
            return href
        target = self.ask.destination(href, self.document.file, isinstance(self.document, Ordinary))
        if not target or target.is_hidden:
            return None
        if target.is_own and target.anchor:
            return self._fragment(target.anchor)
        if target.route is not None:
            return self.links.route(target.route, target.anchor)
        fragment = f"#{quote(target.anchor, safe='=')}" if target.anchor else ""
        return ROOT + quote(file_path(target.file)) + fragment if target.file else None

    def _url(self, url: nodes.Url) -> str:
        text, href = self._link_text(url.children), self._address(url.href)
        title = f' title="{self.attribute(url.title)}"' if url.title else ""
        if not href:
            return text
        mark = self.links.marks.false * self._cites_false(url.href)
        return self._link(escape(href), text, title) + mark

    def _cites_false(self, href: str) -> bool:
        if scheme_of(href):
            return False
        found = self.ask.destination(href, self.document.file, isinstance(self.document, Ordinary))
        route = found.route if found and not found.is_own else None
        target = route and route.startswith("item/") and self.links.target(route[len("item/") :])
        return bool(target and target.is_false)

    def _image(self, image: nodes.Image) -> str:
        if not (src := self._address(image.href)):
            return self.attribute(image.alt)
        title = f' title="{self.attribute(image.title)}"' if image.title else ""
        alt, width = self.attribute(image.alt), f' width="{image.width}"' if image.width else ""
        return f'<img src="{escape(src)}" alt="{alt}"{title}{width} loading="lazy">'

    def attribute(self, typed: str) -> str:
        def text(link: Ref) -> str:
            if self.ask.id_of(link.target):
                return self.ask.link_text(link)
            is_hidden = self.ask.is_hidden(link.target)
            return self.ask.language.say(IN_PREPARATION) if is_hidden else link.target

        found = in_attribute(typed)
        return escape("".join(p if isinstance(p, str) else text(p) for p in found))

    def _citation(self, citation: nodes.Citation) -> str:
        works = (f"{escape(c.prefix)} {self._cite(c)}".lstrip() for c in citation.children)
        return f"[{'; '.join(works)}]"

    def _cite(self, cite: nodes.Cite) -> str:
        work = self.ask.work(cite.key)
        text = escape(", ".join(filter(None, (work.label if work else cite.key, cite.locator))))
        if work and work.url:
            return self._link(escape(work.url), text)
        if work and self._own_id:  # its page lists its sources
            return self._link(f"{self.links.href(self._own_id)}#sources", text)
        return text


@lru_cache(maxsize=1000)
def _tag_html(kind: str, name: str, language: Language) -> str:
    return escape(tag_name(kind, name, language))


_WRITERS: dict[type, Callable[[HtmlWriter, Any], str]] = {
    nodes.Paragraph: HtmlWriter._paragraph,
    nodes.Heading: HtmlWriter._heading,
    nodes.Quote: HtmlWriter._quote,
    nodes.Callout: HtmlWriter._callout,
    nodes.List: HtmlWriter._list,
    nodes.Table: HtmlWriter._table,
    nodes.Rule: lambda writer, rule: "<hr>",
    nodes.CodeBlock: lambda writer, code: code_html(code),
    nodes.Figure: HtmlWriter._figure,
    nodes.Captioned: HtmlWriter._captioned,
    nodes.Pseudocode: HtmlWriter._pseudocode,
    nodes.Line: HtmlWriter._line,
    nodes.Fence: HtmlWriter._fence,
    nodes.Embed: lambda writer, embed: writer._embed(embed.target),
    nodes.Note: HtmlWriter._note,
    nodes.Technique: HtmlWriter._technique,
    nodes.Fact: HtmlWriter._fact,
    nodes.Step: HtmlWriter._step,
    nodes.Math: HtmlWriter._math,
    nodes.Emphasis: HtmlWriter._emphasis,
    nodes.LineBreak: lambda writer, line_break: "<br>\n",
    nodes.Code: HtmlWriter._code,
    nodes.NoteRef: HtmlWriter._note_ref,
    nodes.EquationRef: HtmlWriter._equation_ref,
    nodes.Mention: HtmlWriter._mention,
    nodes.Ref: HtmlWriter._ref,
    nodes.Url: HtmlWriter._url,
    nodes.Image: HtmlWriter._image,
    nodes.Citation: HtmlWriter._citation,
}
