"""Reach a verdict on one claim.

A pass needs four things: a point that meets the assumptions, proof that both sides are defined, a
derivation, and agreement from the numerical evaluation, which shares no arithmetic with SymPy.
A refutation needs a witness. Anything less is undecided.
"""

from collections.abc import Iterable
from itertools import chain, islice

from flint import ctx

from porism.claims.language.scope import entries
from porism.claims.language.tree import (
    HOLDS,
    IMAGINARY,
    Node,
    free,
    infinity_sign,
    substitute,
    walk,
)
from porism.claims.limits import suggestion, within
from porism.claims.lower import Unsupported, lower, relations
from porism.claims.numeric.numbers import PRECISION
from porism.claims.points import Point, Space
from porism.claims.symbolic import exact
from porism.claims.symbolic.context import FULL_EFFORT
from porism.claims.symbolic.prove import NO_DERIVATION, Proof
from porism.claims.values import Fence, Outcome, Task
from porism.claims.witness import Sight, confirmed, describe, look

MAX_CASES = 20_000
FIRST_EFFORT = 250

_CONTRADICTION = Outcome(
    "invalid", "No values meet the assumptions.", "Correct or remove an assume line."
)
_NO_POINT = Outcome(
    "undecided",
    "No values were found that meet the assumptions.",
    "Check that they can all hold, or put a define in the place of an equation.",
)
_STEPS = "Split the claim into smaller steps."
_HINTS = {
    "odd root": "Write cbrt(x) for the real cube root, or assume that the base is positive.",
    "may fail": "Add an assumption that rules it out.",
    "near the limit": "Give a side, as in limit(f, x, 0, '+'), or for a sequence let n: integer.",
    "closed form": "Claim a step on the way, such as diff(F, x) == f or the step of an induction.",
    "converge": "Add an assumption under which it converges.",
    "is needed": "Add it with assume, or narrow a domain.",
    "sign of": "Claim each case separately, under its own assume.",
    "infinite": "Compare it with oo, or claim something of a finite part.",
    "too large": "Use smaller numbers, or smaller steps.",
}


class _Refuted(BaseException):
    """Ends the trial, from however deep. No handler for a failed method may catch it."""

    def __init__(self, detail: str) -> None:
        self.detail = detail


def judge(task: Task) -> Outcome:
    ctx.prec = PRECISION
    try:
        return _Trial(task).verdict()
    except _Refuted as refuted:
        return Outcome("refuted", refuted.detail)
    except Unsupported as fault:
        return Outcome("undecided", fault.reason, fault.hint)


def _space(domains: dict[str, str], assumptions: list[Node], *others: Node) -> Space:
    names = frozenset[str]().union(*map(free, (*assumptions, *others)))
    return Space({name: domain for name, domain in domains.items() if name in names}, assumptions)


def _vacuous(space: Space) -> Outcome | None:
    """Nothing if some point meets the assumptions."""
    if any(True for _ in chain(space.generic(12), space.plain(36))):
        return None
    proof = Proof(space.domains, space.assumptions, [])
    if not proof.proved and not proof.failures:
        return _CONTRADICTION
    starts = [point for case in proof.proved for point in exact.known(case, space.domains)]
    if (every := space.everything(MAX_CASES)) is not None:
        starts = list(islice(filter(space.admits, every), 3))
        if not starts and all(space.excludes(point) for point in every):
            return _CONTRADICTION
    space.found = list(islice(space.awkward([], starts), 4))
    return None if space.found else _NO_POINT


