"""Front matter as a tree of text, with where and how each value is written.

Built from PyYAML's events rather than its values, so that `No` and `1.10` stay as typed, a
repeated key is seen, and depth and alias expansion are refused before they cost anything.
"""

import re
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import yaml
from msgspec import Struct

from porism.faults import Fault
from porism.model.patterns import lazy_regex
from porism.read.files import Unreadable

MAX_DEPTH = 40
MAX_VALUES = 50_000  # once aliases are expanded

QUOTE_HINT = r"Put the value in single quotes, where a backslash is itself: 'On $\sigma$-fields'."

_FRONT = lazy_regex(r"\s*?^---[ \t]*\r?\n(?P<yaml>(?:.*+\n)*?)(?:---|\.\.\.)[ \t]*\r?$\n?", re.M)


class Node(Struct, frozen=True, gc=False):
    """Its offsets are into the front matter's text."""

    value: "str | list[Node] | dict[str, Node]"
    line: int  # in the file; under a key, the key's line
    event: Any = None  # PyYAML's for its start, with its style
    end: int = 0  # of its last character, and so before any comment
    key: Any = None  # the event of the key that it stands under
    written: Sequence["Node"] = ()  # the values inside it, with no `<<` merged or alias followed
    original: "Node | None" = None  # what it stands for, if it is an alias

    @property
    def start(self) -> int:
        return int(self.event.start_mark.index) if self.event else self.end

    @property
    def column(self) -> int:
        return int(self.event.start_mark.column) if self.event else 0

    @property
    def style(self) -> str:
        """A scalar's quote, or "flow" for brackets."""
        if getattr(self.event, "flow_style", False):
            return "flow"
        return getattr(self.event, "style", None) or ""


class FrontMatter(NamedTuple):
    text: str
    line: int  # of its first line
    body: str
    body_line: int


def split(text: str, file: str) -> FrontMatter:
    if found := _FRONT.match(text):
        first, last = (text.count("\n", 0, at) + 1 for at in (found.start("yaml"), found.end()))
        return FrontMatter(found["yaml"], first, text[found.end() :], last)
    if re.match(r"\s*(?:\+\+\+|;;;|--- ?(?:toml|json|ya?ml))[ \t]*\n", text):
        hint = "Write YAML, such as `status: draft`, between two lines of three dashes."
        raise Unreadable(Fault(file, 1, "front-matter", "this front matter is not read", hint))
    if re.match(r"\s*---[ \t]*\n\s*[\w-]+:", text):
        hint = "End it with a line of three dashes."
        raise Unreadable(Fault(file, 1, "front-matter", "the front matter is never closed", hint))
    if re.match(r"\s*(?:[^`\n]*\n){0,9}?(?:title|kind|status|deps): (?s:.*?)^---", text, re.M):
        hint = "Start the file with a line of three dashes, with nothing above it."
        raise Unreadable(Fault(file, 1, "front-matter", "the front matter is not at the top", hint))
    return FrontMatter("", 1, text, 1)


def parse(front: FrontMatter, file: str) -> dict[str, Node]:
    tree = compose(front, file).value
    if not isinstance(tree, dict):
        message = "the front matter is not a list of `key: value` lines"
        raise Unreadable(Fault(file, front.line, "front-matter", message, "Put a space after ':'."))
    return tree


def compose(front: FrontMatter, file: str) -> Node:
    events = iter(yaml.CBaseLoader(front.text).get_event, None)
    try:
        start = next((event for event in events if isinstance(event, yaml.NodeEvent)), None)
        if not start:
            return Node({}, front.line, end=len(front.text))
        tree = _Composer(events, file, front.line).node(start, 0)
        for _ in events:  # a fault may follow the last value
            pass
    except yaml.YAMLError as error:
        raise Unreadable(_explain(error, front, file)) from None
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

    def node(self, event: Any, depth: int, key: Any = None) -> Node:
        line = self.first_line + (key or event).start_mark.line
        before = self.count
        self.count += 1 if key is None else 2
        if type(event) is yaml.ScalarEvent:
            node = Node(event.value, line, event, event.end_mark.index, key)  # type: ignore[union-attr]
        elif type(event) is yaml.AliasEvent:
            if event.anchor not in self.anchors:
                raise self.refuse(line, "front-matter", "a value starts with '*'", QUOTE_HINT)
            original, size = self.anchors[str(event.anchor)]
            node = Node(original.value, line, event, event.end_mark.index, key, (), original)  # type: ignore[union-attr]
            self.count += size
        elif depth >= MAX_DEPTH:
            raise self.refuse(line, "too-large", f"values nest more than {MAX_DEPTH} deep")
        else:
            node = self.collection(event, depth + 1, line, key)
        if self.count > MAX_VALUES:
            raise self.refuse(line, "too-large", f"it expands to more than {MAX_VALUES:,} values")
        if event.anchor and not node.original:
            self.anchors[event.anchor] = node, self.count - before
        return node

    def collection(self, opening: Any, depth: int, line: int, key: Any) -> Node:
        is_list = type(opening) is yaml.SequenceStartEvent
        written: list[Node] = []
        pairs: dict[str, Node] = {}
        while not isinstance(event := next(self.events), yaml.CollectionEndEvent):
            if is_list:
                written.append(self.node(event, depth))
            else:
                name = self.key(event, depth, pairs)
                pairs[name] = self.node(next(self.events), depth, event)
                written.append(pairs[name])
        if (merged := pairs.pop("<<", None)) and isinstance(merged.value, dict):
            pairs = merged.value | pairs
        end = event.end_mark.index if opening.flow_style else written[-1].end  # type: ignore[union-attr]
        return Node(written if is_list else pairs, line, opening, end, key, written)

    def key(self, event: Any, depth: int, pairs: dict[str, Node]) -> str:
        is_plain = type(event) is yaml.ScalarEvent and not event.anchor
        name = event.value if is_plain else self.node(event, depth).value
        if isinstance(name, str) and name not in pairs:
            return name
        line = self.first_line + event.start_mark.line
        if not isinstance(name, str):
            raise self.refuse(line, "front-matter", "a key is not plain text", QUOTE_HINT)
        message = f"'{name}' is given twice, first on line {pairs[name].line}"
        raise self.refuse(line, "front-matter", message, "Keep one of them.")

    def refuse(self, line: int, code: str, message: str, hint: str = "") -> Unreadable:
        return Unreadable(Fault(self.file, line, code, message, hint))
