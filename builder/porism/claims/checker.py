"""The checker's front door."""

from collections.abc import Callable, Mapping, MutableMapping, Sequence
from typing import Self

from porism.claims.values import Check, Fence


class Checker:
    def __init__(self, memo: MutableMapping[str, bytes] | None = None) -> None:
        self._memo = memo

    def check(
        self,
        items: Mapping[str, Sequence[Fence]],
        progress: Callable[[int, int], None] | None = None,
    ) -> dict[str, tuple[Check, ...]]:
        reason = "The checker has no methods yet."
        return {
            id: tuple(
                Check(index, fence.line, fence.text, "", (), "undecided", reason)
                for index, fence in enumerate(fences)
            )
            for id, fences in items.items()
        }

    def close(self) -> None:
        """Stop the workers."""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
