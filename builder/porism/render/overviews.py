"""Pages about many results: the library, a category, and the coverage of evidence."""

import posixpath
from collections import Counter
from typing import NamedTuple

from markupsafe import Markup

from porism.checks.evidence import CONCERNS, MERITS
from porism.library.order import folder_of
from porism.model.documents import AnyDocument
from porism.render.content import Content
from porism.render.renderer import Renderer
from porism.render.templates import render
from porism.syntax import headings
from porism.syntax.text import plain_text
from porism.views.summaries import coverage_by_category, roll_up, tally, unchecked

_MOST_RANKED = 100
_OF_ONE = {  # the concerns, as said of a single result
    "failed": "Failed precheck",
    "rejected": "Failed review",
    "sorry": "Lean proof with sorry",
    "false": "False statement",
    "conjecture": "Conjecture",
    "unproved": "Not proved here",
    "generated": "AI-generated statement",
    "stale": "Stale review",
    "undecided": "Undecided precheck",
    "lean": "Lean proof is stale or uses further axioms",
    "axiom": "Axiom",
}


class _Group(NamedTuple):
    title: Markup
    brief: Markup
    pages: list[str]


def overview(renderer: Renderer, folder: str) -> Content:
    """Of a folder of library/, or of the whole library if `folder` is empty."""
    library, links = renderer.library, renderer.links
    contents, category = library.contents, folder.partition("/")[0]
    order = contents.reading_order(category) if category in contents.categories else []
    about = _shown(renderer, library.categories.get(folder))
    pathway = library.pathways.get(folder)

    def under(top: str) -> list[str]:
        pages = contents.categories.get(top.partition("/")[0], ()) if top else library.pages
        inside = f"{top}/" if top else ""
        return [id for id in pages if f"{folder_of(library.pages[id])}/".startswith(inside)]

    def results(pages: list[str]) -> set[str]:
        return {id for page in pages for id in contents.listing(page).all}

    def gist(child: str) -> str:
        shown = _shown(renderer, library.categories.get(child))
        return renderer.description(shown.body.sections) if shown else ""

    own = set(under(folder))
    rest = dict.fromkeys(id for id in order if id in own)
    groups, introduction = [], Markup()
    if pathway:
        briefs = {headings.slug(section.name): section for section in pathway.body.sections}
        writer = renderer.writer(pathway)
        for part in pathway.parts:
            brief = briefs.pop(headings.slug(part.name), None)
            if pages := [name.text for name in part.pages if rest.pop(name.text, False) is None]:
                text = Markup(writer.html(brief.blocks if brief else ()))
                groups.append(_Group(links.phrase(part.title), text, pages))
        introduction = writer.text(briefs.values())
    if rest:
        groups.append(_Group(Markup("Further pages" if groups else "Pages"), Markup(), list(rest)))

    children = [child for child in contents.folders if posixpath.dirname(child) == folder]
    title = contents.folder_title(folder)
    html = render(
        "overview",
        title=links.phrase(title),
        links=links,
        contents=contents,
        is_top=not folder,
        faults=renderer.faults(*filter(None, (about, pathway))),
        roll_up=roll_up(
            tally(renderer.evidence, results(under(folder)) if folder else library.items)
        ),
        about=about and renderer.writer(about).text(about.body.sections),
        draft=about and about.draft,
        introduction=introduction,
        children=[(c, len(under(c)), len(results(under(c))), gist(c)) for c in children],
        groups=groups,
        describe=lambda page: renderer.description(library.pages[page].body.sections),
        orphans=[] if folder else [id for id in library.items if id not in contents.homes],
    )
    route = posixpath.join("library", folder, "")
    listed = tuple((f"part-{n}", g.title.striptags()) for n, g in enumerate(groups, 1))
    return Content(route, plain_text(title, library.typesetter), html, "", listed, category or None)


def _shown(renderer: Renderer, document: AnyDocument | None) -> AnyDocument | None:
    return document if document and (renderer.library.drafts or not document.draft) else None


def coverage(renderer: Renderer) -> Content:
    rows = coverage_by_category(renderer.evidence)
    total = sum(rows.values(), Counter())
    present = {trait: title for trait, title in CONCERNS.items() if total[trait]}
    ranked = unchecked(renderer.evidence)
    traits = CONCERNS | _OF_ONE | MERITS
    items = renderer.library.items
    html = render(
        "coverage",
        links=renderer.links,
        contents=renderer.library.contents,
        rows=rows,
        total=total,
        tables={"evidence": ("Evidence", MERITS), "concerns": ("Concerns", present)},
        absent=[title for trait, title in CONCERNS.items() if trait not in present],
        ranked=[
            (
                result,
                [traits[t] for t in traits if t in renderer.evidence.of(items[result.id]).traits],
            )
            for result in ranked[:_MOST_RANKED]
        ],
        unchecked=len(ranked),
    )
    listed = (
        ("evidence", "Evidence"),
        ("concerns", "Concerns"),
        ("unchecked", "Check these first"),
    )
    return Content(
        "coverage/", "Coverage", html, "What has been checked, and what has not.", listed
    )
