"""How the library shares a site with the host's own pages. mkdocs.yml says so, or implies it."""

import re
from collections.abc import Iterable, Mapping
from functools import cache
from typing import TYPE_CHECKING, Any

from msgspec import Struct

from porism.faults import Refusal, did_you_mean

if TYPE_CHECKING:
    from pathspec import GitIgnoreSpec

EVERYTHING = "everything"

# What may be left to the host, each with the names of the tools that a site would have for it.
_TOOLS = {
    "math": "arithmatex|mdx_math|mathjax|katex",
    "wikilinks": "wikilinks|roamlinks|ezlinks|obsidian",
    "citations": "bibtex",
    "labels": r"\btags\b|\bblog\b|awesome-(?:pages|nav)",
    "links": "i18n|gen-files|autolinks|monorepo|multirepo|ezlinks|roamlinks|obsidian",
}


class Hosting(Struct, frozen=True):
    prefix: str = ""  # the library's folder in the site, as "math/"
    left_pages: str = ""  # patterns, in the manner of .gitignore
    left_syntax: tuple[str, ...] = ()
    has_own_math: bool = False  # MathJax or KaTeX runs on every page

    @property
    def way_out(self) -> str:
        """From the library's folder to the site's root."""
        return "../" * self.prefix.count("/")

    def left_on(self, page: str) -> tuple[str, ...]:
        """What the host alone reads on this page of its own."""
        return (EVERYTHING,) if matches(self.left_pages, page) else self.left_syntax


def matches(patterns: str, page: str) -> bool:
    return bool(patterns) and _spec(patterns).match_file(page)


@cache
def _spec(patterns: str) -> "GitIgnoreSpec":
    from pathspec import GitIgnoreSpec

    return GitIgnoreSpec.from_lines(patterns.splitlines())


def read_hosting(options: Mapping[str, Any], tools: Iterable[str]) -> Hosting:
    """From the plugin's options, and the names of the site's plugins, extensions and scripts."""
    prefix = str(options.get("prefix") or "").strip("/")
    if prefix and not re.fullmatch(r"[\w-][\w.-]*(/[\w-][\w.-]*)*", prefix, re.A):
        raise Refusal(f"The prefix '{prefix}' should name a folder, such as math or notes/math.")
    names, given = " ".join(tools).lower(), options.get("leave_syntax")
    implied = [kind for kind, pattern in _TOOLS.items() if re.search(pattern, names)]
    syntax = implied if given is None else _listed(given)
    for kind in syntax:
        if kind not in _TOOLS:
            hint = did_you_mean(kind, _TOOLS, f"It takes {', '.join(_TOOLS)}.")
            raise Refusal(f"leave_syntax can't hold '{kind}'. {hint}")
    pages = "\n".join(_listed(options.get("leave_pages")))
    has_own_math = "math" in (*implied, *syntax)
    return Hosting(f"{prefix}/" if prefix else "", pages, tuple(sorted(syntax)), has_own_math)


def _listed(value: Any) -> list[str]:
    return (
        [str(each) for each in value] if isinstance(value, list) else str(value or "").splitlines()
    )
