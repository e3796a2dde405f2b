"""What a file's name alone says: its id, its kind, and what sort of document it holds."""

import posixpath
import re
import unicodedata

from porism.model.documents import AnyDocument, Category, Item, Ordinary, Page, Pathway
from porism.model.nodes import Prose
from porism.read.files import compose

MAX_ID_BYTES = 200


def id_problem(name: str) -> str:
    """Why `name` can't be an id, or nothing."""
    for char in name if not re.fullmatch(r"[\w.-]+", name, re.A) else "":
        if char not in "-_." and unicodedata.category(char)[0] not in "LMN":
            return f"it holds {char!r}; an id has letters, digits, '-', '_' and '.'"
    return alias_problem(name)


def alias_problem(name: str) -> str:
    """An alias may be a phrase, but it still names a file of the site."""
    if found := re.search(r'[/\\:*?"<>|#]', name):
        return f"it holds {found[0]!r}, which a file's name can't"
    if not name or name[0] == "." or name[-1] == ".":
        return "it is empty, or starts or ends with a dot"
    return f"it is longer than {MAX_ID_BYTES} bytes" if len(name.encode()) > MAX_ID_BYTES else ""


def kind_of(id: str, kinds: dict[str, str]) -> str | None:
    """The kind that an id's prefix names."""
    lower = id.lower()
    matches = [kind for kind, prefix in kinds.items() if lower.startswith(f"{prefix}-")]
    return max(matches, key=lambda kind: len(kinds[kind]), default=None)


def blank(file: str, ordinary: str | None = None, left: tuple[str, ...] = ()) -> AnyDocument:
    """The document that a path holds, with nothing read yet."""
    if ordinary is not None:
        return Ordinary(file, ordinary, left=left)
    folder, name = posixpath.split(compose(file))
    stem = posixpath.splitext(name)[0]
    if file.startswith("items/"):
        return Item(file, stem, readable(stem))
    folder = folder.partition("/")[2]
    if stem == "_category":
        return Category(file, folder)
    return Pathway(file, folder) if stem == "_pathway" else Page(file, stem, readable(stem))


def readable(stem: str) -> Prose:
    """A title for want of one."""
    words = re.sub(r"[^\w.']+|_", " ", stem).strip()
    return (words[:1].upper() + words[1:],)
