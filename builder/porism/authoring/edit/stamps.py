"""Writes review stamps, and the pins that tie them to the text."""

from collections.abc import Collection, Iterator
from typing import Any, get_args

from porism.authoring.edit import front
from porism.authoring.edit.source import Source
from porism.checks.reviews import PIN_VERSIONS, pin_of
from porism.library import Library
from porism.model.documents import Item, Stamp, StampRole


def record(source: Source, item: Item, stamp: Stamp) -> Source:
    """A reviewer's new stamp takes the place of their old one. Other stamps stay."""
    fields = {"verdict": stamp.verdict, "date": stamp.date, "pin": stamp.pin}
    own = [
        path
        for path, _, old in _stamps(source, item)
        if (old.role, old.by) == (stamp.role, stamp.by)
    ]
    if not own:
        path = ("verification", stamp.role)
        write = front.put if front.get(front.values(source), path) is None else front.append
        return write(source, path, {"by": stamp.by, **fields})
    for key, value in fields.items():
        source = front.put(source, (*own[-1], key), value)
    return source


def set_pins(source: Source, item: Item, pin: str, wanted: Collection[Stamp]) -> Source:
    for path, value, stamp in _stamps(source, item):
        if stamp in wanted:
            source = front.nest(source, path, "date") if isinstance(value, str) else source
            source = front.put(source, (*path, "pin"), pin)
    return source


def carried_over(
    before: Library, after: Library, edited: dict[str, Source], moved: dict[str, str]
) -> dict[str, Source]:
    """`edited`, with the reviews that were current `before` pinned to the text `after`.

    Only for edits that change no meaning. `edited` and `moved` are keyed by the files of `before`.
    """
    result = dict(edited)
    for item in before.items.values():
        now = after.documents[moved.get(item.file, item.file)]
        if not isinstance(now, Item) or not any(stamp.pin for stamp in item.stamps):
            continue
        for version in PIN_VERSIONS:
            old, new = pin_of(before, item, version), pin_of(after, now, version)
            if old != new and (current := [stamp for stamp in item.stamps if stamp.pin == old]):
                source = result.get(item.file) or Source.read(before, item.file)
                result[item.file] = set_pins(source, item, new, current)
    return result


def _stamps(source: Source, item: Item) -> Iterator[tuple[front.Path, Any, Stamp]]:
    """Each of the item's stamps, with its place and its value in the front matter."""
    tree = front.values(source)
    for role in get_args(StampRole):
        path = ("verification", role)
        found = front.get(tree, path)
        entries = (
            [((*path, index), entry) for index, entry in enumerate(found)]
            if isinstance(found, list)
            else [(path, found)]
        )
        # What is neither a mapping nor a date is no stamp to the parser.
        typed = [
            (at, entry)
            for at, entry in entries
            if entry and (isinstance(entry, dict) or any(_is_date(entry, s) for s in item.stamps))
        ]
        stamps = [stamp for stamp in item.stamps if stamp.role == role]
        yield from ((at, entry, stamp) for (at, entry), stamp in zip(typed, stamps, strict=False))


def _is_date(entry: Any, stamp: Stamp) -> bool:
    return isinstance(entry, str) and entry.split() == stamp.date.split()
