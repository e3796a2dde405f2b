"""The verifier's terms and goals from text, seeded random ones, and points to try them at.

`t` is the variable that a rule makes up. `j`, `k`, `m` and `n` are integers. In a pattern, `{a|b}`
is one of its options, and a capital letter is the same option from its pool all through.
"""

import ast
import random
import re
from fractions import Fraction
from functools import cache
from itertools import pairwise, product

from porism.claims.language.tree import Node, number, variable
from porism.claims.verify.terms import Goal

from . import oracle
from .test_soundness import read

INTEGERS = frozenset("jkmn")
WHOLE = [Fraction(n) for n in range(-4, 7)]
# Poles and kinks lie at halves, and each range between two of those must have a point in it.
REAL = [Fraction(n, 12) for n in (-40, -24, -18, -12, -9, -6, -3, 0, 4, 6, 9, 12, 18, 24, 30, 84)]

_OPERATORS = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.Pow: "^"}
_OPERATORS |= {ast.Eq: "==", ast.NotEq: "!=", ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">"}
_OPERATORS |= {ast.GtE: ">=", ast.And: "and", ast.Or: "or"}


@cache
def term(text):
    """Binders have their arguments in a row. A last argument in quotes is the node's text."""
    return _node(read(text.strip()))


def _node(syntax):
    match syntax:
        case ast.Constant(True):
            return Node("and")
        case ast.Constant(False):
            return Node("or")
        case ast.Constant(str(name)):
            return variable(name)
        case ast.Constant(digits):
            return number(Fraction(str(digits)))
        case ast.Name("pi" | "oo" as name):
            return Node("const", (), name)
        case ast.Name(name):
            return variable("t'" if name == "t" else name)
        case ast.UnaryOp(_, operand):
            return -_node(operand)
        case ast.BinOp(left, op, right):
            return Node(_OPERATORS[type(op)], (_node(left), _node(right)))
        case ast.BoolOp(op, parts):
            return Node(_OPERATORS[type(op)], tuple(map(_node, parts)))
        case ast.Call(ast.Name("exactly"), [ast.Constant(text)]):
            return number(text)
        case ast.Call(ast.Name(name), [*args, ast.Constant(str(text))]):
            return Node(name, tuple(map(_node, args)), text)
        case ast.Call(ast.Name(name), args):
            return Node(name, tuple(map(_node, args)))
    sides = pairwise(map(_node, (syntax.left, *syntax.comparators)))
    links = [Node(_OPERATORS[type(op)], pair) for op, pair in zip(syntax.ops, sides, strict=True)]
    return links[0] if len(links) == 1 else Node("and", tuple(links))


def goal(hypothesis, claim="True"):
    return Goal((term(hypothesis),), term(claim), INTEGERS)


def filled(pattern, draw, pools=None):
    for letter, pool in (pools or {}).items():
        pattern = re.sub(rf"\b{letter}\b", f"({draw.choice(pool.split('|'))})", pattern)
    while "{" in pattern:
        pattern = re.sub(r"\{([^{}]*)\}", lambda found: draw.choice(found[1].split("|")), pattern)
    return pattern


def formula(draw, shapes, leaves, depth):
    """The text of a term made of shapes, in which each @ stands for a smaller one."""
    if depth == 0:
        return f"({filled(draw.choice(leaves), draw)})"
    shape = filled(draw.choice(shapes), draw)
    inner = re.sub("@", lambda _: formula(draw, shapes, leaves, draw.randrange(depth)), shape)
    return f"({inner})"


def points(posed, *terms, start=None, most=400):
    """Points that meet the goal's hypotheses. `start` has the variables that are already fixed."""
    start = start or {}
    found = map(oracle.variables, (*posed.hypotheses, posed.claim, *terms))
    names = sorted(frozenset().union(*found) - start.keys())
    grid = list(product(*(WHOLE if name in posed.integers else REAL for name in names)))
    for values in random.Random(len(grid)).sample(grid, min(len(grid), most)):
        point = start | dict(zip(names, values, strict=True))
        if all(oracle.holds(each, point) for each in posed.hypotheses):
            yield point


def is_true(posed, start=None):
    return all(oracle.holds(posed.claim, point) for point in points(posed, start=start))
