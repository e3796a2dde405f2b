"""What a section is for, going by its heading."""

import html
import re
from collections.abc import Mapping
from functools import lru_cache

from porism.model.nodes import Role
from porism.model.patterns import lazy_regex
from porism.read.scanner import MARKER

_FACTS = lazy_regex(r"facts( and assumptions)?|assumptions( and facts)?")
_STEPS = lazy_regex(r"(proof|verification|counterexample|refutation|solution)\b.*|.* proof")
_PROOF = lazy_regex(r"(proof|solution)s?( (sketch|idea)| (of )?[\d(].*)?")
# These are also the names of things, which a definition may be about.
_PROOF_OR_TERM = lazy_regex(
    r"(proof|solution)s? (sketch|by|for|idea).*|proofs? of.*|.* proof"
    r"|solutions? of (the )?(exercise|problem|question|example|part).*"
)
_ASIDE = lazy_regex(
    r"remarks|sources|source notes|bibliography"
    r"|((additional|further|general|main|other|selected|standard|(notes|remarks|sources) and) )?"
    r"references"
)
_STATEMENT = lazy_regex(
    r"(false )?statement( refuted)?|definitions?|problem|question|exercise|theorem|lemma|claim"
    r"|proposition|corollary|conjecture|axioms?|examples?|algorithm|remark"
)
_ANSWERS = r"(?:solution|answer|hint)s?"
_ANSWER = lazy_regex(
    r"(?:(?:click (?:here )?(?:to|for) )?(?:(?:show|see|reveal|view) )?|(?:sketch|outline) of )"
    r"(?:the |a )?"
    r"(?:(?:worked|model|full|sample|alternat\w+|official|short|final|first|second|another) )?"
    rf"{_ANSWERS}(?: (?:and|or) {_ANSWERS})?"
    r"(?: key| sketch| idea| [a-z]| [ivx]+| ?[:,.–—].*| - .*| (?:(?:to|of|for) )?(?:[\d(].*|[a-z]\)"
    r"|(?:the )?(?:exercise|problem|question|example|part)\b.*))?"
)
_IN_EXERCISE = lazy_regex(rf"{_ANSWERS} (?:to|of|for|by|using|with|via)\b.*")
_NUMBER = lazy_regex(r"^(?:[\W\d]+|\(?[a-z]\) )")  # "2. Solution", "(b) Answer"
_LINK_ADDRESS = lazy_regex(r"\]\((?:[^()]|\([^()]*\))*\)|\]\[[^\[\]]*\]")
_UNSEEN = lazy_regex(r"[\xad\u200b-\u200d\u2060\ufeff]")

ATTRIBUTES = lazy_regex(
    r"(?:(?<=\s)|(?=\{#))\{:? *+(?:[#.][^\W\d][\w:.-]*+ *+|[\w-]+=\"[^\"{}]*\" *+|-)++\}$"
)


@lru_cache(maxsize=1000)
def plain(heading: str) -> str:
    """Without what a reader does not see of it."""
    text = _UNSEEN.sub("", html.unescape(heading) if "&" in heading else heading)
    return ATTRIBUTES.sub("", text) if text.endswith("}") else text


def without_addresses(text: str) -> str:
    """The address of a Markdown link may name a draft."""
    return _LINK_ADDRESS.sub("]", text) if "]" in text else text


@lru_cache(maxsize=1000)
def name_of(heading: str) -> str:
    words = MARKER.sub("…", heading).lower().replace("&amp;", "&").replace("&", " and ")
    return " ".join(words.split()).strip("*_:. ")


@lru_cache(maxsize=1000)
def holds_facts(name: str) -> bool:
    return bool(_FACTS.fullmatch(name))


@lru_cache(maxsize=1000)
def holds_steps(name: str) -> bool:
    return bool(_STEPS.fullmatch(name))


def is_statement(name: str) -> bool:
    return bool(_STATEMENT.fullmatch(name))


@lru_cache(maxsize=1000)
def starts_folded(name: str, kind: str) -> bool:
    """Whether it heads what a reader may first want to find for themselves."""
    words = _NUMBER.sub("", name)
    is_answer = _ANSWER.fullmatch(words) or (kind == "exercise" and _IN_EXERCISE.fullmatch(words))
    return bool(is_answer) or name == "scratch"


@lru_cache(maxsize=1000)
def role_of(name: str, kind: str = "") -> Role:
    """In an item of this kind. In doubt it is the statement, which the reviews of users cover."""
    if starts_folded(name, kind):
        return "proof" if "solution" in name or "answer" in name else "aside"
    if _PROOF.fullmatch(name):
        return "proof"
    if kind not in ("definition", "axiom") and _PROOF_OR_TERM.fullmatch(name):
        return "proof"
    if holds_facts(name) and name != "assumptions":
        return "facts"
    return "aside" if _ASIDE.fullmatch(name) else "statement"


@lru_cache(maxsize=1000)
def slug(text: str) -> str:
    return "-".join(re.findall(r"\w+", text.lower())) or "section"


def anchor_named(typed: str, anchors: Mapping[str, str]) -> str:
    """The anchor that a link means. It may give a heading's words, or "Heading#Subheading"."""
    if typed in anchors:
        return typed
    wanted = slug(typed.rpartition("#")[2])
    named = (anchor for anchor, words in anchors.items() if words and slug(words) == wanted)
    return next(named, typed)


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
