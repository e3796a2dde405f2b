"""Fast must also be right: caches, workers and the server never change a page."""

import contextlib
import os
import random
import re
import shutil
import signal
import subprocess
import time

import psutil
import pytest

import porism
import synthetic
from measure import Server, family
from porism.checks.reviews import pin_of
from projects import BIN, Project, source

SERVE = [BIN / "mkdocs", "serve", "--dev-addr", "127.0.0.1:{port}"]
CLAIM = "## Statement\n\n```sympy\n1 + 1 == {}\n```"


def served(project, *arguments):
    server = Server([*SERVE, *arguments], project.folder)
    server.wait_for("library/")
    return server


def comparable(page):
    """Without the server's own port and reload script."""
    return page and re.sub(
        r"<script>\s*var livereload.*?</script>|127.0.0.1:\d+", "", page, flags=re.S
    )


class Editor:
    """Changes a library at random. Some changes leave it faulty."""

    def __init__(self, project, seed):
        self.project, self.random = project, random.Random(seed)
        self.moves = [self.retitle, self.add, self.delete, self.rename, self.macro, self.draft]
        self.moves += [self.rewire, self.setting, self.page, self.move_folder]
        self.moves += [self.reword, self.break_proof, self.cite, self.tamper]

    def pick(self, pattern="items/*.md"):
        return self.random.choice(sorted(self.project.root.glob(pattern)))

    def change(self, file, pattern, new):
        file.write_text(re.sub(pattern, new, file.read_text(), count=1))

    def retitle(self):
        for file in (self.pick(), self.project.root / "items/def-fixed.md"):
            self.change(file, "title: '", f"title: 'No. {self.random.randrange(99)} ")

    def reword(self):
        self.change(self.project.root / "items/def-fixed.md", r"\$\\R", r"Now $\\R")

    def break_proof(self):
        self.change(self.pick("items/thm-*.md"), " ∎", "")

    def cite(self):
        file = self.pick("items/thm-*.md")
        self.change(file, r"(?s)(deps: \[([\w-]+).*## Statement\n\n)", r"\1[[\2]] ")

    def tamper(self):
        (self.project.site / "item/def-fixed/index.html").write_text("tampered")

    def add(self):
        text = source("## Statement\n\n$\\R$", deps=[self.pick().stem], proved_here="false")
        self.project.write({f"items/lem-new-{self.random.randrange(99)}.md": text})

    def delete(self):
        self.pick("items/*[0-9].md").unlink()

    def rename(self):
        file = self.pick("items/*[0-9].md")
        self.change(file, "title:", f"aliases: [{file.stem}]\ntitle:")
        file.rename(file.with_stem(f"{file.stem}-1"))

    def macro(self):
        self.change(
            self.project.root / "porism.toml", r"\{.\}", "{" + self.random.choice("ABC") + "}"
        )

    def draft(self):
        self.change(self.pick(), "^---\n(status: draft\n)?", "---\nstatus: draft\n")

    def rewire(self):
        self.change(self.pick(), r"deps: \[", f"deps: [{self.pick().stem}, ")

    def setting(self):
        self.change(self.project.root / "porism.toml", r"\[.*\]", f"['{self.pick().stem}']")

    def page(self):
        listed = [self.pick().stem, self.pick().stem]
        self.project.write({"library/a-new/first.md": source("$\\R$", items=listed)})

    def move_folder(self):
        folder = self.pick("library/*")
        folder.rename(folder.with_name(f"{folder.name}x"))


def test_after_any_edits_served_and_rebuilt_pages_equal_clean_ones(tmp_path):
    lenient = (
        "unknown-dep",
        "broken-link",
        "cycle",
        "page-item",
        "draft-dependency",
        "front-matter",
    )
    files = {
        "porism.toml": "axioms = []\n[macros]\nR = '\\mathbb{R}'\n[rules]\n"
        + "".join(f"{code} = 'warning'\n" for code in lenient),
        "items/def-fixed.md": source("$\\R$", title="'Fixed'"),
        "items/lem-reviewed.md": source(deps=["def-fixed"], verification="{audited: {pin: PIN}}"),
        "items/lem-top.md": source(deps=["lem-reviewed"]),
        "prose/index.md": "# Home\n\n[[def-fixed]] and $\\R$\n",
    }
    project = Project(tmp_path / "edited", files)
    synthetic.write_library(project.root, 24)
    library = porism.load(project.root)
    pin = pin_of(library, library.items["lem-reviewed"])
    project.write({"items/lem-reviewed.md": files["items/lem-reviewed.md"].replace("PIN", pin)})
    project.build()
    editor, paths = Editor(project, seed=1), set()
    moves = [editor.reword, *editor.random.sample(editor.moves, len(editor.moves))]
    with served(project) as server:
        for step, move in enumerate(moves):
            move()
            clean = Project(tmp_path / f"clean-{step}")
            shutil.copytree(project.root, clean.root, dirs_exist_ok=True)
            built = project.build().files()
            assert built == clean.build().files(), move.__name__

            shutil.rmtree(clean.folder / ".cache")
            paths |= {
                p for p in built if p.endswith(("index.html", "graph.json")) or "previews/" in p
            }
            with served(clean) as fresh:
                for path in sorted(paths):
                    shown, expected = comparable(server.get(path)), comparable(fresh.get(path))
                    assert shown == expected, (move.__name__, path)


