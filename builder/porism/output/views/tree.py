"""The two-level dependency tree.

Distance fixes each result's column, so only the order within columns is open. That is a few
sorts, where Graphviz would take most of a build.
"""

from collections.abc import Callable, Iterable
from functools import cache

from porism.output.views.chart import Chart, spaced

WIDTH, HEIGHT = 176, 31  # the stylesheet gives nodes the same size
_ROW = 35
_FAR_GUTTER, _NEAR_GUTTER = 72, 36  # edges cross only in the first


def dependency_tree(deps: Callable[[str], Iterable[str]], id: str) -> Chart:
    near = [dep for dep in deps(id) if dep != id]
    drawn = {id, *near}
    needs = {user: [dep for dep in deps(user) if dep not in drawn] for user in near}
    feeds: dict[str, list[str]] = {}  # each far result, and the near ones that use it
    for user in near:
        for dep in needs[user]:
            feeds.setdefault(dep, []).append(user)

    far, wanted = list(feeds), dict[str, float]()
    for _ in range(2):  # each column in turn moves toward its neighbours
        far.sort(key=_mean_rows(feeds, near).__getitem__)
        wanted = _mean_rows(needs, far)
        near.sort(key=wanted.__getitem__)

    count = max(len(far), len(near), 1)
    rows = spaced([wanted[name] + 0.5 for name in near], [1] * len(near), count)
    near_x = WIDTH + _FAR_GUTTER if far else 0
    own_x = near_x + WIDTH + _NEAR_GUTTER if near else 0
    top = (count - len(far)) * _ROW // 2
    tops = [round((row - 0.5) * _ROW) for row in rows]
    own_y = (tops[0] + tops[-1]) // 2 if near else 0
    nodes = [(name, 0, top + row * _ROW) for row, name in enumerate(far)]
    nodes += [(name, near_x, y) for name, y in zip(near, tops, strict=True)]
    nodes.append((id, own_x, own_y))

    place = {node[0]: index for index, node in enumerate(nodes)}
    starts = [_start(x, y) for _, x, y in nodes]
    inflows = []
    for user, sources, gutter in [
        *((u, needs[u], _FAR_GUTTER) for u in near),
        (id, near, _NEAR_GUTTER),
    ]:
        if indexes := [place[source] for source in sources]:
            end = nodes[place[user]][2]
            curves = [starts[n] + _curve(gutter, end - nodes[n][2]) for n in indexes]
            inflows.append((indexes, place[user], curves))
    return Chart(own_x + WIDTH, (count - 1) * _ROW + HEIGHT, nodes, inflows)


def _mean_rows(neighbours: dict[str, list[str]], column: list[str]) -> dict[str, float]:
    """Where in `column` each result's neighbours are. One that has none goes last."""
    row = {name: row for row, name in enumerate(column)}.__getitem__
    return {
        name: sum(map(row, others)) / len(others) if others else len(column)
        for name, others in neighbours.items()
    }


@cache
def _start(x: int, y: int) -> str:
    return f"M{x + WIDTH} {y + HEIGHT // 2}"


@cache
def _curve(gutter: int, drop: int) -> str:
    """It ends level, so that arrowheads that meet lie on one another."""
    return f"c{gutter // 2} 0 {gutter // 3} {drop} {gutter - 6} {drop}h6".replace(" -", "-")
