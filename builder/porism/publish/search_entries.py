"""What can be found: one entry for each item, page, section of a host's page and declaration.

An entry has the words that find it, apart from the text that its result shows. Each word counts
once and a formula gives only the names in it, which makes the index a fifth of the full text.
"""

import html
import math
import posixpath
import re
import string
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

from porism.lean import ModuleText
from porism.library.addresses import route_of
from porism.library.order import folder_of
from porism.publish.search_words import words
from porism.publish.site import Site
from porism.render.content import ROOT, Content
from porism.render.lean import module_route
from porism.render.links import kind_label
from porism.render.prose import IN_PREPARATION
from porism.syntax.documents import parse_docstring
from porism.syntax.model import AnyDocument, Hole, Image, Item, Link, Math, Prose, Section, Url
from porism.syntax.text import plain_text

_OPENING = 320  # characters of text that a result can show
_LETTERS = frozenset(string.ascii_letters)
_TAG = re.compile(r"<[^>]*>")
_INLINE_TAG = re.compile(r"</?(?:a|b|i|em|strong|code|span|mark)\b[^>]*>")
_IN_FORMULA = re.compile(
    r"\\(?:begin|end|label|eqref|ref|color|textcolor)\s*\{[^}]*\}"
    r"|([a-zA-Z]{3,}|[^\x00-\x7f]+|[A-Z][_^](?:\d|p|\{\d\})"  # T_1, L^p
    r"|(?:\\mathbb\s*(?:\{[A-Z]\}|[A-Z])|\\[a-zA-Z]+)(?:[_^](?:\d|\{\d\})|\^[np])?)"
)
_UNREAD = re.compile(
    r'<(script|style|svg)\b.*?</\1>|<!--.*?-->|<a class="headerlink".*?</a>'
    r'|<ul class="p-faults".*?</ul>',
    re.S,
)
_FORMULA = re.compile(r'<math\b[^>]*?\bdata-tex="([^"]*)".*?</math>', re.S)
_HEADING = re.compile(r'<h[23]\b[^>]*?\bid="([^"]*)"[^>]*>(.*?)</h[23]>', re.S)
_TITLE = re.compile(r"<h1\b.*?</h1>", re.S)
_NAME_PARTS = re.compile(r"[._]|(?<=[a-z])(?=[A-Z])")


class Card(NamedTuple):
    """A result, as plain text."""

    href: str
    kind: str  # for its colour
    label: str
    title: str
    place: str  # the page, category or module that it belongs to
    opening: str
    names: Sequence[str] = ()  # the id, then the aliases
    fame: int = 0  # 0 to 9, by how much uses it


class Entry(NamedTuple):
    card: Card
    headings: list[set[str]]  # the words of the title, and of each name
    main: set[str]  # of the statement, or of the whole text of a page
    rest: set[str]


