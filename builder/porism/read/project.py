"""Where a project's files are. Reads mkdocs.yml as data, so that no command needs MkDocs."""

import os
from pathlib import Path
from typing import Any

import yaml
from msgspec import Struct

from porism.faults import Refusal

DEFAULT_ROOT = "content"


class Project(Struct, frozen=True):
    root: Path
    docs_dir: Path | None = None  # ordinary pages, when there is a site
    unpublished: str = ""  # patterns of those to leave out, in the manner of .gitignore

    def excludes(self, page: str) -> bool:
        if not self.unpublished:
            return False
        from pathspec import GitIgnoreSpec

        return GitIgnoreSpec.from_lines(self.unpublished.splitlines()).match_file(page)

    @property
    def cache_dir(self) -> Path:
        return self.root.parent / ".cache" / "porism" / self.root.name


def find_project(root: Path | None = None, *, must_exist: bool = True) -> Project:
    """The project of ./mkdocs.yml, or the one at `root`."""
    config_file = next((p for p in map(Path, ("mkdocs.yml", "mkdocs.yaml")) if p.is_file()), None)
    if config_file:
        project = read_project(config_file)
        if root and _absolute(root) != project.root:
            project = Project(_absolute(root))  # that site's pages belong to another library
    elif root:
        project = Project(_absolute(root))
    else:
        raise Refusal("There is no mkdocs.yml here. Pass --root DIR, or run `porism init .`")
    if must_exist:
        require_root(project)
    return project


def require_root(project: Project) -> None:
    root = project.root
    if not root.is_dir():
        raise Refusal(f"The library's root, {root}, is not a folder.")
    if project.docs_dir and (root / "items").is_relative_to(project.docs_dir):
        raise Refusal(
            f"The library ({root}) is inside docs_dir, where MkDocs would publish its sources "
            "and drafts. Keep ordinary pages in a folder of their own, such as content/prose."
        )
    if not (root / "items").exists() and (inner := next(root.glob("*/items"), None)):
        raise Refusal(f"{root} has no items/. Is the library's root {inner.parent}?")


def _absolute(path: Path) -> Path:
    return Path(os.path.realpath(path))


class _Loader(yaml.CBaseLoader):
    """Keeps every value a string, so tags such as !!python/name load nothing."""


def _environment(loader: Any, node: yaml.Node) -> str:
    if isinstance(node, yaml.ScalarNode):
        return os.environ.get(node.value, "")
    *names, default = loader.construct_sequence(node)
    return str(next((os.environ[name] for name in names if name in os.environ), default))


_Loader.add_constructor("!ENV", _environment)


def _read_config(file: Path) -> dict[str, Any]:
    try:
        config = yaml.load(file.read_bytes(), _Loader)
    except (OSError, yaml.YAMLError) as error:
        raise Refusal(f"Can't read {file}: {error}") from None
    if not isinstance(config, dict):
        raise Refusal(f"{file} should hold settings, such as `site_name: My library`.")
    parent = config.get("INHERIT")
    return (_read_config(file.parent / parent) if parent else {}) | config


def read_project(file: Path) -> Project:
    config = _read_config(file)
    plugins = config.get("plugins") or []
    entries = plugins if isinstance(plugins, list) else [plugins]
    options = next((e["porism"] for e in entries if isinstance(e, dict) and "porism" in e), None)
    root = options.get("root") if isinstance(options, dict) else None
    return Project(
        _absolute(file.parent / str(root or DEFAULT_ROOT)),
        _absolute(file.parent / str(config.get("docs_dir") or "docs")),
        "\n".join(str(config[key]) for key in ("exclude_docs", "draft_docs") if config.get(key)),
    )
