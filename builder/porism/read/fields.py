"""Typed reading of front matter. A bad value is reported, and reading goes on."""

import re
from collections.abc import Collection, Iterator
from functools import lru_cache

from porism.faults import Fault, did_you_mean
from porism.model.documents import Name
from porism.model.patterns import lazy_regex
from porism.read.files import clean
from porism.read.yaml_tree import QUOTE_HINT, FrontMatter, Node

NOTHING = ("", "null", "Null", "NULL", "~")
TRUE, FALSE = ("true", "yes", "on"), ("false", "no", "off")
_MEANT_ESCAPE = lazy_regex(r'\\(?:[\\"/ \n]|x[0-9a-fA-F]{2}|u[0-9a-fA-F]{4}|U[0-9a-fA-F]{8})')
_COMMENT = lazy_regex(r"[^\S\n]*#")
_BARE = lazy_regex(r"[\w.-]+", re.A)
_WIKILINK = lazy_regex(r"\[\[([^\[\]|#]+)(?:[|#][^\[\]]*)?\]\]")
_OTHER_WORDS = {
    "alias": "aliases",
    "depends": "deps",
    "depends_on": "deps",
    "dependencies": "deps",
    "licence": "license",
}


class Fields:
    """One mapping of the front matter."""

    def __init__(
        self, nodes: dict[str, Node], front: FrontMatter, file: str, faults: list[Fault]
    ) -> None:
        self.nodes, self.front, self.file, self.faults = nodes, front, file, faults

    def line(self, key: str) -> int:
        return self.nodes[key].line if key in self.nodes else 1

    def report(self, line: int, code: str, message: str, hint: str = "") -> None:
        self.faults.append(Fault(self.file, line, code, message, hint))

    def word(self, key: str) -> str:
        node = self.nodes.get(key)
        is_null = not node or (node.value in NOTHING and not (node.original or node).style)
        return "" if not node or is_null else self.scalar(node, key)

    def phrase(self, key: str) -> str:
        """Text for people, which YAML must not have cut or garbled."""
        return self.phrase_of(self.nodes[key], key) if key in self.nodes else ""

    def phrase_of(self, node: Node, key: str) -> str:
        scalar, text = node.original or node, self.front.text
        if isinstance(node.value, str) and (event := scalar.event):
            typed = text[scalar.start : scalar.end]
            problem = ""
            if event.style == '"' and "\\" in _MEANT_ESCAPE.sub("", typed):
                problem = "a backslash in double quotes starts a YAML escape"
            elif not event.style and _COMMENT.match(text, scalar.end):
                problem = "YAML reads ' #' and the rest of the line as a comment"
            elif event.tag and not event.tag.startswith("tag:"):
                problem = "YAML reads a word that starts with '!' as a tag"
            elif event.anchor and f"*{event.anchor}" not in text:
                problem = "YAML reads a word that starts with '&' as an anchor"
            if problem:
                self.report(node.line, "front-matter", f"in '{key}', {problem}", QUOTE_HINT)
        return self.scalar(node, key)

    def scalar(self, node: Node, key: str) -> str:
        if isinstance(node.value, str):
            text = node.value if node.value.isprintable() and node.value.isascii() else None
            return " ".join((text or clean(node.value)).split())
        self.report(node.line, "bad-value", f"'{key}' should be one piece of text", QUOTE_HINT)
        return ""

    def choice(self, key: str, choices: Collection[str]) -> str:
        word = self.word(key).lower().replace(" ", "-").replace("_", "-")
        if not word or word in choices:
            return word
        hint = did_you_mean(word, choices, f"Use one of: {', '.join(choices)}.")
        self.report(
            self.line(key), "bad-value", f"'{self.word(key)}' is not a value of '{key}'", hint
        )
        return ""

    def flag(self, key: str, default: bool) -> bool:
        word = self.word(key).lower()
        if word and word not in TRUE + FALSE:
            self.report(self.line(key), "bad-value", f"'{key}' should be true or false")
        return word in TRUE or (default and word not in FALSE)

    def entries(self, key: str) -> list[Node]:
        """A list. One value alone is a list of one."""
        node = self.nodes.get(key)
        if not node or node.value in NOTHING:
            return []
        return node.value if isinstance(node.value, list) else [node]

    def names(self, key: str) -> tuple[Name, ...]:
        """Ids, which hold no commas: so `deps: a, b` is a list too."""
        names = []
        for node in self.entries(key):
            if isinstance(node.value, str) and _BARE.fullmatch(node.value):  # as nearly all are
                names.append(Name(node.value, node.line))
                continue
            for entry in flattened([node]):
                typed = self.scalar(entry, f"an entry of {key}")
                names += (Name(name, entry.line) for name in names_in(typed))
        return tuple(names)

    def within(self, key: str, known: Collection[str]) -> "Fields":
        node = self.nodes.get(key)
        return self.mapping(node if node and node.value not in NOTHING else Node({}, 1), key, known)

    def mapping(self, node: Node, key: str, known: Collection[str]) -> "Fields":
        if not isinstance(node.value, dict):
            message = f"'{key}' should hold keys, such as '{next(iter(known))}'"
            self.report(node.line, "bad-value", message, "Indent them on the lines below it.")
        nodes = node.value if isinstance(node.value, dict) else {}
        fields = Fields(nodes, self.front, self.file, self.faults)
        fields.expect(known)
        return fields

    def expect(self, known: Collection[str]) -> None:
        """Report near misses of the known keys. Other keys are the author's own."""
        for key in self.nodes:
            if key in known or not (meant := _near_miss(key, tuple(known))):
                continue
            code = "front-matter" if meant == "status" else "unknown-key"  # it may hide a draft
            self.report(self.line(key), code, f"'{key}' is not a key", f"Did you mean '{meant}'?")


def flattened(entries: list[Node]) -> Iterator[Node]:
    """YAML reads an unquoted [[id]] as a list in a list."""
    for node in entries:
        yield from flattened(node.value) if isinstance(node.value, list) else (node,)


def names_in(entry: str) -> list[str]:
    """Each may be written as a wikilink."""
    names = (_WIKILINK.sub(r"\1,", entry) if "[[" in entry else entry).split(",")
    return [name for name in map(str.strip, names) if name]


@lru_cache(maxsize=1000)
def _near_miss(key: str, known: tuple[str, ...]) -> str | None:
    from rapidfuzz.distance import OSA

    plain = re.sub(r"[- ]", "_", key.lower())
    plain = _OTHER_WORDS.get(plain, plain).partition(":")[0]
    for word in known:
        # One letter makes another word of a short one: "uid", "mean", "data", "sort".
        slip = len(word) > 5 or word == "deps" or sorted(plain) == sorted(word) or word == "title"
        allowed = 2 if len(word) > 9 else 1
        if plain in (word, word + "s") or (slip and OSA.distance(plain, word) <= allowed):
            return word
    return None
