"""`porism rename`: give an item or a reading page another id."""

import click

from porism.authoring.edit.rename import plan_rename
from porism.cli.options import root_option
from porism.cli.shared import change_together, dry_run_option
from porism.read.files import compose
from porism.read.project import Project


@click.command("rename")
@click.argument("old", type=compose)
@click.argument("new", type=compose)
@dry_run_option
@root_option
def command(project: Project, old: str, new: str, dry_run: bool) -> None:
    """Rename an item or a page, and all references to it.

    An item keeps its kind, and its old id as an alias, so old addresses redirect. Reviews that
    were current stay current. If this is interrupted, the library still builds, and running it
    again finishes the job.
    """
    change_together(
        project,
        f"rename {old} {new}",
        lambda workspace, library: plan_rename(workspace, library, old, new),
        dry_run,
    )
