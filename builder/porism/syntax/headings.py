"""What a section is for, going by its heading."""

import re

from porism.syntax.model import Role

_FACTS = re.compile(r"facts( and assumptions)?|assumptions( and facts)?")
_STEPS = re.compile(r"(proof|verification|counterexample|refutation|solution)\b.*|.* proof")
_PROOF = re.compile(r"(proof|solution)s?( (of|sketch|by|for|idea|\d|\().*)?|.* proof")
_ASIDE = re.compile(r"hints?|scratch|remarks|(.* )?references|sources|source notes|bibliography")
_FOLDED = re.compile(r"(solution|hint)s?( \d+)?|scratch")


def name_of(heading: str) -> str:
    return " ".join(heading.lower().replace("&amp;", "&").replace("&", " and ").split()).strip(
        "*_:. "
    )


def holds_facts(name: str) -> bool:
    return bool(_FACTS.fullmatch(name))


def holds_steps(name: str) -> bool:
    return bool(_STEPS.fullmatch(name))


def starts_folded(name: str) -> bool:
    return bool(_FOLDED.fullmatch(name))


def role_of(name: str, block_kinds: set[str]) -> Role:
    if "step" in block_kinds or _PROOF.fullmatch(name):
        return "proof"
    if "fact" in block_kinds or (holds_facts(name) and name != "assumptions"):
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
