"""The checker's front door: fences in, checks out."""

import hashlib
import threading
from collections.abc import Callable, Mapping, MutableMapping, Sequence
from typing import Self

from msgspec import msgpack

from porism.claims.language.scope import Entry, entries
from porism.claims.pool import Pool
from porism.claims.values import Check, Fence, Outcome, Task


class Checker:
    """Checks claims in worker processes, which start when first needed and last until `close`.

    With a `memo`, a claim is rerun only if it, or the scope that it uses, has changed.
    """

    def __init__(self, memo: MutableMapping[str, bytes] | None = None) -> None:
        self._memo = memo
        self._pool = Pool()
        self._lock = threading.Lock()

    def check(
        self,
        items: Mapping[str, Sequence[Fence]],
        progress: Callable[[int, int], None] | None = None,
    ) -> dict[str, tuple[Check, ...]]:
        """Each item's checks, in file order. `progress` hears how many of the reruns are done."""
        read = {id: list(entries(fences)) for id, fences in items.items()}
        tasks = [e.work for each in read.values() for e in each if isinstance(e.work, Task)]
        with self._lock:
            outcomes = self._settle(list(dict.fromkeys(tasks)), progress)
        return {id: tuple(_check(entry, outcomes) for entry in each) for id, each in read.items()}

    def _settle(
        self, tasks: list[Task], progress: Callable[[int, int], None] | None
    ) -> dict[Task, Outcome]:
        outcomes: dict[Task, Outcome] = {}
        for task in tasks:
            if self._memo is not None and (kept := self._memo.get(_digest(task))):
                outcomes[task] = msgpack.decode(kept, type=Outcome)
        missing = [task for task in tasks if task not in outcomes]
        try:
            for done, (task, outcome) in enumerate(self._pool.run(missing), start=1):
                outcomes[task] = outcome
                if self._memo is not None and outcome.lasting:
                    self._memo[_digest(task)] = msgpack.encode(outcome)
                if progress:
                    progress(done, len(missing))
        except BaseException:
            self._pool.close()  # or the rest of this batch would answer the next one
            raise
        return outcomes

    def close(self) -> None:
        self._pool.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def _digest(task: Task) -> str:
    return "claim-" + hashlib.sha256(msgpack.encode(task)).hexdigest()


def _check(entry: Entry, outcomes: Mapping[Task, Outcome]) -> Check:
    fence, line, text, tex, context, work = entry
    outcome = outcomes[work] if isinstance(work, Task) else work
    hint = outcome.hint
    if outcome.verdict == "refuted" and "\n-" in text:
        hint = "A line that starts with - continues the one above. A blank line keeps them apart."
    return Check(
        fence, line, text, tex, context, outcome.verdict, outcome.detail, hint, outcome.timed_out
    )
