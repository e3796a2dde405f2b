"""Expand a formula's macros, here rather than in math-core so that one budget bounds it, an
author's macro can replace a built-in command, and plain text sees the same expansion as MathML."""

from collections.abc import Mapping

from porism.model.patterns import lazy_regex
from porism.tex.macros import DIGITS, Macro, Parameter, builtin_arity, read_def, read_parameters
from porism.tex.tokens import (
    MAX_EXPANSION,
    MAX_LENGTH,
    MathError,
    TokenReader,
    Tokens,
    tokenize,
    too_large,
)

_NAME = lazy_regex(r"\\(?:[a-zA-Z]+|[^a-zA-Z\s])")
_DEFS = {r"\def", r"\gdef", r"\edef", r"\xdef"}
_NEW_COMMANDS = {r"\newcommand", r"\renewcommand", r"\providecommand"}
DEFINERS = frozenset({*_DEFS, *_NEW_COMMANDS, r"\let", r"\DeclareMathOperator"})
CONTROLS = frozenset({r"\expandafter", r"\noexpand"})  # they change when a macro is expanded


class _Alias(Macro[str], frozen=True):
    r"""What `\let` makes of a built-in command: its body is not expanded again."""


class _Formula(TokenReader):
    """A formula as the source of its macros' arguments."""

    budget = MAX_EXPANSION
    accept = TokenReader.skip

    def texts(self, tokens: Tokens) -> Tokens:
        return tokens

    def placed(self, body: Tokens, call: str) -> Tokens:
        return body

    def complain(self, message: str) -> None:
        raise MathError(message)

    def spend(self, count: int, call: str) -> None:
        self.budget -= count + 10
        if self.budget < 0:
            raise _endless(call)


def command_name(key: str) -> str:
    name = "\\" + key.strip().removeprefix("\\")
    if not _NAME.fullmatch(name):
        raise MathError(f"{name} is not a name that TeX can read.", "Use only the letters A to Z.")
    return name


def parse_macro(body: str) -> Macro[str]:
    """The highest `#n` in the body gives the number of arguments."""
    tokens = tokenize(body)
    depth = arity = 0
    reader = TokenReader(tokens)
    while reader.stack and depth >= 0:
        token = reader.stack.pop()
        depth += (token == "{") - (token == "}")
        if token == "#" and not reader.skip("#") and reader.peek() in DIGITS:
            arity = max(arity, int(reader.peek()))
    if depth:
        raise MathError("The macro's braces don't balance.")
    return Macro(tokens, (Parameter(),) * arity)


def expand(tokens: Tokens, macros: Mapping[str, Macro[str]]) -> Tokens:
    """Expand `macros`, and whatever the formula defines for itself."""
    return _expand(_Formula(tokens), macros, in_definition=False)


def _expand(reader: _Formula, macros: Mapping[str, Macro[str]], in_definition: bool) -> Tokens:
    done: Tokens = []
    while reader.stack:
        token = reader.stack.pop()
        if token[0] != "\\":
            done.append(token)
        elif macro := macros.get(token):
            body = macro.expansion(reader, token)
            if isinstance(macro, _Alias):
                done += body
            else:
                reader.push(body)
        elif token == r"\expandafter":
            _expand_after(reader, macros)
        elif token == r"\noexpand":
            if in_definition and reader.stack:
                done.append(reader.stack.pop())
        elif token in DEFINERS and not in_definition:
            name, macro = _definition(token, reader, macros)
            if token != r"\providecommand" or name not in macros:
                macros = {**macros, name: macro}
            reader.spend(len(macros), token)
        else:
            done.append(token)
            if not in_definition or reader.peek() in macros:
                _brace_arguments(token, reader, macros)
        if len(done) > MAX_LENGTH:
            raise _endless(token)
    return done


def _expand_after(reader: _Formula, macros: Mapping[str, Macro[str]]) -> None:
    """Expand the token after the next one, once."""
    stack = reader.stack
    held = [stack.pop()] if stack else []
    while len(stack) > 1 and stack[-1] == r"\expandafter":
        stack.pop()
        held.append(stack.pop())
    if stack and (macro := macros.get(stack[-1])):
        reader.push(macro.expansion(reader, stack.pop()))
    reader.push(held)
    reader.spend(len(held), r"\expandafter")


def _endless(token: str) -> MathError:
    return too_large(
        f"The formula's macros expand too far, at {token}.",
        "A macro may be defined in terms of itself.",
    )


def _brace_arguments(command: str, reader: _Formula, macros: Mapping[str, Macro[str]]) -> None:
    """Put braces round a macro that is an argument of a built-in command."""
    count = builtin_arity(command)
    if not count or (count == 1 and reader.peek() not in macros):
        return
    again: Tokens = []
    for _ in range(count):
        grouped = reader.peek() == "{"
        argument = reader.argument(command)
        whole = grouped or (argument[0] in macros and not macros[argument[0]].parameters)
        again += ["{", *argument, "}"] if whole else argument
    reader.push(again)
    reader.spend(len(again) // 10, command)


def _definition(
    definer: str, reader: _Formula, macros: Mapping[str, Macro[str]]
) -> tuple[str, Macro[str]]:
    star = ["*"] if reader.skip("*") else []
    name = reader.word(definer)
    if not _NAME.fullmatch(name):
        raise MathError(f"{definer} must be followed by the name of a command.")
    if definer == r"\let":
        reader.skip("=")
        target = reader.word(definer)
        return name, macros.get(target) or _Alias(tokenize(target))
    if definer == r"\DeclareMathOperator":
        return name, Macro([r"\operatorname", *star, "{", *reader.argument(definer), "}"])
    if definer in _DEFS:
        macro = read_def(reader)
        if definer in (r"\edef", r"\xdef"):
            rest, reader.stack = reader.stack, macro.body[::-1]  # one reader, for one budget
            macro = Macro(_expand(reader, macros, in_definition=True), macro.parameters)
            reader.stack = rest
        return name, macro
    parameters = read_parameters(reader)
    return name, Macro(reader.argument(definer), parameters)
