"""Plans for integrals, sums, products and powers of matrices."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from math import ceil, floor, isqrt

from flint import arb

from porism.claims.language import tree
from porism.claims.language.tree import ONE, ZERO, Node, call, free, infinity_sign, number, walk
from porism.claims.search import elementary
from porism.claims.search.algebra import linear_root
from porism.claims.search.samples import holds_at, value_at
from porism.claims.search.situation import Plan, Situation, has_binder, plan
from porism.claims.verify.terms import Undefined

MAX_STEPS = 40  # of a floor, within one integral


def integral(situation: Situation, term: Node) -> Iterator[Plan]:
    low, high = term.args[2:]
    if not situation.decide(low, "<", high):
        yield plan("reverse", term)
        return
    goal, t, body = situation.context.inside(term)
    inner = situation.within(goal, t)
    body = situation.evaluated(goal, body, t.text) if has_binder(body) else body
    yield from _cuts(situation, inner, term, t, body)
    body = _one_piece(inner, body, t)
    with suppress(Undefined):
        yield from _primitives(
            situation, inner, term, t, elementary.antiderivatives(inner, body, t)
        )
    from porism.claims.search import rows, symbolic

    if not infinity_sign(high) and infinity_sign(low):
        yield plan("shift", term, -ONE, high)
    yield from rows.plans(situation, inner, term, t, body)
    yield from _primitives(situation, inner, term, t, symbolic.antiderivatives(inner, body, t))
    if infinity_sign(low) and infinity_sign(high):
        yield plan("split", term, ZERO)
    yield from _divergence(situation, term, t, body)


def _primitives(
    outer: Situation, inner: Situation, term: Node, t: Node, found: Iterable[Node]
) -> Iterator[Plan]:
    for primitive in found:
        _ask_for_conditions(outer, primitive, t)
        yield plan("antiderivative", term, primitive)
        yield from _cuts(outer, inner, term, t, primitive)


def _ask_for_conditions(outer: Situation, closed_form: Node, t: Node) -> None:
    """A closed form may divide by something that vanishes for some parameters."""
    for mark in critical(closed_form):
        if t.text not in free(mark) and outer.can_use(mark):
            outer.decide(mark, "!=")


def critical(*roots: Node) -> Iterator[Node]:
    """Subterms at whose zeros a term may jump, kink or lose its value."""
    for node in walk(*roots):
        plain_power = node.op == "^" and node.args[1].op == "num" and node.args[1].text.isdecimal()
        if node.op in ("log", "Abs", "/") or (node.op == "^" and not plain_power):
            yield from _factors(node.args[node.op == "/"])
        elif node.op in tree.HOLDS:
            yield node.args[0] - node.args[1]


def _factors(node: Node) -> Iterator[Node]:
    if node.op in ("*", "/", "^", "neg", "Abs", "given"):
        for part in node.args if node.op == "*" else node.args[:1]:
            yield from _factors(part)
    elif free(node) and node.op not in ("exp", "rgamma"):
        yield node


def _cuts(outer: Situation, inner: Situation, term: Node, t: Node, body: Node) -> Iterator[Plan]:
    """Cut the range where the body changes its formula or has a pole."""
    low, high = term.args[2:]
    for mark in dict.fromkeys([*critical(body), *_steps(body, t, low, high)]):
        if t.text not in free(mark) or not inner.can_use(mark) or inner.knows(mark, "!="):
            continue
        value = inner.value(mark)
        if value and (line := linear_root(value, t)):
            roots = [inner.field.term(line)]
        else:
            from porism.claims.search import symbolic

            roots = symbolic.zeros(inner, mark, t, low, high)
        _ask_for_conditions(outer, call("and", *roots), t)
        for root in filter(outer.value, roots):
            last = outer.normal(call("floor", root))
            for at in (root,) if term.op == "integrate" else (last, outer.normal(last - ONE)):
                after = "<" if term.op == "integrate" else "<="
                if outer.decide(low, after, at) and outer.decide(at, "<", high):
                    yield plan("split", term, at)


def _steps(body: Node, t: Node, low: Node, high: Node) -> Iterator[Node]:
    for node in (part for part in walk(body) if part.op == "floor"):
        ends = [value_at(tree.substitute(node.args[0], {t.text: end}), {}) for end in (low, high)]
        if None not in ends:
            first, last = sorted(float(arb(end)) for end in ends)
            if last - first <= MAX_STEPS:
                yield from (node.args[0] - number(n) for n in range(ceil(first), floor(last) + 1))


def _one_piece(inner: Situation, term: Node, t: Node) -> Node:
    """The formula that a term follows over a range which has been cut at its kinks."""
    if t.text not in free(term) or term.op in tree.BINDERS:
        return term
    if term.op in ("Piecewise", "Abs", "floor") and inner.samples:
        sample, first = inner.samples[0], term.args[0]
        if term.op == "Piecewise":
            pairs = zip(term.args[::2], term.args[1::2], strict=True)
            chosen = next((piece for piece, test in pairs if holds_at(test, sample)), ZERO)
            return _one_piece(inner, chosen, t)
        if term.op == "floor" and (level := value_at(term, sample)) is not None:
            return number(level)
        if term.op == "Abs":
            side = tree.relation(first, ">=", ZERO)
            return _one_piece(inner, first if holds_at(side, sample) else -first, t)
    return term.having(*(_one_piece(inner, arg, t) for arg in term.args))


def series(situation: Situation, term: Node) -> Iterator[Plan]:
    """For a sum or a product."""
    low, high = term.args[2:]
    if infinity_sign(low):
        yield plan("split", term, ZERO) if infinity_sign(high) else plan("shift", term, -ONE, ZERO)
        return
    situation.decide(low - ONE, "<=", high)
    goal, k, body = situation.context.inside(term)
    inner = situation.within(goal, k)
    body = situation.evaluated(goal, body, k.text) if has_binder(body) else body
    yield from _cuts(situation, inner, term, k, body)
    body = _one_piece(inner, body, k)
    from porism.claims.search import rows, symbolic

    partials = [ZERO] if term.op == "summation" and inner.knows(body, "==") else []
    for partial in partials or symbolic.partial_totals(inner, term.op, body, k, low):
        _ask_for_conditions(situation, partial, k)
        yield plan("telescope", term, partial)
    if term.op == "summation":
        yield from rows.plans(situation, inner, term, k, body)
    for base in (p.args[0] for p in walk(body) if p.op == "^" and k.text in free(p.args[1])):
        if k.text not in free(base) and not situation.decide(base, "!="):
            yield plan("split", term, low)  # 0^k is 0 after its first term or two
    if term.op == "summation":
        yield from _divergence(situation, term, k, body)


def _divergence(situation: Situation, term: Node, k: Node, body: Node) -> Iterator[Plan]:
    if infinity_sign(term.args[3]):
        far = Node("limit", (k * body, k, tree.INFINITY), "integer" * (term.op == "summation"))
        scaled = situation.evaluated(situation.goal, far, "")
        for way, value in ((ONE, scaled), (-ONE, -scaled)):
            if situation.knows(value, ">"):
                yield plan("divergence", term, way, value)


def matrix_power(situation: Situation, entry: Node) -> Iterator[Plan]:
    from porism.claims.search import symbolic

    exponent, n = entry.args[0], situation.goal.fresh(entry)
    counting = situation.goal.with_integer(n).assuming(tree.relation(n, ">", ZERO))
    inner = situation.within(counting, n)
    cells = symbolic.matrix_power(inner, entry.args[1:], n)
    _ask_for_conditions(situation, call("and", *cells), n)
    for start in (ONE, number(isqrt(len(cells)))):  # a singular matrix may settle down late
        if situation.decide(exponent, ">=", start):
            yield plan("recurrence", entry, start, *cells)
