"""A laid-out chart. Lengths are in tenths of an em, so a chart scales with its text."""

from typing import NamedTuple

# Plain tuples, since a large site has a few hundred thousand of each.
Node = tuple[str, int, int]  # an id, and the x and y of its top left corner
# The edges into one node: the indexes of their starts and of that node, and SVG path data for each.
Inflow = tuple[list[int], int, list[str]]


class Chart(NamedTuple):
    width: int
    height: int
    nodes: list[Node]
    inflows: list[Inflow]


def spaced(wanted: list[float], sizes: list[float], room: float) -> list[float]:
    """The centres nearest to those wanted, in the same order, with no overlap and inside `room`.

    Boxes that would overlap move as one run, to the mean of their wishes.
    """
    runs: list[tuple[float, int]] = []  # the sum of the wished-for shifts, and how many boxes
    packed, end = [], 0.0
    for wish, size in zip(wanted, sizes, strict=True):
        packed.append(end + size / 2)
        end += size
        total, count = wish - packed[-1], 1
        while runs and runs[-1][0] * count > total * runs[-1][1]:
            last = runs.pop()
            total, count = total + last[0], count + last[1]
        runs.append((total, count))
    shifts: list[float] = []
    for total, count in runs:
        shifts += [max(0, min(total / count, room - end))] * count
    return [centre + shift for centre, shift in zip(packed, shifts, strict=True)]
