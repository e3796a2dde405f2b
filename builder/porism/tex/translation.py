"""What tables and arrows ask of the token pass, which calls them and sets their parts."""

from typing import Protocol

from porism.tex.tokens import Style, Tokens


class Translation(Protocol):
    """Of one formula. `translate.Translator` is the one implementation."""

    tags: list[str]
    style: Style

    def mathml(self, tokens: Tokens, style: Style | None = None) -> str: ...

    def tex(self, tokens: Tokens, style: Style | None = None) -> str: ...

    def island(self, mathml: str, command: str = ...) -> str: ...

    def text(self, tokens: Tokens, command: str = ...) -> str: ...
