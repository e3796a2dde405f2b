"""The names and the hypotheses in force at one place in a text."""

import re
from collections.abc import Iterable, Sequence, Set
from typing import NamedTuple

from msgspec.structs import replace

from porism.claims.language.expand import Expander
from porism.claims.language.latex import definition_head, definition_tex, domains_tex, tex
from porism.claims.language.lookalikes import check_names, check_subscripts
from porism.claims.language.objects import Objects
from porism.claims.language.parse import Define, Let, keyword
from porism.claims.language.resolve import resolve
from porism.claims.language.sameness import relations, said
from porism.claims.language.tree import ZERO, Node, Unreadable, free, uses, variable, walk
from porism.claims.language.vocabulary import DOMAINS, FUNCTIONS, HABITS, canonical
from porism.claims.values import Context, Task
from porism.faults import did_you_mean
from porism.model.documents import FormulaText, Setting
from porism.model.language import translatable
from porism.phrases import phrase_of


class Blocked(Exception):
    """A statement needs another that can't be read. That one is the fault to report."""


class OutOfCase(Unreadable):
    """A name has its meaning from a case, and the formula may not be in that case."""

    def __init__(self, name: str) -> None:
        self.phrase = phrase_of(
            "'{name}' may have another meaning here than it was last given.", name=name
        )
        hint = translatable("Give it again here, or mark the condition of a case as assumed.")
        super().__init__(str(self.phrase), hint)


class Posed(NamedTuple):
    task: Task
    tex: str
    context: Context
    trivial: str  # why it would say nothing, if so
    rational: frozenset[str]  # names that were declared so, and are taken as real
    may_assume_more: bool  # a reader may carry here a hypothesis on its letters that it lacks
    reordered: Task | None  # with its displayed cases the other way round, which must pass too


class _Condition(NamedTuple):
    shown: Node
    expanded: Node
    definitions: dict[str, Define]


class _Hypothesis(NamedTuple):
    """That of a mark. It ends when one of its `names` gets a new meaning."""

    condition: _Condition
    names: frozenset[str]
    start: int | None  # of its formula. A domain's bound has none, and holds where its letters do


class _Giving(NamedTuple):
    start: int
    part: int
    meaning: tuple[object, ...]  # its domain and bounds, or its value
    is_instance: bool  # a second meaning, or a bare number as in "n = 0", may be that of one case


