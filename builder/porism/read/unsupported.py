"""Syntax that other tools know. It shows as typed, which the author should hear of."""

import re
from collections.abc import Iterator, Sequence

from markdown_it.token import Token

from porism.faults import Fault
from porism.model.patterns import lazy_regex
from porism.read.fences import language_of
from porism.read.reading import Reading

_CALLOUT = "Write `!!! note` or `??? note`, and indent the text under it."
_LINES = {
    ":::": _CALLOUT,
    "///": _CALLOUT,
    "===": "Tabs work only on ordinary pages. Use headings or callouts.",
    "--8<--": "Snippets work only on ordinary pages. Put the text here.",
    "<details": "HTML is shown as text. For a fold, write `??? note` and indent the text under it.",
    "<": "HTML is shown as text. Use Markdown.",
}
_LINE = lazy_regex(
    r"\n[ \t>]*+(:{3,}+ *[\w{]|///+ \w|===[+!]? \"|--8<--"
    r"|<(?:details|div|figure|iframe|img|table|video)[\s>])"
)
_DIAGRAMS = ("mermaid", "plantuml", "dot", "graphviz", "dataview", "dataviewjs", "desmos-graph")
_DIRECTIVE = lazy_regex(
    r"\s*(?:ad-|\{(?:note|tip|hint|warning|important|admonition|dropdown|figure|image|prf:))"
)


def unsupported(reading: Reading, tokens: Sequence[Token]) -> Iterator[Fault]:
    scan = reading.scan
    found = list(_in_text(scan.masked, tokens))
    if "```" in scan.masked or "~~~" in scan.masked:
        fences = ((t.map[0], t.info) for t in tokens if t.type == "fence" and t.map)
        found += ((line, *problem) for line, info in fences if (problem := _of_fence(info)))
    for line, message, hint in found:
        yield Fault(reading.file, scan.source_line(line), "unsupported-syntax", message, hint)


def _in_text(masked: str, tokens: Sequence[Token]) -> Iterator[tuple[int, str, str]]:
    if not _LINE.search("\n" + masked):
        return
    for token in tokens:
        if token.type == "inline" and token.map and (found := _LINE.search("\n" + token.content)):
            opener = next(opener for opener in _LINES if found[1].startswith(opener))
            typed = f"{found[1][:-1]}>" if opener[0] == "<" else opener
            line = token.map[0] + token.content.count("\n", 0, found.start())
            yield line, f"'{typed}' is not supported, and shows as typed", _LINES[opener]


def _of_fence(info: str) -> tuple[str, str] | None:
    from rapidfuzz.distance import OSA

    language = language_of(info)
    if language in _DIAGRAMS:
        return f"a {language} fence shows as code", "Use a tikz fence or an image."
    if _DIRECTIVE.match(info):
        return f"the fence '{info.strip()}' shows as code", _CALLOUT
    words = re.findall(r"\w+", info.lower().partition("=")[0])
    if language != "sympy" and any(OSA.distance(word, "sympy") <= 1 for word in words):
        return f"the fence '{info.strip()}' shows as code, and is not run", "Did you mean 'sympy'?"
    return None
