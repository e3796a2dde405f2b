"""Print our tree as LaTeX, so that a reader sees the claim that was checked."""

import re
from collections.abc import Iterator, Mapping
from itertools import groupby

from porism.claims.language.parse import Define
from porism.claims.language.tree import Node, variable
from porism.claims.language.vocabulary import DOMAINS, GREEK

# How tightly a formula holds together. An OPEN one, such as a sum, swallows factors to its right.
CONDITION, SUM, OPEN, PRODUCT, FRACTION, POWER, ATOM = range(7)

_SIGNS = {"==": "=", "!=": r"\ne", "<=": r"\le", ">=": r"\ge", "<": "<", ">": ">"}
_CONSTANTS = {"pi": r"\pi", "E": r"\mathrm{e}", "I": r"\mathrm{i}", "oo": r"\infty"}
_LETTERS = {name: f"\\{name}" for name in GREEK.values() if name != "omicron"}
_LETTERS |= {"eps": r"\epsilon", "lam": r"\lambda", "varepsilon": r"\varepsilon", "ell": r"\ell"}
_TEMPLATES = {
    "sqrt": r"\sqrt{@}",
    "cbrt": r"\sqrt[3]{@}",
    "Abs": r"\left\lvert @\right\rvert",
    "floor": r"\left\lfloor @\right\rfloor",
    "ceiling": r"\left\lceil @\right\rceil",
    "conjugate": r"\overline{@}",
    "binomial": r"\binom{@}{@}",
    "eye": r"\mathbf{I}_{@}",
    "harmonic": r"\mathrm{H}_{@}",
}
_OPERATORS = {
    "asin": "arcsin",
    "acos": "arccos",
    "atan": "arctan",
    "sign": "sgn",
    "trace": "tr",
    "asinh": "arsinh",
    "acosh": "arcosh",
    "atanh": "artanh",
    "re": "Re",
    "im": "Im",
    "Min": "min",
    "Max": "max",
    "beta": "B",
}


def tex(node: Node, least: int = CONDITION) -> str:
    text, strength = _print(node)
    return text if strength >= least else _bracket(text)


def domains_tex(domains: Mapping[str, str]) -> Iterator[str]:
    for domain, names in groupby(domains, domains.__getitem__):
        yield f"{', '.join(map(_name, names))} {DOMAINS[domain].tex}"


def definition_tex(definition: Define) -> str:
    head = Node("use", tuple(map(variable, definition.parameters)), definition.name)
    return f"{tex(head)} := {tex(definition.body)}"


def _bracket(text: str) -> str:
    tall = re.search(r"\\(frac|sum|prod|int|binom|begin|left)", text)
    return rf"\left({text}\right)" if tall else f"({text})"


def _name(name: str) -> str:
    head, *marks = name.split("_")
    if not head or not all(marks):
        return r"\mathit{" + name.replace("_", r"\_") + "}"
    if not marks and (numbered := re.fullmatch(r"(\D+)(\d+)", head)):
        head, *marks = numbered.groups()
    accent = marks.pop(0) if marks and marks[0] in ("bar", "hat", "tilde") else ""
    text = rf"\{accent}{{{_word(head)}}}" if accent else _word(head)
    return f"{text}_{{{','.join(map(_word, marks))}}}" if marks else text


def _word(word: str) -> str:
    if word in _LETTERS:
        return _LETTERS[word]
    if not word.isascii():
        return rf"\text{{{word}}}"
    return word if len(word) == 1 or word.isdecimal() else rf"\mathit{{{word}}}"