class Scope:
    def __init__(self) -> None:
        self.setting = Setting()
        self.domains: dict[str, str] = {}
        self.definitions: dict[str, Define] = {}
        self.objects = Objects(self.domains, self.definitions)
        self.lost: set[str] = set()
        self.outdated: set[str] = set()
        self._rational: set[str] = set()
        self._displayed: set[str] = set()  # the definitions that are formulas of the text
        self._givings: dict[str, list[_Giving]] = {}  # by marks, of each name
        self._hypotheses: list[_Hypothesis] = []
        self._lost_hypotheses: set[int] = set()  # those that can't be read
        self._assumed: list[Node] = []  # by the fence that is being read
        self._lost_assumption = False

    def declare(self, declaration: Let | Define) -> None:
        if isinstance(declaration, Let):
            self._require_readable(Node("tuple", declaration.parameters))
            self._forget(declaration.names)
            self.objects.declare(declaration)
            return
        name, parameters, body = declaration
        self._require_readable(body)
        self.objects.check_calls(resolve(body, {*self.domains, *parameters}, self.definitions))
        self._forget([name])
        self.definitions[name] = declaration

    def declare_marked(
        self, declaration: Let | Define, formula: FormulaText, bounds: Sequence[Node] = ()
    ) -> None:
        is_let = isinstance(declaration, Let)
        names = declaration.names if isinstance(declaration, Let) else [declaration.name]
        is_number = isinstance(declaration, Define) and not uses(declaration.body, "var", "call")
        history = {}
        for name in names:
            meaning = (*declaration[1:], *(each for each in bounds if name in free(each)))
            earlier = self._givings.get(name, [])
            is_instance = is_number or name in self.domains or name in self.definitions
            if earlier and earlier[-1].meaning == meaning:
                is_instance = earlier[-1].is_instance
            giving = _Giving(formula.start, formula.setting.part, meaning, is_instance)
            history[name] = [*earlier, giving]
        self.declare(declaration)
        self._displayed.update(() if is_let else names)
        self._givings |= history

    def bound(self, conditions: Iterable[Node], rational: Iterable[str]) -> None:
        """Narrow the domains that were just declared."""
        self._rational.update(rational)
        self._hypotheses += [self._hypothesis(each, None) for each in conditions]

    def assume(self, conditions: Sequence[Node], start: int) -> None:
        self._hypotheses += [self._hypothesis(each, start) for each in conditions]

    def assume_in_fence(self, conditions: Sequence[Node]) -> None:
        for each in conditions:  # so that a fault shows at its own line
            self._condition(each)
        self._assumed += conditions

    def outdate(self, names: Set[str]) -> None:
        """After a = 1 and b = a + 1, a new value of `a` would leave b with two meanings."""
        changed = set[str]()
        for name, definition in list(self.definitions.items()):  # in the order that they were given
            if name in names:
                changed.add(name)
            elif changed.intersection(n.text for n in walk(definition.body)) - {
                *definition.parameters
            }:
                changed.add(name)
                self._forget([name])
                self.outdated.add(name)

    def end_fence(self) -> None:
        self._assumed, self._lost_assumption = [], False

    def lose(self, names: Set[str]) -> None:
        """After a bad statement, its names' old meanings may not count."""
        self._forget(names)
        self.lost |= names

    def lose_hypothesis(self, start: int) -> None:
        self._lost_hypotheses.add(start)

    def lose_line(self, text: str) -> None:
        self._lost_assumption |= keyword(text) == "assume"
        if head := re.match(r"let\b([^:]*)|define\s+(\w+)", text):
            names = map(canonical, re.findall(r"\w+", head[1] or head[2] or ""))
            self.lose({*names} - {"pi", "oo"})

    def pose(self, node: Node, is_displayed: bool = False) -> Posed:
        claim = self._condition(node)
        if claim.shown.op == "true" or uses(claim.expanded, "independent"):
            hint = "Compare two sides. Independence can only be assumed."
            raise Unreadable("A claim must be a relation.", hint)
        held = set(self.setting.hypotheses)
        if self._lost_assumption or held & self._lost_hypotheses:
            raise Blocked
        bounds = [each.condition for each in self._hypotheses if each.start is None]
        assumed = [each.condition for each in self._hypotheses if each.start in held]
        assumed += map(self._condition, self._assumed)

        names = _tied(free(claim.expanded), bounds + assumed)
        needed = _tied(names.union(*(free(each.expanded) for each in assumed)), bounds)
        aside = [each for each in assumed if not names & free(each.expanded)]
        aside += (each for each in bounds if (needed - names) & free(each.expanded))
        bounds, assumed = ([c for c in cs if names & free(c.expanded)] for cs in (bounds, assumed))
        used = bounds + assumed

        definitions = {k: v for each in (claim, *used) for k, v in each.definitions.items()}
        for name in sorted({*names, *definitions}) if is_displayed else ():
            self._check_reach(name)
        check_names(
            *(each.shown for each in (claim, *used)),
            *(part for each in definitions.values() for part in (definition_head(each), each.body)),
        )
        domains = {name: domain for name, domain in self.domains.items() if name in names}
        context = Context(
            (*domains_tex(domains, self.objects.given), *(tex(each.shown) for each in bounds)),
            tuple(map(definition_tex, definitions.values())),
            tuple(tex(each.shown) for each in assumed),
        )
        task = Task(
            claim.expanded,
            tuple(sorted(pair for pair in self.domains.items() if pair[0] in needed)),
            tuple(each.expanded for each in used),
            tuple(each.expanded for each in aside),
        )
        unsure = (each for each in self._hypotheses if each.start in self.setting.doubtful)
        return Posed(
            task,
            tex(claim.shown),
            context,
            _trivial(claim, task),
            names & self._rational,
            any(names & each.names for each in unsure),
            self._reordered(node, task) if is_displayed else None,
        )

    def given_at(self, name: str) -> int:
        """The start of the formula that last gave it, or -1 if a fence did."""
        return self._givings[name][-1].start if name in self._givings else -1

    def assumed_by(self, task: Task) -> list[tuple[int, Node]]:
        """Its bounds and hypotheses as they were written, each with the start of its formula."""
        return [
            (each.start or max(map(self.given_at, each.names), default=-1), each.condition.shown)
            for each in self._hypotheses
            if each.condition.expanded in task.assumptions
        ]

    def _check_reach(self, name: str) -> None:
        """A name has the meaning that it was last given, but a reader goes by the case."""
        if name not in self._givings:
            return
        *earlier, last = self._givings[name]
        here = self.setting
        if last.start in here.void or (last.is_instance and last.start in here.ended):
            raise OutOfCase(name)
        is_cited = last.start in here.hypotheses + here.doubtful
        for other in earlier if last.part != here.part else ():
            is_rival = other.part != last.part and other.meaning != last.meaning
            if is_rival and other.part in here.cites and (other.is_instance or not is_cited):
                raise OutOfCase(name)

    def _reordered(self, node: Node, task: Task) -> Task | None:
        """A fence takes the first case that holds, but a reader takes any."""
        if not uses(task.claim, "Piecewise"):
            return None
        definitions = {
            name: each._replace(body=_last_case_first(each.body))
            if name in self._displayed
            else each
            for name, each in self.definitions.items()
        }
        _, expanded = Expander(self.domains, definitions).read(_last_case_first(node))
        claim = self.objects.checked(expanded)
        return replace(task, claim=claim) if claim != task.claim else None

    def _forget(self, names: Iterable[str]) -> None:
        for name in names:
            self.domains.pop(name, None)
            self.definitions.pop(name, None)
            self.lost.discard(name)
            self.outdated.discard(name)
            self._rational.discard(name)
            self._displayed.discard(name)
            self._givings.pop(name, None)
            self._hypotheses = [each for each in self._hypotheses if name not in each.names]

    def _require_readable(self, node: Node) -> None:
        if any(part.text in self.lost for part in walk(node)):
            raise Blocked

    def _hypothesis(self, node: Node, start: int | None) -> _Hypothesis:
        condition = self._condition(node)
        names = free(condition.expanded).union(condition.definitions)
        return _Hypothesis(condition, names, start)

    def _condition(self, node: Node) -> _Condition:
        self._require_readable(node)
        expander = Expander(self.domains, self.definitions)
        shown, expanded = expander.read(node)
        self._require_readable(expanded)
        for name in sorted(free(expanded) - self.domains.keys()):
            hint = did_you_mean(name, [*self.domains, *self.definitions])
            hint = f"Did you mean {HABITS[name]}?" if name in HABITS else hint
            hint = hint or (f"The function is {name}(…)." if name in FUNCTIONS else "")
            advice = f"Declare a variable with let {name}: real."
            raise Unreadable(f"'{name}' is not declared.", f"{hint} {advice}".strip())
        checked = self.objects.checked(expanded)
        check_subscripts(checked)
        return _Condition(self.objects.shown(shown), checked, expander.used)


