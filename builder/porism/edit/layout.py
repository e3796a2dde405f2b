"""Where each value of the front matter starts and ends, and in which style it is written."""

from collections.abc import Iterator
from typing import Any, Literal, NamedTuple

import yaml


class Place(NamedTuple):
    kind: Literal["scalar", "alias", "list", "mapping"]
    start: int
    end: int  # of its last character, and so before any comment
    column: int
    style: str = ""  # a scalar's quote, or "flow"
    text: str = ""
    keys: tuple["Place", ...] = ()
    values: tuple["Place", ...] = ()

    def find(self, step: str | int) -> int | None:
        """The index in `values` of a key or a position."""
        if self.kind == "list":
            return step if isinstance(step, int) else None
        return next((index for index, key in enumerate(self.keys) if key.text == step), None)


def layout(text: str, offset: int) -> Place:
    """`text` must be YAML that `yaml_tree` accepts. It starts at `offset` in its file."""
    events = yaml.parse(text, yaml.CBaseLoader)
    first = next((event for event in events if isinstance(event, yaml.NodeEvent)), None)
    end = offset + len(text)
    return _place(first, events, offset) if first else Place("mapping", end, end, 0)


def _place(event: Any, events: Iterator[Any], offset: int) -> Place:
    start, end = offset + event.start_mark.index, offset + event.end_mark.index
    if isinstance(event, yaml.ScalarEvent):
        return Place("scalar", start, end, event.start_mark.column, event.style or "", event.value)  # type: ignore[union-attr]
    if isinstance(event, yaml.AliasEvent):
        return Place("alias", start, end, 0)
    inner = []
    while not isinstance(closing := next(events), yaml.CollectionEndEvent):
        inner.append(_place(closing, events, offset))
    end = offset + closing.end_mark.index if event.flow_style else inner[-1].end  # type: ignore[union-attr]
    place = Place("list", start, end, event.start_mark.column, "flow" * bool(event.flow_style))
    if isinstance(event, yaml.SequenceStartEvent):
        return place._replace(values=tuple(inner))
    return place._replace(kind="mapping", keys=tuple(inner[::2]), values=tuple(inner[1::2]))
