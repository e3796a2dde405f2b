"""The answer to "is everything beneath this checked?"."""

from itertools import islice
from typing import NamedTuple

from porism.checks.evidence import CONCERNS
from porism.checks.foundations import Foundations

MOST_LISTED = 25  # of each concern, the nearest first
_MOST_STEPS = 12


class Weakness(NamedTuple):
    id: str
    distance: int  # 0 if too far to measure
    through: list[str]  # the results between, from the item down
    cut_short: bool


class Concern(NamedTuple):
    name: str
    title: str
    nearest: list[Weakness]
    total: int


def concerns_beneath(foundations: Foundations, id: str) -> list[Concern]:
    found = []
    for name, title in CONCERNS.items():
        nearest, total = foundations.concerns(id, name, MOST_LISTED)
        weaknesses = []
        for other, distance in nearest:
            path = islice(foundations.path(id, other, distance), _MOST_STEPS)
            through = [step for step in path if step != other]
            weaknesses.append(Weakness(other, distance, through, len(through) != distance - 1))
        if total:
            found.append(Concern(name, title, weaknesses, total))
    return found