def _last_case_first(node: Node) -> Node:
    args = [*map(_last_case_first, node.args)]
    if node.op == "Piecewise":
        cases = list(zip(args[::2], args[1::2], strict=True))
        tested = [case for case in cases if case[1].op != "true"]
        args = [part for case in (*reversed(tested), *cases[len(tested) :]) for part in case]
    return node.having(*args)


def _tied(names: frozenset[str], conditions: Sequence[_Condition]) -> frozenset[str]:
    """With all that the conditions tie to them."""
    for each in [*conditions] * len(conditions):
        names |= free(each.expanded) if names & free(each.expanded) else set()
    return names


def _trivial(claim: _Condition, task: Task) -> str:
    """Why it says nothing, if none of its relations says anything."""
    signs = [(n, DOMAINS[d].relation) for n, d in task.domains if d in DOMAINS]
    given = [Node("chain", (variable(name), ZERO), sign) for name, sign in signs if sign]
    assumed = {
        said(each) for c in (*given, *task.assumptions, *task.aside) for each in relations(c)
    }
    # To put values into a function is a step, though the sides then come out the same.
    substitutes = len(set(claim.shown.args)) > 1 and any(
        node.op == "use" and node != definition_head(claim.definitions[node.text])
        for node in walk(claim.shown)
    )
    reason = ""
    for each in relations(claim.expanded):
        if said(each) in assumed:
            reason = translatable("It repeats an assumption.")
        elif each.op == "chain" and each.args[0] == each.args[1] and not substitutes:
            reason = translatable("Its sides are identical.")
        else:
            return ""
    return reason
