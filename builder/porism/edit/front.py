"""Sets and appends values in front matter, in whatever style it is written.

A library that loads and dumps YAML would respace and requote what it was not asked to change. So
these splice text, then read the result back, and refuse unless it means just what was intended.
"""

import json
import re
from collections.abc import Iterable
from typing import Any

from porism.edit.layout import Place, layout
from porism.edit.source import Change, Source
from porism.faults import Refusal
from porism.files import Unreadable
from porism.syntax import yaml_tree

Path = tuple[str | int, ...]

_NOTHING = ("", "null", "Null", "NULL", "~", "false", "False", "no")
_PLAIN = re.compile(r"(?!(?i:null|true|false|yes|no|on|off)$)\w[\w./@+-]*( [\w./@+-]+)*")


def values(source: Source) -> dict[str, Any]:
    """The front matter as dicts, lists and text."""

    def plain(value: Any) -> Any:
        if isinstance(value, dict):
            return {key: plain(node.value) for key, node in value.items()}
        return [plain(node.value) for node in value] if isinstance(value, list) else value

    try:
        return dict(plain(yaml_tree.parse(yaml_tree.split(source.text, source.file), source.file)))
    except Unreadable as error:
        raise Refusal(str(error)) from None


def get(tree: Any, path: Path) -> Any:
    """The value at `path`, or None if there is none or it is blank."""
    for step in path:
        is_there = step in tree if isinstance(tree, dict) else isinstance(tree, list)
        tree = tree[step] if is_there and (isinstance(tree, dict) or isinstance(step, int)) else ""
    return None if tree in _NOTHING else tree


def put(source: Source, path: Path, value: Any) -> Source:
    """Set a value, and make the mappings that lead to it."""
    before = values(source)
    if source.front.line == 1:
        source = source.changed([Change(0, 0, "---\n---\n")])
    trail = _trail(source, path)
    place, wrapped = trail[-1], value
    for step in reversed(path[len(trail) - 1 :]):
        wrapped = {step: wrapped}
    if len(trail) <= len(path) and place.kind == "mapping":
        change = _add(source, place, wrapped)
    elif len(trail) <= len(path) and get(before, path[: len(trail) - 1]) is not None:
        raise _too_intricate(source, path)
    elif place.kind in ("list", "mapping") and place.style != "flow":
        change = Change(_key_of(trail, path).end, place.end, f": {as_yaml(wrapped)}")
    else:
        gap = " " * (place.start == place.end) * bool(wrapped != "")
        change = Change(place.start, place.end, gap + as_yaml(wrapped, place.style))
    return _checked(source, [change], before, path, value)


def append(source: Source, path: Path, value: Any) -> Source:
    """Add an entry to a list. One value alone becomes a list of two."""
    before = values(source)
    old = get(before, path)
    if old is None:
        return put(source, path, [value])
    trail = _trail(source, path)
    if len(trail) <= len(path):
        raise _too_intricate(source, path)
    place = trail[-1]
    expected: Any = [*old, value] if isinstance(old, list) else [old, value]
    if place.kind == "list":
        changes = [_add(source, place, [value])]
    elif place.kind == "mapping" and place.style != "flow":
        changes = _as_block_list(source, place, _key_of(trail, path).column, value)
    elif "," in place.text and not place.style and isinstance(value, str):  # `deps: a, b`
        changes, expected = [Change(place.end, place.end, f", {value}")], f"{old}, {value}"
    else:
        changes = _around(place, "[", f", {as_yaml(value)}]")
    return _checked(source, changes, before, path, expected)


def nest(source: Source, path: Path, key: str) -> Source:
    """Turn `value` into `{key: value}`."""
    before = values(source)
    changes = _around(_trail(source, path)[-1], f"{{{key}: ", "}")
    return _checked(source, changes, before, path, {key: get(before, path)})


def as_yaml(value: Any, style: str = "") -> str:
    """On one line. Text is quoted in `style`, or else only if it has to be."""
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key}: {as_yaml(entry)}" for key, entry in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(as_yaml, value)) + "]"
    if style == '"':
        return json.dumps(value, ensure_ascii=False)
    if style == "'" or (value and not _PLAIN.fullmatch(value)):
        return "'" + str(value).replace("'", "''") + "'"
    return str(value)


def _trail(source: Source, path: Path) -> list[Place]:
    """The whole front matter, then each value along `path`, as far as they exist."""
    trail = [layout(source.front.text, source.line_start(source.front.line))]
    for step in path:
        if (index := trail[-1].find(step)) is None:
            break
        trail.append(trail[-1].values[index])
    return trail


def _key_of(trail: list[Place], path: Path) -> Place:
    return trail[-2].keys[trail[-2].find(path[len(trail) - 2]) or 0]


def _around(place: Place, opening: str, closing: str) -> list[Change]:
    return [Change(place.start, place.start, opening), Change(place.end, place.end, closing)]


def _add(source: Source, place: Place, one: Any) -> Change:
    """Put the single entry of `one` at the end of a list or a mapping."""
    inline = as_yaml(one)[1:-1]
    if place.style == "flow":
        end = place.values[-1].end if place.values else place.end - 1
        return Change(end, end, ", " * bool(place.values) + inline)
    if isinstance(one, list):
        return _line_after(source, place, place.column, f"- {inline}")
    column = place.keys[0].column if place.keys else 0
    ((key, value),) = one.items()
    if isinstance(value, dict) and not all(isinstance(inner, str) for inner in value.values()):
        inline = f"{key}:\n{' ' * column}  {as_yaml(value)[1:-1]}"
    return _line_after(source, place, column, inline)


def _line_after(source: Source, place: Place, column: int, text: str) -> Change:
    end = source.text.index("\n", place.end - 1) + 1
    return Change(end, end, f"{' ' * column}{text}\n")


def _as_block_list(source: Source, place: Place, key_column: int, value: Any) -> list[Change]:
    """A dash may stand right under its key, so the mapping seldom has to move."""
    first = place.keys[0]
    if first.column >= key_column + 2:
        dash = Change(first.start - 2, first.start - 1, "-")
        return [dash, _line_after(source, place, first.column - 2, f"- {as_yaml(value)}")]
    below = range(source.line_at(first.start) + 1, source.line_at(place.end - 1) + 1)
    return [
        Change(first.start, first.start, "- "),
        *(Change(start, start, "  ") for start in map(source.line_start, below)),
        _line_after(source, place, first.column, f"- {as_yaml(value)}"),
    ]


def _checked(
    source: Source, changes: Iterable[Change], tree: Any, path: Path, value: Any
) -> Source:
    """The changed source, if it differs from `tree` just in having `value` at `path`."""
    parent = tree
    for step in path[:-1]:
        if not isinstance(get(parent, (step,)), (dict, list)):
            parent[step] = {}
        parent = parent[step]
    parent[path[-1]] = value
    changed = source.changed(changes)
    try:
        if values(changed) == tree:
            return changed
    except Refusal:
        pass
    raise _too_intricate(source, path)


def _too_intricate(source: Source, path: Path) -> Refusal:
    key = ".".join(step for step in path if isinstance(step, str))
    return Refusal(
        f"{source.file}: can't set '{key}' without changing something else. Write it and the keys "
        "above it as plain lists and mappings, with no YAML anchor (&, *, <<) or folded text."
    )
