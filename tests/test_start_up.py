"""A command loads only what it uses."""

import importlib
import pkgutil
import subprocess
import sys

import porism.model
import porism.read
import porism.tex
from porism.model.patterns import lazy_regex


def test_the_plugin_starts_without_the_parser_or_the_language_of_claims():
    script = "import sys, mkdocs_porism.plugin; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "porism.build.workspace" in loaded
    assert not {"markdown_it", "porism.read.reach", "porism.claims.language.parse"} & set(loaded)


def test_every_lazy_pattern_compiles():
    """Importing its module no longer shows that."""
    lazy, compiled = type(lazy_regex("")), 0
    for package in porism.model, porism.read, porism.tex:
        for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
            for value in vars(importlib.import_module(module.name)).values():
                if isinstance(value, lazy):
                    assert value.groups >= 0
                    compiled += 1
    assert compiled > 100
