"""`porism lean`: ask Lean about a project, and save or check the snapshot."""

from collections import Counter
from pathlib import Path

import click

from porism.checks.lean import snapshot
from porism.checks.lean.extract import take_snapshot
from porism.checks.lean.snapshot import SNAPSHOT_FILE, Snapshot
from porism.cli.options import root_option
from porism.faults import Refusal
from porism.read.files import write_atomically
from porism.read.project import Project
from porism.read.settings import read_settings

MAX_LISTED = 20


@click.command("lean")
@click.option("--check", is_flag=True, help="Write nothing, and exit 1 if the snapshot differs.")
@root_option
def command(project: Project, check: bool) -> None:
    """Ask Lean what it has proved, and save the answer.

    Builds the modules named under [lean] in porism.toml with your own `lake`, and writes
    lean-snapshot.json in the root. Commit that file: building the site then needs no Lean.
    """
    settings, faults = read_settings(project.root)
    if errors := [str(fault) for fault in faults if fault.code != "unknown-key"]:
        raise Refusal("\n".join(errors))
    fresh = take_snapshot(project.root, settings.lean)
    file = project.root / SNAPSHOT_FILE
    if not check:
        write_atomically(file, snapshot.encode(fresh))
        click.echo(f"Saved {SNAPSHOT_FILE}. {_summary(fresh)}")
    elif differences := _differences(file, fresh):
        click.echo(f"{SNAPSHOT_FILE} is not what Lean gives. Run `porism lean`, and commit it.")
        for difference in differences[:MAX_LISTED]:
            click.echo(f"  {difference}")
        if len(differences) > MAX_LISTED:
            click.echo(f"  and {len(differences) - MAX_LISTED} more")
        raise SystemExit(1)
    else:
        click.echo(f"{SNAPSHOT_FILE} is what Lean gives. {_summary(fresh)}")


def _summary(fresh: Snapshot) -> str:
    count = Counter(each.status for each in fresh.declarations.values())
    return (
        f"Declarations: {count['proved']} proved, {count['sorry']} with sorry, "
        f"{count['axioms']} with other axioms."
    )


def _differences(file: Path, fresh: Snapshot) -> list[str]:
    try:
        saved = snapshot.read(file)
    except ValueError as error:
        return [f"it can't be read: {error}"]
    found = []
    if saved.lean_version != fresh.lean_version:
        found.append(f"it is from Lean {saved.lean_version}, and this is {fresh.lean_version}")
    if saved.source_hash != fresh.source_hash:
        found.append("the sources or the list of modules changed")
    old, new = saved.declarations, fresh.declarations
    for name in sorted(old.keys() | new.keys()):
        if name not in old or name not in new:
            found.append(f"{name} is {'new' if name in new else 'gone'}")
        elif old[name].status != new[name].status:
            found.append(f"{name} is saved as {old[name].status}, but Lean says {new[name].status}")
        elif old[name] != new[name]:
            found.append(f"{name} differs")
    return found or ([] if saved == fresh else ["the modules' text or order differs"])
