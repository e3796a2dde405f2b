"""Faults for people: a group for each code, with the errors last, where the eye lands."""

import os
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from pathlib import Path

import click

from porism.faults import RULES, Fault
from porism.model.counting import counted

MOST_WARNINGS = 10  # of one code; errors are never left out
_COLOURS = {"error": "red", "warning": "yellow"}


def lines(
    faults: Iterable[Fault], root: Path, *, colour: bool = False, most: int | None = MOST_WARNINGS
) -> list[str]:
    """Each fault as `file:line: code: message`, with a path that opens from where we run."""
    ordered = sorted(faults, key=lambda fault: (fault.severity == "error", fault.code, fault))
    groups = groupby(ordered, key=lambda fault: (fault.severity, fault.code))
    styled = [line for _, group in groups for line in _group(list(group), root, most)]
    return styled if colour else [click.unstyle(line) for line in styled]


def _group(faults: Sequence[Fault], root: Path, most: int | None) -> Iterator[str]:
    severity, code = faults[0].severity, faults[0].code
    tint = _COLOURS[severity]
    heading = click.style(counted(len(faults), severity), fg=tint, bold=True)
    yield f"{heading}: {RULES[code].summary}"
    shown = faults if severity == "error" else faults[:most]
    for hint, run in groupby(shown, key=lambda fault: fault.hint):  # a shared hint is said once
        for fault in run:
            place = click.style(
                printable(f"{path_from_here(root / fault.file)}:{fault.line}:"), bold=True
            )
            yield f"{place} {click.style(f'{code}:', fg=tint)} {printable(fault.message)}"
        if hint:
            yield click.style(f"  hint: {printable(hint)}", dim=True)
    if left := len(faults) - len(shown):
        yield f"  … and {left:,} more; `porism check --all` lists them"
    yield ""


def summary(faults: Sequence[Fault], items: int, claims: int) -> str:
    errors = sum(fault.severity == "error" for fault in faults)
    seen = counted(items, "item") + (f" and {counted(claims, 'claim')}" if claims else "")
    found = f"{counted(errors, 'error')}, {counted(len(faults) - errors, 'warning')}"
    tint = "red" if errors else "yellow" if faults else "green"
    return f"Checked {seen}: {click.style(found, fg=tint, bold=True)}."


def path_from_here(path: Path) -> str:
    """Relative if the file is under the working directory, and otherwise absolute."""
    path, here = Path(os.path.normpath(path)), Path.cwd()
    return str(path.relative_to(here) if path.is_relative_to(here) else path)


def printable(text: str) -> str:
    """On one line, so that an author's text can't steer a terminal or pose as a CI command."""
    return text if text.isprintable() else "".join(c if c.isprintable() else " " for c in text)
