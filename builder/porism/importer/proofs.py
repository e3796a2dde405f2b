"""Gives each proof to its result: by `\\proves`, else by its heading, else to the one before it."""

import re

from porism.importer.kinds import names_kind
from porism.importer.nodes import (
    Formula,
    Nodes,
    Proof,
    Result,
    commands,
    is_command,
    name_in,
    names_in,
    source,
    walk,
)
from porism.importer.notes import Notes
from porism.importer.outline import Outline
from porism.importer.vocabulary import LABEL, REFERENCES

_OF = re.compile(r"(?i)\b(?:of|de|du|von|del?)\b\s*(?:the\b)?(.*)", re.DOTALL)


def attach_proofs(outline: Outline, notes: Notes) -> None:
    owners: dict[str, Result] = {}
    for result in outline.results:
        for label in (*result.labels, *_labels_in(result.body)):
            owners.setdefault(label, result)
    for proof in outline.proofs:
        before = proof.result
        proof.result = _proved(proof, owners, outline.results, notes)
        proof.adjoins &= proof.result is before
        if proof.result:
            proof.result.proofs.append(proof)
            proof.result.finished = max(proof.result.finished, proof.finished)
            if _only_names(proof.heading, proof.result):
                proof.heading = []
        else:
            notes.at(proof.place, "this proof has no result to attach to; it stays in its place")
            proof.body[:0] = [each for mark in proof.marks for each in (mark, " ")]


def _proved(
    proof: Proof, owners: dict[str, Result], results: list[Result], notes: Notes
) -> Result | None:
    for mark in proof.marks:
        if mark.name == "proves":
            label = name_in(mark.argument)
            if label not in owners:
                notes.at(mark.place, f"\\proves names '{label}', which is no result's label")
            return owners.get(label)
    before = proof.result
    if label := _subject(proof.heading):
        return owners.get(label) or (before if proof.adjoins else None)
    if (label := _subject(proof.section)) in owners:
        return owners[label]
    of = _OF.search(source(proof.heading))
    if of and not proof.adjoins:
        wanted = of[1].strip(" .").lower()
        named = [r for r in results if wanted in (r.name.lower(), source(r.heading).lower())]
        if wanted and len(named) == 1:
            return named[0]
    if before and before.proofs and not proof.adjoins:
        notes.at(proof.place, "this is taken as another proof of the result before it")
    return before


def _subject(heading: Nodes) -> str:
    """The label in "Proof of Theorem 1", but not that in "Proof using Lemma 2"."""
    cited = [name for ref in commands(heading, *REFERENCES) for name in names_in(ref.argument)]
    lead = re.split(rf"\\(?:{'|'.join(REFERENCES)})\b", source(heading))[0]
    is_about = _OF.search(lead) or all(map(names_kind, re.findall(r"\w+", lead)))
    return cited[0] if cited and is_about else ""


def _labels_in(nodes: Nodes) -> list[str]:
    formulas = [node.tex for node in walk(nodes) if isinstance(node, Formula)]
    in_math = [name_in([label]) for tex in formulas for label in LABEL.findall(tex)]
    return [name_in(label.argument) for label in commands(nodes, "label")] + in_math


def _only_names(heading: Nodes, result: Result) -> bool:
    """Whether it is just "Proof of Theorem 3", which says nothing once it is with that theorem."""
    rest = [
        node
        for node in heading
        if not (is_command(node, *REFERENCES) and name_in(node.argument) in result.labels)
    ]
    words = re.findall(r"\w+", source(rest).lower())
    return all(word in ("proof", "proofname", "of", "the") or names_kind(word) for word in words)
