"""Read a run of marks as a person does, so "…, for every x > 0" counts for what it follows."""

from collections.abc import Set
from itertools import groupby

from porism.claims.language.conventions import objection_to
from porism.claims.language.doubts import doubt_of
from porism.claims.language.entry import BLOCKED, Entry, invalid
from porism.claims.language.formula import declarations, relations
from porism.claims.language.formula.chains import Link, chains_in, links_of, unwrapped, whole_links
from porism.claims.language.formula.known import Known, Undeclared
from porism.claims.language.formula.layout import lay_out
from porism.claims.language.formula.mark import kind_of, read_mark
from porism.claims.language.formula.names import check_indices, letters_of
from porism.claims.language.sameness import relations as links_in
from porism.claims.language.scope import Blocked, OutOfCase, Scope
from porism.claims.language.tree import BINDERS, Unreadable, free, walk
from porism.claims.values import Sign, Task, worded
from porism.model.documents import FormulaText

MAX_ROUNDS = 5  # of names that wait for each other in one sentence

_DECLARING = ("let", "define")


def marked_entries(scope: Scope, formulas: list[FormulaText]) -> list[Entry]:
    run = _Run(scope)
    for _, group in groupby(formulas, lambda formula: formula.sentence):
        run.read(list(group))
    run.settle()
    return sorted(run.entries, key=lambda entry: entry.source)


def claimed(scope: Scope, formula: FormulaText, *parts: list[Link]) -> Entry:
    """The claim of one link, or that all the links of some one part hold."""
    signs = tuple(Sign(formula.start, *link.sign.span) for links in parts for link in links)
    scope.setting = formula.setting
    try:
        claim = relations.claim(parts, Known(scope.objects))
        posed = scope.pose(claim, is_displayed=True)
        check_indices(posed.task.claim)
        _check_moved(posed.task)
    except (Unreadable, Blocked) as fault:
        return _failed(scope, formula, fault)._replace(signs=signs)
    entry = Entry(formula.start, True, formula.line, formula.tex, posed.task, posed, signs)
    links = [link for links in parts for link in links]
    objection = objection_to(formula, links, claim, posed.task, scope)
    if objection and objection.bars_pass:
        return entry._replace(work=objection.outcome, posed=None)
    doubt = doubt_of(posed.task.claim, chains_in(formula), Known(scope.objects))
    return entry._replace(doubt=objection.outcome if objection else doubt)


def _check_moved(task: Task) -> None:
    """Where y = x^2 is assumed, a reader would not hold y fixed as x moves."""
    tied = [free(r) for each in task.assumptions for r in links_in(each) if r.text == "=="]
    for node in walk(task.claim):
        moving = node.args[1].text if node.op in BINDERS else ""
        for names in tied if moving else ():
            if moving in names and (fixed := sorted(names & free(node.args[0]) - {moving})):
                reason = f"A hypothesis ties '{fixed[0]}' to '{moving}', which this formula moves."
                raise Unreadable(reason, f"Say what {fixed[0]} is with {{.define}}.")


def _failed(scope: Scope, formula: FormulaText, fault: Unreadable | Blocked) -> Entry:
    is_lost = isinstance(fault, Undeclared) and fault.name in scope.lost
    if isinstance(fault, Undeclared) and fault.name in scope.outdated:
        reason = f"'{fault.name}' was defined by a value that has since been given again."
        fault = Unreadable(reason, "Define it again, or use another letter for the new value.")
    outcome = BLOCKED if isinstance(fault, Blocked) or is_lost else invalid(fault)
    if isinstance(fault, OutOfCase):
        outcome = worded("undecided", fault.phrase, fault.hint)
    return Entry(formula.start, True, formula.line, formula.tex, outcome)


