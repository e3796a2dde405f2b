"""What an author's environment stands for. Many set a theorem or a proof by hand, in bold type."""

import re

from porism.authoring.importer.kinds import Theorems, names_kind
from porism.authoring.importer.macros import Macros, Xparse
from porism.authoring.importer.tokens import Token, made, untokenize
from porism.authoring.importer.vocabulary import (
    ENVIRONMENTS,
    PROOF_WORDS,
    QUOTES,
    STRUCTURAL_ENVIRONMENTS,
)
from porism.tex.macros import Macro, Parameter

_NOT_WORDS = re.compile(
    r"\\(?:begin|end|[vh]space\*?|\w*counter|color|the\w+)\s*\{[^{}]*\}|\\[\w@]+"
)


class Environments:
    def __init__(self, macros: Macros, theorems: Theorems) -> None:
        self._macros, self._theorems = macros, theorems

    def define(self, name: str, begin: Macro[Token], end: list[Token], at: Token) -> None:
        body = begin.body
        # Inside a definition, \proof ... \endproof stands for the environment.
        for inner in [token.text[4:] for token in end if re.match(r"\\end(?!group)\w", token.text)]:
            body = _replaced(body, f"\\{inner}", f"\\begin{{{inner}}}")
            end = _replaced(end, f"\\end{inner}", f"\\end{{{inner}}}")
        text = untokenize(body)
        is_layout = name in (*ENVIRONMENTS, *QUOTES) and ("@" in text or "list}" in text)
        if name in STRUCTURAL_ENVIRONMENTS or is_layout:
            return
        wrapped = re.findall(r"\\begin\s*\{([^}]*)\}", text)
        wraps = any(each == "proof" or self._theorems.get(each) for each in wrapped)
        words = re.search(r"[^\W\d]{3,}(?:[\w ~]|#\d)*", _NOT_WORDS.sub("", text))
        first = words[0].split()[0] if words else ""
        takes_body = any(each.kind == "body" for each in begin.parameters)
        count = len(begin.parameters)
        if wraps or takes_body:
            self._set(name, Macro(body, begin.parameters), end)
        elif words and first.lower() in PROOF_WORDS:
            self.alias(name, "proof", words[0].strip(), begin.parameters, at)
        elif self._theorems.get(name) or (first.istitle() and names_kind(first)):
            if not self._theorems.get(name):
                self._theorems.declare(name, first)
            title = " ".join(f"\\IfValueT{{#{n}}}{{#{n}}}" for n in range(1, count + 1))
            self.alias(name, name, title, begin.parameters, at)
        else:
            self._set(name, Macro(body, begin.parameters), end)

    def declare(self, name: str, heading: list[Token], at: Token, counter: str = "") -> None:
        """What \\newtheorem declares, which may be a proof, or be named anew at each use."""
        text = untokenize(self._macros.expanded(heading))
        if text.strip(" .").lower() in PROOF_WORDS:
            if name != "proof":
                self.alias(name, "proof", text, (), at)
        elif heading and not text.strip():
            self.alias(name, "theorem", untokenize(heading), (), at)
        else:
            self._theorems.declare(name, text, counter)

    def alias(
        self,
        name: str,
        target: str,
        title: str,
        parameters: tuple[Parameter[Token], ...],
        at: Token,
        then: str = "",
    ) -> None:
        if not parameters and title:
            parameters, title = (
                (Xparse("optional", ("[", "]")),),
                f"{title}\\IfValueT{{#1}}{{ (#1)}}",
            )
        begin = f"\\begin{{{target}}}" + f"[{{{title}}}]" * bool(title) + then
        self._set(name, Macro(made(begin, at), parameters), made(f"\\end{{{target}}}", at))

    def _set(self, name: str, begin: Macro[Token], end: list[Token]) -> None:
        self._macros.define(f"\\begin{{{name}}}", begin)
        self._macros.define(f"\\end{{{name}}}", Macro(end))


def _replaced(tokens: list[Token], old: str, new: str) -> list[Token]:
    return [
        each for token in tokens for each in (made(new, token) if token.text == old else [token])
    ]
