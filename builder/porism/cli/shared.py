"""What the author's commands have in common: naming an item, and showing or making a change."""

from collections.abc import Callable, Sequence

import click

from porism.authoring.edit import plan
from porism.build.workspace import Workspace
from porism.faults import Refusal, did_you_mean
from porism.library import Library
from porism.model.counting import counted
from porism.model.documents import Item
from porism.output.report.text import printable
from porism.read.files import compose
from porism.read.project import Project

dry_run_option = click.option(
    "--dry-run", is_flag=True, help="Show what would change, and write nothing."
)


def item_named(library: Library, name: str) -> Item:
    if item := library.item(name := compose(name)):
        return item
    if name in library.pages:
        raise Refusal(f"'{name}' is a reading page, not an item.")
    raise Refusal(f"There is no item '{name}'. {did_you_mean(name, library.items)}".strip())


def show(project: Project, steps: Sequence[plan.Step], *, err: bool = False) -> None:
    for line in plan.difference(project, steps):
        tint = {"+": "green", "-": "red"}.get(line[:1])
        click.secho(printable(line), fg=tint, err=err)


def change_together(
    project: Project,
    command: str,
    make_steps: Callable[[Workspace, Library], list[plan.Step]],
    dry_run: bool,
) -> None:
    """Plan and make a change that spans files, or finish it if it was interrupted."""
    if not (journal := plan.unfinished(project, command)):
        with Workspace(project) as workspace:
            journal = plan.Journal(command, tuple(make_steps(workspace, workspace.library())))
    moved = {step.file for step in journal.steps if isinstance(step, plan.Move)}
    names = (step.to if isinstance(step, plan.Move) else step.file for step in journal.steps)
    files = counted(len(set(names) - moved), "file")
    if not journal.steps:
        click.echo("Nothing to change.")
    elif dry_run:
        show(project, journal.steps)
        click.echo(f"Would change {files}.")
    else:
        plan.apply_together(project, journal)
        click.echo(f"Changed {files}.")
