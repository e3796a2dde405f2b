"""The value of a tree, where its variables have values."""

from collections.abc import Callable, Mapping
from functools import lru_cache

from flint import acb, arb, fmpq

from porism.claims.language.tree import BINDERS, IMAGINARY, Node, free
from porism.claims.numeric.functions import apply
from porism.claims.numeric.numbers import Run, Undefined, Unknown, Value, tidy, written
from porism.claims.numeric.relations import holds

_CONSTANTS: dict[str, Callable[[], Value]] = {"pi": arb.pi, "E": arb.const_e, "I": acb(0, 1).mid}
_BLIND = frozenset({"+", "-", "*", "/", "neg", "exp", "sin", "cos"})  # to what is principal


class Frame:
    """Variables, each with a value or a tree. Trees with none of them are left to the parent."""

    def __init__(
        self,
        run: Run,
        binder: "Callable[[Frame, Node], Value]",  # evaluates integrals, limits and the like
        names: Mapping[str, Value],
        complex_names: frozenset[str],
        parent: "Frame | None" = None,
    ) -> None:
        self.run, self.binder, self.names, self.parent = run, binder, names, parent
        self.complex_names = complex_names
        self.known: dict[Node, Value] = {}

    def bind(self, name: str, value: Value) -> "Frame":
        names = self.complex_names
        if isinstance(value, Node) and self.is_complex(value):
            names = names | {name}
        elif name in names:
            names = names - {name}
        return Frame(self.run, self.binder, {name: value}, names, self)

    def afresh(self) -> "Frame":
        """The same variables with nothing remembered, for work at another precision."""
        parent = self.parent and self.parent.afresh()
        return Frame(self.run, self.binder, self.names, self.complex_names, parent)

    def is_complex(self, node: Node) -> bool:
        return _has_imaginary(node) or not self.complex_names.isdisjoint(free(node))

    def value(self, node: Node) -> Value:
        found = self.known.get(node)
        if found is None:
            if self.parent and free(node).isdisjoint(self.names):
                return self.parent.value(node)
            found = self.known[node] = tidy(self._compute(node))
            self.run.spend(1 + found.height_bits() // 500 if isinstance(found, fmpq) else 1)
        return found

    def _compute(self, node: Node) -> Value:
        op, args = node.op, node.args
        if op in _BLIND:
            return apply(self.run, op, [self.value(arg) for arg in args], False)
        match op:
            case "num":
                return written(node.text)
            case "var":
                given = self.names[node.text]
                return (self.parent or self).value(given) if isinstance(given, Node) else given
            case "const" if node.text in _CONSTANTS:
                return _CONSTANTS[node.text]()
            case "const":
                raise Unknown("a value is infinite")
            case _ if op in BINDERS:
                return self.binder(self, node)
            case "Matrix":
                return [[self.value(entry) for entry in row.args] for row in args]
            case "eye":
                span = range(int(args[0].text))
                return [[fmpq(int(i == j)) for j in span] for i in span]
            case "Piecewise":
                return self._piecewise(args)
            case "Mod" if args[0].op == "^":  # which may be far too large to write out
                parts = [self.value(part) for part in (*args[0].args, args[1])]
                if all(isinstance(part, fmpq) and part.q == 1 and part > 0 for part in parts):
                    self.run.spend(parts[1].height_bits() * (1 + parts[2].height_bits() // 64) // 8)
                    return fmpq(pow(*(part.p for part in parts)))
            case "entry":  # this and the next are not in the language: calculus makes them
                row, column = map(int, node.text.split())
                return self.value(args[0])[row][column]
            case "given":
                return [self.value(arg) for arg in args][0]  # noqa: RUF015 (all must be defined)
        return apply(self.run, op, [self.value(arg) for arg in args], self.is_complex(node))

    def _piecewise(self, args: tuple[Node, ...]) -> Value:
        for piece, test in zip(args[::2], args[1::2], strict=True):
            if holds(self.run, self.value, test):
                return self.value(piece)
            if not holds(self.run, self.value, test, negated=True):
                raise Unknown("a test of a Piecewise is undefined")
        raise Undefined("no case of the Piecewise applies")


@lru_cache(maxsize=1 << 14)
def _has_imaginary(node: Node) -> bool:
    return node == IMAGINARY or any(map(_has_imaginary, node.args))
