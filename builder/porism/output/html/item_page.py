"""An item's own page."""

from collections.abc import Iterable

from markupsafe import Markup

from porism.model.documents import Name
from porism.model.language import translatable
from porism.output.html.charts import tree_html
from porism.output.html.content import Content
from porism.output.html.renderer import Renderer
from porism.output.html.review_notes import review_notes
from porism.output.html.templates import render_page
from porism.output.views.tree import dependency_tree

_ADDED = (
    ("depends-on", translatable("Depends on")),
    ("used-by", translatable("Used by")),
    ("dependency-tree", translatable("Dependency tree")),
    ("rests-on", translatable("Rests on")),
    ("sources", translatable("Sources")),
)
_SHOWN_USERS = 10


def item_page(renderer: Renderer, id: str) -> Content:
    ask, links, host = renderer.ask, renderer.links, renderer.host
    item, route, title = ask.item(id), ask.route(id), ask.title(id)
    home, users, beneath = ask.home(id), ask.users(id), ask.beneath(id)
    tree = dependency_tree(ask.deps, id)
    category, chips = ask.category_of(home) if home else "", renderer.chips(id)

    def row(other: str) -> str:
        return links.row(other).seen_from(category)

    def rows(names: Iterable[Name]) -> Markup:
        return _rows(map(row, ask.ids(names)))

    cited = [
        f"{row(user)} <small>{places}</small>"
        if (places := renderer.citations(user).get(id))
        else row(user)
        for user in users
    ]
    shown = _SHOWN_USERS if len(users) > _SHOWN_USERS + 4 else len(users)  # no fold for a few
    html = render_page(
        "item",
        ask.language,
        item=item,
        title=title,
        name=ask.name(id) or ask.language.kind(item.kind),
        links=links,
        host=host,
        chips=chips + review_notes(links, item),
        body=renderer.body(item),
        explainer=renderer.explainer * ('class="p-chip"' in chips),  # the kind needs no key
        faults=renderer.faults(item),
        home=home,
        category=category,
        shows_name=item.has_title and ask.full_number(id),
        neighbours=ask.neighbours(id),
        deps=_rows(map(row, ask.deps(id))),
        related={
            translatable("Shown to be well defined by"): rows(item.justified_by),
            translatable("Looks ahead to ↗"): rows(item.forward_refs),
            translatable("Mentions, without resting on them"): rows(item.external_refs),
        },
        users=_rows(cited[:shown]),
        more_users=_rows(cited[shown:]),
        more=len(users) - shown,
        tree=tree_html(tree, links, category) if tree.inflows else None,
        tree_size=len(tree.nodes) - 1,
        beneath=beneath.results,
        counts=beneath.counts,
        concerns=beneath.concerns,
        sources=renderer.sources([item]),
        address=host.url + host.href(route) if host.url else "",
        aliases=[alias.text for alias in item.aliases if ask.id_of(alias.text) == id],
        edit=host.edit_url(item.file),
    )
    added = [(anchor, ask.language.say(label)) for anchor, label in _ADDED]
    listed = (*renderer.contents(item), *added)
    title = title if item.has_title else ask.placed(id, title)
    return Content(route, title, html, renderer.description(item.statement, item.id), listed)


def _rows(results: Iterable[str]) -> Markup:
    """Of HTML. Some lists have hundreds of rows, and a template's loop is slow."""
    return Markup("".join([f"<li>{result}</li>" for result in results]))
