"""Shortens the theme's frame. It is done once for many pages, and changes nothing that shows."""

import re

_VERBATIM = re.compile(r"(<(pre|script|style|textarea)\b.*?</\2>|<!--.*?-->)", re.S)
# One space stays, since a stylesheet can make any element inline.
_INDENTATION = re.compile(r"\s*\n\s*", re.A)
# Programs that are not browsers read these tags and look for ids, and some need the quotes.
_TAG = re.compile(r"""<(?!html|meta|link)[a-z]+(?:\s+[\w-]+(?:="[^"]*")?)*\s*>""")
_ATTRIBUTE = re.compile(r"""\s+([\w-]+)(?:="([^"]*)")?""")
_WORD = re.compile(r"[\w-]+", re.A)


def minified(html: str, slot: str) -> str:
    """A value that holds `slot` will be replaced, so it keeps its quotes."""

    def attribute(found: re.Match[str]) -> str:
        name, value = found[1], found[2]
        if name != "id" and value and _WORD.fullmatch(value) and slot not in value:
            return f" {name}={value}"
        return f" {found[0].lstrip()}"

    def shortened(text: str) -> str:
        text = _INDENTATION.sub("\n", text)
        return _TAG.sub(lambda tag: _ATTRIBUTE.sub(attribute, tag[0]), text)

    parts = _VERBATIM.split(html)
    parts[::3] = map(shortened, parts[::3])
    del parts[2::3]
    return "".join(parts)
