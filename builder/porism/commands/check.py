"""`porism check`: the gate that a library runs on every change."""

import click

from porism.commands.options import root_option
from porism.project import Project
from porism.report import json, text
from porism.workspace import Workspace


@click.command()
@root_option
@click.option("--strict", is_flag=True, help="Fail on warnings too.")
@click.option("--format", "form", type=click.Choice(["text", "json"]), default="text")
@click.option("--all", "everything", is_flag=True, help="List every warning.")
def command(project: Project, strict: bool, form: str, everything: bool) -> None:
    """Check links, dependencies, proofs and claims."""
    with Workspace(project) as workspace:
        snapshot = workspace.snapshot()
        faults = snapshot.faults
    if form == "json":
        click.echo(json.document(faults, snapshot))
    else:
        most = None if everything else text.MOST_WARNINGS
        library = snapshot.library
        claims = sum(len(snapshot.evidence.checks(file)) for file in library.documents)
        lines = text.lines(faults, project.root, colour=True, most=most)
        click.echo("\n".join([*lines, text.summary(faults, len(library.items), claims)]))
    raise SystemExit(int(any(strict or fault.severity == "error" for fault in faults)))
