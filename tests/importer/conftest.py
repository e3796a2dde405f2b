import json
import textwrap

import pytest
import yaml
from click.testing import CliRunner

from porism.cli import main


class Imported:
    """One run of `porism import`, and the root that it wrote to."""

    def __init__(self, root, *arguments):
        self.root = root
        done = CliRunner().invoke(
            main, ["import", *arguments, "--root", str(root)], catch_exceptions=False
        )
        self.code, self.output = done.exit_code, done.output

    def text(self, file):
        return (self.root / file).read_text("utf-8")

    def split(self, id):
        (path,) = self.root.rglob(f"{id}.md")
        _, front, body = path.read_text("utf-8").split("---\n", 2)
        return yaml.safe_load(front), body.strip()

    def front(self, id):
        return self.split(id)[0]

    def body(self, id):
        return self.split(id)[1]

    @property
    def ids(self):
        return sorted(path.stem for path in (self.root / "items").glob("*.md"))

    def faults(self):
        """Of `porism check`, less what only says that the author's order is not a logical one."""
        arguments = ["check", "--root", str(self.root), "--format", "json"]
        found = json.loads(CliRunner().invoke(main, arguments, catch_exceptions=False).stdout)
        return [
            each
            for each in found["diagnostics"]
            if each["code"] not in ("pathway", "page-cycle", "figure")
        ]


@pytest.fixture
def folder(tmp_path, monkeypatch):
    (tmp_path / "notes").mkdir()
    monkeypatch.chdir(tmp_path / "notes")
    return tmp_path / "notes"


@pytest.fixture
def run(folder):
    """Writes `files` beside the source, and imports with these arguments."""

    def run(files, *arguments):
        for name, text in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(text if isinstance(text, bytes) else text.encode())
        return Imported(folder.parent / "root", *arguments)

    return run


@pytest.fixture
def convert(run):
    """Imports a document with one section, "Page". The result must pass `porism check`."""

    def convert(body, preamble="", files=None):
        lines = [
            r"\documentclass{article}" + textwrap.dedent(preamble),
            r"\begin{document}\section{Page}",
            textwrap.dedent(body).strip("\n"),
            r"\end{document}",
        ]
        done = run({"main.tex": "\n".join(lines), **(files or {})}, "main.tex")
        assert done.code == 0, done.output
        assert done.faults() == []
        return done

    return convert
