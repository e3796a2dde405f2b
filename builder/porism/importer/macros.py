"""A macro, how it takes its arguments, and the scopes in which it is defined."""

from collections import ChainMap
from collections.abc import Container
from typing import Literal

from msgspec import Struct

from porism.importer.tokens import Stream, Token, made

# What `Conditionals` runs, and what xy's diagrams hold.
_OUR_INTERNALS = ("\\@ifstar", "\\@ifnextchar", "\\@ifundefined", "\\@empty", "\\ar@")
NO_VALUE, TRUE, FALSE = "\\NoValue", "\\BooleanTrue", "\\BooleanFalse"


class Parameter(Struct, frozen=True):
    """`marks` are a flag's token, an optional argument's brackets, or what ends the argument."""

    kind: Literal["plain", "optional", "flag", "marked", "until", "skip", "body"] = "plain"
    marks: tuple[str, ...] = ()
    default: list[Token] | None = None

    def read(self, stream: Stream, call: Token) -> list[Token]:
        match self.kind:
            case "optional":
                given = stream.optional(*self.marks)
                if given is None:
                    given = made(NO_VALUE, call) if self.default is None else self.default
                return given
            case "flag" | "skip":
                return made(TRUE if stream.accept(self.marks[0]) else FALSE, call)
            case "marked":
                return stream.argument() if stream.accept(self.marks[0]) else made(NO_VALUE, call)
            case "until":
                return stream.until(*self.marks)
            case "body":
                return stream.environment(self.marks[0])
        return stream.argument()


class Macro(Struct, frozen=True):
    body: list[Token]
    parameters: tuple[Parameter, ...] = ()

    @property
    def is_plain(self) -> bool:
        return all(parameter.kind == "plain" for parameter in self.parameters)

    def arguments(self, stream: Stream, call: Token) -> list[list[Token]]:
        read = [(parameter.kind, parameter.read(stream, call)) for parameter in self.parameters]
        return [tokens for kind, tokens in read if kind != "skip"]

    def filled(self, arguments: list[list[Token]], call: Token) -> list[Token]:
        """The body, placed at the call: that is the line an author would look at."""
        within = call.within | {call.text}
        tokens = []
        for token in self.body:
            if token.text == "##":
                tokens.append(Token("#", call.place))
            elif token.text[0] == "#" and 0 < int(token.text[1:] or 0) <= len(arguments):
                tokens += arguments[int(token.text[1]) - 1]
            elif token.text.isdigit() and tokens and tokens[-1].text == "#":
                tokens[-1] = Token(f"#{token.text}", call.place)  # ##1, for an inner definition
            else:
                tokens.append(token._replace(place=call.place, within=within | token.within))
        return tokens


class Macros:
    """What is defined now. An environment is the macros `\\begin{name}` and `\\end{name}`."""

    def __init__(self) -> None:
        self.outermost: dict[str, Macro] = {}
        self._scopes = ChainMap(self.outermost)
        self._names: set[str] = set()
        self.borrowed: set[str] = set()  # LaTeX's own commands that \let gave another name
        self.version = 0

    def enter(self) -> None:
        self._scopes.maps.insert(0, {})

    def leave(self) -> None:
        self.version += bool(self._scopes.maps.pop(0))

    def define(self, name: str, macro: Macro, *, everywhere: bool = False) -> None:
        (self.outermost if everywhere else self._scopes)[name] = macro
        self._names.add(name)
        self.version += 1

    def get(self, name: str) -> Macro | None:
        return self._scopes.get(name) if name in self._names else None

    def called_by(self, token: Token) -> Macro | None:
        """None too for a macro inside its own expansion, or one that only TeX itself could run."""
        macro = None if token.text in token.within else self.get(token.text)
        return macro if macro and self._runs(macro) else None

    def _runs(self, macro: Macro) -> bool:
        """Whether it needs none of LaTeX's internals, the commands with an @ in their names."""
        seen, waiting = set(_OUR_INTERNALS), [macro]
        while waiting:
            for token in waiting.pop().body:
                if len(token.text) > 2 and "@" in token.text and token.text not in seen:
                    seen.add(token.text)
                    if not (inner := self.get(token.text)):
                        return False
                    waiting.append(inner)
        return True

    def environment(self, token: Token, name: str) -> bool:
        """Whether this \\begin or \\end calls a macro. Either both do, or neither."""
        ends = (token._replace(text=f"\\{which}{{{name}}}") for which in ("begin", "end"))
        return all(map(self.called_by, ends))

    def expand(self, token: Token, stream: Stream) -> bool:
        macro = self.called_by(token)
        if macro:
            tokens = macro.filled(macro.arguments(stream, token), token)
            stream.spend(len(tokens) + 1, token.place)
            stream.push(tokens)
        return macro is not None

    def expanded(self, tokens: list[Token], keep: Container[str] = ()) -> list[Token]:
        stream = Stream(tokens)
        return [token for token in stream if token.text in keep or not self.expand(token, stream)]
