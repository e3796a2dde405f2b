"""A build redraws the files whose answers have changed: all of those, and no others."""

import os
import random
import resource
import shutil
import subprocess
import time

import pytest
from mkdocs.commands.build import build
from mkdocs.config import load_config

import synthetic
from editing import Editor, kinds_of_edit, varied_library
from projects import BIN, Project, source

OVERRIDES = {
    "partials/toc-item.html": '<li class="{0}"><a href="{{{{ toc_item.url }}}}">'
    "{{{{ toc_item.title }}}}</a></li>",
    "partials/toc.html": "<nav>{0}</nav>",
    # This one shows only on the widest page.
    "partials/footer.html": "{{% if page and 'toc' in page.meta.hide %}}{0}{{% endif %}}",
}


def built(project):
    """In this process, which spares each of many builds its start-up."""
    build(load_config(str(project.folder / "mkdocs.yml")))
    return project.files()


def with_overrides(project):
    config = project.folder / "mkdocs.yml"
    config.write_text(config.read_text().replace("material", "material, custom_dir: content/theme"))
    (project.root / "theme").mkdir()
    return project


def test_after_each_kind_of_edit_a_build_equals_a_cold_one(tmp_path, monkeypatch, seed=1):
    monkeypatch.setenv("PORISM_WORKERS", "2")
    project = with_overrides(varied_library(tmp_path / "edited"))
    config = project.folder / "mkdocs.yml"

    def override(name):
        return lambda: project.write({f"theme/{name}": OVERRIDES[name].format("overridden")})

    def configure(line):
        return lambda: config.write_text(f"{config.read_text()}{line}\n")

    def tamper():
        (project.site / "item/def-fixed/index.html").write_text("tampered")
        (project.site / "graph.json").unlink()

    edits = [*kinds_of_edit(Editor(project, seed)), *map(override, OVERRIDES), tamper]
    edits += map(configure, ["repo_url: https://github.com/a/b", "use_directory_urls: false"])
    random.Random(seed).shuffle(edits)
    edits.insert(0, edits.pop(edits.index(tamper)))  # while its paths are known
    built(project)
    for edit in edits:
        edit()
        cold = Project(tmp_path / "cold")
        shutil.copytree(project.root, cold.root, dirs_exist_ok=True)
        shutil.copy(config, cold.folder)
        rebuilt, expected = built(project), built(cold)
        wrong = [path for path in rebuilt | expected if rebuilt.get(path) != expected.get(path)]
        assert not wrong, edit.__name__
        shutil.rmtree(cold.folder)


def test_a_page_whose_id_becomes_an_alias_is_redrawn(project):
    library = project({"items/lem-a.md": source(), "library/c/old.md": source(items=["lem-a"])})
    built(library)
    (library.root / "library/c/old.md").unlink()
    library.write({"library/c/new.md": source(items=["lem-a"], aliases=["old"])})
    assert b"library/c/new/" in built(library)["item/lem-a/index.html"]


def test_an_override_of_the_contents_shows(project):
    library = with_overrides(project({"items/lem-a.md": source()}))
    name = "partials/toc-item.html"
    for mark in ("first", "second"):
        library.write({f"theme/{name}": OVERRIDES[name].format(mark)})
        assert library.build().whole_page("item/lem-a").select(f"li.{mark}")


def test_compiled_templates_are_kept_outside_the_project_and_only_save_time(project, tmp_path):
    library = project({"items/lem-a.md": source()})
    (temporary := tmp_path / "temporary").mkdir()
    environment = os.environ | {"TMPDIR": str(temporary)}
    expected = library.build(env=environment).files()
    (folder,) = temporary.iterdir()
    kept = {file: file.stat().st_mtime_ns for file in folder.iterdir()}
    assert any(b"base.html" in file.read_bytes() for file in kept)
    library.build(env=environment)
    assert {file: file.stat().st_mtime_ns for file in folder.iterdir()} == kept
    for file in kept:
        file.write_bytes(file.read_bytes()[:200])
    shutil.rmtree(library.site)
    assert library.build(env=environment).files() == expected
    shutil.rmtree(folder)
    folder.write_text("a file, so nothing can be kept")
    shutil.rmtree(library.site)
    assert library.build(env=environment).files() == expected


