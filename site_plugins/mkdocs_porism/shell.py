"""Material's frame round our pages.

Pages of one depth and category differ only in a few strings. So Material's own template is
rendered once for each such group, with slots that plain joins then fill.
"""

import re
from copy import copy, deepcopy
from functools import lru_cache
from html import escape
from itertools import starmap
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from jinja2 import Environment
from mkdocs.commands.build import get_context
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files
from mkdocs.structure.nav import Navigation, Section
from mkdocs.structure.pages import Page
from mkdocs.structure.toc import AnchorLink, TableOfContents

from mkdocs_porism import frame_script, theme
from mkdocs_porism.frame_script import FrameScript
from mkdocs_porism.minify import minified
from mkdocs_porism.navigation import section
from porism.build.site import Shell, Site
from porism.output.html.content import Content
from porism.output.html.navigation import Entry

_SLOT_START = "porism-slot-"
_SLOT = re.compile(f"{_SLOT_START}([a-z]+)-")
_CONTENTS_ENTRY = re.compile(r"<li\b(?:(?!<li\b).)*?porism-slot-entry-.*?</li>", re.S)
_SAMPLE_DEPTH = 3


class _Frame(NamedTuple):
    """Text and slot names by turns."""

    page: list[str]
    entry: list[str]  # one line of the table of contents


def _slot(name: str) -> str:
    return f"{_SLOT_START}{name}-"


def _filled(pieces: list[str], values: dict[str, str]) -> str:
    filled = pieces.copy()
    filled[1::2] = map(values.__getitem__, pieces[1::2])
    return "".join(filled)


def _activated(html: str, href: str) -> str:
    """With the navigation's link to `href` marked as the page's own."""
    link = f'href="{href}" class='
    html = html.replace(f"{link}md-nav__link>", f'{link}"md-nav__link">')
    return html.replace(f'{link}"md-nav__link', f'{link}"md-nav__link md-nav__link--active')


@lru_cache(maxsize=100)
def _contents_line(anchor: str, text: str) -> dict[str, str]:
    """Most are the same on every item's page."""
    return {"anchor": quote(anchor, safe=":"), "entry": escape(text)}


class MaterialShell:
    def __init__(
        self, config: MkDocsConfig, env: Environment, nav: Navigation, ours: Section, files: Files
    ) -> None:
        self._env, self._nav, self._ours, self._files = env, nav, ours, files
        # Frames are drawn later, when a plugin may have changed these for a page or a language.
        self._config = copy(config)
        self._config.theme, self._config.extra = deepcopy(config.theme), copy(config.extra)
        features = config.theme.get("features") or []
        # Integrated contents hang from the page's own entry, and our pages have none.
        self._config.theme["features"] = [name for name in features if name != "toc.integrate"]
        self._rendered: dict[tuple[int, bool, tuple[Entry, ...]], str] = {}
        self._frames: dict[tuple[str, int], _Frame] = {}
        self._script: FrameScript | None = None

    def write_script(self, site: Site, site_dir: Path) -> None:
        script = self._frame_script(site)
        file = site_dir / script.path
        for earlier in set(site_dir.glob(frame_script.PATH.format("[0-9a-f]" * 8))) - {file}:
            earlier.unlink()  # a dirty build keeps it
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(script.text.encode())

    def around(self, site: Site) -> Shell:
        prefix = site.library.project.hosting.prefix

        @site.tracker.query
        def themed(up: str, wide: bool, category: str) -> tuple[str, str]:
            key = up.count("/"), wide, site.renderer.navigation(category)
            if key not in self._rendered:
                self._rendered[key] = self._render(site, *key)
            return self._rendered[key], self._frame_script(site).path

        @site.tracker.derived
        def frame(up: str, wide: bool, category: str) -> _Frame:
            return self._frame(site, themed(up, wide, category)[0], up.count("/"))

        def shell(content: Content) -> str:
            href = site.host.href(content.route)
            up = "../" * (prefix + site.host.path(content.route)).count("/")
            page, entry = frame(up, content.wide, content.category)
            lines = starmap(_contents_line, content.contents)
            values = {
                "title": escape(content.title),
                "description": escape(content.description or content.title),
                "canonical": escape(site.host.url + href),
                "contents": "".join([_filled(entry, line) for line in lines]),
                "anchor": "p-content",
                "content": content.html,
            }
            if not content.route.startswith("item/"):
                page = [_activated(piece, up + prefix + href) for piece in page]
            return _filled(page, values)

        return shell

    def _frame(self, site: Site, html: str, depth: int) -> _Frame:
        key = html, depth
        if key not in self._frames:
            html = minified(self._frame_script(site).without_parts(html, depth), _SLOT_START)
            entry = _CONTENTS_ENTRY.search(html)
            html = _CONTENTS_ENTRY.sub(_slot("contents"), html)
            self._frames[key] = _Frame(_SLOT.split(html), _SLOT.split(entry[0] if entry else ""))
        return self._frames[key]

    def _frame_script(self, site: Site) -> FrameScript:
        if not self._script:
            # With no slots, a part that shows a page's title matches no frame's.
            sample = _SLOT.sub("", self._render(site, _SAMPLE_DEPTH, False, ()))
            self._script = FrameScript(sample, _SAMPLE_DEPTH)
        return self._script

    def _render(self, site: Site, depth: int, wide: bool, listed: tuple[Entry, ...]) -> str:
        config = self._config
        path = "-/" * depth + "index"  # in folders of its own, so that links go by the root
        page = Page(_slot("title"), File(f"{path}.md", None, "", config.use_directory_urls), config)
        page.meta = {"description": _slot("description"), "hide": ["toc"] if wide else []}
        page.canonical_url = _slot("canonical") if config.site_url else None
        page.edit_url = None
        # Without a heading here, Material adds one of its own.
        page.content = '<h1></h1><span id="p-content"></span>' + _slot("content")
        page.toc = TableOfContents([AnchorLink(_slot("entry"), _slot("anchor"), 2)])
        ours = section(site, self._ours.title, listed, active=True)
        nav = Navigation([ours if i is self._ours else i for i in self._nav.items], self._nav.pages)
        nav.homepage = self._nav.homepage
        context = get_context(nav, self._files, config, page)
        html = self._env.get_template("main.html").render(context)
        return theme.adapt(html, site.library.project.hosting).replace("<h1></h1>", "")
