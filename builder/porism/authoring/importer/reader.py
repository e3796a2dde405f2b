"""Reads a LaTeX project as TeX would: expands each token, and hands on what is left of it."""

from functools import partial

from porism.authoring.importer.blanks import with_blanks
from porism.authoring.importer.body import Body
from porism.authoring.importer.conditionals import Conditionals
from porism.authoring.importer.counters import Counters
from porism.authoring.importer.definitions import Definitions
from porism.authoring.importer.extensions import expand_extension
from porism.authoring.importer.formulas import FormulaReader
from porism.authoring.importer.groups import Groups
from porism.authoring.importer.hidden import Hidden
from porism.authoring.importer.inputs import Inputs
from porism.authoring.importer.kinds import Theorems
from porism.authoring.importer.lists import Markers
from porism.authoring.importer.macros import Macros
from porism.authoring.importer.nodes import Nodes
from porism.authoring.importer.notes import Notes
from porism.authoring.importer.numbers import Numbers
from porism.authoring.importer.packages import Packages
from porism.authoring.importer.parser import Script
from porism.authoring.importer.pictures import Pictures
from porism.authoring.importer.preamble import Preamble
from porism.authoring.importer.primitives import Primitives
from porism.authoring.importer.registers import Registers
from porism.authoring.importer.slides import Slides
from porism.authoring.importer.sources import Sources
from porism.authoring.importer.stored import Stored
from porism.authoring.importer.table import MacroTable, Notation
from porism.authoring.importer.title_page import TitlePage
from porism.authoring.importer.tokens import Stream, Token
from porism.authoring.importer.white import without_white


class LatexReader:
    def __init__(self, sources: Sources, notation: Notation, notes: Notes) -> None:
        stream, macros, theorems = Stream(), Macros(notes), Theorems()
        table, script = MacroTable(macros, notation), Script(theorems, notes)
        counters, registers = Counters(macros, notes), Registers()
        numbers, markers = Numbers(counters, theorems, macros), Markers(macros, counters)
        inputs = Inputs(sources, stream, macros, notes)
        packages = Packages(inputs, stream, macros, notes)
        definitions = Definitions(macros, theorems, counters, inputs.verbatim)
        conditionals = Conditionals(macros, packages, notes)
        macros.expandable += [conditionals.read, counters.expand, partial(expand_extension, macros)]
        stored = Stored(macros, notes)
        macros.expandable.append(stored.read)
        pictures = Pictures(stream, macros, registers, notes)
        slides = Slides(packages.options, notes)
        preamble = Preamble(sources, stream, macros, inputs, definitions, conditionals)
        primitives = Primitives(
            stream, macros, definitions, conditionals, counters, registers,
            markers, pictures, slides, packages, inputs, preamble, notes,
        )  # fmt: skip
        formulas = FormulaReader(stream, macros, table, numbers, pictures, primitives, notes)
        hidden = Hidden(stream, macros, theorems, packages, notes)
        groups = Groups(
            stream, macros, script, formulas, pictures, numbers, markers,
            slides, stored, packages, preamble, hidden, notes,
        )  # fmt: skip
        self._body = Body(
            stream, script, groups, formulas, pictures, counters,
            numbers, markers, packages, preamble, notes,
        )  # fmt: skip
        self._stream, self._macros, self._table, self._script = stream, macros, table, script
        self._preamble, self._primitives, self._pictures = preamble, primitives, pictures
        self._stored, self._notes = stored, notes
        self._text_macros: set[str] = set()
        self.theorems, self.packages = theorems, packages
        self.title_page, self.equation_names = TitlePage(macros, stream), primitives.equation_names
        inputs.open(sources.main)
        packages.stand_in("latex.sty")

    def read(self) -> tuple[Nodes, dict[str, str]]:
        """The document's body, and the new entries of the macro table."""
        for token in self._stream:
            if token.text[0] == "\\" and self._carry_out(token):
                continue
            if self._preamble.is_open or token.place.in_standin:
                self._preamble.read(token)
            else:
                self._body.read(token)
        self._pictures.note_unused()
        added = self._table.added(self._text_macros | self._macros.settings)
        document = self._stored.settled(self._script.parse())
        if self._primitives.has_colour:
            document = without_white(document, self._notes)
        return with_blanks(document), added

    def counted_on(self) -> set[str]:
        return self._table.counted_on()

    def _carry_out(self, token: Token) -> bool:
        """Expands a macro, or runs a command that leaves no text."""
        if not self._macros.called_by(token):
            if self._primitives.read(token, in_math=False):
                return True
            if self._preamble.is_open and not self._preamble.documents:
                self._preamble.show(self.title_page.watch(token, in_preamble=True))
            return False
        own = self.title_page.watch(token, self._preamble.is_open)
        self._macros.expand(token, self._stream)
        self._preamble.show(own)
        if not self._preamble.is_open:
            self._text_macros.add(token.text)
        return True
