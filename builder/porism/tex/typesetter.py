"""A project's macros, and the formulas set with them."""

import html
import re
from collections.abc import Iterable, Mapping

from porism.model.patterns import lazy_regex
from porism.tex import native
from porism.tex.expansion import CONTROLS, DEFINERS, command_name, expand, parse_macro
from porism.tex.layout import lay_out
from porism.tex.macros import Macro
from porism.tex.percent import check_percent_signs
from porism.tex.plain import plain
from porism.tex.polish import polish
from porism.tex.supplied import supplied
from porism.tex.tokens import (
    MAX_DEPTH,
    MathError,
    Tokens,
    UnknownCommand,
    check_depth,
    commands,
    join,
    tokenize,
)
from porism.tex.translate import HANDLED, translate

# A formula's commands, and anything else that keeps it from going straight to math-core.
# One class of characters comes first, since the engine can then skip to them.
_SIGNS = lazy_regex(
    r"[\\%\x00-\x08\x0b-\x1f\ufdd0]"
    r"(?:(?<=\\)(?:text\{[a-zA-Z0-9 ,.:;()]+\}|operatorname\{[a-zA-Z]+\}|[a-zA-Z]+|.)|)",
    re.S,
)
_NOT_TEXT = lazy_regex(r"\\[a-zA-Z]+|[\\{}$\x00-\x1f]")
_STAND_IN = "⩶"  # a rare relation, which is spaced as any other and can be found again
_SET_STAND_IN = lazy_regex(f"<mo([^>]*)>{_STAND_IN}</mo>")
_MEMO_SIZE = 500_000


class Typesetter:
    """Each result depends only on the formula and the macros, and is remembered."""

    def __init__(self, macros: Mapping[str, str]) -> None:
        self._sources: dict[str, str] = {}
        self._macros: dict[str, Macro[str]] = {}
        self._mathml: dict[tuple[str, bool], str] = {}
        self._text: dict[str, str] = {}
        bad: dict[str, MathError] = {}
        for key, body in macros.items():
            try:
                name = command_name(key)
                if name in self._sources:
                    raise MathError(f"{name} is defined twice.", "Remove one of the two.")
                self._sources[name] = body
                self._macros[name] = parse_macro(body)
                check_percent_signs(body)
            except MathError as error:
                bad[key] = error
        for key in [key for key in macros if key not in bad]:
            if fault := self._try_macro(command_name(key)):
                bad[key] = fault
        self.bad_macros: Mapping[str, MathError] = bad
        self._expandable = frozenset({*self._macros, *supplied(), *DEFINERS, *CONTROLS})
        self._indirect = self._expandable | HANDLED

    def mathml(self, tex: str, display: bool = False) -> str:
        """One element, whose `data-tex` is the source. Raises MathError."""
        found = self._mathml.get((tex, display))
        if found is None:
            children = self._children(tex, display)
            found = lay_out(polish(children) if "\\" in tex else children, tex, display)
            if self._macros and "\\" in tex:
                found = self._with_portable(found, tex)
            if len(self._mathml) > _MEMO_SIZE:
                self._mathml.clear()
            self._mathml[tex, display] = found
        return found

    def marked(self, tex: str, display: bool, signs: Mapping[tuple[int, int], str]) -> str:
        """As `mathml`, with attributes on the relation signs at these spans of `tokens`."""
        tokens, elements = self.tokens(tex), []
        for start, end in sorted(signs, reverse=True):
            glyph = html.escape(native.glyphs(join(tokens[start:end])) or "", quote=False)
            elements.append((signs[start, end], glyph))
            tokens[start:end] = [_STAND_IN]

        def restored(found: re.Match[str]) -> str:
            attributes, glyph = elements.pop()
            return f"<mo {attributes}{found[1]}>{glyph}</mo>"

        children = translate(tokens, display)
        if len(_SET_STAND_IN.findall(children)) != len(elements):
            return self.mathml(tex, display)
        found = lay_out(polish(_SET_STAND_IN.sub(restored, children)), tex, display)
        return self._with_portable(found, tex)

    def portable(self, tex: str) -> str:
        """Without the project's macros, so that it can be set elsewhere. Raises MathError."""
        if not self._macros or self._macros.keys().isdisjoint(tokens := tokenize(tex)):
            return tex
        return join(expand(tokens, self._macros))

    def _with_portable(self, element: str, tex: str) -> str:
        """For a reader who copies the formula."""
        if (portable := self.portable(tex)) == tex:
            return element
        quoted = html.escape(portable.strip()).replace("\n", "&#10;")
        return element.replace(">", f' data-portable="{quoted}">', 1)

    def text(self, tex: str) -> str:
        """One readable line of Unicode, even for a broken formula."""
        found = self._text.get(tex)
        if found is None:
            try:
                found = plain(self.tokens(tex))
            except MathError:
                found = " ".join(_NOT_TEXT.sub(lambda match: f" {match[0][1:]} ", tex).split())
            if len(self._text) > _MEMO_SIZE:
                self._text.clear()
            self._text[tex] = found
        return found

    def definitions(self, commands: Iterable[str]) -> tuple[tuple[str, str], ...]:
        r"""The macros that these commands reach, as sorted pairs such as `("\R", "\mathbb R")`."""
        return reached(self._sources, commands)

    def _children(self, tex: str, display: bool) -> str:
        small = len(tex) <= native.SHORT and tex.count("{") <= MAX_DEPTH
        if small and self._indirect.isdisjoint(_SIGNS.findall(tex)):
            try:
                return native.convert(tex, display)
            except MathError:
                pass  # the token pass may mend it, and otherwise gives the same error
        tokens = self.tokens(tex)
        check_depth(tokens)
        return translate(tokens, display)

    def tokens(self, tex: str) -> Tokens:
        """With every macro expanded."""
        tokens = tokenize(tex)
        if self._expandable.isdisjoint(tokens):
            return tokens
        # In two passes, so that an author's macro can't change what a built-in command means.
        return expand(expand(tokens, self._macros), supplied())

    def _try_macro(self, name: str) -> MathError | None:
        """A macro may be a fragment, such as `\\left(`, so only what is wrong anywhere counts."""
        try:
            arguments = ["{", "1", "}"] * len(self._macros[name].parameters)
            tokens = expand([name, *arguments], self._macros)
            check_depth(tokens)
            translate(expand(tokens, supplied()), True)
        except MathError as error:
            if error.code == "too-large" or isinstance(error, UnknownCommand):
                return error
        return None


def reached(sources: Mapping[str, str], names: Iterable[str]) -> tuple[tuple[str, str], ...]:
    found: dict[str, str] = {}
    waiting = ["\\" + name.removeprefix("\\") for name in names] if sources else []
    while waiting:
        name = waiting.pop()
        if name in sources and name not in found:
            found[name] = sources[name]
            waiting += commands(sources[name])
    return tuple(sorted(found.items()))
