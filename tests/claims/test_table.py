"""Every theorem that the verifier takes as given, against the oracle."""

import random
from fractions import Fraction
from itertools import islice

import pytest

from porism.claims.language.tree import number
from porism.claims.verify import table

from . import oracle
from .oracle import mp

EDGES = [Fraction(n) for n in (0, 1, -1)]
OTHERS = [Fraction(n, 12) for n in (-108, -24, -9, -6, 4, 6, 17, 18, 24, 30, 36, 48, 72)]
# These are too much for an estimate of an integral or a series.
FINE = [+mp.pi, -mp.pi, mp.pi / 2, *(Fraction(n, 1000) for n in (1, -1, 999, 1001, 3100, 12000))]


def candidates(names, integers, numbers, count, draw):
    """Groups of points, of which one is to be tried: each variable at each edge, then any."""
    whole = [x for x in numbers if x == int(x)]

    def some(fixed):
        for _ in range(30):
            yield {
                name: draw.choice(whole if name in integers else numbers) for name in names
            } | fixed

    return map(some, [{name: x} for name in names for x in EDGES] + [{}] * count)


@pytest.mark.parametrize("name", table.TABLE)
def test_a_row_holds_at_seeded_points_and_at_the_edges_of_its_domain(name):
    names, row = table.theorem(name)
    assert oracle.variables(row.claim) <= set(names)
    estimated = "integrate" in table.TABLE[name] or "oo" in table.TABLE[name]
    numbers, count = (EDGES + OTHERS, 4) if estimated else (EDGES + OTHERS + FINE, 60)
    seen, unsure = {}, set()
    for group in candidates(names, row.integers, numbers, count, random.Random(name)):
        admitted = (p for p in group if all(oracle.holds(each, p) for each in row.hypotheses))
        for point in islice(admitted, 3):
            try:
                seen[tuple(point.items())] = oracle.holds(row.claim, point)
                break
            except oracle.Unsure:
                unsure.add(tuple(point.items()))
    assert [point for point, true in seen.items() if not true] == []
    assert 2 * len(seen) > len(unsure)


@pytest.mark.parametrize("name", table.TABLE)
def test_an_instance_asks_for_all_that_its_row_assumes(name):
    (names, row), draw = table.theorem(name), random.Random(name)
    for _ in range(12):
        point = {each: draw.choice(EDGES + OTHERS) for each in names}
        conditions, _ = table.instance(name, tuple(number(point[each]) for each in names))
        admitted = all(point[each].denominator == 1 for each in row.integers)
        admitted &= all(oracle.holds(each, point) for each in row.hypotheses)
        assert oracle.holds(conditions, {}) == admitted
