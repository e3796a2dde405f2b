"""A command loads only what it uses."""

import importlib
import pkgutil

import porism.model
import porism.read
import porism.tex
from porism.model.patterns import lazy_regex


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
