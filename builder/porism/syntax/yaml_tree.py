"""Front matter as a tree of text with line numbers.

Built from PyYAML's events rather than its values, so that `No` and `1.10` stay as typed, a
repeated key is seen, and depth and alias expansion are refused before they cost anything.
"""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

import yaml
from msgspec import Struct

from porism.faults import Fault
from porism.files import Unreadable

MAX_DEPTH = 40
MAX_VALUES = 50_000  # once aliases are expanded

QUOTE_HINT = r"Put the value in single quotes, where a backslash is itself: 'On $\sigma$-fields'."

_FRONT = re.compile(r"\s*?^---[ \t]*\r?\n(?P<yaml>.*?)^(?:---|\.\.\.)[ \t]*\r?$\n?", re.S | re.M)


class Node(Struct, frozen=True):
    value: "str | list[Node] | dict[str, Node]"
    line: int  # in the file; under a key, the key's line
    event: Any = None  # a scalar's, with its style and extent


class FrontMatter(NamedTuple):
    text: str
    line: int  # of its first line
    body: str
    body_line: int


def split(text: str, file: str) -> FrontMatter:
    if found := _FRONT.match(text):
        first, last = (text.count("\n", 0, at) + 1 for at in (found.start("yaml"), found.end()))
        return FrontMatter(found["yaml"], first, text[found.end() :], last)
    if re.match(r"\s*---[ \t]*\n\s*[\w-]+:", text):
        hint = "End it with a line of three dashes."
        raise Unreadable(Fault(file, 1, "front-matter", "the front matter is never closed", hint))
    if re.match(r"\s*(?:[^`\n]*\n){0,9}?(?:title|kind|status|deps): (?s:.*?)^---", text, re.M):
        hint = "Start the file with a line of three dashes, with nothing above it."
        raise Unreadable(Fault(file, 1, "front-matter", "the front matter is not at the top", hint))
    return FrontMatter("", 1, text, 1)


def parse(front: FrontMatter, file: str) -> dict[str, Node]:
    events = yaml.parse(front.text, yaml.CBaseLoader)
    try:
        start = next((e for e in events if isinstance(e, yaml.NodeEvent)), None)
        tree = _Composer(events, file, front.line).node(start, 0).value if start else {}
        for _ in events:  # a fault may follow the last value
            pass
    except yaml.YAMLError as error:
        raise Unreadable(_explain(error, front, file)) from None
    if not isinstance(tree, dict):
        message = "the front matter is not a list of `key: value` lines"
        raise Unreadable(Fault(file, front.line, "front-matter", message, "Put a space after ':'."))
    return tree


def _explain(error: yaml.YAMLError, front: FrontMatter, file: str) -> Fault:
    problem = getattr(error, "problem", None) or str(error).partition("\n")[0]
    context = getattr(error, "context", None) or ""
    # An open quote or bracket is noticed lines later; the fault is where it opened.
    opened = any(word in context for word in ("quoted", "flow", "simple key"))
    mark = getattr(error, "context_mark" if opened else "problem_mark", None)
    hint = "Check the indentation, and put a value that has punctuation in single quotes."
    if "nesting" in problem:
        return Fault(file, front.line, "too-large", f"values nest more than {MAX_DEPTH} deep")
    if "escape" in problem or "hexdecimal" in problem:
        problem, hint = "a backslash in double quotes starts a YAML escape", QUOTE_HINT
    elif "mapping values" in problem:
        problem, hint = "a value holds ': ', which YAML reads as another key", QUOTE_HINT
    elif re.search(r": '[^'\n]*\w'\w", front.text):
        hint = "Inside single quotes, write an apostrophe twice: 'Zorn''s lemma'."
        mark = getattr(error, "problem_mark", None)
    elif "flow" in context:
        hint = "Close the bracket, and put commas between the entries."
    elif "\t" in front.text:
        hint = "Indent with spaces: YAML does not allow tabs."
    line = front.line + (mark.line if mark else 0)
    return Fault(file, line, "front-matter", f"can't read the front matter: {problem}", hint)


class _Composer:
    def __init__(self, events: Iterator[Any], file: str, first_line: int) -> None:
        self.events, self.file, self.first_line = events, file, first_line
        self.anchors: dict[str, tuple[Node, int]] = {}
        self.count = 0

    def node(self, event: Any, depth: int) -> Node:
        line = self.first_line + event.start_mark.line
        before = self.count
        self.count += 1
        if isinstance(event, yaml.ScalarEvent):
            node = Node(event.value, line, event)
        elif isinstance(event, yaml.AliasEvent):
            if event.anchor not in self.anchors:
                raise self.refuse(line, "front-matter", "a value starts with '*'", QUOTE_HINT)
            node, size = self.anchors[str(event.anchor)]
            self.count += size
        elif depth >= MAX_DEPTH:
            raise self.refuse(line, "too-large", f"values nest more than {MAX_DEPTH} deep")
        elif isinstance(event, yaml.SequenceStartEvent):
            node = Node([self.node(entry, depth + 1) for entry in self.entries()], line)
        else:
            node = Node(self.mapping(depth + 1), line)
        if self.count > MAX_VALUES:
            raise self.refuse(line, "too-large", f"it expands to more than {MAX_VALUES:,} values")
        if event.anchor and not isinstance(event, yaml.AliasEvent):
            self.anchors[event.anchor] = node, self.count - before
        return node

    def entries(self) -> Iterator[Any]:
        while not isinstance(event := next(self.events), yaml.CollectionEndEvent):
            yield event

    def mapping(self, depth: int) -> dict[str, Node]:
        pairs: dict[str, Node] = {}
        for event in self.entries():
            key = self.node(event, depth)
            value = self.node(next(self.events), depth)
            if not isinstance(key.value, str):
                raise self.refuse(key.line, "front-matter", "a key is not plain text", QUOTE_HINT)
            if key.value in pairs:
                message = f"'{key.value}' is given twice, first on line {pairs[key.value].line}"
                raise self.refuse(key.line, "front-matter", message, "Keep one of them.")
            pairs[key.value] = Node(value.value, key.line, value.event)
        merged = pairs.pop("<<", None)
        return (merged.value if merged and isinstance(merged.value, dict) else {}) | pairs

    def refuse(self, line: int, code: str, message: str, hint: str = "") -> Unreadable:
        return Unreadable(Fault(self.file, line, code, message, hint))
