import os
import shutil
import sys

import pytest
from filelock import FileLock

import starter
from projects import Project

os.environ["NO_MKDOCS_2_WARNING"] = "1"  # Material's notice would fill every failure's output
# Python's container images often set this, and each command would then compile Porism anew.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False

SITE_URL = "https://example.org/notes/v2/"


def pytest_collection_finish():
    starter.keep_environment()


@pytest.fixture
def project(tmp_path):
    """Makes a project from a dictionary of files."""
    return lambda files=None, config="": Project(tmp_path, files, config)


@pytest.fixture(scope="session")
def real(tmp_path_factory):
    """The real library, built once for all of pytest's workers. Tests must not change it."""
    base = tmp_path_factory.getbasetemp()
    folder = (base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / "real"
    config = f"site_url: {SITE_URL}\n"
    with FileLock(folder.with_suffix(".lock")):
        if not (folder / "built").exists():
            Project.real(folder, config).build()
            (folder / "built").touch()
        return Project.at(folder)


@pytest.fixture
def real_copy(real, tmp_path):
    """The real library for a test to write in. Its build's cache spares reading it again."""
    copy = Project.real(tmp_path)
    (cache,) = real.folder.glob(".cache/**/cache.sqlite")
    target = copy.folder / cache.relative_to(real.folder)
    target.parent.mkdir(parents=True)
    shutil.copy(cache, target)
    return copy
