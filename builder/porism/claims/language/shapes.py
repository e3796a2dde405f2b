"""Check that each operation gets what it needs: numbers, matrices of the right size, conditions."""

from porism.claims.language.tree import BINDERS, INFINITY, Node, Unreadable, infinity_sign

Shape = tuple[int, int] | None  # None for a number

_CONDITIONS = ("chain", "and", "or", "not", "true")


def check_condition(node: Node) -> None:
    if node.op not in _CONDITIONS:
        raise Unreadable("A relation is missing.", "Compare with ==, !=, <, <=, > or >=.")
    if node.op != "chain":
        for arg in node.args:
            check_condition(arg)
        return
    shapes = {None if infinity_sign(side) else shape(side) for side in node.args}
    if len(shapes) > 1:
        raise Unreadable(f"The sides differ in shape: {' and '.join(sorted(map(_say, shapes)))}.")
    if shapes != {None} and not {"==", "!="}.issuperset(node.text.split()):
        raise Unreadable("Matrices have no order.", "Compare numbers, such as det(A) or trace(A).")


def shape(node: Node) -> Shape:
    if node.op in _CONDITIONS:
        hint = "A line that starts with an operator continues the one above."
        raise Unreadable("A condition stands where a number is needed.", hint)
    if node == INFINITY:
        hint = "It can be a bound, the point of a limit, or a whole side."
        raise Unreadable("oo is not a number to compute with.", hint)
    if node.op in BINDERS:
        return _binder(node)
    if node.op == "Matrix":
        _numbers("Matrix", *(entry for row in node.args for entry in row.args))
        return len(node.args), len(node.args[0].args)
    if node.op == "eye":
        return int(node.args[0].text), int(node.args[0].text)
    if node.op == "Piecewise":
        for condition in node.args[1::2]:
            check_condition(condition)
        _numbers(node.op, *node.args[::2])
        return None
    shapes = [shape(arg) for arg in node.args]
    if not any(shapes):
        if node.op in ("det", "trace", "transpose"):
            raise Unreadable(f"{node.op} needs a matrix.")
        return None
    left, right = shapes[0], shapes[-1]
    match node.op, *shapes:
        case ("neg" | "conjugate", _) | ("*" | "/", _, None) | ("*", None, _):
            return left or right
        case "+" | "-", _, _ if left == right:
            return left
        case "*", (rows, inner), (other, columns) if inner == other:
            return rows, columns
        case "transpose", (rows, columns):
            return columns, rows
        case "^", (rows, columns), None if rows == columns:
            return left
        case "det" | "trace", (rows, columns) if rows == columns:
            return None
    hint = "det turns a 1×1 matrix into a number." if (1, 1) in shapes else ""
    raise Unreadable(f"{node.op} can't take {' and '.join(map(_say, shapes))}.", hint)


def _binder(node: Node) -> Shape:
    body, _, *outside = node.args
    _numbers(
        node.op, *(arg for arg in outside if node.op in ("subs", "diff") or not infinity_sign(arg))
    )
    if node.op == "product":
        _numbers(node.op, body)
        return None
    return shape(body)


def _numbers(op: str, *nodes: Node) -> None:
    if any(map(shape, nodes)):
        raise Unreadable(f"{op} needs a number where it has a matrix.")


def _say(shape: Shape) -> str:
    return f"a {shape[0]}×{shape[1]} matrix" if shape else "a number"
