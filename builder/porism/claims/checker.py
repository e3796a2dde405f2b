"""The checker's front door: fences and formulas in, checks out."""

import hashlib
from collections.abc import Callable, Mapping, MutableMapping, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from typing import TYPE_CHECKING, Self

from msgspec import DecodeError, msgpack

from porism.claims.pool import Pool
from porism.claims.results import PENDING, checks_of
from porism.claims.values import Check, Job, Outcome, Part, Task

if TYPE_CHECKING:
    from porism.claims.language.entry import Entry

PATIENCE = 0.04  # seconds that a caller in a hurry waits for verdicts

Memo = MutableMapping[str, bytes]
Progress = Callable[[int, int], None]


class Checker:
    """Checks claims in worker processes, which start when first needed and last until `close`.

    A `memo` keeps derivations, so that a claim that has not changed is replayed with no search.
    `readings` keeps each text's tasks. `in_background`, the workers give way to other programs.
    """

    def __init__(
        self, memo: Memo | None = None, readings: Memo | None = None, *, in_background: bool = False
    ) -> None:
        self._memo, self._readings = memo, readings
        self._pool = Pool(in_background)
        self._queue = ThreadPoolExecutor(1)  # the pool takes one batch at a time
        self._outcomes: dict[Task, Outcome] = {}  # reached or replayed by this checker

    def check(
        self,
        items: Mapping[str, Sequence[Part]],
        progress: Progress | None = None,
        later: Callable[[], None] | None = None,
    ) -> dict[str, tuple[Check, ...]]:
        """Each item's checks, in file order. `progress` hears how many of the reruns are done.

        With `later`, slow claims are left pending, and it is called when asking again will do.
        """
        read = {id: self._read(parts) for id, parts in items.items()}
        found = (e for each in read.values() for entry in each for e in (entry, *entry.rivals))
        outcomes = self.outcomes([task for e in found for task in e.tasks], progress, later)
        return {id: checks_of(each, outcomes) for id, each in read.items()}

    def outcomes(
        self,
        tasks: Sequence[Task],
        progress: Progress | None = None,
        later: Callable[[], None] | None = None,
    ) -> dict[Task, Outcome]:
        if not self._outcomes.keys() >= set(tasks):
            batch = self._queue.submit(self._settle, tasks, progress)
            try:
                if later and wait([batch], PATIENCE).not_done:
                    batch.add_done_callback(lambda _: batch.exception() or later())
                else:
                    batch.result()
            except BaseException:
                self._pool.close()  # or an interrupt would wait for the rest of the batch
                raise
        return {task: self._outcomes.get(task, PENDING) for task in tasks}

    def _read(self, parts: Sequence[Part]) -> "list[Entry]":
        # These are slow to import, and many libraries have no claims.
        from porism.claims.language.entries import entries
        from porism.claims.language.entry import Entry

        if self._readings is None:
            return list(entries(parts))
        key = hashlib.sha256(msgpack.encode(parts)).hexdigest()
        if kept := self._readings.get(key):
            return msgpack.decode(kept, type=list[Entry])
        found = list(entries(parts))
        self._readings[key] = msgpack.encode(found)
        return found

    def _settle(self, tasks: Sequence[Task], progress: Progress | None) -> None:
        jobs = []
        for task in dict.fromkeys(task for task in tasks if task not in self._outcomes):
            earlier = self._remembered(task)
            # To believe that a claim was undecided grants nothing, so that needs no replay.
            if earlier and earlier.verdict == "undecided":
                self._outcomes[task] = earlier
            else:
                jobs.append(Job(task, earlier))
        for done, (job, outcome) in enumerate(self._pool.run(jobs), start=1):
            self._outcomes[job.task] = outcome
            worth_keeping = outcome.lasting or outcome.derivation
            if self._memo is not None and worth_keeping and outcome != job.earlier:
                self._memo[_digest(job.task)] = msgpack.encode(outcome)
            if progress:
                progress(done, len(jobs))

    def _remembered(self, task: Task) -> Outcome | None:
        with suppress(DecodeError, RecursionError):
            if self._memo is not None and (kept := self._memo.get(_digest(task))):
                return msgpack.decode(kept, type=Outcome)
        return None

    def close(self) -> None:
        self._pool.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def _digest(task: Task) -> str:
    return "claim-" + hashlib.sha256(msgpack.encode(task)).hexdigest()
