"""Counts over many items: a page's roll-up, and the library's coverage."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from porism.checks.evidence import Evidence
from porism.counting import counted
from porism.library.order import category_of
from porism.library.walks import post_order, untangled

_SETTLED = {"verified", "formal", "axiom"}


def tally(evidence: Evidence, ids: Iterable[str]) -> Counter[str]:
    """How many of the items have each trait, with "all" and "judged too"."""
    counts: Counter[str] = Counter()
    for id in ids:
        traits = evidence.of(evidence.library.items[id]).traits
        counts.update(("all", *traits))
        counts["judged too"] += traits >= {"verified", "judged"}
    return counts


def roll_up(counts: Counter[str]) -> list[str]:
    """The phrases of the roll-up line. Each is true of the items counted, and no more."""
    total, verified = counts["all"], counts["verified"]
    phrases = [counted(total, "result")]
    if not total:
        return phrases
    share = "none" if not verified else "all" if verified == total else f"{verified:,}"
    unpinned = verified - counts["pinned"]
    phrases.append(f"{share} verified" + (f" ({unpinned:,} unpinned)" if unpinned else ""))
    notes = {
        "judged too": "also judged",
        "formal": "proved in Lean",
        "unproved": "not proved here",
        "failed": "with a failed precheck",
        "rejected": "with a failed review",
        "stale": "with a stale review",
    }
    return phrases + [f"{counts[trait]:,} {note}" for trait, note in notes.items() if counts[trait]]


def coverage_by_category(evidence: Evidence) -> dict[str | None, Counter[str]]:
    """Each item counts once, in the category of its home. None holds those with no home."""
    library = evidence.library
    groups: dict[str | None, list[str]] = {name: [] for name in library.contents.categories}
    for id in library.items:
        home = library.contents.homes.get(id)
        groups.setdefault(category_of(library.pages[home]) if home else None, []).append(id)
    return {name: tally(evidence, ids) for name, ids in groups.items()}


class Unchecked(NamedTuple):
    id: str
    above: int  # how many results rest on it


def unchecked(evidence: Evidence) -> list[Unchecked]:
    """Results that no review or Lean proof vouches for, those that carry the most first."""
    library = evidence.library
    users = untangled(library.users)
    above: dict[str, int] = {}  # as bits, each result's own among them
    for start in users:
        for id in post_order(users, start, above):
            bits = 1 << len(above)
            for user in users[id]:
                bits |= above[user]
            above[id] = bits
    found = [
        Unchecked(id, above[id].bit_count() - 1)
        for id, item in library.items.items()
        if (traits := evidence.of(item).traits) & {"failed", "rejected"} or not traits & _SETTLED
    ]
    return sorted(found, key=lambda result: (-result.above, result.id))
