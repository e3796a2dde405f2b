"""Which citations become `deps`. The graph must have no cycle, so the surest edges go in first."""

from collections import defaultdict
from typing import NamedTuple

from porism.authoring.importer.labels import Labels
from porism.authoring.importer.nodes import Nested, Result, names_in, walk
from porism.authoring.importer.notes import Notes, Place


class Edges(NamedTuple):
    deps: list[Result]
    forward: list[Result]
    unresolved: list[str]  # labels in \uses that name no result


def dependencies(
    cited: dict[Result, dict[Result, Place]], labels: Labels, notes: Notes
) -> dict[Result, Edges]:
    """First what the author declared, then references; of each, those to finished results first."""
    edges: dict[Result, Edges] = defaultdict(lambda: Edges([], [], []))
    wanted = []
    for result, references in cited.items():
        declared = _declared(result, labels, edges[result].unresolved, notes)
        for target, place in (references | declared).items():
            rank = (target not in declared, target.finished > result.finished)
            wanted.append((rank, result, target, place))
    floor = max((result.finished for result in cited), default=0)  # where edges ahead start
    for _, result, target, place in sorted(wanted, key=lambda each: each[0]):
        if _rests_on(target, result, edges, min(floor, result.finished)):
            edges[result].forward.append(target)
            notes.at(
                place, f"{result.id} → {target.id} would close a cycle; it is a forward reference"
            )
        else:
            edges[result].deps.append(target)
            floor = min(floor, result.finished) if target.finished > result.finished else floor
    return edges


def _rests_on(result: Result, other: Result, edges: dict[Result, Edges], floor: int) -> bool:
    """Results finished before `floor` only rest on earlier ones, so the search stops there."""
    seen, waiting = {result}, [result]
    while waiting and other not in seen:
        new = {dep for dep in edges[waiting.pop()].deps if dep.finished >= floor} - seen
        seen |= new
        waiting += new
    return other in seen


def _declared(
    result: Result, labels: Labels, unresolved: list[str], notes: Notes
) -> dict[Result, Place]:
    declared: dict[Result, Place] = {}
    for part in result.parts():
        for mark in (mark for mark in part.marks if mark.name == "uses"):
            for label in names_in(mark.argument):
                target = labels.find(label, result)
                if target and target.unit is result:
                    notes.at(mark.place, f"{result.id} uses itself; that is no dependency")
                elif target and isinstance(target.unit, Result):
                    declared.setdefault(target.unit, mark.place)
                elif label not in unresolved:
                    unresolved.append(label)
                    notes.at(mark.place, f"\\uses names '{label}', which is no result's label")
        for node in walk(part.body):
            if isinstance(node, Nested):
                declared.setdefault(node.result, node.result.place)
    return declared