class Entries:
    def __init__(self, site: Site) -> None:
        self._site, self._library = site, site.library
        self._title = cache(lambda prose: plain_text(prose, self._library.typesetter))
        self._in_formula = cache(self._formula_words)

    def all(self, ordinary: Sequence[Content]) -> Iterator[Entry]:
        yield from map(self._item, self._library.items.values())
        yield from self._pages()
        yield from self._overviews()
        for content in ordinary:
            yield from self._ordinary(content)
        yield from self._lean()

    def _item(self, item: Item) -> Entry:
        library, statement = self._library, item.statement
        names = [item.id, *(a.text for a in item.aliases if library.find(a.text) is item)]
        home = library.contents.homes.get(item.id)
        card = Card(
            self._site.host.href(route_of(item)),
            item.kind,
            kind_label(item.kind),
            self._title(item.title),
            self._title(library.pages[home].title) if home else "",
            self._opening(statement),
            names,
            min(9, round(math.log2(1 + len(library.users[item.id])))),
        )
        titles = [card.title, self._title(item.short)]
        stated = {section.anchor for section in statement}
        rest = self._words(s for s in item.body.sections if s.anchor not in stated)
        formal = words(" ".join(_parts(name.text) for name in item.lean))
        main = self._words(statement) | words(card.label) | formal
        return Entry(card, [*map(words, titles), *(words(_parts(n)) for n in names)], main, rest)

    def _pages(self) -> Iterator[Entry]:
        for page in self._library.pages.values():
            folder = folder_of(page)
            place = self._title(self._library.contents.folder_title(folder)) if folder else ""
            yield self._text(route_of(page), "Reading page", page.title, place, [page], page.id)

    def _overviews(self) -> Iterator[Entry]:
        library = self._library
        for folder in ("", *library.contents.folders):
            about = library.categories.get(folder), library.pathways.get(folder)
            shown: list[AnyDocument] = [d for d in about if d and (library.drafts or not d.draft)]
            route = posixpath.join("library", folder, "")
            yield self._text(route, "Overview", library.contents.folder_title(folder), "", shown)

    def _text(
        self,
        route: str,
        label: str,
        title: Prose,
        place: str,
        documents: list[AnyDocument],
        *names: str,
    ) -> Entry:
        sections = [section for document in documents for section in document.body.sections]
        href, opening = self._site.host.href(route), self._opening(sections)
        card = Card(href, "", label, self._title(title), place, opening, names, 3)
        return Entry(card, [*map(words, (card.title, *names))], self._words(sections), set())

    def _ordinary(self, content: Content) -> Iterator[Entry]:
        href = self._site.host.href(content.route)
        lead, *rest = _HEADING.split(_TITLE.sub("", _UNREAD.sub("", content.html), count=1))
        parts = [(href, content.title, "", lead)]
        for anchor, heading, body in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
            address = f"{href}#{html.unescape(anchor)}"
            parts.append((address, self._readable(heading), content.title, body))
        for address, title, place, body in parts:
            text = self._readable(body)
            card = Card(address, "", "Section" if place else "Page", title, place, _cut(text))
            yield Entry(card, [words(title)], words(text), words(place))

    def _lean(self) -> Iterator[Entry]:
        def prose(markdown: str) -> tuple[Section, ...]:
            return parse_docstring(markdown, self._library.typesetter).body.sections

        def href(module: str, anchor: str = "") -> str:
            return self._site.renderer.links.route(module_route(module), anchor).removeprefix(ROOT)

        for name, module in self._site.snapshot.evidence.formal.modules.items():
            texts = [s for e in module.entries if isinstance(e, ModuleText) for s in prose(e.text)]
            card = Card(href(name), "", "Lean module", name, "", self._opening(texts), [name])
            yield Entry(card, [words(_parts(name))], self._words(texts), set())
            for found in module.declarations:
                doc = prose(found.doc) if found.doc else ()
                opening, label = self._opening(doc) or _cut(found.header), f"Lean {found.kind}"
                card = Card(
                    href(name, found.name), "", label, found.name, name, opening, [found.name]
                )
                signature = words(_parts(found.header))
                yield Entry(card, [words(_parts(found.name))], self._words(doc), signature)

    def _words(self, sections: Iterable[Section]) -> set[str]:
        """Of the author's own text. A link gives only its label, so no id is among them."""
        texts: list[str] = []
        formulas: list[str] = []
        pieces: list[str | Hole] = []
        for section in sections:
            if section.role != "statement" or " " in section.name:
                pieces += (*section.heading, " ")
            for block in section.blocks:
                pieces += block.prose
                pieces.append(" ")
                pieces += (piece for tag in block.tags for piece in (" ", *tag.note, " "))
        for piece in pieces:  # which grows
            if type(piece) is str:
                texts.append(piece)
            elif type(piece) is Math:
                formulas.append(piece.tex)
                texts.append(piece.tex if piece.tex in _LETTERS else " ")  # $p$-group
            elif isinstance(piece, (Link, Url)):
                texts.append(" ")
                pieces += (" ", *piece.label)
            elif isinstance(piece, Image):
                texts.append(f" {html.escape(piece.alt)} ")
        named = map(self._in_formula, set(_IN_FORMULA.findall(" ".join(set(formulas)))))
        return words(_untagged("".join(texts))).union(*named)

    def _formula_words(self, token: str) -> set[str]:
        return words(self._library.typesetter.text(token) if token[:1] == "\\" else token)

    def _opening(self, sections: Iterable[Section]) -> str:
        taken: list[str | Math | Url | Image] = []
        length, is_aside = 0, False
        for piece in (p for s in sections for b in s.blocks for p in (*b.prose, " ")):
            if length > _OPENING * 1.2:
                return _cut(self._tidy(tuple(taken)), more=True)
            if isinstance(piece, Link):
                before = taken[-1].strip() if taken and isinstance(taken[-1], str) else ""
                is_aside = before.endswith("(") or (is_aside and before == ",")
                shown = piece.label or (() if is_aside else self._link_text(piece))
                taken += (part for part in shown if isinstance(part, (str, Math)))
            elif isinstance(piece, (str, Math, Url, Image)):
                taken.append(piece)
                length += len(piece) if isinstance(piece, str) else 8
        return _cut(self._tidy(tuple(taken)))

    def _link_text(self, link: Link) -> Prose:
        if target := self._library.find(link.target):
            return target.title
        is_hidden = self._library.is_hidden(link.target)
        return (IN_PREPARATION if is_hidden else html.escape(link.target or link.anchor),)

    def _tidy(self, prose: Prose) -> str:
        """Without the brackets that held only links."""
        return re.sub(r" \([, ]*\)", "", plain_text(prose, self._library.typesetter))

    def _readable(self, markup: str) -> str:
        def formula(found: re.Match[str]) -> str:
            return html.escape(self._library.typesetter.text(html.unescape(found[1])))

        return " ".join(_untagged(_FORMULA.sub(formula, markup)).split())


def _untagged(markup: str) -> str:
    return html.unescape(_TAG.sub(" ", _INLINE_TAG.sub("", markup)))


def _parts(name: str) -> str:
    """A name whole and in pieces, so that `add_comm` is found by "comm"."""
    return f"{name} {_NAME_PARTS.sub(' ', name)}"


def _cut(text: str, *, more: bool = False) -> str:
    if len(text) <= _OPENING:
        return f"{text} …" if more else text
    return f"{text[:_OPENING].rpartition(' ')[0] or text[:_OPENING]} …"
