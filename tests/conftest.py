import os

import pytest

from projects import Project

os.environ["NO_MKDOCS_2_WARNING"] = "1"  # Material's notice would fill every failure's output

SITE_URL = "https://example.org/notes/v2/"


@pytest.fixture
def project(tmp_path):
    """Makes a project from a dictionary of files."""
    return lambda files=None, config="": Project(tmp_path, files, config)


@pytest.fixture(scope="session")
def real(tmp_path_factory):
    """The real library, built once. Tests must not change it."""
    return Project.real(tmp_path_factory.mktemp("real"), f"site_url: {SITE_URL}\n").build()
