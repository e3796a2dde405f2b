"""What Material needs to be told, so that the minimal mkdocs.yml gives a whole site."""

import json
import re
from pathlib import Path
from types import CodeType

from jinja2 import BytecodeCache, Environment
from jinja2.bccache import Bucket
from mkdocs.config.config_options import ExtraScriptValue
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.plugins import BasePlugin

from porism.build import search
from porism.output.html import assets

_PALETTE = [
    {
        "media": "(prefers-color-scheme: light)",
        "scheme": "default",
        "toggle": {"icon": "material/weather-night", "name": "Switch to dark mode"},
    },
    {
        "media": "(prefers-color-scheme: dark)",
        "scheme": "slate",
        "toggle": {"icon": "material/weather-sunny", "name": "Switch to light mode"},
    },
]
_STOCK_WORKER = re.compile(r"assets/javascripts/workers/search\.\w+\.min\.js")


def prepare(config: MkDocsConfig) -> None:
    if config.theme.name != "material":
        raise PluginError("Porism needs `theme: {name: material}` in mkdocs.yml.")
    if config.theme.get("font") == {"text": "Roboto", "code": "Roboto Mono"}:
        config.theme["font"] = False  # Material's default, which readers would fetch from Google
    if not config.theme.get("palette"):
        config.theme["palette"] = _PALETTE
    if "material/search" not in config.plugins:
        # Material shows its search box only if a plugin of this name is on.
        stand_in: BasePlugin = BasePlugin()  # type: ignore[type-arg]
        stand_in.config = {"enabled": True}
        config.plugins["material/search"] = stand_in
    script = ExtraScriptValue(assets.SCRIPT)
    script.type = "module"
    if assets.STYLESHEET not in config.extra_css:
        config.extra_css.insert(0, assets.STYLESHEET)  # the author's own styles come after
        config.extra_javascript.insert(0, script)


def adapt(page: str) -> str:
    """Our search worker for Material's, and no call to the repository's host."""
    return _STOCK_WORKER.sub(search.WORKER, page).replace(' data-md-component="source"', "")


def write_search_stub(site_dir: Path) -> None:
    """Material's script waits for this file before it lets anyone search."""
    file = site_dir / "search" / "search_index.json"
    file.parent.mkdir(exist_ok=True)
    settings = {"lang": ["en"], "separator": r"[\s\-]+", "pipeline": []}
    file.write_text(json.dumps({"config": settings, "docs": []}))


class _InMemory(BytecodeCache):
    """Spares each rebuild the compiling of Material's templates. On disk it would be code."""

    def __init__(self) -> None:
        self._compiled: dict[tuple[str, str], CodeType | None] = {}

    def load_bytecode(self, bucket: Bucket) -> None:
        bucket.code = self._compiled.get((bucket.key, bucket.checksum))

    def dump_bytecode(self, bucket: Bucket) -> None:
        self._compiled[bucket.key, bucket.checksum] = bucket.code


_COMPILED = _InMemory()


def keep_compiled(env: Environment) -> None:
    env.bytecode_cache = _COMPILED
