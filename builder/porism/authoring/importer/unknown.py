"""LaTeX that the import does not know. It is shown as typed, and its text is still converted."""

import re
from collections.abc import Iterator

from porism.authoring.importer.characters import symbol
from porism.authoring.importer.markdown import PARAGRAPH, Piece, Run, Write, code_span
from porism.authoring.importer.nodes import Command, Node, Nodes, opening, source, walk
from porism.authoring.importer.notes import Notes
from porism.authoring.importer.vocabulary import COMMANDS

_MAX_ARGUMENTS = 12


def is_unknown(node: Command) -> bool:
    return node.body is None and node.name not in COMMANDS and symbol(node.name) is None


def arguments(nodes: Nodes, start: int) -> Nodes:
    """What looks like arguments, from `start` on."""
    found: Nodes = []
    for node in nodes[start : start + _MAX_ARGUMENTS]:
        is_option = isinstance(node, str) and re.fullmatch(r"\*|\*?\[[^\]]*\]", node)
        if not (is_option or _is_group(node)):
            break
        found.append(node)
    return found


def command(
    node: Command, given: Nodes, following: Nodes, write: Write, notes: Notes
) -> Iterator[Piece]:
    notes.at(node.place, f"\\{node.name} is unknown; it is shown as typed")
    yield from _call(node, given, write)
    if not given and re.match(r"[\w$]", source(following)):
        yield Run(" ")  # the one that TeX drops after a command


def environment(node: Command, write: Write, notes: Notes) -> list[Piece]:
    notes.at(node.place, f"the environment '{node.name}' is unknown; its text is kept")
    body = node.body or []
    given, end = arguments(body, 0), code_span(f"\\end{{{node.name}}}")
    begin = [PARAGRAPH, *_call(node, given, write), PARAGRAPH]
    return [*begin, *write(body[len(given) :]), PARAGRAPH, end, PARAGRAPH]


def _call(node: Command, given: Nodes, write: Write) -> Iterator[Piece]:
    """All as code, unless that would hide formulas, links or much text."""
    typed = " ".join(source(given).split())
    if len(typed) < 80 and all(isinstance(each, str) or _is_group(each) for each in walk(given)):
        yield code_span(opening(node) + typed)
        return
    yield code_span(opening(node))
    for each in given:
        yield from write([each] if isinstance(each, str) else ["{", each, "}"])


def _is_group(node: Node) -> bool:
    return isinstance(node, Command) and not node.name
