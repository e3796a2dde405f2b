"""Walk a text's fences and marked formulas, and turn each claim into a task that stands alone."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import groupby

from porism.claims.language.entry import BLOCKED, Entry, invalid
from porism.claims.language.formula.chains import chains_in, links_of
from porism.claims.language.formula.mark import is_claimed
from porism.claims.language.marked import claimed, marked_entries
from porism.claims.language.parse import Assume, Define, Let, keyword, parse, statements
from porism.claims.language.sameness import plain, relations, said
from porism.claims.language.scope import Blocked, Scope
from porism.claims.language.tree import Node, Unreadable
from porism.claims.values import Part, Sign, Task
from porism.model.documents import FenceText, FormulaText


def entries(parts: Sequence[Part]) -> Iterator[Entry]:
    scope = Scope()
    for _, group in groupby(parts, lambda part: part.setting.passage):
        passage = list(group)
        formulas = [part for part in passage if isinstance(part, FormulaText)]
        marked: list[FormulaText] = []
        for part in passage:
            if isinstance(part, FenceText):
                yield from marked_entries(scope, marked)
                yield from _fence(scope, part, formulas)
                marked = []
            elif part.mark:
                marked.append(part)
        yield from marked_entries(scope, marked)


def _fence(scope: Scope, fence: FenceText, formulas: list[FormulaText]) -> Iterator[Entry]:
    for offset, text in statements(fence.text):
        entry = partial(Entry, fence.line, False, fence.line + offset, text)
        scope.setting = fence.setting
        try:
            match parse(text):
                case Let() | Define() as declaration:
                    scope.declare(declaration)
                case Assume(conditions):
                    scope.assume_in_fence(conditions)
                case Node() as claim:
                    posed = scope.pose(claim)
                    yield entry(posed.task, posed, *_on_the_page(scope, posed.task, formulas))
        except Unreadable as fault:
            scope.lose_line(text)
            yield entry(invalid(fault))
        except Blocked:
            scope.lose_line(text)
            if not keyword(text):
                yield entry(BLOCKED)
    scope.end_fence()


def _on_the_page(
    scope: Scope, task: Task, formulas: list[FormulaText]
) -> tuple[tuple[Sign, ...], tuple[Entry, ...]]:
    """The signs that say what a fence's claim does. If there are none, its rivals."""
    shown: list[tuple[Entry, Task]] = []
    for formula in formulas:
        with suppress(Unreadable):
            for link in links_of(chains_in(formula)) if is_claimed(formula.mark) else ():
                if isinstance((entry := claimed(scope, formula, [link])).work, Task):
                    shown.append((entry, entry.work))
    wanted = _says(task)
    same = [
        (entry, other)
        for entry, other in shown
        # A formula in one branch of the step lacks the hypotheses of another.
        if _says(other) <= wanted and {*task.assumptions} <= {*other.assumptions}
    ]
    if set().union(*(_says(other) for _, other in same)) == wanted:
        earning = [entry for entry, _ in same if entry.posed and not entry.posed.trivial]
        return tuple(sign for entry in earning or [same[0][0]] for sign in entry.signs), ()
    return (), tuple(entry for entry, other in shown if _sides(task) & _sides(other))


def _says(task: Task) -> set[object]:
    return {said(relation) for relation in relations(task.claim)}


def _sides(task: Task) -> set[Node]:
    """A bare letter or number is shared by too much to count."""
    sides = (plain(side) for relation in relations(task.claim) for side in relation.args)
    return {side for side in sides if (side.args[0] if side.op == "neg" else side).args}
