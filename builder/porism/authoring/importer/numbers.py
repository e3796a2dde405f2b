"""The number that LaTeX would print on a result, so that "Proof of Theorem 2.1" can be matched.

It is never shown: the site numbers items in its own way.
"""

import re
from collections import Counter

from porism.authoring.importer.lists import COUNTERS, marker
from porism.authoring.importer.nodes import Command, name_in

_PARTS = re.compile(rf"\\the([A-Za-z]+) ?|\\({'|'.join(COUNTERS)})\s*\{{([^{{}}]*)\}}")


class Numbers:
    def __init__(self) -> None:
        self.formats: dict[str, str] = {}  # by counter, what its \the command stands for
        self._parents: dict[str, str] = {}
        self._values = Counter[str]()
        self._top = "section"
        self.within("subsection", "section")
        self.within("subsubsection", "subsection")

    def within(self, counter: str, parent: str) -> None:
        self._parents[counter] = parent
        self.formats[counter] = f"\\the{parent}.\\arabic{{{counter}}}"

    def follow(self, node: Command) -> None:
        """Takes note of a heading, or of a command that sets a counter."""
        counter = name_in(node.arguments[0]) if node.arguments else ""
        if node.name in ("chapter", "section", "subsection", "subsubsection") and not node.starred:
            if node.name == "chapter" and self._top != "chapter":
                self._top = "chapter"
                self.within("section", "chapter")
            self.step(node.name)
        elif node.name == "appendix":
            self._values[self._top], self.formats[self._top] = 0, f"\\Alph{{{self._top}}}"
        elif node.name in ("stepcounter", "refstepcounter"):
            self.step(counter)
        elif node.name in ("setcounter", "addtocounter"):
            if re.fullmatch(r"-?\d{1,6}", value := name_in(node.argument)):
                kept = self._values[counter] * (node.name == "addtocounter")
                self._values[counter] = kept + int(value)
            else:
                self.formats[counter] = "?"

    def step(self, counter: str) -> str:
        """The next number, or nothing if it can't be known."""
        self._values[counter] += 1
        reset = {counter}
        while inner := {each for each, up in self._parents.items() if up in reset} - reset:
            reset |= inner
        for each in reset - {counter}:
            self._values[each] = 0
        number = self._printed(counter, ())
        # Equations are not counted here, so neither is a result that shares their counter.
        is_known = counter not in ("", "equation") and re.fullmatch(r"[\w.-]+", number)
        return number if is_known else ""

    def _printed(self, counter: str, outer: tuple[str, ...]) -> str:
        def part(found: re.Match[str]) -> str:
            if found[1]:
                return self._printed(found[1], (*outer, counter))
            return marker(f"<{COUNTERS[found[2]]}>", self._values[found[3]])

        text = self.formats.get(counter, f"\\arabic{{{counter}}}")
        if counter in outer or len(outer) > 4 or len(text) > 80:
            return "?"
        return _PARTS.sub(part, text)
