"""A reading page's flowchart: its landmarks, joined by the transitive reduction of "rests on".

The layout is layered, like Graphviz's. But Graphviz can't be held to a width, and a chart must
fit the column of text. So rows are short, and a result's long edges share one lane past them.
"""

from collections import Counter, defaultdict
from itertools import pairwise

from porism.library.graphs import Edges, reduced
from porism.output.views.chart import Chart, spaced

MAX_NODES = 200

WIDTH, HEIGHT = 130, 52  # the stylesheet gives nodes the same size
ROOM = 660  # the widest chart
_PER_ROW, _GAP, _LANE, _GUTTER = 4, 10, 8, 28
_PULL = 4  # how much harder a lane holds to a straight line than an edge that leaves it
_SWEEPS = 5  # the last goes down, which makes a chain hang straight

_Slot = tuple[int, int]  # a node and a row: the node itself in its own row, and its lane below
_Joined = dict[_Slot, list[_Slot]]  # to those in the next row, each as often as it pulls


def flowchart(rests_on: Edges) -> Chart:
    ids = list(rests_on)
    beneath = [set(map(ids.index, others)) for others in rests_on.values()]
    direct = [list(map(ids.index, others)) for others in reduced(rests_on).values()]
    # As near to the page's order as the edges allow, since neighbours there tend to be joined.
    order = sorted(range(len(ids)), key=lambda n: (max({n, *beneath[n]}), len(beneath[n])))
    rows = _rows(direct, order)
    pairs = [(dep, node) for node, deps in enumerate(direct) for dep in deps]
    routes = [[*((a, row) for row in range(rows[a], rows[b])), (b, rows[b])] for a, b in pairs]
    centres = _centres(rows, routes)
    reach = {slot: WIDTH // 2 if rows[slot[0]] == slot[1] else 1 for slot in centres}
    left = min(centres[slot] - reach[slot] for slot in centres)
    xs = {slot: round(centre - left) for slot, centre in centres.items()}
    gutter = _GUTTER + min(len(pairs) // 4, _GUTTER)  # a crowd of edges needs more room
    step = HEIGHT + gutter
    paths = {
        (a, b): _path([xs[slot] for slot in route], rows[a] * step + HEIGHT, gutter)
        for (a, b), route in zip(pairs, routes, strict=True)
    }
    return Chart(
        max(xs[slot] + reach[slot] for slot in xs),
        max(rows.values()) * step + HEIGHT,
        [(id, xs[i, rows[i]] - WIDTH // 2, rows[i] * step) for i, id in enumerate(ids)],
        [(deps, b, [paths[a, b] for a in deps]) for b, deps in enumerate(direct) if deps],
    )


def _rows(direct: list[list[int]], order: list[int]) -> dict[int, int]:
    """Each node below what it rests on. `order` has every node after those."""
    rows: dict[int, int] = {}
    filled: Counter[int] = Counter()
    users = defaultdict(list)
    for node in order:
        row = max((rows[dep] + 1 for dep in direct[node]), default=0)
        while filled[row] >= _PER_ROW:
            row += 1
        rows[node] = row
        filled[row] += 1
        for dep in direct[node]:
            users[dep].append(node)
    for node in reversed(order):  # a starting point waits until it is needed
        if users[node] and not direct[node]:
            lower = range(rows[node] + 1, min(rows[user] for user in users[node]))
            filled[rows[node]] -= 1
            rows[node] = max((row for row in lower if filled[row] < _PER_ROW), default=rows[node])
            filled[rows[node]] += 1
    used = sorted(set(rows.values()))
    return {node: used.index(row) for node, row in sorted(rows.items())}


def _centres(rows: dict[int, int], routes: list[list[_Slot]]) -> dict[_Slot, float]:
    """Sweeps down and up, moving each slot toward those that it is joined to."""
    links = dict.fromkeys(link for route in routes for link in pairwise(route))
    above: _Joined = defaultdict(list)
    below: _Joined = defaultdict(list)
    for upper, lower in links:
        pull = _PULL if upper[0] == lower[0] and upper not in rows.items() else 1
        above[lower] += [upper] * pull
        below[upper] += [lower] * pull
    centres = dict.fromkeys([*rows.items(), *above], ROOM / 2)
    layers: list[list[_Slot]] = [[] for _ in range(max(rows.values()) + 1)]
    for slot in centres:
        layers[slot[1]].append(slot)

    def settle(layer: list[_Slot], side: _Joined) -> None:
        for slot in layer:
            if joined := [centres[other] for other in side[slot]]:
                centres[slot] = sum(joined) / len(joined)
        layer.sort(key=centres.__getitem__)
        boxes = sum(slot in rows.items() for slot in layer)
        lane = min(_LANE, (ROOM - boxes * (WIDTH + _GAP)) / (len(layer) - boxes or 1))
        sizes = [WIDTH + _GAP if slot in rows.items() else lane for slot in layer]
        centres.update(zip(layer, spaced([centres[s] for s in layer], sizes, ROOM), strict=True))

    for sweep in range(_SWEEPS):
        for layer in reversed(layers) if sweep % 2 else layers:
            settle(layer, below if sweep % 2 else above)
    return centres


def _path(xs: list[int], top: int, gutter: int) -> str:
    """From the foot of a node, through a lane in each row between, to the top of another."""
    bend = gutter - 6  # the rest is straight, for the arrowhead
    turns = (f"c0 {bend * 2 // 3} {b - a} {bend // 3} {b - a} {bend}" for a, b in pairwise(xs))
    return f"M{xs[0]} {top}{f'v{HEIGHT + 6}'.join(turns)}v6"
