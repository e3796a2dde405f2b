"""The terms that a definition sets in bold. Bold also makes headings and stress, which are none."""

import re
from collections.abc import Iterable, Iterator, Sequence

from porism.model import nodes
from porism.model.nodes import Emphasis, Inline, Node, Prose, Section
from porism.model.patterns import lazy_regex

_MOST_WORDS = 8
_FORMULA = "$"  # stands for one in a term's words
_SKIPPED = nodes.Heading, nodes.Pseudocode, nodes.Ref, nodes.Url, nodes.Note
_STOPS = ".:?!。：？"
_ENDING = lazy_regex(r"(?:[\s,;:，。：]|(?<!\.\w)\.)+$")  # "a.e." keeps its stop
# Of a clause: "(M1) ", "(iii) ", but not "(left) ".
_LABEL = lazy_regex(r"^\((?:[ivx]+|(?![a-z]{3})[^\s()]{1,6})\)\s*")
_CLAUSE = lazy_regex(
    r"(?i)\b(?:is|are|was|does|has|have|ist|sind|est|sont)\b|(?:(?<!\bSt)\.|[;?]) "
)
_ARTICLE = lazy_regex(r"^(?:The|the|An?|an?) (?=\w\w|$)")
_OPENS_CLAUSE = lazy_regex(r"(?i)(?:no|not|and|or|for|on|if|this|every|each|assum\w+|takes?) ")
_STRESS = lazy_regex(
    r"(?i)(?:(?:not|no|none|never|nothing|every|each|all|any|some|both|either|neither|only|if|iff"
    r"|and|or|but|for|the|an?|one|two|same|exactly|also|always|must|cannot|do|then|there|exists?"
    r"|this|that|at|with|without|here|before|after"
    r"|nicht|nie|kein\w*|alle[nrs]?|jede\w?|genau|dann|wenn|nur|und|oder|eine?[mnrs]?|für"
    r"|ne|pas|jamais|aucune?|tout\w*|tous|chaque|si|seulement|et|ou|une?|pour"
    r"|nunca|ning[uú]n\w?|tod[oa]s?|cada|s[oó]lo|para"
    r"|不|不是|不能|没有|所有|任意|每个|存在|唯一|当且仅当|且|或|注意|注|例|定义"
    r"|note|remark|example|definition|notation|convention|warning|caution|proof|given|claim"
    r"|(?:step|case) \w+|\d+)(?: |$))+"
)


def defined_terms(sections: Iterable[Section]) -> tuple[Prose, ...]:
    """In the statement. Each holds only text, math, code and italics."""
    stated = (block for s in sections if s.role == "statement" for block in s.blocks)
    return tuple(_in_blocks(stated))


def _in_blocks(blocks: Iterable[Node]) -> Iterator[Prose]:
    for block in blocks:
        if isinstance(block, (nodes.Paragraph, nodes.Cell)):
            yield from _in_prose(block.children)
        elif isinstance(block, nodes.Captioned):
            yield from _in_blocks([block.block])
        elif not isinstance(block, _SKIPPED):
            yield from _in_blocks(getattr(block, "children", ()))


def _in_prose(prose: Prose) -> Iterator[Prose]:
    for index, piece in enumerate(prose):
        if type(piece) is not Emphasis:
            continue
        if not piece.strong:
            yield from _in_prose(piece.children)
        elif not _is_heading(prose[:index], piece.children, prose[index + 1 : index + 2]):
            term = _trimmed(piece.children)
            if _is_term(term):
                yield term


def _is_heading(before: Prose, bold: Prose, after: Prose) -> bool:
    """Whether it is a sentence of its own, as "**Notation.**" is."""
    above = _words(before[-2:]).rstrip()
    opens = not _LABEL.sub("", above) or above[-1] in ".?!。"
    return opens and (_words(bold).endswith(tuple(_STOPS)) or _words(after).startswith("."))


def _trimmed(bold: Prose) -> Prose:
    term = list(bold) or [""]
    if isinstance(term[0], str):
        term[0] = _ARTICLE.sub("", _LABEL.sub("", term[0])) if " " in term[0] else term[0]
    if isinstance(term[-1], str):
        term[-1] = _ENDING.sub("", term[-1])
    return tuple(filter(None, term))


def _is_term(term: Prose) -> bool:
    words = _words(term)
    if not re.search(r"[\w$]", _LABEL.sub("", words)) or nodes.find(term, *_NO_PART):
        return False
    is_short = len(words.split()) <= _MOST_WORDS
    is_clause = _CLAUSE.search(words) or _OPENS_CLAUSE.match(words)
    return is_short and not is_clause and not _STRESS.fullmatch(words.replace(",", ""))


_NO_PART: tuple[type, ...] = (
    *(nodes.Ref, nodes.Url, nodes.Image, nodes.Citation),
    *(nodes.Mention, nodes.NoteRef, nodes.EquationRef, nodes.LineBreak),
)


def _words(prose: Sequence[Inline]) -> str:
    def shown(piece: Inline) -> str:
        if isinstance(piece, Emphasis):
            return _words(piece.children)
        return piece.replace("\n", " ") if isinstance(piece, str) else _FORMULA

    return "".join(map(shown, prose))
