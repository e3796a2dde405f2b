"""The scopes in which a document's macros are defined, and the parameters that xparse adds."""

from collections import ChainMap
from collections.abc import Container

from porism.authoring.importer.tokens import Stream, Token, made
from porism.tex.macros import Macro, Parameter, Source

# What `Conditionals` runs, and what xy's diagrams hold.
_OUR_INTERNALS = ("\\@ifstar", "\\@ifnextchar", "\\@ifundefined", "\\@empty", "\\ar@")
NO_VALUE, TRUE, FALSE = "\\NoValue", "\\BooleanTrue", "\\BooleanFalse"


class Xparse(Parameter[Token], frozen=True):
    """`marks` are a `flag`, the brackets of an `optional` one, the sign of a `marked` one, or the
    environment whose `body` it is."""

    def read(self, source: Source[Token], call: Token) -> list[Token]:
        assert isinstance(source, Stream)
        match self.kind:
            case "optional":
                given = source.optional(*self.marks)
                if given is None:
                    given = made(NO_VALUE, call) if self.default is None else self.default
                return given
            case "flag":
                return made(TRUE if source.accept(self.marks[0]) else FALSE, call)
            case "marked":
                return source.argument() if source.accept(self.marks[0]) else made(NO_VALUE, call)
        return source.environment(self.marks[0])


class Macros:
    """What is defined now. An environment is the macros `\\begin{name}` and `\\end{name}`."""

    def __init__(self) -> None:
        self.outermost: dict[str, Macro[Token]] = {}
        self._scopes = ChainMap(self.outermost)
        self._names: set[str] = set()
        self.borrowed: set[str] = set()  # LaTeX's own commands that \let gave another name
        self.version = 0

    def enter(self) -> None:
        self._scopes.maps.insert(0, {})

    def leave(self) -> None:
        self.version += bool(self._scopes.maps.pop(0))

    def define(self, name: str, macro: Macro[Token], *, everywhere: bool = False) -> None:
        (self.outermost if everywhere else self._scopes)[name] = macro
        self._names.add(name)
        self.version += 1

    def get(self, name: str) -> Macro[Token] | None:
        return self._scopes.get(name) if name in self._names else None

    def called_by(self, token: Token) -> Macro[Token] | None:
        """None too for a macro inside its own expansion, or one that only TeX itself could run."""
        macro = None if token.text in token.within else self.get(token.text)
        return macro if macro and self._runs(macro) else None

    def _runs(self, macro: Macro[Token]) -> bool:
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
            stream.push(macro.expansion(stream, token))
        return macro is not None

    def expanded(self, tokens: list[Token], keep: Container[str] = ()) -> list[Token]:
        stream = Stream(tokens)
        return [token for token in stream if token.text in keep or not self.expand(token, stream)]
