"""Mentions of facts and steps in prose: "[F1]", "steps 1.1 and 1.2", "step 2.1 of [[thm-a]]"."""

import re
from typing import TYPE_CHECKING

from porism.syntax.markdown import FACT, STEP
from porism.syntax.model import SCOPE, Link

if TYPE_CHECKING:
    from porism.syntax.prose import Writer

_JOIN = r"(?:\s*(?:--|[,–—-])\s*(?:and\s+|or\s+)?|\s+(?:and|or|to|through)\s+)(?:steps?\s+)?"
MENTION = re.compile(
    # "[L2](ii)" cites a part of a fact, while "[L2](notes.md)" is a link.
    rf"(?:(?<!\\)\[{FACT}(?:,\s*{FACT})*\](?!\([^\s()]*[./#][^\s()]*\))"
    rf"|\b[Ss]teps?[\s~]+{STEP}(?!\.?\d)(?:{_JOIN}{STEP}(?!\.?\d)){{0,50}})"
    r"(?=(?P<of>\s+(?:of|in|from)\s+(?:the\s+proof\s+of\s+)?\x0e(?P<span>\d+)\x0f)?)"
)
_NAME = re.compile(rf"\[{FACT}\]|{FACT}|(?:[Ss]teps?[\s~]+)?{STEP}")


def anchor_of(name: str) -> str:
    """ "step 1.1" is at step-1.1, and "[F1]" at fact-F1."""
    label = name.split()[-1].strip("[]")
    return f"step-{label}" if label[0].isdigit() else f"fact-{label}"


def link_mentions(masked: str, writer: "Writer") -> str:
    """Swap each mention for a marker. One that turns out to be in code or a link stays text."""
    if "[" not in masked and "tep" not in masked:
        return masked

    def replace(mention: re.Match[str]) -> str:
        owner = writer.scan.spans[int(mention["span"])] if mention["of"] else None
        if mention[0][0] == "[" and mention["of"] and mention["of"].split()[0] != "of":
            owner = None  # in "use [F1] in [[thm-a]]" the fact is this item's

        def link(name: re.Match[str]) -> str:
            text = " ".join(name[0].replace("~", " ").split())
            anchor = anchor_of(text)
            if owner and owner.kind == "link":
                return writer.marker(Link(owner.text, anchor, (text,), owner.line), typed=name[0])
            if not writer.env["numbered"]:
                return name[0]
            html = f'<a class="p-ref" href="#{SCOPE}{anchor}">{text}</a>'
            return writer.marker(
                html if anchor in writer.anchors else text, typed=name[0], to=anchor
            )

        return _NAME.sub(link, mention[0])

    return MENTION.sub(replace, masked)
