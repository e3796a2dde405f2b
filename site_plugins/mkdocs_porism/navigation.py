"""The library's part of the navigation.

Every entry is paid for on every page, so it lists the categories and only one category's pages.
"""

from html import escape
from typing import NamedTuple

from mkdocs.structure import StructureItem
from mkdocs.structure.nav import Link, Navigation, Section
from mkdocs.structure.pages import Page

from porism.library.addresses import route_of
from porism.publish.site import Site
from porism.syntax.text import plain_text


class Entry(NamedTuple):
    title: str
    route: str
    children: "tuple[Entry, ...]" = ()


def entries(site: Site, current: str | None = None) -> tuple[Entry, ...]:
    library = site.library
    contents = library.contents

    def pages(category: str) -> list[Entry]:
        found = (library.pages[id] for id in contents.reading_order(category))
        return [Entry(library.title(page), route_of(page)) for page in found]

    found = [Entry("Overview", "library/")]
    for category in contents.categories:
        title = plain_text(contents.folder_title(category), library.typesetter)
        route = f"library/{category}/"
        if not category:
            found += pages(category)
        elif category == current:
            found.append(Entry(title, route, (Entry("Overview", route), *pages(category))))
        else:
            found.append(Entry(title, route))
    found += Entry("Explorer", "graph/"), Entry("Coverage", "coverage/")
    return (
        (*found, Entry("Lean modules", "lean/"))
        if site.snapshot.evidence.formal.modules
        else tuple(found)
    )


def section(site: Site, title: str, listed: tuple[Entry, ...], *, active: bool = False) -> Section:
    """Material does not escape titles."""
    children: list[StructureItem] = [
        section(site, escape(entry.title), entry.children, active=True)
        if entry.children
        else Link(escape(entry.title), site.host.href(entry.route))
        for entry in listed
    ]
    made = Section(title, children)
    made.active = active
    return made


def attach(nav: Navigation, site: Site) -> Section:
    """Add the library where `nav` names library/index.md, or else at the end."""
    for page in nav.pages:
        if page.file.src_dir is None and page.file.generated_by is None and not page.title:
            found = site.library.find(page.file.name)
            page.title = escape(
                site.library.title(found) if found else page.url.split("/")[0].title()
            )
    named = [i for i in nav.items if isinstance(i, Page) and i.file.src_uri == "library/index.md"]
    made = section(site, named[0].title or "Library" if named else "Library", entries(site))
    if named:
        nav.items[nav.items.index(named[0])] = made
    else:
        nav.items.append(made)
    return made
