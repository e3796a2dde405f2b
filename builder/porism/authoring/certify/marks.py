"""Choose the marks to write: the checks that pass, and no more than they need."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from porism.authoring.certify.survey import Candidate, candidates
from porism.authoring.edit.source import Change
from porism.claims import Checker, Part
from porism.claims.language.entries import entries
from porism.claims.language.entry import Entry
from porism.claims.language.formula.chains import chains_in, links_of
from porism.claims.results import outcome_of
from porism.claims.values import Outcome, Task
from porism.model.documents import FormulaText, Item
from porism.model.nodes import Math, find
from porism.parallel.progress import Progress, track
from porism.parallel.spreading import spread
from porism.read.marks import passages
from porism.tex import Typesetter


class Suspect(NamedTuple):
    formula: FormulaText
    link: int
    detail: str


class Found(NamedTuple):
    marks: list[FormulaText]  # those to add
    relations: int  # that they check
    suspects: list[Suspect]


class _Trial(NamedTuple):
    """A candidate, read with some of what the text has given."""

    formula: FormulaText
    givens: tuple[FormulaText, ...]
    links: dict[int, Entry]  # those that could be read
    is_conditional: bool = False  # so that to be refuted says nothing against the text


def certify(
    items: Sequence[Item], typesetter: Typesetter, checker: Checker, within: range | None = None
) -> list[Found]:
    """`within` confines it to the formulas that start there, and the givens that they need."""

    def tried(item: Item) -> list[list[_Trial]]:
        every = candidates(item, typesetter)
        chosen = (each for each in every if within is None or each.formula.start in within)
        return [found for each in chosen if (found := _trials(each))]

    surveys = list(track("Reading formulas", spread(tried, items, batch=20), len(items)))
    outcomes: dict[Task, Outcome] = {}

    def run(trials: Iterable[_Trial], label: str) -> None:
        tasks = [task for trial in trials for e in trial.links.values() for task in e.tasks]
        outcomes.update(checker.outcomes(tasks, Progress(label)))

    def verdicts(trial: _Trial) -> dict[int, Outcome]:
        return {number: outcome_of(entry, outcomes) for number, entry in trial.links.items()}

    everything = [trials for survey in surveys for trials in survey]
    run((trials[0] for trials in everything), "Checking formulas")
    for trials in everything:  # hypotheses are marked only where they are needed
        if all(outcome.verdict == "pass" for outcome in verdicts(trials[0]).values()):
            del trials[1:]
    run((trials[-1] for trials in everything), "Checking under hypotheses")

    found = []
    for item, survey in zip(items, surveys, strict=True):
        passing, suspects = [], list[Suspect]()
        for trials in survey:
            passing.append(max((_passing(each, verdicts(each)) for each in trials), key=_earned))
            refuted = [(n, o) for n, o in verdicts(trials[-1]).items() if o.verdict == "refuted"]
            refuted *= not trials[0].is_conditional
            suspects += (Suspect(trials[0].formula, n, outcome.detail) for n, outcome in refuted)
        found.append(_compatible(item, [trial for trial in passing if _earned(trial)], suspects))
    return found


def insertions(item: Item, found: Found) -> Iterator[Change]:
    blocks = [block for section in item.body.sections for block in section.blocks]
    formulas = {math.start: math for math in find(blocks, Math)}
    for marked in found.marks:
        math = formulas[marked.start]
        yield Change(math.end, math.end, f"{' ' * math.display}{{.{marked.mark}}}")


def _trials(candidate: Candidate) -> list[_Trial]:
    """Without its hypotheses, and with them if they bear on it."""
    formula, givens, hypotheses, is_conditional = candidate
    plain = _trial(formula, givens)._replace(is_conditional=is_conditional)
    assuming = _trial(formula, givens + hypotheses) if hypotheses and plain.links else plain
    # What a hypothesis makes unreadable does not mean the same without it.
    plain = plain._replace(links={n: e for n, e in plain.links.items() if n in assuming.links})
    if not plain.links:
        return []
    return [plain, assuming] if _tasks(assuming) != _tasks(plain) else [plain]


def _trial(formula: FormulaText, givens: tuple[FormulaText, ...]) -> _Trial:
    found = _read([formula, *givens])
    faulty = {start for start, _ in found} - {formula.start}
    if faulty:
        return _trial(formula, tuple(given for given in givens if given.start not in faulty))
    return _Trial(formula, givens, {n: entry for (_, n), entry in found.items() if entry.posed})


def _read(parts: Iterable[Part]) -> dict[tuple[int, int], Entry]:
    """The entries, by their formula's start and their link, or by their line in a fence."""
    ordered = sorted(parts, key=lambda part: (part.line, getattr(part, "start", 0)))
    return {(e.source, e.link or 1) if e.is_marked else (-1, e.line): e for e in entries(ordered)}


