"""`porism new`: start an item."""

import posixpath

import click

from porism.authoring.edit import plan
from porism.authoring.edit.names import require_free
from porism.authoring.scaffold.item import item_text
from porism.build.workspace import Workspace
from porism.cli.options import root_option
from porism.cli.shared import dry_run_option, show
from porism.faults import Refusal, did_you_mean
from porism.model.settings import kind_name
from porism.output.report.text import path_from_here
from porism.read.files import compose
from porism.read.names import kind_of
from porism.read.project import Project
from porism.read.sources import source_at


@click.command("new")
@click.argument("id", type=compose)
@click.option("--title", default="", help="Default: the words of the id.")
@click.option("--kind", default="", help="Default: the one that the id's prefix names.")
@click.option("--folder", default="", help="A subfolder of items/ to put it in.")
@dry_run_option
@root_option
def command(project: Project, id: str, title: str, kind: str, folder: str, dry_run: bool) -> None:
    """Start an item of the kind that its id names.

    `porism new thm-rolle` starts a theorem. It is a draft, so `mkdocs serve` shows it and
    `mkdocs build` does not, until you delete its `status` line.
    """
    with Workspace(project) as workspace:
        library = workspace.library()
    file = posixpath.normpath(posixpath.join("items", folder, f"{id}.md"))
    require_free(library, id, file)
    source = source_at(project, project.root / file)
    if not file.startswith("items/") or not source or source.escapes:
        raise Refusal(f"An item in '{folder}' would not be read. Name a folder under items/.")
    kinds = library.settings.all_kinds
    kind = kind_name(kind) or kind_of(id, kinds) or ""
    if not kind:
        prefixes = ", ".join(f"{prefix}-" for prefix in kinds.values())
        raise Refusal(f"'{id}' does not tell its kind. Pass --kind, or start it with: {prefixes}")
    if kind not in kinds:
        raise Refusal(f"'{kind}' is not a kind. {did_you_mean(kind, kinds)}".strip())
    text = item_text(kind, title or id.removeprefix(f"{kinds[kind]}-"), is_typed=bool(title))
    steps = [plan.Write(file, plan.fingerprint(None), text.encode())]
    if dry_run:
        show(project, steps)
    else:
        plan.apply(project, steps)
        click.echo(path_from_here(project.root / file))
