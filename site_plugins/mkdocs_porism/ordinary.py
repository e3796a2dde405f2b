"""Math and wikilinks in MkDocs's own pages."""

import html
import re
from collections.abc import Iterable
from typing import Any

from markdown.extensions.toc import slugify
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.pages import Page
from mkdocs.structure.toc import AnchorLink

from porism.publish.site import Site, rooted
from porism.render.content import Content
from porism.render.ordinary import OrdinaryPage


class OrdinaryPages:
    """MkDocs converts one page at a time, between `mask` and `fill`."""

    def __init__(self, config: MkDocsConfig) -> None:
        self.contents: list[Content] = []  # for the search index
        self._current: OrdinaryPage | None = None
        toc: dict[str, Any] = config.mdx_configs.setdefault("toc", {})
        make_slug = toc.get("slugify", slugify)
        toc["slugify"] = lambda text, separator: make_slug(self._readable(text), separator)

    def mask(self, markdown: str, page: Page, site: Site) -> str:
        if isinstance(title := page.meta.get("title"), str) and "$" in title:
            in_title = OrdinaryPage(site.renderer, page.file.src_uri, title)
            page.meta["title"] = in_title.text(html.escape(in_title.masked))
        self._current = OrdinaryPage(site.renderer, page.file.src_uri, markdown)
        return self._current.masked

    def fill(self, content: str, page: Page) -> str:
        assert self._current
        path = page.file.dest_uri
        content = rooted(self._current.html(content), path).decode()
        self._retitle(page.toc)
        page.title = self._readable(str(page.title))
        if not (page.meta.get("search") or {}).get("exclude"):
            route = re.sub(r"(^|/)index\.html$|\.html$", r"\1", path)
            self.contents.append(Content(route, html.unescape(page.title), content))
        self._current = None
        return content

    def _readable(self, text: str) -> str:
        return self._current.text(text) if self._current else text

    def _retitle(self, links: Iterable[AnchorLink]) -> None:
        for link in links:
            link.title = self._readable(link.title)
            self._retitle(link.children)
