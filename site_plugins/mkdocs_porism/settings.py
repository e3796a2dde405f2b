"""mkdocs.yml, in the compiler's terms."""

import os
import posixpath
from pathlib import Path
from urllib.parse import quote, urljoin

from mkdocs.config.defaults import MkDocsConfig

from porism.faults import Refusal
from porism.project import Project
from porism.render.content import Host


def project_of(config: MkDocsConfig, root: str) -> Project:
    folder = (_base(config) / root).resolve()
    docs_dir = Path(config.docs_dir).resolve()
    if (folder / "items").is_relative_to(Path(config.site_dir).resolve()):
        raise Refusal(f"The library ({folder}) is inside site_dir, which MkDocs empties.")
    specs = filter(None, (config.exclude_docs, config.draft_docs))
    patterns = (str(getattr(p, "pattern", "")) for spec in specs for p in spec.patterns)
    return Project(folder, docs_dir, "\n".join(patterns))


def host_of(config: MkDocsConfig, project: Project, serving: bool) -> Host:
    base = _base(config).resolve()
    root = Path(os.path.relpath(project.root, base)).as_posix()
    docs = Path(os.path.relpath(project.docs_dir or base, base)).as_posix()
    repo_url, edit_uri, template = config.repo_url, config.edit_uri, config.edit_uri_template

    def edit_url(file: str) -> str | None:
        """MkDocs's edit settings lead into docs_dir, and our sources lie elsewhere."""
        if not (template or edit_uri) or not project.root.is_relative_to(base):
            return None
        start = template.format("", "") if template else f"{edit_uri}"
        start = urljoin(f"{repo_url.rstrip('/')}/", start) if repo_url else start
        # By default MkDocs takes the folder to be "docs", whatever docs_dir is.
        ending = next((end for end in (f"{docs}/", "docs/") if start.endswith(end)), "")
        return start.removesuffix(ending) + quote(posixpath.normpath(f"{root}/{file}"))

    return Host(
        config.site_name, config.site_url or "", config.use_directory_urls, serving, edit_url
    )


def _base(config: MkDocsConfig) -> Path:
    return Path(config.config_file_path or "mkdocs.yml").absolute().parent
