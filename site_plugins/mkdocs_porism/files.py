"""Lets ordinary pages and `nav` name our pages as if they were files in docs_dir."""

import posixpath
from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files, InclusionLevel

from porism.library.addresses import at_address, route_of
from porism.publish.site import Site

_HOME = "# {name}\n\nStart at the [library](library/index.md), or [explore](graph/index.md) it.\n"


class LibraryFiles(Files):
    """Makes a stub when one is asked for. Stubs are never listed, so MkDocs builds none."""

    def __init__(self, files: Files, config: MkDocsConfig, site: Site) -> None:
        super().__init__(files)
        self._config, self._site = config, site
        if not any(file.dest_uri == "index.html" for file in files):
            self.append(
                File.generated(config, "index.md", content=_HOME.format(name=config.site_name))
            )

    def get_file_from_path(self, path: str) -> File | None:
        return super().get_file_from_path(path) or self._stub(Path(path).as_posix())

    def _stub(self, path: str) -> File | None:
        library, host = self._site.library, self._site.host
        source = (Path(self._config.docs_dir) / path).resolve()
        root = library.project.root
        by_source = source.is_relative_to(root) and library.documents.get(
            source.relative_to(root).as_posix()
        )
        if by_source:
            destination = host.path(route_of(by_source))
        elif posixpath.splitext(path)[1] in (".md", ".json") and (
            target := at_address(library, path)
        ):
            destination = target.file or host.path(target.route or "")
        else:
            return None
        directory_urls = self._config.use_directory_urls
        included = InclusionLevel.INCLUDED
        return File(path, None, "", directory_urls, dest_uri=destination, inclusion=included)
