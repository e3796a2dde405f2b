"""`porism import`: LaTeX notes or a blueprint, as items and reading pages."""

from pathlib import Path

import click

from porism.authoring.importer import plan_import
from porism.cli.options import root_option
from porism.model.counting import counted
from porism.read.project import Project


@click.command("import")
@click.argument(
    "source", metavar="FILE.tex", type=click.Path(exists=True, dir_okay=False, path_type=Path)
)
@root_option(must_exist=False)
@click.option(
    "--category",
    default="",
    metavar="NAME",
    help="The folder under library/ for the pages. Default: from the title.",
)
@click.option(
    "--project",
    "folder",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="No file outside this folder is read. Default: the main file's, or its Lean project.",
)
@click.option("--dry-run", is_flag=True, help="List what would be written, and write nothing.")
def command(
    source: Path, project: Project, category: str, folder: Path | None, dry_run: bool
) -> None:
    """Bring in LaTeX notes or a leanblueprint project.

    Theorem environments become items, and chapters or sections become reading pages. No file is
    overwritten. Whatever can't be converted stays visible, and is listed with its file and line.
    """
    plan = plan_import(source, project.root, folder, category)
    if dry_run:
        click.echo("\n".join([*plan.new, *plan.extended]))
    else:
        plan.write()
    for note in plan.notes:
        click.echo(note)
    made = f"{counted(plan.results, 'result')} and {counted(plan.pages, 'reading page')}"
    notes = f", with {counted(len(plan.notes), 'note')}" if plan.notes else ""
    click.echo(f"{'Would import' if dry_run else 'Imported'} {made} into {project.root}{notes}.")
