"""What each label names. Formulas are tried here too, since a broken one has no number."""

import re
from typing import Literal, NamedTuple

from porism.importer.lists import ENTRY
from porism.importer.nodes import (
    Code,
    Command,
    Formula,
    Node,
    Nodes,
    Result,
    Unit,
    children,
    is_command,
    name_in,
    source,
)
from porism.importer.notes import Notes, Place
from porism.importer.vocabulary import FLOATS, HEADINGS, LABEL, REFERENCE
from porism.tex import MathError, Typesetter, number_equations


class Target(NamedTuple):
    unit: Unit
    kind: Literal["whole", "equation", "heading", "entry", "float"] = "whole"
    text: tuple[Node, ...] = ()  # what a reference to it shows
    anchor: str = ""


class Labels:
    def __init__(self, units: list[Unit], typesetter: Typesetter, notes: Notes) -> None:
        self._typesetter, self._notes = typesetter, notes
        self._targets: dict[str, Target] = {}
        self._local: dict[tuple[Unit, str], Target] = {}
        self._anchors: set[tuple[Unit, str]] = set()
        self._shared: list[str] = []  # labels of `subequations`, waiting for its first equation
        for unit in units:
            for label in unit.labels if isinstance(unit, Result) else ():
                self._add(label, Target(unit), unit.place)
        for unit in units:
            proofs = unit.proofs if isinstance(unit, Result) else []
            for part in (unit, *proofs):
                self._scan(part.heading, Target(unit))
                self._scan(part.body, Target(unit))

    def find(self, label: str, unit: Unit) -> Target | None:
        """Of two with one label, the one in the same file is the one meant."""
        return self._local.get((unit, label)) or self._targets.get(label)

    def _add(self, label: str, target: Target, place: Place) -> None:
        if self._targets.setdefault(label, target) != target:
            self._notes.at(place, f"the label '{label}' is used twice; references go to the first")
        self._local.setdefault((target.unit, label), target)

    def _scan(self, nodes: Nodes, target: Target, subequations: bool = False) -> None:
        """`target` is what a label here names, as with LaTeX's current counter."""
        unit = target.unit
        for index, node in enumerate(nodes):
            if isinstance(node, Formula):
                nodes[index] = self._formula(node, unit)
            elif is_command(node, "label") and subequations:
                self._shared.append(name_in(node.argument))
            elif is_command(node, "label"):
                self._add(name_in(node.argument), target, node.place)
            else:
                inner = target
                if is_command(node, *HEADINGS):
                    inner = target = Target(unit, "heading", tuple(node.argument))
                elif isinstance(node, Command) and node.body is not None and node.option:
                    if node.name == ENTRY or node.name in FLOATS:
                        inner = Target(
                            unit, "entry" if node.name == ENTRY else "float", tuple(node.option)
                        )
                shares = isinstance(node, Command) and node.name == "subequations"
                for nodes_inside in children(node):
                    self._scan(nodes_inside, inner, shares)

    def _formula(self, formula: Formula, unit: Unit) -> Node:
        anchors: dict[str, str] = {}

        def rename(found: re.Match[str]) -> str:
            label = name_in([found[1]])
            anchor = re.sub(r"[^\w :.'+=/()*-]", "-", label) or "equation"
            if label in anchors or (unit, label) in self._local:
                self._notes.at(
                    formula.place, f"the label '{label}' is used twice; this one is left out"
                )
                return ""
            while (unit, anchor) in self._anchors:
                anchor += "-"
            self._anchors.add((unit, anchor))
            anchors[label] = anchor
            return f"\\label{{{anchor}}}" * formula.display

        tex, shared, self._shared = (
            formula.tex,
            self._shared * formula.display,
            self._shared * (not formula.display),
        )
        if shared and not LABEL.search(tex):
            tex = re.sub(r"\n|\Z", lambda end: f"\\label{{{shared[0]}}}{end[0]}", tex, count=1)
        tex = LABEL.sub(rename, tex)
        anchors |= dict.fromkeys(shared, next(iter(anchors.values()), ""))
        numbered: dict[str, str] = {}
        node: Node = Formula(tex, formula.display, formula.place) if tex.strip() else ""
        try:
            trial = REFERENCE.sub(r"\\text{(1)}", tex)
            trial, labels, _ = number_equations(trial, 1) if formula.display else (trial, {}, 0)
            self._typesetter.mathml(trial, formula.display)
            numbered = labels
        except MathError as error:
            message = f"this formula can't be typeset, and is shown as source: {error.message}"
            self._notes.at(formula.place, message)
            node = Code(formula.tex, "latex") if formula.display else Code(source([formula]))
        for label, anchor in anchors.items():
            unnumbered = Target(unit, "entry", (f"({label})",))
            target = Target(unit, "equation", anchor=anchor) if anchor in numbered else unnumbered
            self._add(label, target, formula.place)
        return node
