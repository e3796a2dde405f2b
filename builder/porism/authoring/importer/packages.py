"""Classes and packages. A project's own are read, and `standins/` has our account of others."""

import re
from collections.abc import Container
from functools import cache
from pathlib import Path

from porism.authoring.importer.inputs import Inputs
from porism.authoring.importer.macros import Macros
from porism.authoring.importer.notes import Notes
from porism.authoring.importer.options import Options
from porism.authoring.importer.sources import Unavailable
from porism.authoring.importer.tokens import Lexer, Stream, Token, made, untokenize
from porism.faults import Refusal

_STANDINS = Path(__file__).with_name("standins")
# A project may carry copies of these. Porism has its own idea of what they define.
_STANDARD = re.compile(
    r"ams\w+|mathtools|hyperref|cleveref|thmtools|tikz(-cd)?|enumitem|blueprint|siunitx|ifthen"
    r"|etoolbox|comment|algorithm\w*|algpseudocode|natbib|babel|kvoptions"
)
# These are not read either, but are known to have no solutions.
_PLAIN = re.compile(
    r"article|geometry|graphicx?|x?color|inputenc|fontenc|fontspec|lmodern|microtype|url|booktabs"
    r"|array|bm|bbm|mathrsfs|multicol|float|(sub)?caption|enumerate|fullpage|parskip|setspace|xy"
    r"|pgfplots|listings|verbatim|xspace|xparse|latexsym|times|biblatex|makeidx|cancel"
)
_LIKE = {
    **dict.fromkeys(("report", "ctexbook", "ctexrep"), "book"),
    **dict.fromkeys(("svmono", "extbook", "extreport", "tufte-book", "gsm-l"), "book"),
    "scrreprt": "scrbook",
    "svjour3": "llncs",
    "glossaries-extra": "glossaries",
    "versions": "version",
}
_IN_CHAPTERS = ("section", "equation", "figure", "table")
_LOADERS = {
    **dict.fromkeys(("\\usepackage", "\\RequirePackage", "\\RequirePackageWithOptions"), ".sty"),
    **dict.fromkeys(("\\documentclass", "\\LoadClass", "\\LoadClassWithOptions"), ".cls"),
}


@cache
def _standin(file: str) -> list[Token]:
    path = _STANDINS / file
    is_there = re.fullmatch(r"[\w-]+\.\w+", file) and path.is_file()
    return (
        list(Lexer(path.read_text("utf-8"), f"<{path.stem}>{path.suffix}", {})) if is_there else []
    )


class Packages:
    def __init__(self, inputs: Inputs, stream: Stream, macros: Macros, notes: Notes) -> None:
        self._inputs, self._stream, self._macros, self._notes = inputs, stream, macros, notes
        self.options = Options(stream, macros)
        self.unread: list[str] = []  # which may define anything

    @property
    def loaded(self) -> dict[str, list[str]]:
        """The options of each class and package, by its name alone."""
        return {file[:-4]: options for file, options in self.options.given.items()}

    def stand_in(self, file: str) -> None:
        self._stream.push(_standin(file))

    def add_chapters(self, at: Token) -> None:
        """To a class that was not known to have them. The author's own formats stay."""
        formats = {f"\\the{name}": self._macros.get(f"\\the{name}") for name in _IN_CHAPTERS}
        for name, macro in formats.items():
            if macro and macro.body and not macro.body[0].place.in_standin:
                self._stream.push([*made(f"\\gdef{name}{{", at), *macro.body, *made("}", at)])
        self.stand_in("book.cls")

    def has_babel(self, languages: Container[str]) -> bool:
        given = self.options.given
        named = [*self.loaded, *given.get("babel.sty", []), *self.options.of_document]
        return any(name.removeprefix("main=") in languages for name in named)

    def read(self, token: Token, in_preamble: bool) -> bool:
        name, stream = token.text, self._stream
        if name not in _LOADERS or not (in_preamble or _LOADERS[name] == ".sty"):
            return self.options.read(token)
        options = self.options.listed(stream.optional() or [])
        if name == "\\documentclass":
            self.options.of_document += options
        elif name.endswith("WithOptions"):
            options = self.options.of_file(token)
        first, *others = untokenize(self._macros.expanded(stream.argument())).split(",")
        if others:  # one at a time, so that each finds the earlier ones loaded
            stream.push(made(f"{name}[{','.join(options)}]{{{','.join(others)}}}", token))
        self._load(first.strip(), _LOADERS[name], options, token)
        return True

    def _load(self, name: str, suffix: str, options: list[str], token: Token) -> None:
        stem = name.rpartition("/")[2]
        if not name or stem + suffix in self.options.given:
            return
        self.options.give(stem + suffix, options)
        standin = _standin(_LIKE.get(stem, stem) + suffix)
        if standin and (_STANDARD.fullmatch(stem) or not self._inputs.has_own(name, suffix)):
            self._stream.push(standin)
        elif not _STANDARD.fullmatch(stem):
            try:
                self._inputs.package(name, suffix)
            except Unavailable as problem:
                if not _PLAIN.fullmatch(stem):
                    self.unread.append(stem)
                if re.search(r"[/\\]", name):  # any other is taken to be installed with TeX
                    self._notes.at(token.place, f"the package '{name}' {problem}, and is not read")
            except Refusal as refusal:  # a publisher's class seldom holds the author's macros
                self.unread.append(stem)
                self._notes.at(token.place, f"a package is not read: {refusal}")
