"""The conventions that a text sets in words, and the formulas that each one reaches.

Words are a rough guide, so a convention only ever makes a verdict undecided.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache
from itertools import groupby
from typing import NamedTuple

from porism.model.conventions import Convention, Topic
from porism.model.documents import Setting
from porism.model.nodes import Code, Fact, Math, Node, Prose
from porism.read import convention_words as table
from porism.tex import Typesetter

_MOST_QUOTED = 80  # characters
_LONGEST_SIGN = 12
_DEFINES = re.compile(r" ?(?::=|≔|≝|≜|=|:?[⇔⟺]) ?")
_CHECKED = "✓"  # ends a formula that is claimed, which is thus no convention itself
_MOST_READ = 2000  # of a sentence


class _Found(NamedTuple):
    convention: Convention
    setting: Setting | None  # of its passage, unless it holds for the whole text
    is_recalled: bool  # by a fact, which is about another result


class Conventions:
    """Reads a text's passages in order. A notation holds for all of it, since its explanation
    often follows its use. A range or a number system holds as a hypothesis would."""

    def __init__(self, title: Prose, typesetter: Typesetter) -> None:
        self._typesetter = typesetter
        self._title = "".join(map(self._spelled, title))
        self._found: list[_Found] = []
        self._next = 0  # past the start of the last formula

    def read(
        self, nodes: Sequence[Node], setting: Setting, leaves: Iterable[tuple[int, Node]]
    ) -> None:
        is_recalled = any(isinstance(n, Fact) and not n.label.startswith("A") for n in nodes)
        sentences = [[leaf for _, leaf in group] for _, group in groupby(leaves, lambda p: p[0])]
        texts = [" ".join("".join(map(self._spelled, each)).split()) for each in sentences]
        # Few passages have a rule's keys, and its pattern costs far more to try.
        has = " ".join(texts).lower().__contains__
        rules = [rule for rule in table.RULES if any(map(has, rule.keys.split("|")))]
        for sentence, text in zip(sentences, texts, strict=True):
            for topic, found, is_local in _said(text[:_MOST_READ], rules, self._title):
                letters = tuple(filter(None, _letters(found)))
                convention = Convention(topic, _quoted(found[0]), self._next, letters)
                lasts = not is_local or _compiled(table.THROUGHOUT).search(text)
                self._found.append(_Found(convention, None if lasts else setting, is_recalled))
            starts = (leaf.start + 1 for leaf in sentence if isinstance(leaf, Math))
            self._next = max(starts, default=self._next)

    def at(self, start: int, setting: Setting) -> tuple[Convention, ...]:
        """Those that reach the formula that starts there."""
        return tuple(each.convention for each in self._found if _reaches(each, start, setting))

    def _spelled(self, leaf: Node) -> str:
        """A formula stands between dollar signs, as plain text."""
        if isinstance(leaf, Math):
            text = self._typesetter.text(leaf.tex).replace("$", "").rstrip(".,")
            text += _CHECKED * leaf.mark.startswith("check")
            return f" ${text}$ " if leaf.display else f"${text}$"
        if isinstance(leaf, Code):
            return f"${leaf.text.replace('$', '')}$"
        return leaf.replace("$", "") if isinstance(leaf, str) else " "


def _reaches(found: _Found, start: int, here: Setting) -> bool:
    if not (there := found.setting):
        return True
    if start < found.convention.start:
        return False
    if found.is_recalled:
        return here.passage == there.passage
    return there.part in (0, here.part, *here.cites)


def _said(
    text: str, rules: Iterable[table.Rule], title: str
) -> Iterator[tuple[Topic, re.Match[str], bool]]:
    """What a sentence sets, each with its words and whether it is local."""
    has = text.lower().__contains__
    for rule in rules:
        if any(map(has, rule.keys.split("|"))):
            for found in _compiled(rule.pattern).finditer(text):
                if not _compiled(table.DENIED).search(text, 0, found.start()):
                    yield rule.topic, found, rule.is_local
    for topic, found in _explained(text, title):
        yield topic, found, False


def _explained(text: str, title: str) -> Iterator[tuple[Topic, re.Match[str]]]:
    """The built-in signs that it explains, in any words but their usual ones."""
    if not any(_signs(typed) for typed in _compiled(table.SIGN).findall(text)):
        return
    for frame in table.FRAMES:
        for found in _compiled(frame).finditer(text):
            meanings = [found["meaning"] or ""]
            if body := _DEFINES.split(found["sign"], maxsplit=1)[1:]:
                # An item that is titled "The factorial" may define it in any terms.
                meanings += f"${body[0]}{text[found.end('sign') :]}", body[0], title
            for sign in _signs(found["sign"]):
                if not any(map(_compiled(table.USUAL.format(sign.name)).match, meanings)):
                    yield sign.topic, found


@lru_cache(maxsize=1 << 12)
def _signs(typed: str) -> list[table.Sign]:
    """Those that a formula shows or defines, or that some words name."""
    if not typed.startswith("$"):
        return [sign for sign in table.SIGNS if _compiled(sign.words).fullmatch(typed)]
    head = _DEFINES.split(typed.strip("$"))[0]
    is_short = 0 < len(head) <= _LONGEST_SIGN
    return [sign for sign in table.SIGNS if is_short and _compiled(sign.formula, 0).fullmatch(head)]


def _letters(found: re.Match[str]) -> Iterator[str | None]:
    return (text for name, text in found.groupdict().items() if name.startswith("letter"))


def _quoted(words: str) -> str:
    text = words.replace("$", "").replace(_CHECKED, "").strip(" ,:(")
    return text if len(text) <= _MOST_QUOTED else f"{text[:_MOST_QUOTED].rpartition(' ')[0]} …"


@cache
def _compiled(pattern: str, flags: int = re.I) -> re.Pattern[str]:
    """On first use, so that a text with no claims pays for none."""
    return re.compile(pattern, flags)
