"""What `\\begin`, `\\end` and braces do, as the text is read."""

import re
from dataclasses import dataclass, field

from porism.authoring.importer.characters import plain_text
from porism.authoring.importer.columns import open_cells
from porism.authoring.importer.environments import HIDE
from porism.authoring.importer.formulas import FormulaReader
from porism.authoring.importer.hidden import Hidden
from porism.authoring.importer.keys import keyed
from porism.authoring.importer.lists import Markers
from porism.authoring.importer.macros import Macros, Xparse
from porism.authoring.importer.nodes import Code
from porism.authoring.importer.notes import Notes
from porism.authoring.importer.numbers import Numbers
from porism.authoring.importer.packages import Packages
from porism.authoring.importer.parser import Script
from porism.authoring.importer.pictures import Pictures
from porism.authoring.importer.preamble import Preamble
from porism.authoring.importer.slides import Slides
from porism.authoring.importer.stored import STORE, Stored
from porism.authoring.importer.tokens import Stream, Token, made, untokenize
from porism.authoring.importer.vocabulary import (
    ANSWERS,
    DECLARATIONS,
    DISPLAYS,
    LISTS,
    LITERAL,
    OPAQUE,
    PICTURES,
    TABLES,
)
from porism.tex.macros import Macro

_TITLE_KEYS = {"tcolorbox": "title", "mdframed": "frametitle"}
_BODY = "\\\0body"  # marks where the text of an environment starts, if that may be hidden
_ENVIRONMENT_NAME = re.compile(r"[\w*._-][\w* ._-]*")


