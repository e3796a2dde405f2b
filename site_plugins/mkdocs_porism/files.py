"""Lets ordinary pages and `nav` name our pages as if they were files in docs_dir."""

from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files, InclusionLevel

from porism.build.site import Site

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
        source = (Path(self._config.docs_dir) / path).resolve()
        if not (target := self._site.ask.stand_in(path, str(source))):
            return None
        destination = target.file or self._site.host.path(target.route or "")
        directory_urls = self._config.use_directory_urls
        included = InclusionLevel.INCLUDED
        return File(path, None, "", directory_urls, dest_uri=destination, inclusion=included)
