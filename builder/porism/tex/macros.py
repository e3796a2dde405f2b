"""A macro: how it is defined, how it takes its arguments, and what a call of it stands for.

A formula's tokens are strings and a document's know their line, so this works on any `Source`.
"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import chain
from typing import Generic, Protocol, TypeVar

from msgspec import Struct

from porism.model.patterns import lazy_regex

T = TypeVar("T")

DIGITS = frozenset("123456789")

_TAKES_TWO = lazy_regex(r"\\(?:[cdt]?frac|[dt]?binom|overset|underset|stackrel|textcolor)")
_TAKES_ONE = lazy_regex(
    r"\\(?:math(?!strut)\w+|text\w{0,2}|(?:over|under|wide)\w+|sqrt|hat|bar|vec|tilde|d+ot|check"
    r"|breve|acute|grave|bm|boldsymbol|boxed|[hv]?phantom|operatorname|pmod|tag)"
)


class Source(Protocol[T]):
    """Tokens still to be read. A formula's raises at a fault, and a document's reads on."""

    def accept(self, text: str, /) -> bool: ...
    def argument(self, command: T, /) -> list[T]: ...
    def optional(self) -> list[T] | None: ...
    def until(self, end: str, /, *then: str) -> list[T]: ...
    def texts(self, tokens: list[T], /) -> Sequence[str]: ...
    def complain(self, message: str, /) -> None: ...

    def placed(self, body: list[T], call: T, /) -> list[T]:
        """A macro's body, as tokens that came from this call."""

    def spend(self, count: int, call: T, /) -> None:
        """Raise once macros have made too many tokens."""


class Parameter(Struct, Generic[T], frozen=True):
    """One that is `plain`, `optional`, reads `until` its marks, or is a mark to `skip`."""

    kind: str = "plain"
    marks: tuple[str, ...] = ()
    default: list[T] | None = None

    def read(self, source: Source[T], call: T) -> list[T]:
        match self.kind:
            case "optional":
                given = source.optional()
                return (self.default or []) if given is None else given
            case "until":
                return source.until(*self.marks)
            case "skip":
                if not source.accept(self.marks[0]):
                    source.complain(f"{source.texts([call])[0]} lacks its {self.marks[0]}.")
                return []
        return source.argument(call)


class Macro(Struct, Generic[T], frozen=True):
    body: list[T]
    parameters: tuple[Parameter[T], ...] = ()

    @property
    def is_plain(self) -> bool:
        return all(parameter.kind == "plain" for parameter in self.parameters)

    def expansion(self, source: Source[T], call: T) -> list[T]:
        """Take the arguments that follow `call`, and give the body with them filled in."""
        read = [(each.kind, each.read(source, call)) for each in self.parameters]
        arguments = [tokens for kind, tokens in read if kind != "skip"]
        body = source.placed(self.body, call)
        texts = source.texts(body)
        parts: list[list[T]] = []
        start = 0
        for at in [at for at, text in enumerate(texts[:-1]) if text == "#"]:
            if at < start:
                continue
            following = texts[at + 1]
            if following in DIGITS and int(following) <= len(arguments):
                parts += body[start:at], arguments[int(following) - 1]
            else:  # ## is the # of an inner definition
                parts.append(body[start : at + 1 if following == "#" else at + 2])
            start = at + 2
        parts.append(body[start:])
        source.spend(sum(map(len, parts)), call)
        return list(chain.from_iterable(parts))


def read_def(source: Source[T]) -> Macro[T]:
    r"""What follows the name in `\def\name#1,#2{…}`."""
    parameters: list[Parameter[T]] = []
    texts = iter(source.texts(source.until("{")))
    for text in texts:
        if text == "#":
            next(texts, None)  # its number
            parameters.append(Parameter())
        elif parameters and parameters[-1].kind != "skip":
            parameters[-1] = Parameter("until", (*parameters[-1].marks, text))
        else:
            parameters.append(Parameter("skip", (text,)))
    return Macro(source.until("}"), tuple(parameters))


def read_count(source: Source[T]) -> int:
    """A number of arguments, such as `[2]`, or 0 if there is none."""
    text = "".join(source.texts(source.optional() or [])).strip()
    if text not in (*DIGITS, "0", ""):
        source.complain("A macro must take from 0 to 9 arguments.")
    return int(text) if text in DIGITS else 0


def read_parameters(source: Source[T]) -> tuple[Parameter[T], ...]:
    r"""The `[2][default]` of `\newcommand` and `\newenvironment`."""
    parameters: list[Parameter[T]] = [Parameter()] * read_count(source)
    default = source.optional()
    if default is not None:
        parameters[:1] = [Parameter("optional", default=default)]
    return tuple(parameters)


@lru_cache(maxsize=4096)
def builtin_arity(command: str) -> int:
    r"""In `\frac\a\b` each macro is one whole argument, however many tokens it expands to."""
    return 2 if _TAKES_TWO.fullmatch(command) else int(bool(_TAKES_ONE.fullmatch(command)))