@pytest.fixture
def medium(project):
    library = project()
    synthetic.write_library(library.root, 80)
    return library


def test_a_build_is_the_same_whatever_the_workers_and_the_cache(medium):
    def build(workers, seed):
        return medium.build(
            env=os.environ | {"PORISM_WORKERS": workers, "PYTHONHASHSEED": seed}
        ).files()

    expected = build("1", "1")
    shutil.rmtree(medium.folder / ".cache")
    assert build("3", "2") == expected

    (file,) = (medium.folder / ".cache").rglob("cache.sqlite")
    whole = file.read_bytes()
    flipped = whole.replace(b"<mi>x</mi>", b"<mi>y</mi>")
    assert flipped != whole
    for damaged in (flipped, whole[: len(whole) // 2], random.Random(0).randbytes(9999)):
        file.write_bytes(damaged)
        assert build("2", "3") == expected

    shutil.rmtree(medium.folder / ".cache")
    (medium.folder / ".cache").write_text("a file, so no cache can be made")
    assert build("2", "4") == expected


def test_two_builds_at_once_cost_only_time(medium):
    command = [BIN / "mkdocs", "build", "--quiet", "--site-dir"]
    builds = [subprocess.Popen([*command, name], cwd=medium.folder) for name in ("site", "other")]
    assert [build.wait() for build in builds] == [0, 0]
    first = medium.files()
    medium.site = medium.folder / "other"
    assert medium.files() == first


def test_a_fault_shows_at_its_line_and_clears(project):
    library = project({"items/lem-a.md": source(), "items/lem-b.md": source(deps=["lem-a"])})
    with served(library) as server:
        library.write({"items/lem-a.md": "---\ntitle: Rolle: a case\n---\n"})
        server.wait_for("item/lem-a/", "items/lem-a.md:2", limit=20)
        server.wait_for("assets/porism/errors.html", "items/lem-a.md:2", limit=20)
        assert "It holds." in server.get("item/lem-b/")
        assert "Home" in server.get("")
        library.write({"items/lem-a.md": source(CLAIM.format(3), deps=["lem-b"])})
        server.wait_for("item/lem-a/", "check-refuted", limit=30)
        assert "lem-a → lem-b → lem-a" in server.get("item/lem-b/")
        library.write({"items/lem-a.md": source(CLAIM.format(2), title="Mended")})
        server.wait_for("item/lem-a/", 'data-precheck="pass"', limit=20)
        assert "items/lem-a.md:" not in server.get("item/lem-a/") + server.get(
            "assets/porism/errors.html"
        )
        assert "Traceback" not in server.log()


def test_the_server_follows_editors_and_branch_switches(medium):
    medium.write({"items/lem-a.md": source(status="draft"), "prose/index.md": "[[lem-a]]"})
    file = medium.root / "items/lem-a.md"
    with served(medium) as server:
        page = server.get("item/lem-a")  # redirected
        assert "Draft" in page
        epoch = re.search(r"livereload\((\d+)", page)[1]

        file.rename(file.with_suffix(".md~"))
        file.with_name("4913").write_text(source(title="Saved by rename"))
        file.with_name("4913").rename(file)
        assert int(server.get(f"livereload/{epoch}/1")) > int(epoch)
        server.wait_for("item/lem-a/", "Saved by rename", limit=20)
        server.wait_for("", "Saved by rename", limit=20)

        shutil.rmtree(medium.root)
        synthetic.write_library(medium.root, 300, seed=5)
        medium.write({"items/lem-a.md": source(title="Other branch"), "prose/index.md": "New home"})
        server.wait_for("item/lem-a/", "Other branch", limit=30)
        server.wait_for("library/", "301 results", limit=30)
        server.wait_for("", "New home", limit=20)
        medium.write({"items/lem-a.md": source(title="Still watched")})
        server.wait_for("item/lem-a/", "Still watched", limit=20)

        config = medium.folder / "mkdocs.yml"
        config.write_text(config.read_text().replace("Test library", "Renamed"))
        server.wait_for("item/lem-a/", "Still watched - Renamed", limit=20)


def test_no_livereload_serves_every_page(project):
    with served(project({"items/lem-a.md": source(status="draft")}), "--no-livereload") as server:
        assert "It holds." in server.get("item/lem-a/")


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
def test_no_worker_outlives_the_server(project, stop):
    with served(project({"items/lem-a.md": source(CLAIM.format(2))})) as server:
        processes = family(server.process.pid)
        assert len(processes) > 1
        (os.killpg if stop == signal.SIGINT else os.kill)(server.process.pid, stop)
        server.process.wait()
        assert "Traceback" not in server.log()

    def is_alive(process):
        with contextlib.suppress(psutil.NoSuchProcess):
            return process.status() != psutil.STATUS_ZOMBIE

    deadline = time.monotonic() + 20
    while any(map(is_alive, processes)) and time.monotonic() < deadline:
        time.sleep(0.05)
    assert not any(map(is_alive, processes))
