"""Whether a file is a draft. What may have been meant to hide it, and does not, is an error."""

import re
from collections.abc import Container, Iterator, Sequence
from functools import lru_cache

from porism.faults import Fault
from porism.model.nodes import Code, CodeBlock, Located, Pseudocode, Section, find
from porism.read.fields import FALSE, NOTHING, TRUE, Fields
from porism.read.scanner import Scan
from porism.read.yaml_tree import Node

_HINT = "Write `status: draft` in the front matter. If readers should see this, delete it."

# How other tools say it: keys that hide when true, keys that hide when false, and labels.
_HIDES = ("draft", "private", "hidden", "secret", "unlisted", "unpublished", "wip", "confidential")
_SHOWS = ("publish", "published", "public", "visible", "share")
_LABELS = ("tags", "labels", "categories", "category", "state", "stage", "visibility", "access")
# On the host's pages the others may have uses of their own, so there they only raise a warning.
_ON_ANY_PAGE = ("draft", "private", "unpublished", "confidential", "publish", "published")
# These raise none if the site has a plugin for them: `hidden` in a menu, `tags` in an index.
_OF_PLUGINS = ("tags", "categories", "category", "hidden", "unlisted")
_LABEL = re.compile(rf"(?i)(?<![\w-])(?:{'|'.join(_HIDES)})s?(?![\w-]| [^\W\d])")
_YES, _NO = (*TRUE, "1", "y"), (*FALSE, "0", "n")
_STRAY = re.compile(
    r"\n[ \t*\"]*+(?:status[\"*]* *[:=]+[ *\"']*draft|(?:draft|private)[\"*]* *[:=]+[ *]*true"
    r"|publish(?:ed)?[\"*]* *[:=]+[ *]*false|#draft"
    r"|reveal *: *[\"']?(?:never|[\d-]{10}))[\"'*,]*(?: +#.*)?$",
    re.I | re.M,
)


def bears_on_hiding(key: str) -> bool:
    """Whether this key of an ordinary page is ours to read."""
    return key.lower() in ("status", "reveal") or bool(_meant(key))


def says_draft(nodes: dict[str, Node], by: str = "") -> bool:
    """By `draft: true` or `publish: false`, or only by the one of those keys that is named."""
    keys = (key for key in _suspects(tuple(nodes)) if by in ("", key.lower()))
    return any(_is_draft(key, nodes[key]) for key in keys)


def _is_draft(key: str, node: Node) -> bool:
    wanted = {"draft": TRUE, "publish": FALSE}.get(key.lower())
    return bool(wanted and str(node.value).lower() in wanted)


def doubts(
    fields: Fields, scan: Scan, sections: Sequence[Section], left: Container[str] = ()
) -> Iterator[Fault]:
    """For a file that is not a draft. `left` is what an ordinary page leaves to the host."""
    for key, meant in _suspects(tuple(fields.nodes)).items():
        if not _may_hide(key, meant, node := fields.nodes[key]):
            continue
        if not scan.is_hosted or meant in _ON_ANY_PAGE:
            yield Fault(fields.file, node.line, "front-matter", f"'{key}' hides nothing", _HINT)
        elif not (meant in _OF_PLUGINS and "labels" in left):
            message = f"'{key}' hides nothing, and this page is published"
            hint = (
                "To hide it, write `draft: true`. If readers should see it, write `porism: false`."
            )
            yield Fault(fields.file, node.line, "not-hidden", message, hint)
    for key, outer in fields.nodes.items():
        for name, node in outer.value.items() if isinstance(outer.value, dict) else ():
            if (name, node.value) in (("status", "draft"), ("draft", "true"), ("publish", "false")):
                message = f"'{name}' is indented under '{key}', where it hides nothing"
                yield Fault(fields.file, node.line, "front-matter", message, "Unindent it.")
    yield from _strays(fields.file, scan, len(scan.text) - len(fields.front.body), sections)


def _may_hide(key: str, meant: str, node: Node) -> bool:
    if node.value in NOTHING:
        return False
    entries = node.value if isinstance(node.value, list) else [node]
    value = ",".join(entry.value for entry in entries if isinstance(entry.value, str)).lower()
    if meant in _LABELS:
        return bool(_LABEL.search(value))
    if key.lower() in ("draft", "private", "publish"):
        return value not in (_YES if meant in _SHOWS else _NO)
    return value in (_NO if meant in _SHOWS else _YES) or value == "draft"


@lru_cache(maxsize=1000)  # most files have the same keys as many others
def _suspects(keys: tuple[str, ...]) -> dict[str, str]:
    return {key: meant for key in keys if (meant := _meant(key))}


@lru_cache(maxsize=1000)
def _meant(key: str) -> str | None:
    """The word that a key is, or is a slip for."""
    from rapidfuzz.distance import OSA

    word = re.sub(r"^(is|dg)|[-_ ]", "", key.lower())
    return next((k for k in (*_HIDES, *_SHOWS, *_LABELS) if OSA.distance(word, k) <= 1), None)


def _strays(file: str, scan: Scan, start: int, sections: Sequence[Section]) -> Iterator[Fault]:
    """Lines of the body that belong in the front matter."""
    if not (lines := list(_STRAY.finditer("\n" + scan.text, start))):
        return
    code: list[Located] = find((b for s in sections for b in s.blocks), Code, CodeBlock, Pseudocode)
    in_code = {line for each in code for line in range(each.line, scan.line_at(each.end) + 1)}
    for found in lines:
        if scan.line_at(found.start()) not in in_code:
            message = f"'{found[0].strip()}' is outside the front matter, where it hides nothing"
            hint = "Write `status: draft` or `reveal` between two lines of --- at the file's top."
            yield Fault(file, scan.line_at(found.start()), "front-matter", message, hint)
            return
