"""Conditionals and the other primitives that choose what is read next.

A test that needs TeX's registers can't be decided. It passes through with both of its branches,
and so stays visible.
"""

import operator
import re

from porism.authoring.importer.macros import NO_VALUE, TRUE, Macros
from porism.authoring.importer.notes import Notes
from porism.authoring.importer.tokens import PARAGRAPH, Stream, Token, made, untokenize
from porism.tex.macros import Macro

_ENGINES = {"pdf": True, "PDFTeX": True, "xetex": False, "XeTeX": False, "luatex": False}
_TESTS = "x num dim odd case cat defined csname mmode vmode hmode void hbox vbox inner eof"
_PRIMITIVES = {"if", *(f"if{test}" for test in _TESTS.split())}
_COMPARE = {"<": operator.lt, "=": operator.eq, ">": operator.gt}
_XPARSE = re.compile(r"\\If(Boolean|NoValue|Value|Blank)(TF|T|F)")
_EMPTY = ("\\ifblank", "\\ifstrempty")
_SILENT = ("\\relax", "\\protect", "\\global", "\\long", "\\noexpand", "\\ignorespaces", "\\unskip")


class Conditionals:
    def __init__(self, macros: Macros, notes: Notes) -> None:
        self._macros, self._notes = macros, notes
        flags = {"true": True, "false": False, "plastex": True, **_ENGINES}
        self._flags = {f"\\if{name}": value for name, value in flags.items()}
        self._open: list[bool] = []  # for each open conditional, whether it was decided

    def read(self, token: Token, stream: Stream, in_math: bool) -> bool:
        """Acts on `token` if it is ours, and says whether it is used up."""
        name = token.text
        if name in ("\\else", "\\fi"):
            decided = bool(self._open) and self._open[-1]
            if decided and name == "\\else":
                self._skip(token, stream, "\\fi")
            if self._open and (decided or name == "\\fi"):
                self._open.pop()
            return decided
        if self._opens(name):
            holds = self._test(name, stream, in_math)
            if holds is not False or self._skip(token, stream, "\\else") == "\\else":
                self._open.append(holds is not None)
            return holds is not None
        setter = re.fullmatch(r"\\(.+)(true|false)", name)
        if setter and f"\\if{setter[1]}" in self._flags:
            self._flags[f"\\if{setter[1]}"] = setter[2] == "true"
        elif name == "\\newif":
            self._flags[stream.word()] = False
        elif name in ("\\newboolean", "\\newbool", "\\newtoggle", "\\togglefalse", "\\boolfalse"):
            self._flags[f"\\if{stream.word()}"] = False
        elif name in ("\\setboolean", "\\toggletrue", "\\booltrue"):
            flag = f"\\if{stream.word()}"
            self._flags[flag] = name != "\\setboolean" or stream.word() == "true"
        elif name == "\\csname":
            stream.push(
                [token._replace(text="\\" + self._text(stream.until("\\endcsname")), gap="")]
            )
        elif name == "\\expandafter":
            first, second = stream.single(), stream.single()
            if (
                second
                and not self._macros.expand(second, stream)
                and not self.read(second, stream, in_math)
            ):
                stream.push([second])
            stream.push([first] if first else [])
        else:
            return name in _SILENT or self._choose(token, stream)
        return True

    def _opens(self, name: str) -> bool:
        return name in self._flags or name[1:] in _PRIMITIVES or name.startswith("\\if@")

    def _skip(self, start: Token, stream: Stream, stop: str) -> str:
        depth, skipped = 0, []
        for token in stream:
            skipped.append(token)
            if not depth and token.text in (stop, "\\fi"):
                return token.text
            depth += self._opens(token.text) - (token.text == "\\fi")
        if not start.place.in_package:
            self._notes.at(start.place, f"{start.text} has no \\fi; the text after it is kept")
        stream.spend(len(skipped), start)
        stream.push(skipped)
        return ""

    def _test(self, name: str, stream: Stream, in_math: bool) -> bool | None:
        if name == "\\ifmmode":
            return in_math
        if name == "\\ifdefined":
            return self._macros.get(stream.word()) is not None
        if name == "\\ifx":
            return self._meaning(stream.single()) == self._meaning(stream.single())
        if name == "\\if" and stream.accept("\\relax"):  # \if\relax\detokenize{#1}\relax
            stream.accept("\\detokenize")
            return untokenize(stream.until("\\relax")) in ("", "{}")
        if name == "\\ifnum":
            return self._compare(stream)
        return self._flags.get(name)

    def _compare(self, stream: Stream) -> bool | None:
        tokens = []
        for token in stream:
            tokens.append(token)
            if token.text == PARAGRAPH or len(tokens) > 12:
                break
        for end in range(len(tokens), 0, -1):
            if test := re.fullmatch(r"(-?\d+) ?([<=>]) ?(-?\d+)", self._text(tokens[:end])):
                stream.push(tokens[end:])
                return bool(_COMPARE[test[2]](int(test[1]), int(test[3])))
        stream.push(tokens)
        return None

    def _meaning(self, token: Token | None) -> str:
        name = token.text if token else ""
        macro = self._macros.get(name)
        if macro or name in ("\\empty", "\\@empty"):
            return "->" + untokenize((macro or Macro([])).body)
        return "undefined" if name.startswith("\\") and name != "\\relax" else name

    def _text(self, tokens: list[Token]) -> str:
        """Tokens as text, with the macros that take no arguments replaced once."""
        bodies = ((self._macros.get(token.text) or Macro([token])).body for token in tokens)
        return "".join(map(untokenize, bodies)).strip()

    def _choose(self, token: Token, stream: Stream) -> bool:
        """The conditionals that take their branches as arguments."""
        name, branches = token.text, "TF"
        if xparse := _XPARSE.fullmatch(name):
            value, branches = stream.word(), xparse[2]
            holds = value == {"Boolean": TRUE, "Blank": ""}.get(xparse[1], NO_VALUE)
            holds ^= xparse[1] == "Value"
        elif name in _EMPTY:
            holds = not stream.word()
        elif name in ("\\iftoggle", "\\ifbool"):
            holds = self._flags.get(f"\\if{stream.word()}", False)
        elif name == "\\@ifundefined":
            holds = self._macros.get(f"\\{stream.word()}") is None
        elif name in ("\\@ifstar", "\\@ifnextchar"):
            wanted = "*" if name == "\\@ifstar" else stream.word()
            yes, no, found = stream.argument(), stream.argument(), stream.accept(wanted)
            stream.push(yes + made(wanted, token) * (name != "\\@ifstar") if found else no)
            return True
        elif name == "\\ifthenelse":
            test = stream.argument()
            decided = self._ifthen(self._text(test))
            if decided is None:
                stream.push(made("{", token) + test + made("}", token))
                return False
            holds = decided
        else:
            return False
        chosen = {branch: stream.argument() for branch in branches}
        stream.push(chosen.get("T" if holds else "F", []))
        return True

    def _ifthen(self, test: str) -> bool | None:
        if equal := re.fullmatch(r"\\equal\s*\{(.*)\}\s*\{([^{}]*)\}", test):
            return equal[1] == equal[2]
        if empty := re.fullmatch(r"\\isempty\s*\{(.*)\}", test):
            return not empty[1]
        flag = re.fullmatch(r"\\boolean\s*\{(.*)\}", test)
        return self._flags.get(f"\\if{flag[1]}") if flag else None
