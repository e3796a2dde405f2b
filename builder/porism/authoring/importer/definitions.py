"""The many ways in which LaTeX defines a macro or an environment."""

import re
from collections.abc import Callable

from porism.authoring.importer.environments import Environments
from porism.authoring.importer.kinds import Theorems
from porism.authoring.importer.macros import Macros, Xparse
from porism.authoring.importer.tokens import BLANKS, Stream, Token, made, untokenize
from porism.authoring.importer.vocabulary import BLUEPRINT, COMMANDS, STRUCTURAL
from porism.tex.macros import Macro, Parameter, read_count, read_def, read_parameters

_PLAIN: Parameter[Token] = Parameter()
_OPTIONAL = Xparse("optional", ("[", "]"))
_STAR = Xparse("flag", ("*",))


class Definitions:
    def __init__(self, macros: Macros, theorems: Theorems) -> None:
        self._macros, self._environments = macros, Environments(macros, theorems)
        self._numbers = theorems.numbers
        self.settings: set[str] = set()  # probably no notation: \\baselinestretch, a class's macros

    def read(self, token: Token, stream: Stream) -> bool:
        """Reads the definition that `token` starts, if it starts one."""
        reader = _READERS.get(token.text)
        if reader:
            reader(self, token, stream)
        return reader is not None

    def _define(self, how: Token, name: str, macro: Macro[Token]) -> None:
        if _is_ours(how, name, macro) or not name.startswith("\\"):
            return
        if how.text.lower().startswith("\\provide") and self._macros.get(name):
            return
        if name.startswith("\\the"):
            self._numbers.formats[name[4:]] = untokenize(macro.body).strip()
        renews = how.text.lower().startswith("\\renew") and not self._macros.get(name)
        if renews or how.place.file.endswith(".cls"):
            self.settings.add(name)
        self._macros.define(name, macro, everywhere=how.text in ("\\gdef", "\\xdef"))

    def _command(self, how: Token, stream: Stream) -> None:
        stream.accept("*")
        name, parameters = stream.word(), _parameters(how, stream, "")
        self._define(how, name, Macro(stream.argument(), parameters))

    def _def(self, how: Token, stream: Stream) -> None:
        name, macro = stream.word(), read_def(stream)
        if how.text in ("\\edef", "\\xdef"):
            macro = Macro(self._macros.expanded(macro.body), macro.parameters)
        self._define(how, name, macro)

    def _let(self, how: Token, stream: Stream) -> None:
        name = stream.word()
        stream.accept("=")
        other = stream.single() or how
        if other.text in ("\\relax", "\\undefined", "\\@undefined"):
            return  # this only makes room for a new definition
        macro = self._macros.get(other.text)
        if macro is None:
            self._macros.borrowed.add(other.text)
            macro = Macro([other._replace(gap="", within=frozenset({other.text}))])
        self._define(how, name, macro)

    def _operator(self, how: Token, stream: Stream) -> None:
        star, name = "*" * stream.accept("*"), stream.word()
        text = untokenize(stream.argument()).strip()
        text = re.sub(r"\A\\operatorname\*?\{([^{}]*)\}\Z", r"\1", text)
        self._define(how, name, Macro(made(f"\\operatorname{star}{{{text}}}", how)))

    def _delimiter(self, how: Token, stream: Stream) -> None:
        name = stream.word()
        general = how.text.endswith("X")
        count = read_count(stream) if general else 1
        left, right = stream.word() or ".", stream.word() or "."
        inner = untokenize(stream.argument()) if general else "#1"
        inner = re.sub(r"#([1-7])", lambda number: f"#{int(number[1]) + 2}", inner)

        def sized(before: str, middle: str, after: str) -> str:
            between = inner.replace("\\delimsize", middle)
            return f"{before}{left} {between}{after}{right}"

        grown, fixed = sized("\\left", "\\middle", "\\right"), sized("#2", "#2", "#2")
        body = made(f"\\IfBooleanTF#1{{{grown}}}{{{fixed}}}", how)
        size = Xparse("optional", ("[", "]"), [])
        self._define(how, name, Macro(body, (_STAR, size, *[_PLAIN] * count)))

    def _environment(self, how: Token, stream: Stream) -> None:
        stream.accept("*")
        name = stream.word()
        parameters = _parameters(how, stream, name)
        begin = stream.argument()
        if how.text.endswith("Environ"):
            parameters += (Xparse("body", (name,)),)
            body = made(f"#{len(parameters)}", how)
            begin = [each for old in begin for each in (body if old.text == "\\BODY" else [old])]
            end = stream.optional() or []
        else:
            end = stream.argument()
        self._environments.define(name, Macro(begin, parameters), end, how)

    def _theorem(self, how: Token, stream: Stream) -> None:
        starred = stream.accept("*")
        stream.optional()
        name = stream.word()
        counter = untokenize(stream.optional() or []).strip() or name
        self._environments.declare(name, stream.argument(), how, "" if starred else counter)
        if parent := untokenize(stream.optional() or []).strip():
            self._numbers.within(name, parent)
        stream.skip("{{" if how.text == "\\spnewtheorem" else "")

    def _declared_theorem(self, how: Token, stream: Stream) -> None:
        before, names, after = stream.optional(), stream.word(), stream.optional()
        options = untokenize(before or after or [])

        def value(keys: str) -> str:
            found = re.search(rf"\b(?:{keys})\s*=\s*(\{{[^}}]*\}}|[^,]*)", options)
            return found[1].strip() if found else ""

        for name in map(str.strip, names.split(",")):
            heading = made(value("name|title|heading") or name, how)
            counter = value("sibling|numberlike|sharenumber") or name
            self._environments.declare(name, heading, how, counter * (value("numbered") != "no"))
            if parent := value("parent|numberwithin|within"):
                self._numbers.within(name, parent)

    def _within(self, how: Token, stream: Stream) -> None:
        stream.skip("*[")
        self._numbers.within(stream.word(), stream.word())

    def _boxed_theorem(self, how: Token, stream: Stream) -> None:
        """tcolorbox's theorems take a title and a label as arguments."""
        stream.optional()
        name, heading, _, prefix = stream.word(), stream.argument(), stream.word(), stream.word()
        self._environments.declare(name, heading, how)
        label = f"\\ifblank{{#3}}{{}}{{\\label{{{prefix}:#3}}}}"
        self._environments.alias(name, name, "#2", (_OPTIONAL, _PLAIN, _PLAIN), how, label)
        self._environments.alias(f"{name}*", f"{name}*", "#2", (_OPTIONAL, _PLAIN), how)


