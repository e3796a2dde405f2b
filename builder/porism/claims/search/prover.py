"""Try plans on a goal until the verifier's rules accept one."""

from collections.abc import Callable, Iterator
from contextlib import suppress

from porism.claims.language import tree
from porism.claims.language.tree import FALSE, INFINITY, Node, call, free, negation, relation, walk
from porism.claims.search import cases, inequalities, integers, ranges, slopes
from porism.claims.search.samples import Sample, counterexample, holds_at
from porism.claims.search.situation import Plan, Situation, closing, has_binder, plan
from porism.claims.verify.context import conjuncts
from porism.claims.verify.replay import RULES, Step
from porism.claims.verify.terms import Goal, Reason, Stuck, Undefined

Tactic = Callable[[Situation], Iterator[Plan]]

FUEL = 700  # goals
MAX_DEPTH = 40
MAX_GUESSES = 6  # plans that may lose the goal, one inside another

_CLOSED_FORMS: dict[str, Callable[[Situation, Node], Iterator[Plan]]] = {
    "diff": slopes.derivative,
    "limit": slopes.limit,
    "integrate": ranges.integral,
    "summation": ranges.series,
    "product": ranges.series,
    "entry": ranges.matrix_power,
}
_HOLE = tree.variable("?")


class Failed(Exception):
    """`false` if the goal was seen to fail at a point, so that no plan can prove it."""

    def __init__(self, stuck: Stuck | None = None, false: bool = False) -> None:
        self.stuck, self.false = stuck, false


class OutOfFuel(Exception):
    pass


