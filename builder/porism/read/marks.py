"""The marks on formulas, and what the claim checker needs to know of a text."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from porism.model.documents import FenceText, FormulaText, Setting
from porism.model.nodes import (
    Callout,
    Cell,
    Entry,
    Fence,
    Heading,
    Math,
    Node,
    Note,
    Paragraph,
    Prose,
    Pseudocode,
    Section,
    Step,
    Tag,
    find,
)
from porism.model.patterns import lazy_regex
from porism.read.conventions import Conventions
from porism.read.reach import ATTACHES, Reach
from porism.tex import Typesetter

_APART = Entry, Cell, Tag, Note, Heading, Callout, Pseudocode
_FULL_STOP = lazy_regex(r"(?<!\b[a-z]\.[a-z])[.;!?。](?:\s|$)")
_ENDS_SENTENCE = lazy_regex(r"(?<!\\right)\.(?:\s|\\[,;! ]|\\\\|\\end\{[^{}]*\})*$")


class Passage(NamedTuple):
    """A step, a paragraph or the statement, with the fences that follow it."""

    section: Section
    nodes: Sequence[Node]
    setting: Setting  # of the whole, and so of its fences
    settings: dict[int, Setting]  # of each formula, by its start


def to_check(
    title: Prose, sections: Sequence[Section], fences: Sequence[FenceText], typesetter: Typesetter
) -> Iterator[FenceText | FormulaText]:
    """The fences and the marked formulas, and the other formulas that a fence may be about."""
    found = list(passages(sections))
    conventions = conventions_in(title, found, typesetter)
    for _, nodes, setting, settings in found:
        has_fence = bool(find(nodes, Fence))
        words = ""
        for sentence, node in in_sentences(nodes):
            if isinstance(node, Fence):
                yield FenceText(fences[node.index].line, fences[node.index].text, setting)
            elif isinstance(node, Math) and node.mathml and (node.mark or has_fence):
                own = settings[node.start]
                yield formula_text(node, own, sentence, words, typesetter, conventions)
            words = words + node if isinstance(node, str) else words * (type(node) is not Math)


def formula_text(
    math: Math,
    setting: Setting,
    sentence: int,
    words: str,
    typesetter: Typesetter,
    conventions: Conventions,
) -> FormulaText:
    """`words` are those since the formula before."""
    tokens = tuple(typesetter.tokens(math.numbered or math.tex))
    attached = bool(ATTACHES.fullmatch(words))
    reaching = conventions.at(math.start, setting)
    return FormulaText(
        math.line, math.start, math.tex, tokens, math.mark, setting, sentence, attached, reaching
    )


def conventions_in(title: Prose, found: Sequence[Passage], typesetter: Typesetter) -> Conventions:
    conventions = Conventions(title, typesetter)
    conventions.read(title, Setting(), in_sentences(title))
    for passage in found:
        conventions.read(passage.nodes, passage.setting, in_sentences(passage.nodes))
    return conventions


def passages(sections: Sequence[Section], all_give: bool = False) -> Iterator[Passage]:
    """With `all_give`, the settings tell the reach of each formula, and not only of the marked."""
    groups = list(_groups(sections))
    formulas = (math for _, nodes, _ in groups for math in find(nodes, Math))
    giving = (m for m in formulas if all_give or (m.mark and not m.mark.startswith("check")))
    reach = Reach({math.start for math in giving})
    for section, nodes, part in groups:
        yield Passage(section, nodes, *reach.read(section, part, nodes, [*in_sentences(nodes)]))


def _groups(sections: Sequence[Section]) -> Iterator[tuple[Section, list[Node], int]]:
    """The nodes of each passage, and its part."""
    has_steps, is_above = any(section.steps for section in sections), True
    for section in sections:
        is_above = is_above and (has_steps or section.role in ("statement", "facts"))
        groups: list[list[Node]] = [[*section.heading]]
        is_statement = section.role == "statement" and is_above
        for block in section.blocks:  # a fence belongs to what it follows
            if isinstance(block, Fence) or (is_statement and groups[1:]):
                groups[-1].append(block)
            else:
                groups.append([block])
        for nodes in filter(None, groups):
            if isinstance(step := nodes[0], Step):
                is_above = False
                yield section, nodes, step.start
            else:
                is_general = is_above and section.role != "aside"
                own = section.start + 1  # neither 0 nor the start of a step
                yield section, nodes, 0 if is_general else own


def in_sentences(nodes: Sequence[Node]) -> Iterator[tuple[int, Node]]:
    """The leaves in reading order, each with the number of its sentence. Text is cut to fit."""
    sentence = 0
    for leaf in _leaves(nodes):
        if leaf is None:
            sentence += 1
        elif isinstance(leaf, str):
            for index, text in enumerate(_FULL_STOP.split(leaf)):
                sentence += index > 0
                yield sentence, text
        else:
            yield sentence, leaf
            sentence += isinstance(leaf, Math) and bool(_ENDS_SENTENCE.search(leaf.tex))


def _leaves(nodes: Sequence[Node]) -> Iterator[Node | None]:
    """None stands where a sentence ends with no full stop."""
    for node in nodes:
        edge: list[str | None] = [" "] if isinstance(node, Paragraph) else []
        edge += [None] * isinstance(node, _APART)
        yield from edge
        if isinstance(node, Pseudocode):  # its formulas are orders and tests, and claim nothing
            continue
        yield from _leaves(children) if (children := getattr(node, "children", ())) else [node]
        yield from edge
