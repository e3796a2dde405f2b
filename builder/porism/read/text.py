"""The tree as plain text, for tab titles, descriptions, search and the terminal."""

from collections.abc import Iterable, Iterator

from porism.model import nodes
from porism.model.nodes import Node, Ref
from porism.tex import Typesetter


def plain_text(tree: Iterable[Node], typesetter: Typesetter) -> str:
    """A link gives only its own text, so the result depends on no other file."""
    return " ".join("".join(p for p in pieces(tree, typesetter) if isinstance(p, str)).split())


def summary(tree: Iterable[Node], typesetter: Typesetter, length: int) -> str:
    """The start of the plain text."""
    text = ""
    for piece in pieces(tree, typesetter):
        if isinstance(piece, str):
            text += piece
            if len(text) > length + 40:  # with room for what goes below
                break
    return cut(" ".join(text.split()).replace(" ()", ""), length)


def cut(text: str, length: int) -> str:
    if len(text) <= length:
        return text
    return f"{text[:length].rpartition(' ')[0] or text[:length]} …"


def pieces(tree: Iterable[Node], typesetter: Typesetter) -> Iterator[str | Ref]:
    """The text bit by bit, and each link that has no text of its own."""
    for node in tree:
        match node:
            case str():
                yield node
            case nodes.Math():
                text = typesetter.text(node.numbered or node.tex)
                yield f" {text} " if node.display else text
            case Ref() if not node.children:
                yield node
            case nodes.Emphasis() | Ref() | nodes.Url():
                yield from pieces(node.children, typesetter)
            case nodes.Code() | nodes.Mention() | nodes.EquationRef():
                yield node.text
            case nodes.Citation():
                works = (", ".join(filter(None, (c.key, c.locator))) for c in node.children)
                yield f"[{'; '.join(works)}]"
            case nodes.Image():
                yield node.alt
            case nodes.NoteRef():
                pass
            case nodes.CodeBlock():
                yield f"{node.text} "
            case nodes.Step():
                yield from pieces(node.blocks, typesetter)
            case _:
                yield " "
                yield from pieces(getattr(node, "children", ()), typesetter)
                yield " "