def test_a_template_follows_the_filter_that_a_hook_gives_it(project):
    library = with_overrides(project({"items/lem-a.md": source()}, "hooks: [content/hook.py]\n"))
    library.write({"theme/partials/footer.html": "<i id={{ 'a' | own }}></i>"})
    for mark in ("first", "second"):
        library.write({"hook.py": f"def on_env(env, **_): env.filters['own'] = lambda _: '{mark}'"})
        assert library.build().whole_page("item/lem-a").select(f"#{mark}")


def stamps(project):
    pages = [*project.site.glob("*/**/index.html"), project.site / "graph.json"]
    return {page.relative_to(project.site).as_posix(): page.stat().st_mtime_ns for page in pages}


def test_only_the_pages_that_show_an_edit_are_redrawn(project):
    library = project({"items/def-rare.md": source("Old text.", title="Old title")})
    synthetic.write_library(library.root, 60)
    library.write({"items/lem-user.md": source(deps=["def-rare"])})
    library.write({"items/lem-citer.md": source("See [[def-rare]].")})
    library.write({"items/lem-labeller.md": source("See [[def-rare|this]].")})
    library.write({"library/rare/page.md": source("Some.", items=["def-rare"])})

    def redrawn(text):
        before = stamps(library)
        library.write({"items/def-rare.md": text})
        return {path for path, stamp in stamps(library.build()).items() if stamp != before[path]}

    library.build()
    own = {"item/def-rare/index.html", "library/rare/page/index.html"}
    assert redrawn(source("Old text.", title="Old title")) == set()
    assert redrawn(source("New text.", title="Old title")) == own
    retitled = redrawn(source("New text.", title="New title"))
    assert retitled == {
        p for p in stamps(library) if b"New title" in (library.site / p).read_bytes()
    }
    assert retitled > own | {"item/lem-user/index.html", "item/lem-citer/index.html"}


@pytest.fixture
def medium(project):
    library = project()
    synthetic.write_library(library.root, 80)
    return library.build()


def test_builds_at_once_cost_only_time(medium):
    expected = medium.files()
    command = [BIN / "mkdocs", "build", "--quiet", "--site-dir"]
    names = ["site", "site", "site", "other"]
    builds = [subprocess.Popen([*command, name], cwd=medium.folder) for name in names]
    assert [process.wait() for process in builds] == [0, 0, 0, 0]
    assert medium.files() == expected
    medium.site = medium.folder / "other"
    assert medium.files() == expected


def test_the_next_build_clears_up_after_one_that_was_killed(medium):
    expected = medium.files()
    hook = "import pathlib, time\ndef on_files(*a, **k): pathlib.Path('in').touch(); time.sleep(99)"
    (medium.folder / "stall.py").write_text(hook)
    (medium.folder / "stall.yml").write_text("INHERIT: mkdocs.yml\nhooks: [stall.py]\n")
    with subprocess.Popen(
        [BIN / "mkdocs", "build", "-qf", "stall.yml"], cwd=medium.folder
    ) as stalled:
        while not (medium.folder / "in").exists() and stalled.poll() is None:
            time.sleep(0.05)
        stalled.kill()
    assert list(medium.folder.glob(".cache/**/site-*"))
    assert medium.build().files() == expected
    assert not list(medium.folder.glob(".cache/**/site-*"))


@pytest.mark.parametrize("room", [1_000, 1_200_000], ids=["for MkDocs's files", "for ours"])
def test_a_disk_with_no_room_gets_a_message(medium, room):
    expected = medium.files()
    done = medium.run(
        "mkdocs",
        "build",
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room)),
    )
    assert done.returncode == 1
    assert "The site could not be built: " in done.stderr
    assert not list(medium.folder.glob(".cache/**/site-*"))
    assert medium.build().files() == expected
