"""Solutions that only a package which was not read can have defined. It may well hide them."""

import re
from dataclasses import dataclass, field

from porism.authoring.importer.kinds import Theorems
from porism.authoring.importer.macros import Macros
from porism.authoring.importer.notes import Notes
from porism.authoring.importer.packages import Packages
from porism.authoring.importer.tokens import Stream, Token
from porism.authoring.importer.vocabulary import ANSWERS

_NAME = re.compile(r"(?i).*(?:solution|answer|l(?:ö|oe)sung|corrig|solucion|markscheme).*")
_PRINTING = {"beamer", "llncs", "svjour3", "svmono"}  # classes whose solution is like a theorem
_MOST_NAMED = 4  # packages, in a note


@dataclass
class Hidden:
    stream: Stream
    macros: Macros
    theorems: Theorems
    packages: Packages
    notes: Notes
    _noted: set[str] = field(default_factory=set)

    def skips_environment(self, token: Token, name: str) -> bool:
        is_defined = self.macros.get(f"\\begin{{{name}}}") or self.theorems.is_declared(name)
        is_printed = name == "solution" and not _PRINTING.isdisjoint(self.packages.loaded)
        if is_defined or is_printed or not self._may_hide(token, name):
            return False
        self.stream.environment(name)
        self._note(token, f"'{name}'", f"\\newenvironment{{{name}}}{{}}{{}}")
        return True

    def skips_command(self, token: Token) -> bool:
        """One that is given its text, as in \\solution{…}."""
        stream = self.stream
        if not self._may_hide(token, token.text[1:]) or stream.peek() not in ("{", "["):
            return False
        stream.optional()
        while stream.peek() == "{":
            stream.argument()
        self._note(token, token.text, f"\\newcommand{token.text}[1]{{#1}}")
        return True

    def _may_hide(self, token: Token, name: str) -> bool:
        if not self.packages.unread or token.place.in_standin:
            return False
        return name.lower().rstrip("*") in ANSWERS or bool(_NAME.fullmatch(name))

    def _note(self, token: Token, what: str, definition: str) -> None:
        if what not in self._noted:
            self._noted.add(what)
            unread = self.packages.unread
            names = ", ".join(unread[-_MOST_NAMED:]) + ", …" * (len(unread) > _MOST_NAMED)
            self.notes.at(
                token.place,
                f"{what} may be hidden by a package that is not read ({names}), so each is left "
                f"out. To import them, put the package beside the source, or define {definition}",
            )
