"""Options that several commands share."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, overload

import click

from porism.read.project import Project, find_project

Command = Callable[..., Any]


@overload
def root_option(command: Command) -> Command: ...
@overload
def root_option(*, must_exist: bool = True) -> Callable[[Command], Command]: ...
def root_option(command: Command | None = None, *, must_exist: bool = True) -> Any:
    """Adds --root, and passes the command its `project`. Works with or without parentheses."""

    def find(ctx: click.Context, param: click.Parameter, root: Path | None) -> Project:
        return find_project(root, must_exist=must_exist)

    option = click.option(
        "--root",
        "project",
        type=click.Path(file_okay=False, path_type=Path),
        callback=find,
        help="The library's root. Default: the one that ./mkdocs.yml names.",
    )
    return option(command) if command else option
