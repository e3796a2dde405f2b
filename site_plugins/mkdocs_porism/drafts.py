"""Keeps drafts out of what MkDocs itself writes: its pages, and the navigation."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import pairwise
from pathlib import Path, PurePosixPath

from mkdocs.structure import StructureItem
from mkdocs.structure.files import File, Files, InclusionLevel
from mkdocs.structure.nav import Link, Navigation, Section
from mkdocs.structure.pages import Page

from porism.build.site import Site
from porism.read.urls import scheme_of


def exclude(files: Files, site: Site) -> None:
    for page in site.library.hidden_ordinary:
        if file := files.get_file_from_path(page.id):
            file.inclusion = InclusionLevel.EXCLUDED


def prune(nav: Navigation, site: Site) -> None:
    """Takes out each entry for a draft, and each section that this leaves empty."""

    def is_hidden(address: str) -> bool:
        if scheme_of(address):
            return False
        target = site.ask.destination(f"/{address.lstrip('/')}", "index.md", True)
        return bool(target and target.is_hidden)

    def kept(items: Iterable[StructureItem]) -> Iterator[StructureItem]:
        for item in items:
            if isinstance(item, Section) and item.children:
                item.children = list(kept(item.children))
                if item.children:
                    yield item
            elif not (isinstance(item, (Page, Link)) and is_hidden(item.url)):
                yield item
            elif isinstance(item, Page):
                gone.append(item)

    gone: list[Page] = []
    nav.items = list(kept(nav.items))
    if gone:
        nav.pages = [page for page in nav.pages if page not in gone]
        for before, after in pairwise([None, *nav.pages, None]):
            if before:
                before.next_page = after
            if after:
                after.previous_page = before


def forget(files: Iterable[File]) -> None:
    """A dirty build would keep these pages as they are, with the titles of what is now a draft."""
    for file in files:
        if file.is_documentation_page():
            Path(file.abs_dest_path).unlink(missing_ok=True)
            with suppress(OSError):  # an empty folder would still give its name
                for folder in PurePosixPath(file.dest_uri).parents[:-1]:
                    Path(file.dest_dir, folder).rmdir()
