"""Macro expansion, done here rather than in math-core so that one budget bounds it, an author's
macro can replace a built-in command, and plain text sees the same expansion as MathML."""

import re
from collections.abc import Mapping

from msgspec import Struct

from porism.tex.tokens import (
    MAX_EXPANSION,
    MAX_LENGTH,
    MathError,
    Reader,
    Tokens,
    tokenize,
    too_large,
)

_NAME = re.compile(r"\\(?:[a-zA-Z]+|[^a-zA-Z\s])")
_DIGITS = frozenset("123456789")
_DEFS = {r"\def", r"\gdef", r"\edef", r"\xdef"}
_NEW_COMMANDS = {r"\newcommand", r"\renewcommand", r"\providecommand"}
DEFINERS = frozenset({*_DEFS, *_NEW_COMMANDS, r"\let", r"\DeclareMathOperator"})
# In `\frac\a\b` each macro is one whole argument, however many tokens it expands to.
_TAKES_TWO = re.compile(r"\\(?:[cdt]?frac|[dt]?binom|overset|underset|stackrel|textcolor)")
_TAKES_ONE = re.compile(
    r"\\(?:math(?!strut)\w+|text\w{0,2}|(?:over|under|wide)\w+|sqrt|hat|bar|vec|tilde|d+ot|check"
    r"|breve|acute|grave|bm|boldsymbol|boxed|[hv]?phantom|operatorname|pmod|tag)"
)


class Macro(Struct, frozen=True):
    body: Tokens
    arity: int = 0
    default: Tokens | None = None  # of an optional first argument
    ends: tuple[str, ...] = ()  # for \def, the token that ends each argument, or ""
    final: bool = False  # \let to a built-in command: the body is not expanded again


def command_name(key: str) -> str:
    name = "\\" + key.strip().removeprefix("\\")
    if not _NAME.fullmatch(name):
        raise MathError(f"{name} is not a name that TeX can read.", "Use only the letters A to Z.")
    return name


def parse_macro(body: str) -> Macro:
    """The highest `#n` in the body gives the number of arguments."""
    tokens = tokenize(body)
    depth = arity = 0
    reader = Reader(tokens)
    while reader.stack and depth >= 0:
        token = reader.stack.pop()
        depth += (token == "{") - (token == "}")
        if token == "#" and not reader.skip("#") and reader.peek() in _DIGITS:
            arity = max(arity, int(reader.peek()))
    if depth:
        raise MathError("The macro's braces don't balance.")
    return Macro(tokens, arity)


def expand(tokens: Tokens, macros: Mapping[str, Macro]) -> Tokens:
    """Expand `macros`, and whatever the formula defines for itself."""
    reader, budget = Reader(tokens), MAX_EXPANSION
    done: Tokens = []
    while reader.stack:
        token = reader.stack.pop()
        if token[0] != "\\":
            done.append(token)
        elif macro := macros.get(token):
            body = _substitute(token, macro, reader)
            budget -= len(body) + 10
            if macro.final:
                done += body
            else:
                reader.push(body)
        elif token in DEFINERS:
            name, macro = _definition(token, reader, macros)
            if token != r"\providecommand" or name not in macros:
                macros = {**macros, name: macro}
            budget -= len(macros)
        else:
            done.append(token)
            budget -= _brace_arguments(token, reader, macros)
        if budget < 0 or len(done) > MAX_LENGTH:
            raise _endless(token)
    return done


def _endless(token: str) -> MathError:
    return too_large(
        f"The formula's macros expand too far, at {token}.",
        "A macro may be defined in terms of itself.",
    )


def _substitute(name: str, macro: Macro, reader: Reader) -> Tokens:
    if "#" not in macro.body and not macro.arity:
        return macro.body
    arguments: list[Tokens] = []
    if macro.default is not None:
        given = reader.optional()
        arguments.append(macro.default if given is None else given)
    for index in range(len(arguments), macro.arity):
        end = macro.ends[index] if macro.ends else ""
        arguments.append(reader.until(end) if end else reader.argument(name))
    body: Tokens = []
    tokens = iter(macro.body)
    for token in tokens:
        following = next(tokens, "#") if token == "#" else ""
        if following in _DIGITS and int(following) <= len(arguments):
            body += arguments[int(following) - 1]
            if len(body) > MAX_EXPANSION:
                raise _endless(name)
        else:
            body += [token, following] if following not in ("", "#") else [token]
    return body


def _brace_arguments(command: str, reader: Reader, macros: Mapping[str, Macro]) -> int:
    """Put braces round a macro that is an argument of a built-in command. Returns the work done."""
    if _TAKES_TWO.fullmatch(command):
        count = 2
    elif _TAKES_ONE.fullmatch(command) and reader.peek() in macros:
        count = 1
    else:
        return 0
    again: Tokens = []
    for _ in range(count):
        grouped = reader.peek() == "{"
        argument = reader.argument(command)
        whole = grouped or (argument[0] in macros and not macros[argument[0]].arity)
        again += ["{", *argument, "}"] if whole else argument
    reader.push(again)
    return len(again) // 10


def _definition(definer: str, reader: Reader, macros: Mapping[str, Macro]) -> tuple[str, Macro]:
    star = ["*"] if reader.skip("*") else []
    name = reader.word(definer)
    if not _NAME.fullmatch(name):
        raise MathError(f"{definer} must be followed by the name of a command.")
    if definer == r"\let":
        reader.skip("=")
        target = reader.word(definer)
        return name, macros.get(target) or Macro(tokenize(target), final=True)
    if definer == r"\DeclareMathOperator":
        return name, Macro([r"\operatorname", *star, "{", *reader.argument(definer), "}"])
    if definer in _DEFS:
        first, *parameters = "".join(reader.until("{")).split("#")
        ends = tuple(parameter[1:].strip() for parameter in parameters)
        if first.strip() or any(len(tokenize(end)) > 1 for end in ends):
            raise MathError(f"The parameters of {name} can't be read.", "Write them as #1#2.")
        return name, Macro(reader.until("}"), len(ends), ends=ends)
    arity = "".join(reader.optional() or "0").strip()
    if arity not in _DIGITS and arity != "0":
        raise MathError(f"{name} must take from 0 to 9 arguments.")
    default = reader.optional()
    return name, Macro(reader.argument(definer), int(arity), default)
