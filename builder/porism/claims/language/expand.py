"""Write out the definitions that a statement uses.

A definition is a macro: it expands before anything binds, so `integrate(s, (x, 0, 1))` binds the
`x` inside `s`. Names are looked up when a claim is made, so a page never shows two meanings of one.
"""

from collections.abc import Mapping

from porism.claims.language.parse import MAX_DEPTH, Define
from porism.claims.language.resolve import resolve
from porism.claims.language.tree import BINDERS, Node, Unreadable, free, fresh

MAX_NODES = 20_000


class Expander:
    def __init__(self, domains: Mapping[str, str], definitions: Mapping[str, Define]) -> None:
        self.domains, self.definitions = domains, definitions
        self.used: dict[str, Define] = {}  # resolved, each after those that it uses
        self._bodies: dict[str, Node] = {}
        self._open: list[str] = []
        self._work = 0

    def expand(self, node: Node) -> Node:
        node = self._expand(node, 0)
        self._measure(node)
        return node

    def _expand(self, node: Node, depth: int) -> Node:
        self._spend(depth)
        args = [self._expand(arg, depth + 1) for arg in node.args]
        if node.op != "use":
            return node.having(*args)
        body = self._body(node.text, depth + 1)
        values = dict(zip(self.definitions[node.text].parameters, args, strict=True))
        for value in args:
            self._measure(value)
        return self._fill(body, values, depth) if values else body

    def _body(self, name: str, depth: int) -> Node:
        if name in self._open:
            raise Unreadable(f"'{name}' is defined in terms of itself.", "Choose a new name.")
        if name not in self._bodies:
            self._open.append(name)
            _, parameters, body = self.definitions[name]
            body = resolve(body, {*self.domains, *parameters}, self.definitions)
            self._bodies[name] = self._expand(body, depth)
            self._measure(self._bodies[name])
            self.used[name] = Define(name, parameters, body)
            self._open.pop()
        return self._bodies[name]

    def _fill(self, node: Node, values: Mapping[str, Node], depth: int) -> Node:
        """Put arguments in the place of parameters."""
        self._spend(depth)
        if node.op == "var":
            return values.get(node.text, node)
        if node.op not in BINDERS or node.args[1].text not in values:
            return node.having(*(self._fill(arg, values, depth + 1) for arg in node.args))
        # A parameter is the variable here, as in `define score(x) = diff(log(p(x)), x)`.
        body, bound, *outside = node.args
        given = values[bound.text]
        names = free(body) - {bound.text}
        others = frozenset[str]().union(*(free(values[n]) if n in values else {n} for n in names))
        if given.op != "var":
            given = fresh(bound.text, others)
        elif given.text in others and bound.text in free(body) & free(node):
            raise Unreadable(
                f"'{given.text}' is both the variable of {node.op} and a constant inside it.",
                "Use two names, and make them equal with subs.",
            )
        body = self._fill(body, {**values, bound.text: given}, depth + 1)
        return node.having(body, given, *(self._fill(arg, values, depth + 1) for arg in outside))

    def _measure(self, node: Node) -> None:
        level, depth, size = [node], 0, 0
        while level and size <= MAX_NODES:
            level, depth, size = [a for n in level for a in n.args], depth + 1, size + len(level)
        self._spend(depth, size if size <= MAX_NODES else 10 * MAX_NODES)

    def _spend(self, depth: int, work: int = 1) -> None:
        self._work += work
        if depth > MAX_DEPTH or self._work > 10 * MAX_NODES:
            reason = "The statement is too large once its definitions are written out."
            raise Unreadable(reason, "Split it up.")
