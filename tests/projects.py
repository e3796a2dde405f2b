"""Tiny projects from inline dictionaries, driven through the commands that users run."""

import json
import re
import subprocess
import sys
import tarfile
import textwrap
from contextlib import chdir
from pathlib import Path

from bs4 import BeautifulSoup
from click.testing import CliRunner

import starter
from needs import shared
from porism.cli import main

BIN = Path(sys.executable).parent

MKDOCS_YML = """\
site_name: Test library
docs_dir: content/prose
theme: {name: material}
plugins:
  - porism: {root: content}
"""


def source(body="## Statement\n\nIt holds.", **front):
    """An item or a page. Front matter values are YAML as typed, or lists of ids."""
    lines = [
        f"{key}: [{', '.join(value)}]" if isinstance(value, list) else f"{key}: {value}"
        for key, value in front.items()
    ]
    return "\n".join(["---", *lines, "---", "", textwrap.dedent(body).strip("\n"), ""])


def texts(elements):
    return [" ".join(element.text.replace("\u2060", "").split()) for element in elements]


def linked(element):
    """The items that it links to, in order."""
    found = (re.fullmatch(r"(?:\.\./)+(?:item/)?([a-z]+-[^/]+)/", a["href"]) for a in element("a"))
    return [match[1] for match in found if match]


class Project:
    """`files` are relative to the library's root, and `config` is added to mkdocs.yml."""

    def __init__(self, folder, files=None, config=""):
        self._place(folder)
        self.write({"prose/index.md": "# Home\n", **(files or {})})
        (folder / "mkdocs.yml").write_text(MKDOCS_YML + config)

    def _place(self, folder):
        self.folder, self.root, self.site = folder, folder / "content", folder / "site"

    @classmethod
    def at(cls, folder):
        """One that is there already."""
        project = cls.__new__(cls)
        project._place(folder)
        return project

    @classmethod
    def real(cls, folder, config=""):
        project = cls(folder, {"porism.toml": "figures = false\n"}, config)
        with tarfile.open(shared("corpora/library.tar.xz")) as archive:
            archive.extractall(project.root, filter="data")
        return project

    def write(self, files):
        for name, text in files.items():
            path = self.root / name
            path.parent.mkdir(parents=True, exist_ok=True)
            if text is None:
                path.unlink()
            else:
                path.write_bytes(text if isinstance(text, bytes) else text.encode())

    def run(self, program, *arguments, **options):
        """With no options, it starts from imports that are done already."""
        command = [BIN / program, *arguments]
        if not options and starter.can_run(program):
            done = starter.run(command, self.folder)
        else:
            done = subprocess.run(
                command, cwd=self.folder, capture_output=True, text=True, **options
            )
        assert "Traceback" not in done.stderr, done.stderr
        return done

    def check(self):
        """In this process, which spares each of many checks its start-up."""
        with chdir(self.folder):
            done = CliRunner().invoke(main, ["check", "--format", "json"], catch_exceptions=False)
        return json.loads(done.stdout)

    def build(self, *arguments, **options):
        done = self.run("mkdocs", "build", *arguments, **options)
        assert done.returncode == 0, done.stderr
        return self

    def page(self, path):
        """The article of a built page."""
        return self.whole_page(path).article

    def whole_page(self, path):
        file = self.site / (path if path.endswith(".html") else f"{path}/index.html")
        return BeautifulSoup(file.read_text("utf-8"), "lxml")

    def files(self):
        found = (path for path in self.site.rglob("*") if path.is_file())
        return {path.relative_to(self.site).as_posix(): path.read_bytes() for path in found}
