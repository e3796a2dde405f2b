"""Whether a convention that the text sets in words can bear on a formula."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from porism.claims.language.formula.chains import Link
from porism.claims.language.formula.known import Known
from porism.claims.language.formula.layout import Atom, atoms, texts
from porism.claims.language.sameness import relations
from porism.claims.language.scope import Scope
from porism.claims.language.tree import (
    BINDERS,
    IMAGINARY,
    PI,
    ZERO,
    E,
    Node,
    chain,
    free,
    variable,
    walk,
)
from porism.claims.language.vocabulary import DOMAINS, canonical
from porism.claims.values import Outcome, Task, worded
from porism.model.conventions import Convention, Topic
from porism.model.documents import FormulaText
from porism.model.language import translatable
from porism.phrases import phrase_of

_CIRCULAR = {"sin", "cos", "tan", "cot", "sec", "csc"}
_ANGLES = {"asin", "acos", "atan", "atan2", "arg"}
# The operations whose meaning each topic may change.
_OPERATIONS: dict[Topic, set[str]] = {
    "floor": {"floor"},
    "ceiling": {"ceiling"},
    "Abs": {"Abs"},
    "norm": {"norm"},
    "dot": {"dot"},
    "binomial": {"binomial"},
    "factorial": {"factorial"},
    "gamma": {"gamma"},
    "+": {"+", "-", "summation"},
    "*": {"*", "^", "product"},
    "/": {"/"},
    "^": {"^"},
    "divides": {"divides"},
    "Mod": {"Mod"},
    "gcd": {"gcd", "lcm"},
    "root": {"sqrt", "cbrt"},
    "branch": {"log", "sqrt", "cbrt", *_ANGLES},
    "trigonometry": _CIRCULAR,
    "exp": {"exp"},
    "extreme": {"Max", "Min"},
    "sign": {"sign"},
    "conjugate": {"conjugate"},
    "matrix": {"det", "trace", "transpose", "inv"},
    "moment": {"E", "Var", "Cov"},
    "derivative": {"diff"},
    "sum": {"summation", "limit"},
    "delta": {"KroneckerDelta"},
}
_CONSTANTS: dict[Topic, Node] = {"e": E, "i": IMAGINARY, "pi": PI}
_RANGES = ("above", "below", "small", "parity", "region", "wider")
_OF_INTEGERS = {"divides", "Mod", "gcd", "lcm"}
_OF_RINGS = {"+", "-", "neg", "*", "^", "var", "num", "binomial", "factorial", "summation"}
_OF_RINGS |= {"product", "Matrix", "row", "det", "trace", "transpose", "eye", "and", "or"}

_SAY_IT = translatable(
    r"Say it in the formula, as in \log_2 x or a \equiv b \pmod n, or take its mark away."
)
_MARK_IT = translatable("Give that range as a formula, and mark it.")


class Objection(NamedTuple):
    outcome: Outcome
    bars_pass: bool  # if not, a pass holds under the convention too, but a witness may be none


def objection_to(
    formula: FormulaText, links: Sequence[Link], claim: Node, task: Task, scope: Scope
) -> Objection | None:
    """The strongest, if there is any. `claim` is as written, with its names not yet expanded."""
    if not formula.conventions:
        return None
    subject = _Subject(links, claim, task, scope)
    barring = [each for each in formula.conventions if subject.may_fail_under(each)]
    doubting = (each for each in formula.conventions if subject.may_hold_under(each))
    if not (found := barring[0] if barring else next(doubting, None)):
        return None
    phrase = phrase_of("The words “{words}” may give it another meaning.", words=found.words)
    hint = _MARK_IT if found.topic in _RANGES else _SAY_IT
    return Objection(worded("undecided", phrase, hint), bool(barring))


class _Subject:
    """A claim, with the definitions and the hypotheses that it rests on."""

    def __init__(self, links: Sequence[Link], claim: Node, task: Task, scope: Scope) -> None:
        self._task, self._scope, self._assumed = task, scope, scope.assumed_by(task)
        self._atoms = [atom for link in links for atom in atoms((*link.left, *link.right))]
        known = Known(scope.objects)
        self._own = set(walk(claim))
        self._parts = known.reached(Node("and", (claim, *(each for _, each in self._assumed))))
        self._operations = {part.op for part in self._parts}
        # How these were typed is no longer known.
        self._borrowed = self._parts - self._own

    def may_fail_under(self, convention: Convention) -> bool:
        match topic := convention.topic:
            case "degrees":
                return self._needs_radians()
            case "an angle":  # where π stands, a reader takes radians
                return PI not in self._parts and self._needs_radians()
            case "base":
                return self._has_bare_log() and not self._holds_in_any_base()
            case "legendre":
                is_typed = any(map(_is_bracketed_fraction, self._atoms))
                return is_typed or any(part.op == "/" for part in self._borrowed)
            case "[]":
                return any(atom.text == "[]" for atom in self._atoms)
            case "order":
                return any(part.op == "chain" and part.text[0] != "=" for part in self._parts)
            case "residues":
                return not self._is_about_integers() and not self._holds_in_any_ring()
            case "arithmetic":
                return True
            case "e" | "i" | "pi":
                return _CONSTANTS[topic] in self._parts
        if topic in _RANGES:
            return any(self._may_leave(name, convention) for name in self._letters(convention))
        return not self._operations.isdisjoint(_OPERATIONS[topic])

    def may_hold_under(self, convention: Convention) -> bool:
        """Whether what is false as it stands may be true under it, though a pass would hold."""
        if convention.topic == "residues":
            return not self._is_about_integers()
        if convention.topic not in _RANGES or convention.topic == "wider":
            return False
        # Words beside a letter's own mark only say that mark again.
        given = (self._scope.given_at(name) for name in self._letters(convention))
        return any(
            at < convention.start or convention.topic in ("region", "parity") for at in given
        )

    def _needs_radians(self) -> bool:
        """It does not if its letters stand only in angles, so that they can take any unit."""
        if self._operations.isdisjoint({*_CIRCULAR, *_ANGLES}):
            return False
        claim = self._task.claim
        if self._task.assumptions or not self._operations.isdisjoint({*_ANGLES, *BINDERS}):
            return True
        angles = [part.args[0] for part in walk(claim) if part.op in _CIRCULAR]
        inside = set[str]().union(*map(free, angles))
        are_real = all(dict(self._task.domains).get(name) == "real" for name in inside)
        is_apart = inside.isdisjoint(_outside_angles(claim))
        return not (are_real and is_apart and all(map(_is_linear, angles)))

    def _has_bare_log(self) -> bool:
        return any(map(_is_bare_log, self._borrowed)) or (
            any(map(_is_bare_log, self._own)) and "log" in texts(tuple(self._atoms))
        )

    def _holds_in_any_base(self) -> bool:
        """As log ab = log a + log b does: another base multiplies every term by one factor."""
        if "ln" in texts(tuple(self._atoms)) or any(map(_is_bare_log, self._borrowed)):
            return False
        return all(_power_of_log(each) is not None for each in relations(self._task.claim))

    def _is_about_integers(self) -> bool:
        """A congruence or a divisor has its meaning whatever ring is under discussion."""
        return any(part.op in _OF_INTEGERS for part in self._own)

    def _holds_in_any_ring(self) -> bool:
        """An equation between polynomials with integer coefficients stays true modulo n."""
        if any(each.text[0] not in "<>" for c in self._task.assumptions for each in relations(c)):
            return False
        return all(map(_is_of_rings, walk(self._task.claim)))

    def _letters(self, convention: Convention) -> set[str]:
        """Those of the claim that a range may be said of."""
        used = {part.text for part in self._parts if part.op == "var"}
        used &= {*self._scope.domains, *self._scope.definitions}
        return used.intersection(map(canonical, convention.letters)) if convention.letters else used

    def _may_leave(self, name: str, convention: Convention) -> bool:
        """Whether the range may lie outside what was marked of the letter before those words."""
        scope, topic, letter = self._scope, convention.topic, variable(name)
        if scope.given_at(name) >= convention.start:
            return False
        if name in scope.definitions:
            return bool(convention.letters) or not free(scope.definitions[name].body)
        if topic == "wider":
            return scope.domains[name] in DOMAINS and scope.domains[name] != "complex"
        earlier = (each for start, each in self._assumed if start < convention.start)
        bounds = [each for c in earlier for each in relations(c) if name in free(each)]
        if (domain := DOMAINS.get(scope.domains[name])) and domain.relation:
            bounds.append(chain(letter, domain.relation, ZERO))
        return any(_excludes(each, letter, topic) for each in bounds)


def _excludes(bound: Node, letter: Node, topic: Topic) -> bool:
    """Whether a relation may keep the letter from a range."""
    if bound.op != "chain" or bound.text == "==" or topic == "region":
        return bound.text != "!="
    if bound.text == "!=" or topic == "parity":
        return False
    lesser, greater = bound.args if bound.text[0] == "<" else reversed(bound.args)
    if topic == "above":
        return greater != letter
    return lesser != letter and (topic == "below" or lesser != ZERO)


def _is_bracketed_fraction(atom: Atom) -> bool:
    inside = [each.text for each in atom.parts[0]] if atom.text == "()" else []
    return inside == [r"\frac"] or "/" in inside


def _is_bare_log(node: Node) -> bool:
    return node.op == "log" and len(node.args) == 1


def _power_of_log(node: Node) -> int | None:
    """How many times a change of base multiplies it by its factor. None if it does more."""
    powers = [_power_of_log(each) for each in node.args]
    known = [power for power in powers if power is not None]
    if known != powers:
        return None
    if node.op in ("chain", "+", "-", "neg", "Abs"):
        distinct = {power for power, each in zip(known, node.args, strict=True) if each != ZERO}
        return max(distinct, default=0) if len(distinct) <= 1 else None
    if node.op in ("*", "/"):
        return known[0] + known[1] if node.op == "*" else known[0] - known[1]
    return None if any(known) else int(_is_bare_log(node))


def _outside_angles(node: Node) -> Iterator[str]:
    if node.op == "var":
        yield node.text
    for each in () if node.op in _CIRCULAR else node.args:
        yield from _outside_angles(each)


def _is_linear(angle: Node) -> bool:
    """As 2x − y is, and x + π is not."""
    if angle.op in ("+", "-", "neg"):
        return all(map(_is_linear, angle.args))
    if angle.op in ("*", "/") and angle.args[1].op == "num":
        return _is_linear(angle.args[0])
    if angle.op == "*" and angle.args[0].op == "num":
        return _is_linear(angle.args[1])
    return angle.op == "var" or angle == ZERO


def _is_of_rings(node: Node) -> bool:
    if node.op == "chain":
        return node.text == "=="
    if node.op == "^":
        return all(part.op in ("num", "var", "+", "*") for part in walk(node.args[1]))
    return node.op in _OF_RINGS and (node.op != "num" or node.text.isdecimal())