def _tasks(trial: _Trial) -> dict[int, Task | Outcome]:
    return {number: entry.work for number, entry in trial.links.items()}


def _earned(trial: _Trial) -> int:
    return sum(bool(entry.posed and not entry.posed.trivial) for entry in trial.links.values())


def _passing(trial: _Trial, outcomes: dict[int, Outcome]) -> _Trial:
    """With the links that passed, and only the givens that they need."""
    links = {n: entry for n, entry in trial.links.items() if outcomes[n].verdict == "pass"}
    if not links:
        return trial._replace(links={})
    chains = chains_in(trial.formula)
    is_whole = len(links) == len(links_of(chains)) and all(chain.signs for chain in chains)
    mark = "check" if is_whole else f"check links={','.join(_ranges(sorted(links)))}"
    best = _Trial(replace(trial.formula, mark=mark), trial.givens, links)
    for given in trial.givens:
        fewer = _trial(best.formula, tuple(each for each in best.givens if each != given))
        best = fewer if _tasks(fewer) == _tasks(best) else best
    return best


def _ranges(numbers: list[int]) -> Iterator[str]:
    firsts = [n for n in numbers if n - 1 not in numbers]
    lasts = [n for n in numbers if n + 1 not in numbers]
    return (f"{a}-{b}" if a < b else str(a) for a, b in zip(firsts, lasts, strict=True))


def _already_checked(item: Item) -> list[Part]:
    """The fences and marked formulas, with settings that allow for any new mark."""
    old = [part for part in item.body.to_check if not isinstance(part, FormulaText) or part.mark]
    found = list(passages(item.body.sections, all_give=True)) if old else []
    of_fences = {each.setting.passage: each.setting for each in found}
    of_formulas = {start: own for each in found for start, own in each.settings.items()}
    return [
        replace(part, setting=of_formulas[part.start])
        if isinstance(part, FormulaText)
        else replace(part, setting=of_fences[part.setting.passage])
        for part in old
    ]


def _compatible(item: Item, trials: list[_Trial], suspects: list[Suspect]) -> Found:
    """A mark reaches further than the words round it. None may change another check's task."""
    old = _already_checked(item) if trials or suspects else []
    taken = {part.start for part in old if isinstance(part, FormulaText)}
    expected = {key: entry.work for key, entry in _read(old).items()}
    marks: dict[int, FormulaText] = {}
    waiting, relations = [trial for trial in trials if trial.formula.start not in taken], 0
    before = -1
    while len(marks) > before:  # a mark that is accepted may let in one that was not
        before = len(marks)
        for trial in sorted(waiting, key=lambda trial: not trial.formula.setting.part):
            more = {each.start: each for each in (trial.formula, *trial.givens)} | marks
            more = {start: each for start, each in more.items() if start not in taken}
            wanted = expected | {(trial.formula.start, n): w for n, w in _tasks(trial).items()}
            if {key: entry.work for key, entry in _read([*old, *more.values()]).items()} == wanted:
                marks, expected, relations = more, wanted, relations + _earned(trial)
                waiting.remove(trial)
    unmarked = [suspect for suspect in suspects if suspect.formula.start not in taken]
    return Found([marks[start] for start in sorted(marks)], relations, unmarked)
