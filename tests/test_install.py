"""The package, installed outside the checkout, and the bundled library on both hosts."""

import json
import shutil
import subprocess
import sys

import pytest

from lsp_client import Client
from needs import REPO, program
from projects import BIN, Project, source


def run(*command, cwd=None):
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def environment(tmp_path_factory):
    folder = tmp_path_factory.mktemp("venv")
    run(sys.executable, "-m", "venv", folder)
    return folder / "bin"


def requirement(way, folder):
    if way == "wheel":
        run(sys.executable, "-m", "pip", "wheel", "--no-deps", "--wheel-dir", folder, REPO)
        return next(folder.glob("*.whl"))
    program("git")
    return f"git+{REPO.as_uri()}"


@pytest.mark.parametrize("way", ["wheel", "git"])
def test_an_installed_copy_builds_the_minimal_project(environment, tmp_path, way):
    run(environment / "pip", "uninstall", "--yes", "mkdocs-porism")
    run(environment / "pip", "install", "--no-compile", requirement(way, tmp_path))
    claim = "## Statement\n\n$x$\n\n```sympy\n1 + 1 == 2\n```"
    project = Project(tmp_path / "project", {"items/thm-a.md": source(claim)})
    run(environment / "mkdocs", "build", "--strict", cwd=project.folder)
    assert project.page("item/thm-a").select('[data-precheck="pass"]')
    assert (project.site / "assets/porism/math.ttf").stat().st_size > 100_000
    run(environment / "porism", "init", tmp_path / "new")
    run(environment / "porism", "check", "--strict", cwd=tmp_path / "new")
    with Client(project.root, program=environment / "porism") as editor:
        assert editor.ask("hover", "items/thm-b.md", "[[thm-‸a]]")


@pytest.fixture(scope="module")
def checked(tmp_path_factory):
    """The bundled library with its first report. Later runs replay the proofs that this found."""
    project = Project(tmp_path_factory.mktemp("bundled"))
    shutil.copytree(REPO / "content", project.root, dirs_exist_ok=True)
    shutil.copy(REPO / "mkdocs.yml", project.folder)
    report = run(BIN / "porism", "check", "--strict", "--format", "json", cwd=project.folder)
    return project, json.loads(report)


@pytest.fixture
def bundled(checked, tmp_path):
    return Project.at(shutil.copytree(checked[0].folder, tmp_path / "copy"))


@pytest.mark.parametrize("host", ["mkdocs", "properdocs"])
def test_the_bundled_library_builds(bundled, host):
    run(BIN / host, "build", "--strict", cwd=bundled.folder)
    assert bundled.page("item/ex-two-step-weight").select('[data-precheck="pass"]')
    assert bundled.page("lean/Diffusion.Schedule").select('[data-lean="proved"]')


def test_every_bundled_claim_passes_and_no_review_is_made_up(checked):
    bundled, report = checked
    assert len(report["items"]) >= 30
    assert {c["verdict"] for item in report["items"].values() for c in item["checks"]} == {"pass"}
    assert not any(
        "verification:" in file.read_text() for file in bundled.root.glob("items/**/*.md")
    )
