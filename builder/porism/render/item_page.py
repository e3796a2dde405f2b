"""An item's own page, and the preview of it that other pages fetch."""

from collections.abc import Iterable

from markupsafe import Markup

from porism.library.addresses import route_of
from porism.library.order import category_of
from porism.model.documents import Item
from porism.render.charts import tree_html
from porism.render.content import Content
from porism.render.links import kind_label
from porism.render.renderer import Renderer
from porism.render.templates import render
from porism.views.rests_on import concerns_beneath
from porism.views.tree import dependency_tree

_ADDED = (
    ("depends-on", "Depends on"),
    ("used-by", "Used by"),
    ("dependency-tree", "Dependency tree"),
    ("rests-on", "Rests on"),
    ("sources", "Sources"),
)
_SHOWN_USERS = 10


def item_page(renderer: Renderer, item: Item) -> Content:
    library, links, host = renderer.library, renderer.links, renderer.host
    id, route, title = item.id, route_of(item), library.title(item)
    contents, foundations = library.contents, renderer.snapshot.foundations
    home = contents.homes.get(id)
    siblings = contents.listing(home).all if home else (id,)
    place = siblings.index(id)
    tree = dependency_tree(library.deps, id)
    # Users on the same page first: those are the ones that a reader meets next.
    users = sorted(library.users[id], key=lambda user: contents.homes.get(user) != home)
    cited = [
        f"{links.with_kind(user)} <small>{places}</small>"
        if (places := renderer.citations(user).get(id))
        else links.with_kind(user)
        for user in users
    ]
    shown = _SHOWN_USERS if len(users) > _SHOWN_USERS + 4 else len(users)  # no fold for a few
    merits = ("verified", "pinned", "prechecked", "formal")
    html = render(
        "item",
        item=item,
        title=title,
        kind=kind_label(item.kind),
        links=links,
        host=host,
        chips=renderer.chips(id),
        body=renderer.body(item),
        explainer=renderer.explainer,
        faults=renderer.faults(item),
        home=home,
        category=home and category_of(library.pages[home]),
        contents=contents,
        number=place + 1,
        previous=siblings[place - 1] if place else None,
        next=siblings[place + 1] if place + 1 < len(siblings) else None,
        deps=_rows(map(links.with_kind, library.deps[id])),
        related={
            "Shown to be well defined by": library.ids(item.justified_by),
            "Looks ahead to ↗": library.ids(item.forward_refs),
            "Mentions, without resting on them": library.ids(item.external_refs),
        },
        users=_rows(cited[:shown]),
        more_users=_rows(cited[shown:]),
        more=len(users) - shown,
        tree=tree_html(tree, links) if tree.edges else None,
        tree_size=len(tree.nodes) - 1,
        beneath=foundations.count(id),
        merits={merit: foundations.count(id, merit) for merit in merits},
        concerns=concerns_beneath(foundations, id),
        sources=renderer.sources([item]),
        address=host.url + host.href(route) if host.url else "",
        edit=host.edit_url(item.file),
    )
    listed = (*renderer.contents(item), *_ADDED)
    return Content(route, title, html, renderer.description(item.statement), listed)


def _rows(results: Iterable[str]) -> Markup:
    """Of HTML. Some lists have hundreds of rows, and a template's loop is slow."""
    return Markup("".join([f"<li>{result}</li>" for result in results]))


def preview(renderer: Renderer, item: Item) -> str:
    title, statement = renderer.links.to(item.id), renderer.statement(item, "preview--", 2)
    return render("preview", title=title, chips=renderer.chips(item.id), statement=statement)
