"""A reading page: a summary, and its items in full."""

from markupsafe import Markup

from porism.library.addresses import route_of
from porism.library.order import category_of
from porism.model.documents import Item, Page
from porism.render.charts import flowchart_html
from porism.render.content import Content
from porism.render.links import kind_label
from porism.render.renderer import Renderer
from porism.render.templates import render
from porism.syntax.text import plain_text
from porism.views.flowchart import MAX_NODES, flowchart
from porism.views.summaries import roll_up, tally

_NUMBERED = (
    ("prerequisites", "1 · Prerequisites"),
    ("flowchart", "2 · Logical flowchart"),
    ("results", "3 · Definitions, theorems and proofs"),
    ("worked-examples", "4 · Examples, counterexamples and false statements"),
)


def reading_page(renderer: Renderer, page: Page) -> Content:
    library, links = renderer.library, renderer.links
    contents, category = library.contents, category_of(page)
    listing = contents.listing(page.id)
    items = [library.items[id] for id in listing.all]
    shown: set[str] = set()

    def card(name: str) -> Markup:
        item = library.item(name)
        if not item or item.id in shown:
            return Markup()
        shown.add(item.id)
        home = contents.homes[item.id]
        return render(
            "card",
            item=item,
            links=links,
            name=_numbered(renderer, item.id),
            elsewhere=home if home != page.id else None,
            chips=renderer.chips(item.id),
            body=renderer.body(item, f"{item.id}--", 2),
        )

    drawn = [item.id for item in items if item.landmark] or list(listing.all)
    drawable = 0 < len(drawn) <= MAX_NODES
    layout = flowchart(drawn, renderer.snapshot.foundations.rests_on) if drawable else None
    order = contents.reading_order(category)
    place = order.index(page.id)
    embedded: dict[str, list[tuple[str, str]]] = {"results": [], "worked-examples": []}
    for id in listing.embedded:
        is_example = library.items[id].kind in ("example", "counterexample", "false-statement")
        embedded["worked-examples" if is_example else "results"].append(
            (id, _numbered(renderer, id))
        )
    counts = tally(renderer.evidence, listing.all)
    html = render(
        "page",
        page=page,
        links=links,
        contents=contents,
        category=category,
        faults=renderer.faults(page, *items),
        roll_up=roll_up(counts),
        pipeline=bool(items) and all(item.pipeline for item in items),
        explainer=renderer.explainer,
        summary=renderer.writer(page, embed=card).text(page.body.sections),
        prerequisites=contents.prerequisites(page.id),
        flowchart=layout and flowchart_html(layout, links),
        drawn=len(drawn),
        landmarks=any(item.landmark for item in items),
        headings=dict(_NUMBERED),
        lists={
            "results": [card(id) for id in listing.items],
            "worked-examples": [card(id) for id in listing.examples],
        },
        embedded=embedded,
        sources=renderer.sources([page, *items]),
        previous=order[place - 1] if place else None,
        next=order[place + 1] if place + 1 < len(order) else None,
        edit=renderer.host.edit_url(page.file),
    )

    def brief(item: Item) -> str:
        return plain_text(item.short or item.title, library.typesetter)

    def entries(ids: tuple[str, ...]) -> list[tuple[str, str]]:
        return [(id, f"{_numbered(renderer, id)}. {brief(library.items[id])}") for id in ids]

    listed = [*renderer.contents(page), *_NUMBERED[:3], *entries(listing.items), _NUMBERED[3]]
    listed += [*entries(listing.examples), ("sources", "Sources")]
    description = renderer.description(page.body.sections)
    return Content(route_of(page), library.title(page), html, description, tuple(listed), category)


def _numbered(renderer: Renderer, id: str) -> str:
    return f"{kind_label(renderer.library.items[id].kind)} {renderer.library.contents.number(id)}"
