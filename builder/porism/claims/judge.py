"""Reach a verdict on one claim. Any verdict but undecided is a derivation that was replayed.

A pass also needs the numerical check, which shares no code with the verifier, to hunt for a
counterexample and find only agreement.
"""

import time
from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from itertools import islice

from msgspec import msgpack

from porism.claims import wording
from porism.claims.language.meaning import Meaning, Unsupported
from porism.claims.language.tree import IMAGINARY, number, walk
from porism.claims.limits import within
from porism.claims.numeric.hunt import Finding, Point, examples, hunt, simplest
from porism.claims.search.prover import Failed, Prover
from porism.claims.search.samples import Sample
from porism.claims.values import Job, Outcome, Task
from porism.claims.verify import solver
from porism.claims.verify.replay import Derivation, Step, obligations, verify
from porism.claims.verify.terms import Goal, Stuck, Undefined

PROOF_SECONDS = 4
REFUTATION_SECONDS = 3
WITNESS_FUEL = 120
MAX_WITNESSES = 12


def judge(job: Job) -> Outcome:
    if job.earlier and _replays(job.task, job.earlier):
        return job.earlier
    solver.start_afresh()
    try:
        return _Trial(job.task).verdict()
    except Unsupported:
        return wording.UNSUPPORTED


def _replays(task: Task, outcome: Outcome) -> bool:
    try:
        derivation = msgpack.decode(outcome.derivation, type=Derivation)
        verify(task, derivation)
    except Exception:  # it came from outside, and may hold anything
        return False
    return derivation.verdict == outcome.verdict


class _Trial:
    def __init__(self, task: Task) -> None:
        self.task = task
        self.links = list(Meaning(dict(task.domains)).links(task.claim))
        self.findings: list[Finding] = []
        self.tried: list[Point] = []
        self.seconds: float = REFUTATION_SECONDS  # what is left for all witnesses together

    def verdict(self) -> Outcome:
        if refuted := self.survey(hunt(self.task, thorough=False)):
            return refuted
        example = self.example()
        prover = Prover()
        if example is None and (
            step := self.prove(obligations(self.task, "invalid", {})[0], prover)
        ):
            return self.verified(Derivation("invalid", {}, 0, (step,)), wording.CONTRADICTION)
        example = example or self.example(map(self.point, prover.suspects))
        proof = None
        if example and not self.seen("fails"):
            proof = self.prove(obligations(self.task, "pass", example[0])[1], prover)
        if not proof or not self.seen("agrees"):
            starts = [self.point(sample) for sample in prover.suspects[:8]] or [{}]
            if refuted := self.survey(hunt(self.task, thorough=True, starts=starts), starts[:4]):
                return refuted
        if example and proof and self.seen("agrees") and not self.seen("fails"):
            derivation = Derivation("pass", example[0], 0, (example[1], proof))
            return self.verified(derivation, wording.passed(proof, self.task, self.findings))
        return wording.undecided(self.findings, prover.obstacle, bool(example), bool(proof))

    def seen(self, result: str) -> bool:
        return any(finding.result == result for finding in self.findings)

    def verified(self, derivation: Derivation, outcome: Outcome) -> Outcome:
        """The outcome, if its derivation survives being stored and replayed."""
        found = Outcome(
            derivation.verdict, outcome.detail, outcome.hint, derivation=msgpack.encode(derivation)
        )
        return found if _replays(self.task, found) else wording.REJECTED

    def prove(self, goal: Goal, prover: Prover, seconds: float = PROOF_SECONDS) -> Step | None:
        with suppress(Failed):
            return within(seconds, lambda: prover.derive(goal))
        return None

    def example(self, points: Iterable[Point] | None = None) -> tuple[Point, Step] | None:
        """A point that meets the assumptions, with the proof that it does."""
        agreed = [finding.point for finding in self.findings if finding.result == "agrees"]
        for source in [points] if points else (agreed[:1], examples(self.task)):
            for point in islice(source, 4):
                with suppress(KeyError, Stuck):
                    met = obligations(self.task, "pass", point)[0]
                    if step := self.prove(met, Prover(WITNESS_FUEL), 1):
                        return point, step
        return None

    def point(self, sample: Sample) -> Point:
        """The part of a sample that gives the claim's own variables."""
        found = {name: number(sample[name]) for name, _ in self.task.domains if name in sample}
        for name, _ in self.task.domains:
            if (re := sample.get(f"{name}.re")) is not None:
                found[name] = number(re) + number(sample.get(f"{name}.im", 0)) * IMAGINARY
        return found

    def survey(self, findings: Iterable[Finding], starts: Iterable[Point] = ()) -> Outcome | None:
        """Try to verify each witness that the hunt proposes, the surest first."""
        doubtful, failures = [], 0
        for finding in findings:
            self.findings.append(finding)
            if finding.result == "fails":
                if refuted := self.refute(simplest(self.task, finding)):
                    return refuted
                failures += 1
                if failures == 2:
                    break
            elif finding.result == "doubtful" or finding.suspect:
                doubtful.append(finding.point)
        names = {name for name, _ in self.task.domains}
        return self.refute([*doubtful[:4], *(point for point in starts if point.keys() == names)])

    def refute(self, points: list[Point]) -> Outcome | None:
        for point in points:
            if point not in self.tried and len(self.tried) < MAX_WITNESSES and self.seconds > 0:
                self.tried.append(point)
                start = time.process_time()
                with suppress(Stuck, Undefined):
                    if found := within(self.seconds, partial(self.refute_at, point)):
                        return found
                self.seconds -= time.process_time() - start
        return None

    def refute_at(self, point: Point) -> Outcome | None:
        for index, (place, _) in enumerate(self.links):
            prover = Prover(WITNESS_FUEL)
            met, broken = obligations(self.task, "refuted", point, index)
            with suppress(Failed):
                steps = prover.derive(broken), prover.derive(met)
                is_complex = IMAGINARY in walk(self.task.claim)
                words = wording.refuted(point, place, broken, steps[0], is_complex)
                if words.verdict == "undecided":
                    return words
                return self.verified(Derivation("refuted", point, index, steps[::-1]), words)
        return None