class _Run:
    """Claims and hypotheses wait until their sentence is over, or a name gets a new meaning."""

    def __init__(self, scope: Scope) -> None:
        self.scope = scope
        self.entries: list[Entry] = []
        self._waiting: list[FormulaText] = []
        self._given: set[str] = set()  # since the waiting began
        self._is_trailing = False  # what is declared now is tied to a waiting formula

    def read(self, sentence: list[FormulaText]) -> None:
        # A hypothesis is that of its whole step or statement. In other prose it does not look back.
        is_prose = sentence[0].setting.is_prose
        if is_prose or any(kind_of(formula.mark) in _DECLARING for formula in sentence):
            self.settle()
        early: list[FormulaText] = []  # they use a name that the sentence has yet to give
        for formula in sentence:
            is_tied = self._is_trailing or (formula.attached and bool(self._waiting))
            self._is_trailing = is_tied and kind_of(formula.mark) != "check"
            if kind_of(formula.mark) not in _DECLARING:
                self._waiting.append(formula)
            elif not self._try(formula):
                early.append(formula)
        for _ in range(min(len(early), MAX_ROUNDS)):
            early = [formula for formula in early if not self._try(formula)]
        for formula in early:
            self._try(formula, may_wait=False)
        self._is_trailing = False

    def _try(self, formula: FormulaText, may_wait: bool = True) -> bool:
        """Declares it or reports it, unless it must wait for another name."""
        try:
            self._declare(formula)
        except (Unreadable, Blocked) as fault:
            if may_wait and isinstance(fault, Undeclared):
                return False
            self._lose(formula, fault)
        return True

    def settle(self) -> None:
        waiting, self._waiting, self._given = self._waiting, [], set()
        for formula in sorted(waiting, key=lambda formula: kind_of(formula.mark) != "assume"):
            try:
                self._state(formula)
            except (Unreadable, Blocked) as fault:
                self._lose(formula, fault)

    def _state(self, formula: FormulaText) -> None:
        scope, mark, chains = self.scope, read_mark(formula.mark), chains_in(formula)
        row = unwrapped(lay_out(formula.tokens))
        parts = [] if mark.option else relations.alternatives(row)
        if mark.kind == "assume":
            known = Known(scope.objects)
            either = [relations.claim(parts, known)] if parts else []
            scope.assume(either or relations.hypotheses(chains, known), formula.start)
        elif parts:  # neither side need hold, so the tick goes under the word
            sign = next(Sign(formula.start, *atom.span) for atom in row if atom.text == r"\lor")
            self.entries.append(claimed(scope, formula, *parts)._replace(signs=(sign,)))
        else:
            links = links_of(chains) if mark.option else whole_links(chains)
            for index in mark.links(len(links)):
                entry = claimed(scope, formula, [links[index]])
                self.entries.append(entry._replace(link=index + 1 if links[1:] else 0))

    def _declare(self, formula: FormulaText) -> None:
        scope, mark, chains = self.scope, read_mark(formula.mark), chains_in(formula)
        if mark.kind == "define":
            whole_links(chains)
            for chain in chains:
                definition = declarations.definition(chain, Known(scope.objects))
                if definition.name in self._given & scope.definitions.keys() and not self._waiting:
                    reason = f"'{definition.name}' is defined twice in this sentence."
                    raise Unreadable(reason, "Define it once, with cases.")
                self._give({definition.name})
                scope.declare_marked(definition, formula)
            return
        lets, bounds, rational = declarations.declaration(chains, mark.option, Known(scope.objects))
        self._give({name for let in lets for name in let.names})
        for let in lets:
            scope.declare_marked(let, formula, bounds)
        scope.bound(bounds, rational)

    def _give(self, names: Set[str]) -> None:
        """Settles what waits, if it stands under these names' old meanings."""
        old = {name for name in names if Known(self.scope.objects).spelling(name)}
        used = {letter for formula in self._waiting for letter in letters_of(formula)}
        contested = sorted(name for name in old if name.partition("_")[0].rstrip("′") in used)
        # With "for", it looks back, unless the sentence has already given it.
        if contested and self._is_trailing == (contested[0] in self._given):
            reason = f"A formula before this one may be about the old '{contested[0]}', or the new."
            raise Unreadable(reason, "End the sentence before it, or put it before that formula.")
        if old and not self._is_trailing:
            self.settle()
        self.scope.outdate(names)
        self._given |= names

    def _lose(self, formula: FormulaText, fault: Unreadable | Blocked) -> None:
        if (entry := _failed(self.scope, formula, fault)).work is not BLOCKED:
            self.entries.append(entry)
        if kind_of(formula.mark) == "assume":
            self.scope.lose_hypothesis(formula.start)
        elif kind_of(formula.mark) in _DECLARING:
            self.scope.lose(declarations.letters_in(formula))
