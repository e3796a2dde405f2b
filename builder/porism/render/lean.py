"""Lean on the site: a page for each module, and formal signatures beside informal statements."""

import re
from os.path import commonprefix
from typing import TYPE_CHECKING

from markupsafe import Markup, escape

from porism.lean import Declaration, ModuleText
from porism.render.chips import LEAN_STATES
from porism.render.content import Content
from porism.render.templates import render
from porism.syntax.documents import parse_docstring
from porism.syntax.model import SCOPE, Item

if TYPE_CHECKING:
    from porism.render.renderer import Renderer


def module_route(module: str) -> str:
    return f"lean/{module}"


class _Writer:
    """What the Lean templates call."""

    def __init__(self, renderer: "Renderer") -> None:
        self.renderer, self.formal = renderer, renderer.ask.formal()
        self.states = LEAN_STATES

    def href(self, name: str) -> str | None:
        if declaration := self.formal.declarations.get(name):
            return self.renderer.links.route(module_route(declaration.module), name)
        return self.formal.outside_url(name)

    def signature(self, declaration: Declaration) -> Markup:
        pieces = []
        for piece in declaration.signature:
            href = self.href(piece.name) if piece.name else None
            text = escape(piece.text)
            pieces.append(f'<a href="{escape(href)}">{text}</a>' if href else text)
        return Markup("".join(pieces))

    def markdown(self, text: str, scope: str) -> Markup:
        document = parse_docstring(text, self.renderer.ask.typesetter)
        fill = self.renderer.filler(document)
        html = str(self.renderer.text(document.body.sections, fill)).replace(
            SCOPE, f"{escape(scope)}--"
        )
        return Markup(re.sub(r"(?<!<pre>)<code>([^<\s]+)</code>", self._linked_name, html))

    def _linked_name(self, code: re.Match[str]) -> str:
        name = Markup(code[1]).unescape()
        known = name in self.formal.declarations
        return f'<a href="{escape(self.href(name))}">{code[0]}</a>' if known else code[0]


def signatures(renderer: "Renderer", item: Item) -> Markup:
    return render(
        "lean-signatures", lean=_Writer(renderer), names=renderer.ask.standing(item.id).lean
    )


def module_page(renderer: "Renderer", name: str) -> Content:
    module = renderer.ask.formal().modules[name]
    html = render(
        "lean-module",
        lean=_Writer(renderer),
        module=module,
        entries=[(isinstance(entry, ModuleText), entry) for entry in module.entries],
        links=renderer.links,
        formalised=renderer.ask.formalised(),
    )
    names = [entry.name for entry in module.entries if isinstance(entry, Declaration)]
    # The contents need not repeat a namespace that all the names share.
    namespace = commonprefix(names).rfind(".") + 1  # noqa: RUF071 (these are not paths)
    listed = tuple((name, name[namespace:]) for name in names)
    return Content(
        module_route(module.name), module.name, html, f"The Lean module {module.name}.", listed
    )


def modules_page(renderer: "Renderer") -> Content:
    html = render(
        "lean-modules", formal=renderer.ask.formal(), links=renderer.links, route=module_route
    )
    return Content("lean/", "Lean modules", html)
