"""Write a matrix as rows of scalar trees. A number is a matrix with one entry."""

from functools import lru_cache, reduce
from math import isqrt

from porism.claims.language.tree import ONE, ZERO, Node, call

Rows = tuple[tuple[Node, ...], ...]


@lru_cache(maxsize=4096)
def entries(node: Node) -> Rows:
    """The language has already checked the shapes."""
    if node.op == "Matrix":
        return tuple(tuple(entries(entry)[0][0] for entry in row.args) for row in node.args)
    if node.op == "eye":
        return _identity(int(node.args[0].text))
    if node.op == "chain":  # a Piecewise's test, whose sides may be matrices of their own
        return ((node,),)
    parts = [entries(arg) for arg in node.args]
    wide = [part for part in parts if len(flat(part)) > 1]
    match node.op:
        case "transpose":
            return tuple(zip(*parts[0], strict=True))
        case "det":
            return ((_determinant(parts[0]),),)
        case "trace":
            diagonal = reduce(Node.__add__, (row[i] for i, row in enumerate(parts[0])))
            return ((call("given", diagonal, *flat(parts[0])),),)
        case "*" if len(wide) == 2:
            return times(*parts)
        case "^" if wide:
            exponent, cells = parts[1][0][0], flat(parts[0])
            if (count := written_integer(exponent)) is not None:
                return power(parts[0], count)
            places = range(len(cells))
            return square(tuple(Node("entry", (exponent, *cells), str(n)) for n in places))
    return tuple(
        tuple(
            node.having(*(p[i][j] if p in wide else p[0][0] for p in parts))
            for j in range(len(row))
        )
        for i, row in enumerate(wide[0] if wide else ((node,),))
    )


def written_integer(node: Node) -> int | None:
    if node.op == "neg" and (inner := written_integer(node.args[0])) is not None:
        return -inner
    return int(node.text) if node.op == "num" and node.text.isdecimal() else None


def flat(rows: Rows) -> tuple[Node, ...]:
    return sum(rows, ())


def square(cells: tuple[Node, ...]) -> Rows:
    size = isqrt(len(cells))
    return tuple(cells[start : start + size] for start in range(0, len(cells), size))


def times(left: Rows, right: Rows) -> Rows:
    columns = list(zip(*right, strict=True))
    return tuple(
        tuple(reduce(Node.__add__, map(Node.__mul__, row, column)) for column in columns)
        for row in left
    )


def power(rows: Rows, count: int) -> Rows:
    size = range(len(rows))
    if count < 0:
        inverse = tuple(tuple(_minor(rows, j, i) / _determinant(rows) for j in size) for i in size)
        return power(inverse, -count)
    if count == 0:
        return square(tuple(call("given", e, *flat(rows)) for e in flat(_identity(len(rows)))))
    if count == 1:
        return rows
    half = power(rows, count // 2)
    return times(times(half, half), rows) if count % 2 else times(half, half)


def _identity(size: int) -> Rows:
    return tuple(tuple(ONE if i == j else ZERO for j in range(size)) for i in range(size))


def _minor(rows: Rows, i: int, j: int) -> Node:
    value = _determinant(tuple(row[:j] + row[j + 1 :] for row in rows[:i] + rows[i + 1 :]))
    return -value if (i + j) % 2 else value


@lru_cache(maxsize=4096)
def _determinant(rows: Rows) -> Node:
    if len(rows) < 2:
        return rows[0][0] if rows else ONE
    return reduce(Node.__add__, (entry * _minor(rows, 0, j) for j, entry in enumerate(rows[0])))
