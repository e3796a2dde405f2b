"""What each result rests on, from one pass over the graph.

Sets of items are bits of an integer, so an item's closure is the OR of its dependencies'. The
pass goes only as far as it is asked to, and never visits an item twice.
"""

from collections.abc import Iterator
from typing import NamedTuple

from porism.checks.evidence import CONCERNS, MERITS, Evidence
from porism.library.walks import CycleError, post_order, untangled

_MAX_DISTANCES = 40  # kept per item; only a very long chain of flagged results has more


class _Beneath(NamedTuple):
    place: int  # its bit among all items
    flag: int  # its bit among the flagged items, or 0
    closure: int
    flagged: int
    by_distance: dict[int, int]  # `flagged`, split by the length of the shortest path


class Foundations:
    def __init__(self, evidence: Evidence) -> None:
        self._evidence = evidence
        self._deps = evidence.library.deps
        self._found: dict[str, _Beneath] = {}
        self._flagged: list[str] = []
        self._merits = dict.fromkeys(MERITS, 0)
        self._concerns = dict.fromkeys(CONCERNS, 0)

    def count(self, id: str, merit: str | None = None) -> int:
        """How many results lie beneath `id`, or how many of them have a merit."""
        closure = self._of(id).closure
        return (closure & self._merits[merit] if merit else closure).bit_count()

    def rests_on(self, id: str, other: str) -> bool:
        return bool(self._of(id).closure >> self._of(other).place & 1)

    def concerns(self, id: str, concern: str, most: int) -> tuple[list[tuple[str, int]], int]:
        """The nearest results beneath `id` with a concern, their distances, and the total."""
        beneath = self._of(id)
        left = every = beneath.flagged & self._concerns[concern]
        found: list[tuple[str, int]] = []
        for distance, ring in beneath.by_distance.items():
            if len(found) < most and ring & left:
                found += ((other, distance) for other in sorted(self._members(ring & left)))
                left &= ~ring
        if left and len(found) < most:
            found += ((other, 0) for other in sorted(self._members(left)))  # too far to measure
        return found[:most], every.bit_count()

    def path(self, id: str, flagged: str, distance: int) -> Iterator[str]:
        """The results on a shortest way down from `id`, ending with `flagged`."""
        flag = self._found[flagged].flag
        for left in range(distance - 1, 0, -1):
            ways = (d for d in self._deps[id] if self._found[d].by_distance.get(left, 0) & flag)
            if not (id := next(ways, "")):
                return
            yield id
        yield flagged

    def _members(self, flags: int) -> Iterator[str]:
        while flags:
            top = flags.bit_length() - 1
            yield self._flagged[top]
            flags ^= 1 << top

    def _of(self, id: str) -> _Beneath:
        try:
            for node in post_order(self._deps, id, self._found):
                self._found[node] = self._gather(node)
        except CycleError:  # already reported; the pages should still open
            self._deps = untangled(self._deps)
            return self._of(id)
        return self._found[id]

    def _gather(self, id: str) -> _Beneath:
        closure = 0
        rings: dict[int, int] = {}
        for dep in map(self._found.__getitem__, self._deps[id]):
            closure |= dep.closure | 1 << dep.place
            if dep.flag:
                rings[1] = rings.get(1, 0) | dep.flag
            for distance, ring in dep.by_distance.items():
                rings[distance + 1] = rings.get(distance + 1, 0) | ring
        flagged, by_distance = 0, {}
        for distance in sorted(rings)[:_MAX_DISTANCES]:
            if nearest := rings[distance] & ~flagged:
                by_distance[distance] = nearest
                flagged |= nearest
        for name in self._deps[id]:
            flagged |= self._found[name].flagged

        place, flag = len(self._found), 0
        for trait in self._evidence.of(self._evidence.library.items[id]).traits:
            if trait in MERITS:
                self._merits[trait] |= 1 << place
            else:
                flag = 1 << len(self._flagged)
                self._concerns[trait] |= flag
        if flag:
            self._flagged.append(id)
        return _Beneath(place, flag, closure, flagged, by_distance)
