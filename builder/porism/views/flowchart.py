"""A reading page's flowchart: its landmarks, joined by the transitive reduction of "rests on"."""

from collections import Counter
from collections.abc import Callable
from itertools import pairwise

from porism.views.chart import Chart, Edge, Node

MAX_NODES = 200

WIDTH, HEIGHT = 130, 44  # the stylesheet gives nodes the same size
_PER_ROW = 4  # left alone, Graphviz makes rows several screens wide


def flowchart(ids: list[str], rests_on: Callable[[str, str], bool]) -> Chart:
    beneath = [{i for i, other in enumerate(ids) if rests_on(id, other)} for id in ids]
    direct = [sorted(own.difference(*(beneath[i] for i in own))) for own in beneath]
    rows: dict[int, int] = {}
    filled: Counter[int] = Counter()
    for node in sorted(range(len(ids)), key=lambda node: len(beneath[node])):
        row = max((rows[dep] + 1 for dep in direct[node]), default=0)
        while filled[row] >= _PER_ROW:
            row += 1
        rows[node] = row
        filled[row] += 1
    return _lay_out(ids, [(dep, node) for node in sorted(rows) for dep in direct[node]], rows)


def _lay_out(ids: list[str], pairs: list[tuple[int, int]], rows: dict[int, int]) -> Chart:
    from pygraphviz import AGraph

    # Graphviz sees only numbers, never an author's text. One of its points is one of our units.
    ranks = [[node for node in sorted(rows) if rows[node] == r] for r in sorted({*rows.values()})]
    tied = set(pairs)
    ties = [
        f"{upper[0]}->{lower[0]}[style=invis,weight=0];"
        for upper, lower in pairwise(ranks)
        if not any((a, b) in tied for a in upper for b in lower)
    ]
    graph = AGraph(
        string="digraph{nodesep=.16;ranksep=.34;nslimit=4;mclimit=.5;edge[arrowhead=none];"
        f'node[shape=box,fixedsize=true,label="",width={WIDTH / 72},height={HEIGHT / 72}];'
        + "".join(f"{{rank=same;{' '.join(map(str, rank))}}}" for rank in ranks)
        + "".join(f"{a}->{b};" for a, b in pairs)
        + "".join(ties)
        + "}"
    )
    (_, _, width, height), *lines = map(
        str.split, graph.draw(format="plain", prog="dot").decode().splitlines()
    )

    def point(x: str, y: str) -> tuple[int, int]:
        return round(float(x) * 72), round((float(height) - float(y)) * 72)

    centres = {int(line[1]): point(*line[2:4]) for line in lines if line[0] == "node"}
    nodes = [
        Node(id, centres[i][0] - WIDTH // 2, centres[i][1] - HEIGHT // 2)
        for i, id in enumerate(ids)
    ]
    edges = []
    for line in lines:
        if line[0] == "edge" and line[-2] != "invis":
            numbers = line[4 : 4 + 2 * int(line[3])]
            start, *rest = (f"{x} {y}" for x, y in map(point, numbers[::2], numbers[1::2]))
            edges.append(Edge(int(line[1]), int(line[2]), f"M{start}C{' '.join(rest)}"))
    return Chart(*point(width, "0"), nodes, sorted(edges))
