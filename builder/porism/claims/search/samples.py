"""Points that meet a goal's hypotheses. They show hopeless plans, and where claims fail."""

import random
from collections.abc import Iterator
from contextlib import suppress

from flint import ctx, fmpq

from porism.claims.language.tree import Node, free, infinity_sign, uses, variable
from porism.claims.verify import balls, solver
from porism.claims.verify.context import Context, conjuncts
from porism.claims.verify.field import Clause, Sign
from porism.claims.verify.terms import SIGNS, Exact, Stuck, Undefined

Sample = dict[str, Exact]

WANTED = 10
_REALS = [fmpq(n, d) for n in (1, 2, 3, 5, 9, 16, 41) for d in (7, 13)] + [fmpq(1, 50), fmpq(11)]
_COUNTS = [fmpq(n) for n in (0, 1, 1, 2, 3, 4, 5, 6, 9, 14)]


def value_at(term: Node, sample: Sample) -> balls.Ball | None:
    if not uses(term, "integrate"):
        with suppress(Stuck, Undefined), ctx.workprec(96):
            return balls.Point(sample).value(term)
    return None


def holds_at(formula: Node, sample: Sample) -> bool | None:
    if uses(formula, "integrate"):
        return None
    if formula.op == "fails":
        answer = holds_at(formula.args[0], sample)
        return None if answer is None else not answer
    try:
        with ctx.workprec(96):
            return balls.Point(sample).holds(formula)
    except Undefined:
        return False
    except Stuck:
        return None


def draw(context: Context, names: list[str]) -> list[Sample]:
    goal, chance = context.goal, random.Random(0)
    finite = [h for h in conjuncts(*goal.hypotheses) if not any(map(infinity_sign, h.args))]
    found: list[Sample] = []

    def extend(sample: Sample, near: Sample) -> Sample | None:
        for name in chance.sample(names, len(names)):
            tests = [h for h in finite if name in free(h) <= sample.keys() | {name}]
            for value in _values(name, name in goal.integers, tests, sample, near, chance):
                if all(holds_at(test, sample | {name: value}) for test in tests):
                    sample = sample | {name: value}
                    break
            else:
                return None
        return sample

    if all(holds_at(each, {}) for each in finite if not free(each)):
        near: Sample = {}
        for attempt in range(2 * WANTED if names else 1):
            if (sample := extend({}, near)) is not None and sample not in found:
                found.append(sample)
            if len(found) == WANTED:
                break
            if attempt == 3 and len(found) < 2:
                near = model(context, []) or {}
    return found


def _values(
    name: str, whole: bool, tests: list[Node], sample: Sample, near: Sample, chance: random.Random
) -> Iterator[Exact]:
    for test in tests:
        if test.op == "==" and test.args[0] == variable(name):
            value = value_at(test.args[1], sample)
            if isinstance(value, fmpq) and (value.q == 1 or not whole):
                yield value
    for attempt in range(8):
        step = chance.choice(_COUNTS if whole else _REALS) * chance.choice((1, 1, -1))
        yield near.get(name, 0) + (step if whole else step / 3 ** (attempt // 2))
    if name in near:
        yield near[name]


def counterexample(context: Context) -> Sample | None:
    """A point at which the solver sees the claim fail. It knows the functions only roughly."""
    for clause in context.clauses(context.goal.claim, doubtful=False):
        if not context.facts.follows(clause):
            return model(context, [(Sign(p, SIGNS - signs),) for p, signs in clause])
    return None


def model(context: Context, more: list[Clause]) -> Sample | None:
    import z3

    field = context.field
    clauses = [*context.facts.relevant(field.atoms), *more]
    clauses = [clause for clause in clauses if all(map(solver.is_small, clause))]
    engine = z3.SimpleSolver(ctx=z3.Context())
    engine.set("rlimit", solver.RESOURCES)
    engine.from_string(solver.script(field, clauses, field.atoms, integers=True))
    if engine.check() != z3.sat:
        return None
    answer = engine.model()
    values = {declared.name(): answer[declared] for declared in answer.decls()}
    found = {}
    for index, atom in enumerate(field.atoms):
        if atom.op == "var" and (value := values.get(f"a{index}")) is not None:
            value = value.approx(12) if z3.is_algebraic_value(value) else value
            found[atom.label] = fmpq(value.as_string())
    return found
