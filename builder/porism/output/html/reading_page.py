"""A reading page: a summary, and its items in full."""

from itertools import chain

from porism.model.language import translatable
from porism.output.html.charts import flowchart_html
from porism.output.html.content import Content
from porism.output.html.renderer import Renderer
from porism.output.html.templates import render_page
from porism.output.views.flowchart import MAX_NODES, flowchart
from porism.output.views.summaries import roll_up, tally

_SECTIONS = {
    "prerequisites": translatable("Prerequisites"),
    "flowchart": translatable("Logical flowchart"),
    "results": translatable("Definitions, theorems and proofs"),
    "worked-examples": translatable("Examples, counterexamples and false statements"),
}
_MOST_FURTHER = 200  # late in a large library, a page rests on a thousand others


def reading_page(renderer: Renderer, page_id: str) -> Content:
    ask, links, say = renderer.ask, renderer.links, renderer.ask.language.say
    page, category, listing = ask.page(page_id), ask.category_of(page_id), ask.listing(page_id)
    items = [ask.item(id) for id in listing.all]
    shown: set[str] = set()

    def card(name: str) -> str:
        id = ask.item_id(name)
        if not id or id in shown:
            return ""
        shown.add(id)
        item, home = ask.item(id), ask.home(id)
        return render_page(
            "card",
            ask.language,
            item=item,
            links=links,
            name=_numbered(renderer, item.id),
            elsewhere=home if home != page.id else None,
            chips=renderer.chips(id),
            body=renderer.body(item, f"{item.id}--", 2),
        )

    drawn = [item.id for item in items if item.landmark] or list(listing.all)
    drawable = 0 < len(drawn) <= MAX_NODES
    layout = flowchart(ask.rests_among(*drawn)) if drawable else None
    embedded: dict[str, list[tuple[str, str]]] = {"results": [], "worked-examples": []}
    for id in listing.embedded:
        is_example = ask.item(id).kind in ("example", "counterexample", "false-statement")
        embedded["worked-examples" if is_example else "results"].append(
            (id, _numbered(renderer, id))
        )
    lists = {"results": listing.items, "worked-examples": listing.examples}
    filled = ["prerequisites", *(["flowchart"] if drawn else [])]
    filled += [anchor for anchor, ids in lists.items() if ids or embedded[anchor]]
    headings = {anchor: say(_SECTIONS[anchor]) for anchor in filled}
    if not ask.number(page.id):  # in Chapter 2, "3 · Definitions" would seem to be a chapter
        headings = {anchor: f"{n} · {headings[anchor]}" for n, anchor in enumerate(filled, 1)}
    nearest, *rings = ask.prerequisites(page.id) or [[]]
    counts = tally(ask.traits, listing.all)
    html = render_page(
        "page",
        ask.language,
        page=page,
        links=links,
        category=category,
        name=ask.name(page.id),
        faults=renderer.faults(page, *items),
        roll_up=roll_up(counts, ask.language),
        pipeline=bool(items) and all(item.pipeline for item in items),
        explainer=renderer.explainer,
        summary=renderer.writer(page, embed=card).text(page.body.sections)
        + renderer.withheld(page),
        prerequisites=nearest,
        further=list(chain.from_iterable(rings)),
        most_further=_MOST_FURTHER,
        flowchart=layout and flowchart_html(layout, links, category),
        drawn=len(drawn),
        landmarks=any(item.landmark for item in items),
        headings=headings,
        lists={anchor: [card(id) for id in ids] for anchor, ids in lists.items()},
        embedded=embedded,
        sources=renderer.sources([page, *items]),
        neighbours=ask.neighbours(page.id),
        edit=renderer.host.edit_url(page.file),
    )

    def entries(ids: tuple[str, ...]) -> list[tuple[str, str]]:
        return [(id, _entry(renderer, id)) for id in ids]

    listed = [*renderer.contents(page)]
    for anchor, heading in headings.items():
        listed += [(anchor, heading), *entries(lists.get(anchor, ()))]
    listed.append(("sources", say("Sources")))
    description = renderer.description(page.body.sections, page.id)
    route, title = ask.route(page.id), ask.title(page.id)
    return Content(route, title, html, description, tuple(listed), category)


def _numbered(renderer: Renderer, id: str) -> str:
    return renderer.ask.name(id) or renderer.ask.language.kind(renderer.ask.item(id).kind)


def _entry(renderer: Renderer, id: str) -> str:
    """Of the page's contents."""
    ask = renderer.ask
    title = ask.short(id) or ("" if ask.is_untitled(id) else ask.title(id))
    return ". ".join(filter(None, (_numbered(renderer, id), title)))