class Prover:
    def __init__(self, fuel: int = FUEL) -> None:
        self.fuel = fuel
        self.suspects: list[Sample] = []  # points in the cases that have no proof
        self.obstacle: Stuck | None = None  # what stood in the way of the last derivation
        self._proved: dict[Goal, Step] = {}
        self._opaque: set[tuple[tuple[Node, ...], Node]] = set()  # terms with no closed form
        self._open: list[Goal] = []
        self._guesses: list[Plan] = []

    def derive(self, goal: Goal) -> Step:
        """Raises `Failed`, however the search ends without a derivation."""
        try:
            return self.prove(goal)
        except Failed as failure:
            self.obstacle = failure.stuck
        except (MemoryError, ImportError):
            raise
        except Exception as error:  # out of fuel, or a fault in a heuristic
            self.obstacle = error if isinstance(error, Stuck) else None
        raise Failed

    def prove(self, goal: Goal) -> Step:
        if goal not in self._proved:
            if goal in self._open or len(self._open) > MAX_DEPTH:
                raise Failed
            self._open.append(goal)
            try:
                self._proved[goal] = self._search(goal)
            finally:
                self._open.pop()
        return self._proved[goal]

    def _search(self, goal: Goal) -> Step:
        if goal.claim in conjuncts(*goal.hypotheses):
            return Step("arithmetic")
        situation = Situation(goal, self.evaluated)
        if situation.proved:
            return Step("arithmetic")
        self.fuel -= 1
        if self.fuel < 0:
            raise OutOfFuel
        if goal.claim.op == "and" and not any(
            s.want and s.want.op == "entry" for s in situation.obstacles
        ):
            return self._follow(goal, plan("both"))
        reasons: list[Stuck] = [*situation.obstacles]
        try:
            if not has_binder(goal.claim) and (
                false := [s for s in situation.samples if holds_at(goal.claim, s) is False]
            ):
                self._suspect(*false)
                raise Failed(false=True)
            for each in self._plans(situation, reasons):
                if step := self._attempt(goal, each):
                    return step
        except Failed as failure:
            if not failure.false and not failure.stuck:
                failure.stuck = next((r for r in reasons if r.reason != Reason.CLOSED_FORM), None)
            raise
        if not self._guesses:
            self._suspect(counterexample(situation.context), *situation.samples[:1])
        raise Failed(next(iter(reasons), None))

    def _suspect(self, *samples: Sample | None) -> None:
        self.suspects += [sample for sample in samples if sample and not self._guesses]

    def _plans(self, situation: Situation, reasons: list[Stuck]) -> Iterator[Plan]:
        """The safe plans come first."""
        claim = situation.goal.claim
        if not free(claim) and claim.op != "==" and any(p.op == "integrate" for p in walk(claim)):
            yield plan("enclosure", safe=False)
        yield from cases.equations(situation)
        yield from integers.few_values(situation, 13)
        for stuck in situation.obstacles[:1]:
            yield from self._meet(situation, stuck.want, reasons)
        for wish in situation.wishes:
            yield from self._meet(situation, wish, reasons)
        yield from cases.alternatives(situation)
        for want in (*(s.want for s in situation.assumed_obstacles), *situation.assumed_wishes):
            yield from self._meet(situation, want, [])
        tactics: list[Tactic] = [
            integers.aligned_sums,
            integers.euclid,
            inequalities.special_values,
        ]
        if len(self._guesses) < MAX_GUESSES:
            tactics += [
                integers.residues,
                inequalities.angles,
                inequalities.known_bounds,
                inequalities.factor_signs,
            ]
            tactics += [self._induction, inequalities.covers, inequalities.other_scales]
            tactics += [inequalities.slopes, self._last_resorts]
        for tactic in tactics:
            with suppress(Stuck, Undefined):
                yield from tactic(situation)

    def _induction(self, situation: Situation) -> Iterator[Plan]:
        if all(each.moves[0][0] != "induction" for each in self._guesses):
            yield from integers.induction(situation)

    def _last_resorts(self, situation: Situation) -> Iterator[Plan]:
        goal = situation.goal
        if not free(goal.claim) and situation.link:
            yield plan("enclosure", safe=False)
        if not self._guesses:
            yield from integers.few_values(situation, 20_000)
        if not situation.samples:  # the hypotheses may clash, out of the claim's sight
            if goal.claim != FALSE:
                yield plan("cases", safe=False)
            elif (
                all(
                    each.moves[0] != ("cases", (negation(link),))
                    for each in self._guesses
                    for link in situation.relations()
                )
                and len(self._guesses) < 2
            ):
                links = [link for link in situation.relations() if link.args[0].op != "var"]
                for link in links[:3]:
                    yield closing(("cases", (negation(link),)))

    def _meet(
        self, situation: Situation, want: Node | None, reasons: list[Stuck]
    ) -> Iterator[Plan]:
        """Plans that find the closed form, or settle the formula, that is in the way."""
        if want is None or not free(want) <= situation.names:
            return
        if want.op not in _CLOSED_FORMS:
            yield from cases.settle(situation, want)
            return
        key = situation.goal.hypotheses, want
        if any(
            term == want
            and set(known) <= set(key[0])
            and want.op != "diff"
            and situation.value(want)
            for known, term in self._opaque
        ):
            return
        try:
            for each in _CLOSED_FORMS[want.op](situation, want):
                if each.moves[0][0] == "derivative":
                    try:
                        RULES["derivative"](situation.goal, want)
                    except Stuck as stuck:
                        if stuck.want and free(stuck.want) <= situation.names:
                            raise
                        continue
                yield each
        except Stuck as stuck:
            reasons.insert(0, stuck)
            if stuck.want != want:
                yield from self._meet(situation, stuck.want, reasons)
        except Undefined:
            pass
        self._opaque.add(key)

    def _attempt(self, goal: Goal, each: Plan) -> Step | None:
        """None if the plan does not apply. A safe plan that applies is the last to be tried."""
        self._guesses += [each] * (not each.safe)
        try:
            return self._follow(goal, each)
        except _NotApplicable:
            return None
        except Failed:
            if each.safe:
                raise
            return None
        finally:
            del self._guesses[len(self._guesses) - (not each.safe) :]

    def _follow(self, goal: Goal, each: Plan) -> Step:
        made, last = self._start(goal, each)
        step = self.prove(last) if last else None
        for (rule, terms), parts in reversed(made):
            parts += [step] if step else []
            while len(parts) > 1 and parts[-1] == parts[-2]:
                parts.pop()
            step = Step(rule, terms, tuple(parts))
        assert step
        return step

    def _start(
        self, goal: Goal, each: Plan
    ) -> tuple[list[tuple[tuple[str, tuple[Node, ...]], list[Step]]], Goal | None]:
        """Make the moves and prove their side goals. The goal that is left is returned."""
        last: Goal | None = goal
        sides = []
        for rule, terms in each.moves:
            try:
                found = RULES[rule](last, *terms)
            except (Stuck, Undefined):
                raise _NotApplicable from None
            sides.append(found[:-1])
            last = found[-1] if found else None
        made = []
        for move, goals in zip(each.moves, sides, strict=True):
            parts = []
            for index, side in enumerate(goals):
                if move[0] in ("both", "each", "residues") or (move[0] == "cases" and index):
                    parts.append(self.prove(side))
                    continue
                self._guesses.append(plan(move[0]))
                try:
                    parts.append(self.prove(side))
                except Failed:
                    raise _NotApplicable from None
                finally:
                    self._guesses.pop()
            made.append((move, parts))
        return made, last

    def evaluated(self, goal: Goal, term: Node, local: str = "") -> Node:
        """A closed form for the term. Cases by the variable `local` make a Piecewise."""
        goal = goal.asking(relation(term, "==", _HOLE))
        for _ in range(MAX_DEPTH):
            situation = Situation(goal, self.evaluated)
            term = goal.claim.args[0]
            try:
                found = situation.context.extended(term)
                want = next((w for w in situation.wishes if w.op in tree.BINDERS), None)
                if want is None:
                    return (
                        situation.field.term(found)
                        if not isinstance(found, int)
                        else INFINITY
                        if found > 0
                        else -INFINITY
                    )
            except Stuck as stuck:
                want = stuck.want
            reasons: list[Stuck] = []
            for each in self._meet(situation, want, reasons):
                rule, options = each.moves[0]
                if rule == "cases" and len(options) > 1:
                    if local not in free(options[0]):
                        raise Stuck(
                            Reason.CONDITION, options[0] if len(options) == 2 else options[1]
                        )
                    pieces = ((self._piece(goal.assuming(o), term, local), o) for o in options)
                    return call("Piecewise", *(node for piece in pieces for node in piece))
                with suppress(_NotApplicable):
                    goal = self._start(goal, each)[1] or goal
                    break
            else:
                raise Stuck(Reason.CLOSED_FORM)
        raise Stuck(Reason.CLOSED_FORM)

    def _piece(self, goal: Goal, term: Node, local: str) -> Node:
        for each in cases.equations(
            Situation(goal.asking(relation(term, "==", _HOLE)), self.evaluated)
        ):
            if each.moves[0][0] == "rewrite":
                goal = RULES["rewrite"](
                    goal.asking(relation(term, "==", _HOLE)), *each.moves[0][1]
                )[-1]
                term = goal.claim.args[0]
                break
        return self.evaluated(goal, term, local)


class _NotApplicable(Exception):
    pass
