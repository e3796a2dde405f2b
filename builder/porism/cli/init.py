"""`porism init`: start a project."""

import os
import shlex
from importlib.metadata import distribution
from pathlib import Path

import click

from porism.authoring.scaffold.project import WORKFLOW, project_files, requirement_from
from porism.cli.shared import dry_run_option
from porism.faults import Refusal
from porism.read.files import is_inside, write_atomically


@click.command("init")
@click.argument("folder", metavar="DIR", type=click.Path(file_okay=False, path_type=Path))
@dry_run_option
def command(folder: Path, dry_run: bool) -> None:
    """Start a project in DIR.

    Writes a small library, its mkdocs.yml, and a GitHub Actions workflow that checks it and
    publishes it to GitHub Pages. A file that is already there is never touched.
    """
    requirement = requirement_from(distribution("mkdocs-porism").read_text("direct_url.json"))
    files = project_files(requirement)
    kept = [file for file in files if os.path.lexists(folder / file)]
    fresh = {file: text for file, text in files.items() if file not in kept}
    for file in fresh:
        if not is_inside(folder / file, folder):
            raise Refusal(f"{folder / file} leads out of {folder}, so nothing was written.")
    for file, text in fresh.items():
        if not dry_run:
            write_atomically(folder / file, text.encode())
        click.echo(f"{'Would write' if dry_run else 'Wrote'} {folder / file}")
    for file in kept:
        click.echo(f"Kept your {folder / file}")
    if "mkdocs.yml" in kept:
        click.echo("\nYour mkdocs.yml needs `- porism: {root: content}` under `plugins`.")
    if WORKFLOW in fresh and not requirement:
        click.echo(
            f"\nBefore you push, fill in the line marked FILL IN in {folder / WORKFLOW}.\n"
            "It says where to install Porism from, which this copy can't tell."
        )
    if not dry_run:
        click.echo(f"\nNext: cd {shlex.quote(str(folder))} && mkdocs serve")
