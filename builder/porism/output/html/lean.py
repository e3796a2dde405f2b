"""Lean on the site: a page for each module, and formal signatures beside informal statements."""

from os.path import commonprefix

from markupsafe import Markup, escape

from porism.checks.lean import Declaration, ModuleText, Piece
from porism.model.documents import Item
from porism.output.html.chips import LEAN_STATES
from porism.output.html.content import Content
from porism.output.html.links import Links
from porism.output.html.prose import HtmlWriter
from porism.output.html.templates import render
from porism.read.documents import parse_docstring


def module_route(module: str) -> str:
    return f"lean/{module}"


class _Writer:
    """What the Lean templates call."""

    def __init__(self, links: Links) -> None:
        self.links, self.formal = links, links.ask.formal()
        self.states = LEAN_STATES

    def href(self, name: str) -> str | None:
        if declaration := self.formal.declarations.get(name):
            return self.links.route(module_route(declaration.module), name)
        return self.formal.outside_url(name)

    def source(self, declaration: Declaration) -> str | None:
        file = self.formal.module_files.get(declaration.module)
        url = file and self.links.host.source_url(file)
        return url and f"{url}#L{declaration.line}"

    def code(self, printed: tuple[Piece, ...]) -> Markup:
        pieces = []
        for piece in printed:
            href = self.href(piece.name) if piece.name else None
            text = escape(piece.text)
            pieces.append(f'<a href="{escape(href)}">{text}</a>' if href else text)
        return Markup("".join(pieces))

    def markdown(self, text: str, scope: str) -> Markup:
        document = parse_docstring(text, self.links.ask.typesetter)
        writer = HtmlWriter(self.links, document, scope=f"{scope}--", code_href=self._own_href)
        return writer.text(document.body.sections)

    def _own_href(self, name: str) -> str | None:
        return self.href(name) if name in self.formal.declarations else None


def signatures(links: Links, item: Item, scope: str, levels: int) -> Markup:
    lean, names = _Writer(links), links.ask.standing(item.id).lean
    return render(
        "lean-signatures", links.ask.language, lean=lean, names=names, scope=scope, level=2 + levels
    )


def module_page(links: Links, name: str) -> Content:
    module = links.ask.formal().modules[name]
    html = render(
        "lean-module",
        links.ask.language,
        lean=_Writer(links),
        module=module,
        entries=[(isinstance(entry, ModuleText), entry) for entry in module.entries],
        links=links,
        formalised=links.ask.formalised(),
    )
    names = [entry.name for entry in module.entries if isinstance(entry, Declaration)]
    # The contents need not repeat a namespace that all the names share.
    namespace = commonprefix(names).rfind(".") + 1  # noqa: RUF071 (these are not paths)
    listed = tuple((name, name[namespace:]) for name in names)
    description = links.ask.language.say("The Lean module {name}.", name=module.name)
    return Content(module_route(module.name), module.name, html, description, listed)


def modules_page(links: Links) -> Content:
    language, formal = links.ask.language, links.ask.formal()
    html = render("lean-modules", language, formal=formal, links=links, route=module_route)
    return Content("lean/", language.say("Lean modules"), html)
