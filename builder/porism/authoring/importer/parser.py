"""Expanded LaTeX to a tree, by pylatexenc.

pylatexenc expands no macro, and on unbalanced input it drops text or swallows the rest. So it is
given a `Script`: always balanced, with formulas and verbatim text set aside.
"""

import re
from typing import Any

from pylatexenc import latexwalker
from pylatexenc.macrospec import EnvironmentSpec, LatexContextDb, MacroSpec

from porism.authoring.importer.kinds import Theorems
from porism.authoring.importer.nodes import Code, Command, Node, Nodes
from porism.authoring.importer.notes import Notes, Place
from porism.authoring.importer.vocabulary import COMMANDS, ENVIRONMENTS
from porism.faults import Refusal

MAX_DEPTH = 40
_ASIDE = "\\\0"
_PLAIN = re.compile(r"\s*+[^\\{}\[\]*]+")


class Script:
    def __init__(self, notes: Notes) -> None:
        self._notes = notes
        self._parts: list[str] = []
        self._marks: dict[int, Place | Node] = {}  # by index into the parts
        self._open: list[tuple[str, Place]] = []  # environments, and groups as ""
        self._brackets: list[list[int]] = [[]]  # in each of those, the `[` not yet closed
        self.environments: set[str] = set()

    def text(self, text: str) -> None:
        if text == "[":
            self._brackets[-1].append(len(self._parts))
        elif text == "]" and self._brackets[-1]:
            self._brackets[-1].pop()
        elif text == "\n\n":
            self._settle_brackets()
        self._parts.append(text)

    def command(self, text: str, place: Place) -> None:
        self._marks[len(self._parts)] = place
        self._parts.append(text + " " * text[-1].isalpha())

    def aside(self, node: Node) -> None:
        self._marks[len(self._parts)] = node
        self._parts.append(_ASIDE)

    def begin(self, name: str, place: Place) -> None:
        if len(self._open) >= MAX_DEPTH:
            message = f"groups and environments nest more than {MAX_DEPTH} deep. Is one left open?"
            raise Refusal(f"{place}: {message}")
        self.command(f"\\begin{{{name}}}" if name else "{", place)
        self.environments.add(name)
        self._open.append((name, place))
        self._brackets.append([])

    def end(self, name: str, place: Place) -> int:
        """Closes `name` and whatever is open inside it. Returns how many that makes."""
        names = [each for each, _ in self._open]
        if name not in (names if name else names[-1:]):
            typed = f"\\end{{{name}}}" if name else "}"
            self._notes.at(place, f"{typed} closes nothing; it is shown as typed")
            self.aside(Code(typed))
            return 0
        count = names[::-1].index(name) + 1
        self.close(count - 1)
        self._close()
        return count

    def is_open(self, name: str) -> bool:
        return any(each == name for each, _ in self._open)

    def close(self, count: int) -> None:
        for inner, opened in self._open[::-1][:count]:
            typed = f"\\begin{{{inner}}}" if inner else "{"
            self._notes.at(opened, f"{typed} is never closed")
            self._close()

    def _close(self) -> None:
        name, _ = self._open.pop()
        self._settle_brackets()
        self._brackets.pop()
        self._parts.append(f"\\end{{{name}}}" if name else "}")

    def _settle_brackets(self) -> None:
        """`[0, 1)` must not open an optional argument."""
        while self._brackets[-1]:
            index = self._brackets[-1].pop()
            self._parts[index], self._marks[index] = _ASIDE, "["

    def parse(self, theorems: Theorems) -> Nodes:
        self.close(len(self._open))
        self._settle_brackets()
        marks, position = {}, 0
        for index, part in enumerate(self._parts):
            if index in self._marks:
                marks[position] = self._marks[index]
            position += len(part)
        environments = ENVIRONMENTS | {
            name: "[" for name in self.environments if theorems.get(name)
        }
        context = LatexContextDb()
        context.add_context_category(
            "porism",
            macros=[MacroSpec(name, signature) for name, signature in COMMANDS.items()],
            environments=[EnvironmentSpec(*each) for each in environments.items()],
        )
        walker = _Walker("".join(self._parts) + "\n", context)
        return _Tree(marks).nodes(walker.get_latex_nodes()[0])


class _Walker(latexwalker.LatexWalker):  # type: ignore[misc]
    """Takes plain text a stretch at a time. A letter at a time, it is most of the cost."""

    def get_token(self, pos: int, *args: Any, environments: bool = True, **options: Any) -> Any:
        if environments and (plain := _PLAIN.match(self.s, pos)):  # else it wants one argument
            return latexwalker.LatexToken("char", plain[0], pos, len(plain[0]), pre_space="")
        return super().get_token(pos, *args, environments=environments, **options)


class _Tree:
    def __init__(self, marks: dict[int, Place | Node]) -> None:
        self._marks = marks
        self._place = Place("", 0)

    def nodes(self, parsed: list[Any]) -> Nodes:
        return [node for each in parsed for node in self._node(each)]

    def _node(self, parsed: Any) -> Nodes:
        if isinstance(parsed, latexwalker.LatexCharsNode):
            return [parsed.chars]
        mark = self._marks.get(parsed.pos, self._place)
        if not isinstance(mark, Place):
            return [mark]
        self._place = mark
        if isinstance(parsed, latexwalker.LatexGroupNode):
            body = self.nodes(parsed.nodelist)
            return (
                [Command("", mark, body=body)] if parsed.delimiters[0] == "{" else ["[", *body, "]"]
            )
        given: dict[str, list[Nodes]] = {"*": [], "[": [], "{": []}
        read = parsed.nodeargd
        for kind, each in zip(read.argspec, read.argnlist, strict=True) if read else ():
            if each is not None:
                given[kind].append(self.nodes(getattr(each, "nodelist", [each])))
        options, arguments = tuple(map(_unbraced, given["["])), tuple(given["{"])
        if isinstance(parsed, latexwalker.LatexMacroNode):
            return [Command(parsed.macroname, mark, options, arguments, starred=bool(given["*"]))]
        return [
            Command(parsed.environmentname, mark, options, arguments, self.nodes(parsed.nodelist))
        ]


def _unbraced(option: Nodes) -> Nodes:
    """Braces round a whole optional argument only protect its brackets."""
    only = option[0] if len(option) == 1 else None
    return only.body or [] if isinstance(only, Command) and not only.name else option
