"""A link shows its target's title, so an untitled result gets one from its own words."""

import re
from collections import Counter
from collections.abc import Iterator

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
from porism.importer.vocabulary import CITATIONS, HEADINGS, REFERENCES, STYLES

_SPELLED_OUT = {"aux": "auxiliary", "ineq": "inequality", "nonneg": "nonnegative"}
_SHORT = 70  # characters of a statement that can be its own title


def assign_titles(results: list[Result], pages: list[Page], shared: Shared) -> None:
    def written(unit: Unit, nodes: Nodes) -> str:
        return Writer(unit, shared).title(nodes).strip(" ,;:").removesuffix("()").strip()

    # A title that refers to a result shows that one's title, so it comes second.
    for page in pages:
        page.title = written(page, page.heading)
    spellings = _spellings(results, pages)
    counts = Counter[tuple[str, str]]()
    for result in sorted(results, key=lambda each: bool(commands(each.heading, *REFERENCES))):
        section = written(
            result, [n for n in result.section if not commands([n], "footnote", *CITATIONS)]
        )
        counts[section, result.kind] += 1
        numbered = f"{result.kind} {counts[section, result.kind]}"
        own = written(result, result.heading)
        own = "" if own.lower() == result.kind else re.sub(r"\A\(([^()]*)\)\Z", r"\1", own)
        title = (
            (f"{result.name} ({own})" if result.name and own else own or result.name)
            or written(result, _defined_term(result))
            or written(result, _short_statement(result)).rstrip(".").removeprefix("We have ")
            or _from_label(result, spellings)
            or (f"{section}, {numbered}" if section else numbered)
        )
        result.title = title[0].upper() + title[1:] if re.match(r"[a-z]{2,}\b|a ", title) else title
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
    """`lem:sylow_count` as "Sylow count", but only if it is mostly words that the document uses."""
    label = re.sub(r"\A\w{1,4}:", "", result.labels[0] if result.labels else "")
    label = re.sub(r"(?<=[a-z])(?=[A-Z][a-z])", " ", label)
    words = [word for word in re.findall(r"[^\W_]+'*", label) if not names_kind(word)]
    spelled = [spellings.get(word.lower(), word) for word in words]
    telling = [
        word
        for word, typed in zip(spelled, words, strict=True)
        if typed.lower() in spellings and (len(word) > 3 or not word.islower())
    ]
    return " ".join(spelled) if telling and 3 * len(telling) >= len(words) else ""


def _spellings(results: list[Result], pages: list[Page]) -> dict[str, str]:
    """Each word of the document, as it is most often written within a sentence."""
    parts = [part for result in results for part in result.parts()]
    texts = [
        *(part.heading + part.body for part in parts),
        *(page.heading + page.body for page in pages),
    ]
    text = " ".join(word for nodes in texts for word in _words(nodes))
    counts = Counter(re.findall(r"(?<=[a-z,][ -])[^\W\d_]{3,}", text))
    anywhere = {word: word for word in re.findall(r"[^\W\d_]{3,}", text.lower())}
    return (
        anywhere | {word.lower(): word for word, _ in reversed(counts.most_common())} | _SPELLED_OUT
    )


def _words(nodes: Nodes) -> Iterator[str]:
    """The prose, without the labels that references hold."""
    for node in nodes:
        if isinstance(node, str):
            yield node
        elif isinstance(node, Command):
            yield from _words(
                node.argument if node.name in (*STYLES, *HEADINGS) else node.body or []
            )
