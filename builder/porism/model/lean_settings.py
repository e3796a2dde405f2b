"""The `[lean]` table of porism.toml."""

import re

from msgspec import Struct

WEB_URL = re.compile(r"https?://[^\s/?#]+", re.IGNORECASE)

# A dotted name, with `.*` for the modules below it. It becomes an argument of `lake` and a
# folder of the site, so it must look like neither an option nor a path.
MODULE_NAME = re.compile(r"\w[\w'-]*(\.\w[\w'-]*)*")


class LeanSettings(Struct, frozen=True, forbid_unknown_fields=True):
    project: str | None = None  # the folder of the lakefile, relative to the root
    modules: tuple[str, ...] = ()
    index: str | None = None  # a doc-gen4 index: a file under the root, or a URL
    docs: str | None = None  # the URL of the documentation that outside names link to

    def __post_init__(self) -> None:
        if self.docs is not None and not WEB_URL.match(self.docs):
            raise ValueError(f"`docs` must be an http or https URL, not {self.docs!r}")
        for module in self.modules:
            if not MODULE_NAME.fullmatch(module.removesuffix(".*")):
                raise ValueError(f"{module!r} is not a module name such as 'My.Module' or 'My.*'")
