"""`porism init` and `porism new`."""

import json

import pytest
import yaml

from porism.authoring.scaffold.project import WORKFLOW, project_files, requirement_from
from porism.model.settings import KINDS
from projects import source


def test_a_new_project_passes_the_strict_check_and_build(desk):
    project = desk()
    assert "Would write" in project.porism("init", "new", "--dry-run").stdout
    assert not (project.folder / "new").exists()
    project.porism("init", "new")
    project.folder /= "new"
    assert project.run("porism", "check", "--strict").returncode == 0
    assert project.check()["items"]["thm-mean-square"]["precheck"] == "pass"
    project.build("--strict")
    assert (project.folder / "site/item/thm-mean-square/index.html").exists()


def test_init_overwrites_nothing(desk):
    project = desk({"items/def-mean.md": "Mine."})
    before, config = project.sources(), (project.folder / "mkdocs.yml").read_text()
    assert "Kept your mkdocs.yml" in project.porism("init", ".").stdout
    assert before.items() < project.sources().items()
    assert (project.folder / "mkdocs.yml").read_text() == config


COMMIT = {"vcs_info": {"vcs": "git", "commit_id": "abc"}}


@pytest.mark.parametrize(
    ("record", "address"),
    [
        (
            {"url": "https://me:key@example.org/p.git", **COMMIT},
            "git+https://example.org/p.git@abc",
        ),
        (
            {"url": "https://example.org/p", "subdirectory": "a b", **COMMIT},
            "git+https://example.org/p@abc#subdirectory=a%20b",
        ),
        (
            {"url": "https://example.org/p.whl", "archive_info": {"hashes": {"sha256": "12"}}},
            "https://example.org/p.whl#sha256=12",
        ),
        ({"url": "https://example.org/p.whl?token=key", "archive_info": {}}, None),
        ({"url": "ssh://git@example.org/p.git", **COMMIT}, None),
        ({"url": "file:///home/me/p", "dir_info": {}}, None),
        (None, None),
    ],
)
def test_the_workflow_installs_this_copy_or_asks_and_never_installs_by_name(record, address):
    workflow = project_files(requirement_from(record and json.dumps(record)))[WORKFLOW]
    assert yaml.safe_load(workflow)["env"]["PORISM"] == (
        f"mkdocs-porism @ {address}" if address else ""
    )
    assert workflow.count("FILL IN") == (0 if address else 1)


def test_a_new_item_of_any_kind_is_a_clean_draft_with_no_badge(desk):
    project = desk({"porism.toml": "[kinds]\nheuristic = 'heu'"})
    for kind, prefix in (KINDS | {"heuristic": "heu"}).items():
        project.porism("new", f"{prefix}-my-idea")
        front = f"---\nkind: {kind}\ntitle: 'My idea'\nstatus: draft\n"
        assert project.read(f"items/{prefix}-my-idea.md").startswith(front)
    project.porism("new", "rolle", "--kind", "Theorem", "--folder", "a/b", "--title", r"$\nu'$: #1")
    assert r"title: '$\nu''$: #1'" in project.read("items/a/b/rolle.md")
    report = project.report()
    assert report["diagnostics"] == []
    assert {item["precheck"] for item in report["items"].values()} == {None}


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("lem-a", "already the id of items/deep/lem-a.md"),
        ("rolle", "does not tell its kind"),
        ("rolle --kind theorm", "Did you mean 'theorem'"),
        ("../lem-b", "can't be an id"),
        ("lem-b --folder ../..", "Name a folder under items/"),
        ("lem-b --folder out", "would not be read"),
    ],
)
def test_new_refuses(desk, tmp_path, arguments, cause):
    project = desk({"items/deep/lem-a.md": source()})
    (project.root / "items/out").symlink_to(tmp_path)
    assert cause in project.refusal("new", *arguments.split())
    assert list(tmp_path.iterdir()) == []
