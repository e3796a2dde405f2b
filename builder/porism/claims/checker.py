"""The checker's front door: fences in, checks out."""

import hashlib
import threading
from collections.abc import Callable, Mapping, MutableMapping, Sequence
from contextlib import suppress
from typing import Self

from msgspec import DecodeError, msgpack

from porism.claims.language.scope import Entry, entries
from porism.claims.pool import Pool
from porism.claims.values import Check, Fence, Job, Outcome, Task


class Checker:
    """Checks claims in worker processes, which start when first needed and last until `close`.

    A `memo` keeps derivations, so that a claim that has not changed is replayed with no search.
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
        jobs = [Job(task, self._remembered(task)) for task in tasks]
        # To believe that a claim was undecided grants nothing, so that needs no replay.
        outcomes = {
            j.task: j.earlier for j in jobs if j.earlier and j.earlier.verdict == "undecided"
        }
        jobs = [job for job in jobs if job.task not in outcomes]
        try:
            for done, (job, outcome) in enumerate(self._pool.run(jobs), start=1):
                outcomes[job.task] = outcome
                worth_keeping = outcome.lasting or outcome.derivation
                if self._memo is not None and worth_keeping and outcome != job.earlier:
                    self._memo[_digest(job.task)] = msgpack.encode(outcome)
                if progress:
                    progress(done, len(jobs))
        except BaseException:
            self._pool.close()  # or the rest of this batch would answer the next one
            raise
        return outcomes

    def _remembered(self, task: Task) -> Outcome | None:
        with suppress(DecodeError):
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


def _check(entry: Entry, outcomes: Mapping[Task, Outcome]) -> Check:
    fence, line, text, tex, context, work = entry
    outcome = outcomes[work] if isinstance(work, Task) else work
    hint = outcome.hint
    if outcome.verdict == "refuted" and "\n-" in text:
        hint = "A line that starts with - continues the one above. A blank line keeps them apart."
    return Check(
        fence, line, text, tex, context, outcome.verdict, outcome.detail, hint, outcome.timed_out
    )
