"""Plans that split a goal into cases, or use an equation among its hypotheses."""

from collections.abc import Iterator

from porism.claims.language.tree import HOLDS, ZERO, Node, call, free, negation, relation, variable
from porism.claims.search.samples import holds_at
from porism.claims.search.situation import Plan, Situation, linear_root, plan
from porism.claims.verify.field import Value, factors


def equations(situation: Situation) -> Iterator[Plan]:
    """Solve an equation for a variable, and put that for it everywhere."""
    goal, field = situation.goal, situation.field
    for link in situation.relations():
        gap = situation.value(link.args[0] - link.args[1]) if link.op == "==" else None
        if not gap or gap.num.is_zero():
            continue
        elsewhere = frozenset[str]().union(
            *(free(f) for f in (*goal.hypotheses, goal.claim) if f != link)
        )
        if link.args[0].op == "var" and link.args[0].text not in elsewhere:
            continue  # it is the record of an earlier step
        parts = [Value(field, factor) for factor, _ in factors(gap.num)[1]]
        parts = [part for part in parts if not situation.facts.holds(part, "!=")]
        for name in sorted(
            free(link) & elsewhere, key=lambda n: (n in goal.integers, "'" not in n, n)
        ):
            root = linear_root(parts[0], variable(name)) if len(parts) == 1 else None
            fits = root and (
                name not in goal.integers or situation.context.functions.is_integer(root)
            )
            if root and fits and situation.value(field.term(root)):
                yield plan("rewrite", variable(name), field.term(root))
        if len(parts) > 1 and not any(situation.facts.holds(part, "==") for part in parts):
            yield plan("cases", *(situation.facts.want(part, "==") for part in parts))


def alternatives(situation: Situation) -> Iterator[Plan]:
    """Take each side of an `or` among the hypotheses."""
    known, waiting = set(situation.goal.hypotheses), list(situation.goal.hypotheses)
    while waiting:
        formula = waiting.pop()
        if formula.op == "and":
            waiting += formula.args
        elif formula.op == "or" and known.isdisjoint(formula.args):
            yield plan("cases", *formula.args)


def options(situation: Situation, want: Node) -> list[Node]:
    """Formulas of which one holds, and each settles a part of `want`. Empty if there are none."""
    context, field = situation.context, situation.field
    if want.op not in HOLDS:
        undecided = (
            part
            for part in want.args
            if not (context.proves(part) or context.proves(negation(part)))
        )
        return next((found for part in undecided if (found := options(situation, part))), [])
    gap = situation.value(want.args[0] - want.args[1])
    if gap is None:
        return []
    term, ops = field.term(gap), {"==": "==", "!=": "==", ">=": "<", "<=": ">"}.get(want.op, "")
    parts = [Value(field, factor) for factor, _ in factors(gap.num)[1]]
    open_parts = [p for p in parts if not situation.facts.holds(p, "!=")]
    if len(open_parts) > 1 or (open_parts and ops == "=="):
        term, ops = field.term(open_parts[0]), "=="
    found = [relation(term, op, ZERO) for op in ((ops,) if ops else ("==", ">", "<"))]
    found += [negation(found[0])] * bool(ops)
    found = [option for option in found if not context.proves(negation(option))]
    return found if len(found) > 1 and set(found).isdisjoint(situation.goal.hypotheses) else []


def settle(situation: Situation, want: Node) -> Iterator[Plan]:
    """Prove the one case that the samples show, or else take each."""
    if found := options(situation, want):
        seen = [o for o in found if any(holds_at(o, sample) for sample in situation.samples)]
        rough = any(atom.op != "var" for atom in situation.field.atoms)
        if len(seen) == 1 and rough and free(call("and", *found)):
            yield plan("cases", seen[0])
        yield plan("cases", *found)
