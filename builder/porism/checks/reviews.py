"""Review stamps, and whether each is still about the text that it stands on."""

from typing import Literal, NamedTuple

from porism.library import Library
from porism.syntax.digest import digest
from porism.syntax.model import Item, Stamp

_PASSES = ("pass", "certify")
_FAILURES = ("fail", "failed", "reject", "rejected", "refuted", "incorrect")


class Review(NamedTuple):
    stamp: Stamp
    state: Literal["current", "stale", "unpinned"]
    outcome: Literal["pass", "fail", "recorded"]

    @property
    def stands(self) -> bool:
        """Whether it speaks for the item today. An audit needs no verdict to do so."""
        is_audit = self.stamp.role in ("audited", "sources_checked") and not self.stamp.verdict
        return self.state != "stale" and (self.outcome == "pass" or is_audit)


def pin_of(library: Library, item: Item) -> str:
    """Ties a review to the item's text and to the statements of its direct dependencies."""
    statements = sorted(library.items[dep].statement_digest for dep in library.ids(item.deps))
    return "v1-" + digest(item.text_digest, *statements)[:20]


def reviews_of(library: Library, item: Item) -> list[Review]:
    pin = pin_of(library, item) if any(stamp.pin for stamp in item.stamps) else ""
    return [
        Review(
            stamp,
            "unpinned" if not stamp.pin else "current" if stamp.pin == pin else "stale",
            "pass"
            if stamp.verdict in _PASSES
            else "fail"
            if stamp.verdict in _FAILURES
            else "recorded",
        )
        for stamp in item.stamps
    ]


def outdated(reviews: list[Review]) -> list[Review]:
    """The stale reviews that no current one of the same role has replaced."""
    renewed = {review.stamp.role for review in reviews if review.state == "current"}
    return [r for r in reviews if r.state == "stale" and r.stamp.role not in renewed]