@dataclass
class Groups:
    stream: Stream
    macros: Macros
    script: Script
    formulas: FormulaReader
    pictures: Pictures
    numbers: Numbers
    markers: Markers
    slides: Slides
    stored: Stored
    packages: Packages
    preamble: Preamble
    hidden: Hidden
    notes: Notes
    _may_hide: bool = False  # whether an environment is beginning whose code holds \comment
    _hides: bool = False  # whether that has been called
    _listing: list[str] = field(default_factory=list)  # those round a quoted \begin{document}

    def read(self, token: Token) -> bool:
        """Acts on `token` if it opens, closes or hides a group."""
        text, stream = token.text, self.stream
        if text == "{":
            self._begin("", token)
        elif text == "}":
            self._end("", token)
        elif text in ("\\begin", "\\end"):
            self._environment(token, stream.word())
        elif text == "\\endproof" and "proof" in self.script.environments:
            self._end("proof", token)
        elif text == "\\setbox" and self._hides:
            stream.until("\\bgroup")
            stream.push(made("{", token))
        elif text == HIDE and self._may_hide:
            self._hides = True
        elif text == _BODY:
            self._skip_hidden(token)
        else:
            return self.hidden.skips_command(token)
        return True

    def _skip_hidden(self, token: Token) -> None:
        if self._hides:
            self.stream.up_to_end(token)
        self._may_hide = self._hides = False

    def _environment(self, token: Token, name: str) -> None:
        stream, begins = self.stream, token.text == "\\begin"
        call = token._replace(text=f"{token.text}{{{name}}}")
        if self.macros.environment(token, name):
            self._authors_environment(call, begins)
        elif name == "document":
            self._document(call, begins)
        elif not _ENVIRONMENT_NAME.fullmatch(name):
            self.notes.at(token.place, f"{call.text} is not understood; it is shown as typed")
            self.script.aside(Code(call.text))
        elif name in DECLARATIONS:
            stream.push(made(f"{{\\{name} " if begins else "}", token))
        elif not begins:
            self._end(name, token)
        elif self.hidden.skips_environment(token, name):
            return
        elif name in DISPLAYS or name == "math":
            self.script.aside(*self.formulas.formula(token, name))
        elif name in PICTURES or name in OPAQUE:
            self.script.aside(self.pictures.figure(token, name))
        elif name in ("numcases", "subnumcases"):
            self.script.aside(*self.formulas.numbered_cases(token, name))
        elif name in TABLES:
            self._begin(name, token)
            open_cells(name, self.macros, token, stream)
        elif name == "picture":
            self.script.aside(*self.pictures.plain(token))
        elif name == "algorithmic":
            self._begin(name, token)
            self.packages.stand_in("algorithmic.sty")
        elif name.rstrip("*") == "algorithm" and "algorithm2e" in self.packages.loaded:
            self._begin(name, token)
            stream.optional()
            self.packages.stand_in("algorithm2e-lines.sty")
        elif name in _TITLE_KEYS:
            title = keyed(untokenize(stream.optional() or [])).get(_TITLE_KEYS[name])
            self._begin(name, token)
            stream.push(made(f"[]\\textbf{{{title}}}\\par " if title else "[]", token))
        elif name == STORE:
            self.macros.enter()
            self.script.begin(name, token.place, self.stored.open(stream))
        elif name == "restatable":
            self._restatable(token)
        elif name == "proof":
            self._begin(name, token)
            self._name_proof(token)
        else:
            self._begin(name, token)

    def _document(self, call: Token, begins: bool) -> None:
        around = self.script.environments
        if self.preamble.is_quoted(call) if begins else around and around == self._listing:
            self._listing = around if begins else []
            self.notes.at(call.place, f"{call.text} is inside the document; it is shown as typed")
            self.script.aside(Code(call.text))
        elif begins:
            self.preamble.documents.append(call.place.file)
        else:
            self.preamble.end_document(call)

    def _authors_environment(self, call: Token, begins: bool) -> None:
        """It is a group, which ends any \\itshape with the environment."""
        stream, macro = self.stream, self.macros.get(call.text)
        assert macro
        code = macro.expansion(stream, call._replace(within=call.within | {call.text}))
        if begins and self.macros.reaches(macro, HIDE):
            self._may_hide = True
            code.append(call._replace(text=_BODY, within=call.within | {call.text}))
        stream.push([*made("{", call), *code] if begins else [*code, *made("}", call)])

    def _name_proof(self, token: Token) -> None:
        """A `\\proofname` that changes within the text may name the result. One from the preamble
        is only the usual word, unless it makes solutions of the proofs."""
        name = self.macros.get("\\proofname")
        if name and not self.stream.has_option():
            code = self.macros.expanded(name.body)
            word = plain_text(untokenize(code)).strip(" .:").lower()
            if name is not self.preamble.proof_name or word in ANSWERS:
                self.stream.push([*made("[{", token), *code, *made("}]", token)])

    def _restatable(self, token: Token) -> None:
        """The result is stated once, and the command that would repeat it links to it."""
        stream = self.stream
        title, name, command = untokenize(stream.optional() or []), stream.word(), stream.word()
        link = f"\\par\\Cref{{{command}}}\\restates{{{command}}}\\par"
        repeat = Macro(made(link, token), (Xparse("flag", ("*",)),))
        self.macros.define(f"\\{command}", repeat, everywhere=True)
        body = stream.environment("restatable")
        end = made(f"\\label{{{command}}}\\end{{{name}}}", token)
        stream.push([*made(f"\\begin{{{name}}}[{{{title}}}]", token), *body, *end])

    def _begin(self, name: str, token: Token) -> None:
        self.macros.enter()
        if name in LITERAL:
            self.stream.read_literally(True)
        if name:
            self.slides.skip(self.stream)
        number = self.numbers.of_environment(name, token, self.stream) if name else ""
        self.script.begin(name, token.place, number)
        if name in LISTS:
            self.markers.begin(token, self.stream, self.script.environments)

    def _end(self, name: str, token: Token) -> None:
        if name in LITERAL:
            self.stream.read_literally(False)
        for _ in range(self.script.end(name, token.place)):
            self.macros.leave()