class _Trial:
    def __init__(self, task: Task) -> None:
        domains = dict(task.domains)
        self.goals = relations(lower(task.claim, domains))
        self.space = _space(
            domains, [lower(each, domains) for each in task.assumptions], task.claim
        )
        self.aside = _space(domains, [lower(each, domains) for each in task.aside])
        self.costly = any(
            part.op in ("integrate", "limit")
            or (part.op in ("summation", "product") and any(map(infinity_sign, part.args)))
            for part in walk(*self.goals)
        )
        self.complex = IMAGINARY in walk(task.claim)
        self.agreed = 0  # points at which every relation was seen to hold
        self.doubt = ""  # a disagreement that could not be made certain
        self.unknown = ""

    def verdict(self) -> Outcome:
        for space in (self.aside, self.space):
            if space.assumptions and (outcome := _vacuous(space)):
                return outcome
        space = self.space
        every = space.everything(MAX_CASES) if space.assumptions else None
        if every and (outcome := suggestion(lambda: self.exhaust(every), 5)):
            return outcome
        if self.costly:
            self.survey(chain(space.generic(12), space.found, space.plain(8)), enough=2, most=5)
        else:
            self.survey(chain(space.plain(12), islice(space.generic(12), 4), space.found))
        # A false claim should not wait for a long search. The hunt runs even after a proof.
        proof = self.derive(FIRST_EFFORT)
        starts = (
            [p for f in proof.failures for p in exact.known(f.context, space.domains)]
            if proof
            else []
        )
        points = space.awkward(self.goals, starts)
        within(2, lambda: self.survey(points, most=24 if self.costly else 900, thorough=True))
        if proof and proof.failures and proof.effort.fuel < 0 and not self.doubt:
            proof = self.derive(FULL_EFFORT)
        if proof and self.supports(proof):
            return Outcome("pass", self.account(proof))
        proved = proof and not proof.failures
        if self.doubt:
            reason = f"A numerical estimate disagrees, but is not certain. {self.doubt}"
            return Outcome(
                "undecided", reason, "Check the claim, or claim a step that leads to it."
            )
        reason = proof.failures[0].reason if proof and proof.failures else NO_DERIVATION
        if proved or (not self.agreed and self.unknown):
            reason = f"it could not be evaluated: {self.unknown or 'no point was suitable'}"
        hint = next(
            (hint for key, hint in _HINTS.items() if key in f"{reason} {self.unknown}"), _STEPS
        )
        return Outcome("undecided", f"No counterexample was found, but {reason}.", hint)

    def derive(self, fuel: int) -> Proof | None:
        return suggestion(
            lambda: Proof(self.space.domains, self.space.assumptions, self.goals, fuel), 4
        )

    def supports(self, proof: Proof) -> bool:
        """Whether the proof is whole, and the numbers agree with it."""
        space = self.space
        if proof.failures or not proof.proved:
            return False
        if not self.agreed:
            self.survey(chain(space.plain(8), space.generic(4)), enough=1, most=6, thorough=True)
        return bool(self.agreed) and not self.doubt

    def survey(
        self,
        points: Iterable[Point],
        enough: int = 0,
        most: int | None = None,
        thorough: bool = False,
    ) -> None:
        for point in islice(points, most):
            seen = [self.agrees(goal, point, thorough) for goal in self.goals]
            self.agreed += all(seen)
            if enough and self.agreed >= enough:
                break

    def agrees(self, goal: Node, point: Point, thorough: bool) -> bool:
        sight = look(goal, point, thorough)
        if thorough and sight.estimated and sight.result == "close" and not self.space.domains:
            finer = look(goal, point, thorough, digits=52)
            sight = finer if finer.result == "fails" else sight
        if sight.result == "fails":
            self.refute(goal, point, sight)
        self.unknown = self.unknown or sight.reason
        return sight.result == "holds" or (sight.result == "close" and 0 in HOLDS[goal.op])

    def refute(self, goal: Node, point: Point, sight: Sight) -> None:
        if sight.estimated and not self.doubt:
            second = look(goal, point, thorough=True)
            sight = second if second.result == "fails" and not second.estimated else sight
        if certain := suggestion(lambda: confirmed(goal, point, sight), 3):
            if self.complex and "negative" in (text := describe(goal, point, certain)).replace(
                "not positive", "negative"
            ):
                raise Unsupported(
                    f"{text} The claim has complex values elsewhere, but none enters there.",
                    "For the principal value, add 0*I to the argument.",
                )
            raise _Refuted(describe(goal, point, certain))
        self.doubt = self.doubt or describe(goal, point, sight)

    def exhaust(self, every: list[Point]) -> Outcome | None:
        """Evaluate each case. A few are derived too, as is any that evaluation leaves open."""
        points = [point for point in every if not self.space.excludes(point)]
        unsettled = points[:: max(1, len(points) // 4)]
        for point in points:
            if not self.space.admits(point):
                return None
            for goal in self.goals:
                sight = look(goal, point)
                if sight.result != "holds" or sight.estimated:
                    if not self.agrees(
                        goal, point, thorough=sight.result != "close" or 0 not in HOLDS[goal.op]
                    ):
                        return None
                    unsettled.append(point)
        for point in unsettled:
            if Proof({}, [], [substitute(goal, point) for goal in self.goals]).failures:
                return None
        return Outcome(
            "pass",
            f"Checked in {'its one case' if len(points) == 1 else f'all {len(points)} cases'}.",
        )

    def account(self, proof: Proof) -> str:
        *rest, last = [m for m in proof.effort.methods if m != "exact algebra"] or ["exact algebra"]
        methods = f"{', '.join(rest)} and {last}" if rest else last
        cases = f" in {len(proof.proved)} cases" if len(proof.proved) > 1 else ""
        points = f" at {self.agreed} point{'s' * (self.agreed > 1)}" if self.space.domains else ""
        return f"Derived by {methods}{cases}, and confirmed numerically{points}."


def warm_up() -> None:
    """Run the common paths once, so that each worker inherits their imports and tables."""
    text = """let x: real
        let s: positive
        diff(log(1 + exp(x/s))*sqrt(s), x) == 1/(sqrt(s)*(1 + exp(-x/s)))
        Abs(sin(x))*tanh(x)^2 <= 1"""
    for entry in entries([Fence(1, text)]):
        if isinstance(entry.work, Task):
            judge(entry.work)
