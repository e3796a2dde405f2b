"""The two-level dependency tree.

Distance fixes each result's column, so only the order within columns is open. That is a few
sorts, where Graphviz would take most of a build.
"""

from statistics import fmean

from porism.library.walks import Edges
from porism.views.chart import Chart, Edge, Node

# The stylesheet gives nodes the same size.
WIDTH, HEIGHT = 170, 31
_ROW, _GUTTER = 36, 46


def dependency_tree(deps: Edges, id: str) -> Chart:
    near = [dep for dep in deps[id] if dep != id]
    drawn = {id, *near}
    feeds: dict[str, list[str]] = {}  # each far result, and the near ones that use it
    for user in near:
        for dep in deps[user]:
            if dep not in drawn:
                feeds.setdefault(dep, []).append(user)

    far, rows = list(feeds), {name: float(row) for row, name in enumerate(near)}
    wanted: dict[str, float] = {}
    for _ in range(3):  # each column in turn moves toward its neighbours
        far.sort(key=lambda name: fmean([rows[user] for user in feeds[name]]))
        far_rows = {name: row for row, name in enumerate(far)}
        for name in near:
            own = [far_rows[dep] for dep in deps[name] if dep in far_rows]
            wanted[name] = fmean(own) if own else len(far)
        near.sort(key=wanted.__getitem__)
        rows = {name: row for row, name in enumerate(near)}

    count = max(len(far), len(near), 1)
    rows = dict(zip(near, _spaced([wanted[name] for name in near], count), strict=True))
    rows |= {name: row + (count - len(far)) / 2 for row, name in enumerate(far)}
    rows[id] = (rows[near[0]] + rows[near[-1]]) / 2 if near else 0
    columns = [column for column in (far, near, [id]) if column]
    nodes = [
        Node(name, index * (WIDTH + _GUTTER), round(rows[name] * _ROW))
        for index, column in enumerate(columns)
        for name in column
    ]
    place = {node.id: index for index, node in enumerate(nodes)}
    pairs = [(name, user) for name in far for user in feeds[name]] + [(name, id) for name in near]
    edges = [Edge(place[a], place[b], _curve(nodes[place[a]], nodes[place[b]])) for a, b in pairs]
    return Chart(nodes[-1].x + WIDTH, (count - 1) * _ROW + HEIGHT, nodes, edges)


def _spaced(wanted: list[float], count: int) -> list[float]:
    """Rows close to those wanted, at least one apart, and inside the chart."""
    rows: list[float] = []
    for index, row in enumerate(wanted):
        lowest = rows[-1] + 1 if rows else 0
        rows.append(min(max(row, lowest), count - len(wanted) + index))
    return rows


def _curve(source: Node, target: Node) -> str:
    drop = target.y - source.y
    return f"M{source.x + WIDTH} {source.y + HEIGHT // 2}c22 0 14 {drop} {_GUTTER - 6} {drop}h6"
