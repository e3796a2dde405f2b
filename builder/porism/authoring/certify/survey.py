"""Go through an item as a reader does, and note what its letters mean at each formula.

A letter keeps a meaning only while the text surely does. Any sign that it is introduced again,
even in words that give no domain, takes the meaning away.
"""

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

from msgspec.structs import replace

from porism.authoring.certify.givens import Formula, Given, given_by
from porism.authoring.certify.guards import Guards, has_logic
from porism.authoring.certify.wording import formulas_said
from porism.claims.language.formula.chains import chains_in, links_of
from porism.claims.language.formula.layout import lay_out
from porism.claims.language.formula.mark import is_claimed
from porism.claims.language.formula.names import letters_of
from porism.claims.language.tree import Unreadable
from porism.model.documents import FormulaText, Item, Setting
from porism.model.nodes import Fact, Heading, Math, Node, Ref, Url, find
from porism.read.conventions import Conventions
from porism.read.marks import Passage, conventions_in, formula_text, passages
from porism.tex import Typesetter


class Candidate(NamedTuple):
    """A formula that the text asserts, with what the text has given by then."""

    formula: FormulaText  # its mark is the check of the links that may be about numbers
    givens: tuple[FormulaText, ...]
    hypotheses: tuple[FormulaText, ...]
    is_conditional: bool  # the text has a further hypothesis, which can't be marked


class _Passage(NamedTuple):
    formulas: list[Formula]
    setting: Setting
    is_proof: bool
    stands_alone: bool  # as a fact or a remark does, with letters of its own


def candidates(item: Item, typesetter: Typesetter) -> Iterator[Candidate]:
    guards = Guards(item, typesetter)
    read = list(passages(item.body.sections, all_give=True))
    conventions = conventions_in(item.own_title, read, typesetter)
    found = [_passage(each, typesetter, conventions) for each in read]
    for formula in (formula for passage in found for formula in passage.formulas):
        if given := formula.said.role and given_by(formula, set(), guards, False):
            guards.constants -= given.subjects
            guards.others |= given.names if formula.said.role == "names" else set()
    lasting: list[Given] = []
    beneath: dict[int, set[int]] = {}  # a step has only what the steps that it rests on gave
    for passage in found:
        part, givens = passage.setting.part, [] if passage.stands_alone else lasting
        beneath[part] = {0, part}.union(*(beneath.get(step, ()) for step in passage.setting.cites))
        for _, group in groupby(passage.formulas, lambda formula: formula.said.sentence):
            yield from _sentence(list(group), givens, beneath[part], passage, guards)
        givens[:] = [given for given in givens if given.reach == "text"]


def _passage(passage: Passage, typesetter: Typesetter, conventions: Conventions) -> _Passage:
    section, nodes, setting, settings = passage
    holders: list[Node] = [*section.heading, *find(nodes, Ref), *find(nodes, Url)]
    apart = find([*holders, *find(nodes, Heading)], Math)
    formulas = []
    for said in formulas_said(nodes):
        if said.math.mathml and said.math not in apart:
            own = settings[said.math.start]
            text = formula_text(said.math, own, said.sentence, said.words, typesetter, conventions)
            try:
                chains, logic = chains_in(text), has_logic(lay_out(text.tokens))
            except Unreadable:
                chains, logic = [], True
            formulas.append(Formula(said, text, chains, letters_of(text), logic))
    stands_alone = section.role == "aside" or any(isinstance(node, Fact) for node in nodes)
    return _Passage(formulas, setting, section.role == "proof", stands_alone)


def _sentence(
    formulas: list[Formula], givens: list[Given], parts: set[int], passage: _Passage, guards: Guards
) -> Iterator[Candidate]:
    """Leaves in `givens` what lasts."""
    new: dict[int, Given] = {}
    for index, formula in enumerate(formulas):
        known = [*(given for given in givens if given.part in parts), *new.values()]
        in_force = {name for given in known if given.formula for name in given.names}
        if given := given_by(formula, in_force, guards, passage.is_proof):
            new[index] = given
    supposes = any(given.reach == "passage" and not given.names for given in new.values())
    if supposes or formulas[0].said.turns:
        givens[:] = [given for given in givens if given.reach == "text"]  # another case begins
    names = [name for given in new.values() for name in given.names]
    usable = {
        index: given
        for index, given in new.items()
        if given.formula
        and all(names.count(name) == 1 for name in given.names)
        and (given.names or not passage.stands_alone)
    }
    outer = [given for given in _without(givens, new.values()) if given.part in parts]
    # In "P for every $x$ and $y$, and Q", only P is surely about those.
    owners: dict[int, int] = {}
    for at in new:
        if at - 1 in owners or (at and at - 1 not in new and formulas[at].text.attached):
            owners[at] = owners.get(at - 1, at - 1)
    for index, formula in enumerate(formulas):
        if index not in new and not formula.said.role and is_claimed(formula.text.mark):
            here = [
                given
                for at, given in usable.items()
                if (owners[at] == index if at in owners else at < index)
            ]
            unread = (given for given in (*givens, *new.values()) if not given.names)
            is_conditional = any(not given.formula for given in unread) and bool(formula.letters)
            yield from _candidate(formula, outer + here, guards, is_conditional)
    staying = [given for given in new.values() if given.reach != "sentence"]
    givens[:] = _without(givens, staying) + [
        each for each in staying if each in usable.values() or not (each.names or each.formula)
    ]


def _candidate(
    formula: Formula, givens: list[Given], guards: Guards, is_conditional: bool
) -> Iterator[Candidate]:
    known = set() if formula.has_logic else {name for given in givens for name in given.subjects}
    links = enumerate(links_of(formula.chains), 1)
    if not (chosen := [str(number) for number, link in links if guards.allows(link, known)]):
        return
    wanted = formula.letters
    for given in [*reversed(givens), *givens, *reversed(givens)]:
        wanted |= given.letters if wanted & (given.subjects or given.letters) else set()
    used = [given for given in givens if wanted & (given.subjects or given.letters)]
    yield Candidate(
        replace(formula.text, mark=f"check links={','.join(chosen)}"),
        tuple(given.formula for given in used if given.formula and given.names),
        tuple(given.formula for given in used if given.formula and not given.names),
        is_conditional,
    )


def _without(givens: list[Given], new: Iterable[Given]) -> list[Given]:
    """What is left when the `new` take their letters, and all that was said in terms of those."""
    gone = {name for given in new for name in given.names}
    left = []
    for given in givens:
        if gone and given.is_about(gone):
            gone |= given.names
        else:
            left.append(given)
    return left
