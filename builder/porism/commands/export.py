"""`porism export`: the dependency graph, for other programs."""

from pathlib import Path

import click

from porism.commands.options import root_option
from porism.library import export
from porism.project import Project
from porism.workspace import Workspace

_WRITERS = {"json": export.node_link_json, "graphml": export.graphml, "dot": export.dot}


@click.command("export")
@click.option(
    "--format", "form", type=click.Choice(list(_WRITERS)), default="json", help="Default: json."
)
@click.option("--published", is_flag=True, help="Leave drafts out, as the site does.")
@click.option(
    "-o",
    "--output",
    type=click.Path(dir_okay=False, path_type=Path),
    help="The file to write. Default: standard output.",
)
@root_option
def command(project: Project, form: str, published: bool, output: Path | None) -> None:
    """Write the dependency graph as JSON, GraphML or DOT.

    An edge runs from a result to what uses it. Each node has a kind, a title, a page and a status.
    """
    with Workspace(project) as workspace:
        library = workspace.library()
    data = _WRITERS[form]((library.published() if published else library).graph).encode()
    if output:
        output.write_bytes(data)
    else:
        click.echo(data, nl=False)
