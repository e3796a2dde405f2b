"""Gives each entry of a list its marker, so that the text and references to it agree."""

import re

from porism.authoring.importer.nodes import (
    Command,
    Nodes,
    extract,
    is_blank,
    is_command,
    name_in,
    source,
)

ENTRY = "item"
_ROMAN = ((100, "c"), (90, "xc"), (50, "l"), (40, "xl"), (10, "x"), (9, "ix"), (5, "v"), (4, "iv"))
COUNTERS = {"arabic": "1", "alph": "a", "Alph": "A", "roman": "i", "Roman": "I"}
_DEFAULTS = ("<1>.", "(<a>)", "<i>.", "<A>.")


class Lists:
    def __init__(self) -> None:
        self._last: dict[int, tuple[str, int]] = {}  # pattern and count by depth, for `resume`

    def arrange(self, node: Command, depth: int) -> Command:
        """The list as entries, named itemize, enumerate, description or labelled."""
        numbered = "enum" in node.name
        options = source(node.option)
        pattern, count = _DEFAULTS[min(depth, 3)], 0
        if "resume" in options:
            pattern, count = self._last.get(depth, (pattern, 0))
        pattern = _pattern(options) or pattern
        if start := re.search(r"start\s*=\s*(\d{1,6})", options):
            count = int(start[1]) - 1
        entries: list[Command] = []
        before: Nodes = []
        content, custom = before, numbered and pattern != _DEFAULTS[0]
        for each in node.body or []:
            if is_command(each, "item", "bibitem"):
                given = each.option
                if each.name == "bibitem":
                    given = ["[", *(given or each.argument), "]"]
                count += not each.options
                custom = custom or not is_blank(given)
                mark: Nodes = given if given or not numbered else [marker(pattern, count)]
                content = list(extract(mark, ["label"]))
                entries.append(Command(ENTRY, each.place, (mark,), each.arguments, content))
            elif is_command(each, "setcounter") and re.fullmatch(
                r"\d{1,6}", name_in(each.argument)
            ):
                count = int(name_in(each.argument))
            else:
                content.append(each)
        if numbered:
            self._last[depth] = pattern, count
        plain = "enumerate" if numbered else "itemize"
        name = "description" if node.name == "description" else "labelled" if custom else plain
        return Command(name, node.place, body=[*before, *entries])


def _pattern(options: str) -> str:
    """enumitem's `label=(\\roman*)`, or the short form `(i)`, as `(<i>)`."""
    label = re.search(r"label\*?\s*=\s*((?:\{(?:[^{}]|\{[^{}]*\})*\}|[^,])*)", options)
    if label:
        counter = rf"\\({'|'.join(COUNTERS)})\s*(?:\*|\{{\w*\}})"
        pattern = re.sub(counter, lambda found: f"<{COUNTERS[found[1]]}>", label[1])
    else:
        short = options.partition(",")[0]
        if "=" in short or re.fullmatch(r"\s*[a-z]{4,}\*?\s*", short):
            return ""
        slots = list(re.finditer(r"\\\w+|\{[^{}]*[A-Za-z]{2}[^{}]*\}|([1aAiI])(?![a-z])", short))
        slot = next((found for found in slots if found[1]), None)
        pattern = f"{short[: slot.start()]}<{slot[1]}>{short[slot.end() :]}" if slot else ""
    return re.sub(r"\\[A-Za-z]+ ?|[{}$]", "", pattern).strip()


def marker(pattern: str, count: int) -> str:
    letter, roman = chr(ord("a") + (count - 1) % 26), _roman(count % 400)
    forms = {"1": str(count), "a": letter, "A": letter.upper(), "i": roman, "I": roman.upper()}
    return re.sub("<([1aAiI])>", lambda slot: forms[slot[1]], pattern)


def _roman(number: int) -> str:
    for value, letters in _ROMAN:
        if number >= value:
            return letters + _roman(number - value)
    return "i" * number