def _is_ours(how: Token, name: str, macro: Macro[Token]) -> bool:
    """Print versions blank out \\uses, and classes rebuild \\section. We want what those mean."""
    if name[1:] in ("home", "github", "discussion"):
        return not macro.body
    if name[1:] in BLUEPRINT:
        return BLUEPRINT[name[1:]].count("{") <= len(macro.parameters)
    if name[1:] in STRUCTURAL or name in _READERS:
        return how.text != "\\newcommand" or how.place.in_package
    return name[1:] in ("[", "]", "(", ")") or (
        name[1:] in COMMANDS and how.place.file.endswith(".cls")
    )


def _parameters(how: Token, stream: Stream, environment: str) -> tuple[Parameter[Token], ...]:
    if "Document" in how.text:
        return _signature(Stream(stream.argument()), environment)
    return read_parameters(stream)


def _signature(spec: Stream, environment: str) -> tuple[Parameter[Token], ...]:
    """The argument specification of \\NewDocumentCommand."""
    parameters: list[Parameter[Token]] = []
    while token := spec.single():
        letter = token.text
        if letter in "oOdDrRgG":
            fixed = {"o": ("[", "]"), "g": ("{", "}")}.get(letter.lower())
            marks = fixed or (spec.word() or "[", spec.word() or "]")
            parameters.append(
                Xparse("optional", marks, spec.argument() if letter.isupper() else None)
            )
        elif letter in "st":
            parameters.append(_STAR if letter == "s" else Xparse("flag", (spec.word(),)))
        elif letter == "e":
            signs = [each.text for each in spec.argument() if each.text not in BLANKS]
            parameters += [Xparse("marked", (sign,)) for sign in signs]
        elif letter in "mvb":
            parameters.append(Xparse("body", (environment,)) if letter == "b" else _PLAIN)
        elif letter == ">":
            spec.argument()
    return tuple(parameters)


_Definer = Callable[[Definitions, Token, Stream], None]
_XPARSE = ("New", "Renew", "Provide", "Declare")
_FAMILIES: dict[_Definer, str] = {
    Definitions._command: "newcommand renewcommand providecommand DeclareRobustCommand "
    + " ".join(f"{how}DocumentCommand {how}ExpandableDocumentCommand" for how in _XPARSE)
    + " newrobustcmd",
    Definitions._def: "def gdef edef xdef",
    Definitions._let: "let NewCommandCopy RenewCommandCopy LetLtxMacro",
    Definitions._operator: "DeclareMathOperator",
    Definitions._delimiter: "DeclarePairedDelimiter DeclarePairedDelimiterX",
    Definitions._environment: "newenvironment renewenvironment NewEnviron RenewEnviron "
    + " ".join(f"{how}DocumentEnvironment" for how in _XPARSE),
    Definitions._theorem: "newtheorem spnewtheorem newmdtheoremenv",
    Definitions._declared_theorem: "declaretheorem",
    Definitions._within: "numberwithin counterwithin",
    Definitions._boxed_theorem: "newtcbtheorem",
}
_READERS = {f"\\{name}": reader for reader, names in _FAMILIES.items() for name in names.split()}
