"""Plans that split a goal into cases, or use an equation among its hypotheses."""

from collections.abc import Iterator

from porism.claims.language.tree import HOLDS, Node, call, free, variable
from porism.claims.search.algebra import linear_root
from porism.claims.search.samples import holds_at
from porism.claims.search.situation import Plan, Situation, closing, plan
from porism.claims.verify.context import conjuncts
from porism.claims.verify.field import Value, factors

_SPLITS = {"==": ["==", "!="], "!=": ["==", "!="], ">=": ["<", ">="], "<=": [">", "<="]}
_SPLITS |= {"<": ["==", ">", "<"], ">": ["==", ">", "<"]}


def equations(situation: Situation) -> Iterator[Plan]:
    """Solve an equation for a variable, and put that for it everywhere."""
    goal, field = situation.goal, situation.field
    for link in situation.relations():
        gap = situation.value(link.args[0] - link.args[1]) if link.op == "==" else None
        if not gap or gap.num.is_zero():
            continue
        others = (each for each in (*goal.hypotheses, goal.claim) if each != link)
        elsewhere = free(call("and", *others))
        if link.args[0].op == "var" and link.args[0].text not in elsewhere:
            continue  # it is the record of an earlier step
        parts = _open_factors(situation, gap)
        names = sorted(free(link) & elsewhere, key=lambda n: (n in goal.integers, "'" not in n, n))
        for name in names if len(parts) == 1 else ():
            root = linear_root(parts[0], variable(name))
            whole = root and situation.context.functions.is_integer(root)
            if root and (whole or name not in goal.integers) and situation.value(field.term(root)):
                yield plan("rewrite", variable(name), field.term(root))
        if len(parts) > 1 and not any(situation.facts.holds(part, "==") for part in parts):
            yield plan("cases", *(situation.facts.want(part, "==") for part in parts))


def _open_factors(situation: Situation, value: Value) -> list[Value]:
    """Those that may be zero."""
    parts = (Value(situation.field, factor) for factor, _ in factors(value.num)[1])
    return [part for part in parts if not situation.facts.holds(part, "!=")]


def alternatives(situation: Situation) -> Iterator[Plan]:
    """Take each side of an `or` among the hypotheses."""
    known = conjuncts(*situation.goal.hypotheses)
    for formula in known:
        if formula.op == "or" and not {*known, *situation.goal.hypotheses} & set(formula.args):
            yield plan("cases", *formula.args)


def _options(situation: Situation, want: Node) -> list[Node]:
    """Formulas of which one holds, and each settles a part of `want`. Empty if there are none."""
    if want.op not in HOLDS:
        return next(filter(None, (_options(situation, part) for part in want.args)), [])
    gap = situation.value(want.args[0] - want.args[1])
    if gap is None or situation.context.proves(want) or not situation.allows(want):
        return []
    ops, parts = _SPLITS[want.op], _open_factors(situation, gap)
    if len(parts) > 1 or (parts and "!=" in ops):
        gap, ops = parts[0], _SPLITS["=="]
    found = list(filter(situation.allows, (situation.facts.want(gap, op) for op in ops)))
    return found if len(found) > 1 and set(found).isdisjoint(situation.goal.hypotheses) else []


def settle(situation: Situation, want: Node) -> Iterator[Plan]:
    """Prove the one case that the samples show, or else take each."""
    if found := _options(situation, want):
        seen = [o for o in found if any(holds_at(o, sample) for sample in situation.samples)]
        rough = any(atom.op != "var" for atom in situation.field.atoms)
        if len(seen) == 1 and rough and free(call("and", *found)):
            yield plan("cases", seen[0])
        yield plan("cases", *found)


def factor_signs(situation: Situation) -> Iterator[Plan]:
    """Each factor of the gap keeps the sign that it has at the samples."""
    op, samples, lemmas = situation.goal.claim.op, situation.samples, []
    parts = factors(situation.gap.num)[1] if situation.gap and op != "==" else []
    for factor, _ in parts:
        signs = (">=", "<=") if op in ("<=", ">=") else (">", "<")
        both = [situation.facts.want(Value(situation.field, factor), sign) for sign in signs]
        lemmas += [each for each in both if all(holds_at(each, s) for s in samples)][:1]
    if samples and len(lemmas) == len(parts) > 1:
        yield closing(*(("cases", (lemma,)) for lemma in lemmas))
