"""A link shows its target's title, so an untitled result gets one from its own words."""

import re
from collections import Counter

from porism.importer.kinds import names_kind
from porism.importer.nodes import (
    Command,
    Formula,
    Nodes,
    Page,
    Result,
    Unit,
    commands,
    source,
    walk,
)
from porism.importer.prose import Shared, Writer
from porism.importer.vocabulary import CITATIONS, REFERENCES

_SPELLED_OUT = {"aux": "auxiliary", "ineq": "inequality", "nonneg": "nonnegative"}
_SHORT = 70  # characters of a statement that can be its own title


def assign_titles(results: list[Result], pages: list[Page], shared: Shared) -> None:
    def written(unit: Unit, nodes: Nodes) -> str:
        return Writer(unit, shared).title(nodes).strip(" ,;:").removesuffix("()").strip()

    # A title that refers to a result shows that one's title, so it comes second.
    for page in pages:
        page.title = written(page, page.heading)
    spellings = _spellings([*results, *pages])
    counts = Counter[tuple[str, str]]()
    for result in sorted(results, key=lambda each: bool(commands(each.heading, *REFERENCES))):
        section = written(
            result, [n for n in result.section if not commands([n], "footnote", *CITATIONS)]
        )
        counts[section, result.kind] += 1
        numbered = f"{result.kind} {counts[section, result.kind]}"
        own = written(result, result.heading)
        own = "" if own.lower() == result.kind else own
        title = (
            (f"{result.name} ({own})" if result.name and own else own or result.name)
            or written(result, _defined_term(result))
            or written(result, _short_statement(result)).rstrip(".").removeprefix("We have ")
            or _from_label(result, spellings)
            or (f"{section}, {numbered}" if section else numbered)
        )
        result.title = title[0].upper() + title[1:] if re.match(r"[a-z]+\b(?!-)", title) else title
    for page in pages:
        page.title = written(page, page.heading) or "Untitled"


def _defined_term(result: Result) -> Nodes:
    terms = commands(result.body, "emph", "textbf", "textit") if result.kind == "definition" else []
    return terms[0].argument if terms and len(source(terms[0].argument)) <= _SHORT else []


def _short_statement(result: Result) -> Nodes:
    text = source(result.body).strip()
    is_line = all(
        isinstance(node, str)
        or (isinstance(node, Formula) and not node.display and "ref" not in node.tex)
        or (
            isinstance(node, Command)
            and (node.name in ("", "emph", "textbf") or len(node.name) == 1)
        )
        for node in walk(result.body)
    )
    return result.body if is_line and len(text) <= _SHORT and not re.search(r"[.?]\s", text) else []


def _from_label(result: Result, spellings: dict[str, str]) -> str:
    """`lem:pfr_aux` as "PFR aux", if the document writes PFR so."""
    label = re.sub(r"(?<=[a-z])(?=[A-Z][a-z])", " ", result.labels[0] if result.labels else "")
    words = [word for word in re.findall(r"[^\W_]+'*", label) if not names_kind(word)]
    if not any(re.search(r"[^\W\d]{3}", word) for word in words):
        return ""
    return " ".join(spellings.get(word.lower(), word) for word in words)


def _spellings(units: list[Unit]) -> dict[str, str]:
    """How the document most often writes each word, other than at the start of a sentence."""
    nodes = (node for unit in units for node in walk([*unit.heading, *unit.body]))
    text = " ".join(node for node in nodes if isinstance(node, str))
    counts = Counter(re.findall(r"(?<=[a-z,][ -])[^\W\d_]{3,}", text))
    return {word.lower(): word for word, _ in reversed(counts.most_common())} | _SPELLED_OUT
