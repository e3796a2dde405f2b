"""A link shows its target's title, so an untitled result gets one from its own words.

It gets no number, which would disagree with the one that its page gives it.
"""

import re
from collections import Counter
from collections.abc import Iterator

from porism.authoring.importer.kinds import names_kind
from porism.authoring.importer.nodes import (
    Command,
    Formula,
    Node,
    Nodes,
    Page,
    Result,
    Unit,
    commands,
    is_blank,
    is_command,
    source,
    walk,
)
from porism.authoring.importer.prose import Shared, Writer
from porism.authoring.importer.vocabulary import CITATIONS, HEADINGS, IGNORED, REFERENCES, STYLES

_SPELLED_OUT = {"aux": "auxiliary", "ineq": "inequality", "nonneg": "nonnegative"}
_LOOSE = " \n~.,;:(["
_SHORT = 70  # characters of a statement that can be its own title


def assign_titles(results: list[Result], pages: list[Page], shared: Shared) -> None:
    def written(unit: Unit, nodes: Nodes) -> str:
        return Writer(unit, shared).title(nodes).strip(" ,;:").removesuffix("()").strip()

    # A title that refers to a result shows that one's title, so it comes second.
    for page in pages:
        page.title = written(page, page.heading)
    spellings = _spellings(results, pages)
    for result in sorted(results, key=lambda each: bool(commands(each.heading, *REFERENCES))):
        section = written(
            result, [n for n in result.section if not commands([n], "footnote", *CITATIONS)]
        )
        own = written(result, result.heading)
        own = "" if own.lower() == result.kind else re.sub(r"\A\(([^()]*)\)\Z", r"\1", own)
        title = (
            (f"{result.name} ({own})" if result.name and own else own or result.name)
            or written(result, _bracketed(result))
            or written(result, _defined_term(result))
            or written(result, _short_statement(result)).rstrip(".").removeprefix("We have ")
            or _from_label(result, spellings)
            or written(result, _opening_words(result.body)).rstrip(".")
            or (f"{section}, {result.kind}" if section else result.kind)
        )
        result.title = title[0].upper() + title[1:] if re.match(r"[a-z]{2,}\b|a ", title) else title
    for page in pages:
        page.title = written(page, page.heading) or "Untitled"


def _bracketed(result: Result) -> Nodes:
    """A title typed as the first words, "(Squeeze)", but not a part's "(i)"."""
    first = next(([node] for node in result.body if not is_blank([node])), [])
    words = [node for node in walk(first) if not is_command(node, *STYLES)]
    text = "".join(
        node if isinstance(node, str) else "" if _is_group(node) else "$" for node in words
    )
    found = re.match(r"\s*\((?![IVX]+\))([A-Z][^\W\d]{2}[^()$]{0,60})\)", text)
    return [found[1]] if found else []


def _is_group(node: Node) -> bool:
    return isinstance(node, Command) and not node.name


def _defined_term(result: Result) -> Nodes:
    for node in walk(result.body if result.kind == "definition" else []):
        term: Nodes = []
        if is_command(node, "emph", "textbf", "textit"):
            term = node.argument
        elif isinstance(node, Command) and not node.name and node.body:
            term = node.body if is_command(node.body[0], "em", "it", "bf") else []
        if term:
            return term if len(source(term)) <= _SHORT else []
    return []


def _short_statement(result: Result) -> Nodes:
    text = source(result.body).strip()
    is_line = all(map(_is_plain, result.body))
    return result.body if is_line and len(text) <= _SHORT and not re.search(r"[.?]\s", text) else []


def _opening_words(body: Nodes) -> Nodes:
    """As many as fit, up to the first display, list or reference. No formula is cut."""
    words: Nodes = []
    for node in body:
        for word in re.findall(r"\s+|\S+", node) if isinstance(node, str) else [node]:
            if is_command(word, *IGNORED):
                continue
            if not _is_plain(word) or len(" ".join(source([*words, word]).split())) > _SHORT:
                while words and isinstance(words[-1], str) and not words[-1].strip(_LOOSE):
                    words.pop()
                last = [n.rstrip(_LOOSE) if isinstance(n, str) else n for n in words[-1:]]
                return [*words[:-1], *last, "…"] if words else []
            words.append(word)
    return words


def _is_plain(node: Node) -> bool:
    return all(
        isinstance(each, str)
        or (isinstance(each, Formula) and not each.display and "ref" not in each.tex)
        or (isinstance(each, Command) and (each.name in ("", *STYLES) or len(each.name) == 1))
        for each in walk([node])
    )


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
