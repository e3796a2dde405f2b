"""`porism renumber`: put a proof's step numbers in order."""

import click

from porism.commands.options import root_option
from porism.commands.shared import change_together, dry_run_option, item_named
from porism.edit.plan import Step
from porism.edit.renumber import plan_renumber
from porism.library import Library
from porism.project import Project
from porism.report.text import path_from_here
from porism.workspace import Workspace


@click.command("renumber")
@click.argument("id")
@dry_run_option
@root_option
def command(project: Project, id: str, dry_run: bool) -> None:
    """Put an item's steps, and their citations, in order.

    Write a new step where it belongs, with any free number: 2.99 to join phase 2, or 99.1 for a
    phase of its own. Then run this. Citations follow their steps, in this file and in all others.
    """

    def make_steps(workspace: Workspace, library: Library) -> list[Step]:
        item = item_named(library, id)
        path = path_from_here(project.root / item.file)
        return plan_renumber(
            workspace, library, item, lambda line, note: click.echo(f"{path}:{line}: {note}")
        )

    change_together(project, f"renumber {id}", make_steps, dry_run)
