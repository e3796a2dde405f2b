"""What a section is for, going by its heading."""

import re

from porism.model.nodes import Role
from porism.read.scanner import MARKER

_FACTS = re.compile(r"facts( and assumptions)?|assumptions( and facts)?")
_STEPS = re.compile(r"(proof|verification|counterexample|refutation|solution)\b.*|.* proof")
_PROOF = re.compile(r"(proof|solution)s?( (sketch|idea)| (of )?[\d(].*)?")
# These are also the names of things, which a definition may be about.
_PROOF_OR_TERM = re.compile(
    r"(proof|solution)s? (sketch|by|for|idea).*|proofs? of.*|.* proof"
    r"|solutions? of (the )?(exercise|problem|question|example|part).*"
)
_ASIDE = re.compile(
    r"hints?|scratch|remarks|sources|source notes|bibliography"
    r"|((additional|further|general|main|other|selected|standard|(notes|remarks|sources) and) )?"
    r"references"
)
_FOLDED = re.compile(r"(solution|hint)s?( \d+)?|scratch")


def name_of(heading: str) -> str:
    words = MARKER.sub("…", heading).lower().replace("&amp;", "&").replace("&", " and ")
    return " ".join(words.split()).strip("*_:. ")


def holds_facts(name: str) -> bool:
    return bool(_FACTS.fullmatch(name))


def holds_steps(name: str) -> bool:
    return bool(_STEPS.fullmatch(name))


def starts_folded(name: str) -> bool:
    return bool(_FOLDED.fullmatch(name))


def role_of(name: str, kind: str = "") -> Role:
    """In an item of this kind. In doubt it is the statement, which the reviews of users cover."""
    if _PROOF.fullmatch(name) or (kind == "exercise" and re.match("solutions? of ", name)):
        return "proof"
    if kind not in ("definition", "axiom") and _PROOF_OR_TERM.fullmatch(name):
        return "proof"
    if holds_facts(name) and name != "assumptions":
        return "facts"
    return "aside" if _ASIDE.fullmatch(name) else "statement"


def slug(text: str) -> str:
    return "-".join(re.findall(r"\w+", text.lower())) or "section"


# Anchors of the sections that Porism adds to a page.
RESERVED = frozenset(
    [
        "depends-on",
        "used-by",
        "dependency-tree",
        "rests-on",
        "sources",
        "read-first",
        "cite",
        "lean",
        "prerequisites",
        "flowchart",
        "results",
        "worked-examples",
    ]
)