def _print(node: Node) -> tuple[str, int]:
    args = node.args
    match node.op:
        case "num":
            digits, _, exponent = node.text.lower().partition("e")
            return (
                (rf"{digits} \cdot 10^{{{int(exponent)}}}", PRODUCT) if exponent else (digits, ATOM)
            )
        case "const":
            return _CONSTANTS[node.text], ATOM
        case "var" | "use":
            return _name(node.text) + (_arguments(args) if args else ""), ATOM
        case "+" | "-":
            return f"{tex(args[0], SUM)} {node.op} {tex(args[1], OPEN)}", SUM
        case "neg":
            return f"-{tex(args[0], OPEN)}", SUM
        case "*":
            return _product(*args)
        case "/":
            return rf"\frac{{{tex(args[0])}}}{{{tex(args[1])}}}", FRACTION
        case "^":
            return f"{tex(args[0], ATOM)}^{{{tex(args[1])}}}", POWER
        case "transpose":
            return rf"{tex(args[0], ATOM)}^{{\mathsf{{T}}}}", POWER
        case "factorial":
            return f"{tex(args[0], ATOM)}!", POWER
        case "Mod":
            return _bracket(rf"{tex(args[0], PRODUCT)} \bmod {tex(args[1], FRACTION)}"), ATOM
        case "gamma":
            return rf"\Gamma{_arguments(args)}", ATOM
        case "log" if len(args) == 2:
            return rf"\log_{{{tex(args[1])}}}{_arguments(args[:1])}", POWER
        case "Matrix":
            rows = r" \\ ".join(" & ".join(map(tex, row.args)) for row in args)
            return rf"\begin{{pmatrix}} {rows} \end{{pmatrix}}", ATOM
        case "Piecewise":
            rows = r" \\ ".join(
                rf"{tex(value)} & \text{{otherwise}}"
                if test.op == "true"
                else rf"{tex(value)} & \text{{if }} {tex(test)}"
                for value, test in zip(args[::2], args[1::2], strict=True)
            )
            return rf"\begin{{cases}} {rows} \end{{cases}}", OPEN
        case "chain":
            signs = ["", *(f" {_SIGNS[sign]} " for sign in node.text.split())]
            return "".join(s + tex(arg, SUM) for s, arg in zip(signs, args, strict=True)), CONDITION
        case "and" | "or":
            parts = (tex(arg, CONDITION if arg.op in ("chain", node.op) else SUM) for arg in args)
            return rf" \text{{ {node.op} }} ".join(parts), CONDITION
        case "not":
            return rf"\text{{not }} {tex(args[0], SUM)}", CONDITION
        case "true":
            return r"\text{true}", ATOM
        case "diff" | "integrate" | "summation" | "product" | "limit" | "subs":
            return _binder(node)
        case op if op in _TEMPLATES:
            template = _TEMPLATES[op].replace("{", "{{").replace("}", "}}").replace("@", "{}")
            return template.format(*map(tex, args)), POWER if op in ("sqrt", "cbrt") else ATOM
    return rf"\operatorname{{{_OPERATORS.get(node.op, node.op)}}}{_arguments(args)}", ATOM


def _arguments(args: tuple[Node, ...]) -> str:
    return _bracket(", ".join(map(tex, args)))


def _product(left: Node, right: Node) -> tuple[str, int]:
    first, strength = _print(left)
    signed = left.op == "neg" and _print(left.args[0])[1] != OPEN
    signed = signed or (left.op == "*" and strength == SUM and not _ends_open(left))
    if strength < PRODUCT and not signed:
        first = _bracket(first)
    second = tex(right, OPEN)
    # Without a dot, 2·3 would read as 23 and 2·½ as a mixed number.
    clash = re.match(r"[\d.]", second) or (first[-1].isdecimal() and second.startswith(r"\frac"))
    text = first + (r" \cdot " if clash else r"\," if left.op != "num" else " ") + second
    return text, SUM if signed else OPEN if _ends_open(right) else PRODUCT


def _ends_open(node: Node) -> bool:
    while node.op == "*":
        node = node.args[1]
    return node.op in ("diff", "integrate", "summation", "product", "limit", "Piecewise")


def _binder(node: Node) -> tuple[str, int]:
    body, bound, *outside = node.args
    name, (start, *end) = tex(bound), map(tex, outside)
    match node.op:
        case "integrate":
            return rf"\int_{{{start}}}^{{{end[0]}}} {tex(body, OPEN)} \,\mathrm{{d}}{name}", OPEN
        case "summation" | "product":
            sign = r"\sum" if node.op == "summation" else r"\prod"
            return f"{sign}_{{{name}={start}}}^{{{end[0]}}} {tex(body, OPEN)}", OPEN
        case "limit":
            point = f"{{{tex(outside[0], ATOM)}}}^{{{node.text}}}" if node.text else start
            return rf"\lim_{{{name} \to {point}}} {tex(body, OPEN)}", OPEN
        case "subs":
            return rf"\left.{tex(body, PRODUCT)}\right\rvert_{{{name}={start}}}", OPEN
    order = 1
    while body.op == "diff" and body.args[1] == bound:
        body, order = body.args[0], order + 1
    power = f"^{{{order}}}" if order > 1 else ""
    operand = tex(body, OPEN if body.op == "diff" else FRACTION)
    return rf"\frac{{\partial{power}}}{{\partial {name}{power}}} {operand}", OPEN
