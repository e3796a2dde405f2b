"""The markdown-it parser: CommonMark, tables, footnotes, and our own syntax as plugins."""

from functools import cache

from markdown_it import MarkdownIt
from mdit_py_plugins.footnote import footnote_plugin

from porism.read.brackets import brackets_plugin
from porism.read.callouts import callouts_plugin
from porism.read.citations import citations_plugin
from porism.read.fences import fences_plugin
from porism.read.line_mentions import line_mentions_plugin
from porism.read.loose_headings import loose_headings_plugin
from porism.read.mentions import mentions_plugin
from porism.read.openers import openers_plugin
from porism.read.positions import positions_plugin
from porism.read.proofs import proofs_plugin
from porism.read.reading import MAX_NESTING
from porism.read.shortcuts import shortcuts_plugin
from porism.read.stars import stars_plugin


class _Parser(MarkdownIt):
    def validateLink(self, url: str) -> bool:
        """Links are judged later, where the line is known."""
        return True

    def normalizeLinkText(self, link: str) -> str:
        return link


@cache
def parser() -> MarkdownIt:
    """It reads masked text, with a `Reading` as `env["reading"]`."""
    md = _core().use(callouts_plugin).use(citations_plugin).use(stars_plugin)
    return md.use(line_mentions_plugin).use(fences_plugin).use(loose_headings_plugin)


@cache
def first_parser() -> MarkdownIt:
    """With the syntax of the first release, on which the pins of version 1 depend."""
    return _core()


def _core() -> MarkdownIt:
    md = _Parser("commonmark", {"html": False, "maxNesting": MAX_NESTING})
    md.enable("table").disable(["html_block", "html_inline"])
    md.disable("text_join")  # the tree needs no joined text
    md.use(footnote_plugin, inline=False, move_to_end=False)
    md.use(openers_plugin).use(positions_plugin).use(proofs_plugin).use(mentions_plugin)
    return md.use(brackets_plugin).use(shortcuts_plugin)
