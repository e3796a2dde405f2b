"""How `mkdocs build` meets errors, options and settings, each on a project of its own."""

import os
import re
import shutil

from needs import REPO, program
from projects import linked, source, texts


def test_an_error_leaves_the_old_site_as_it_was(project):
    library = project({"items/lem-a.md": source()}).build()
    before = library.files()
    library.write({"items/lem-a.md": source("$\\nosuch$", deps=["lem-z"])})
    done = library.run("mkdocs", "build")
    assert done.returncode == 1
    assert "items/lem-a.md:2: unknown-dep: " in done.stderr
    assert "items/lem-a.md:5: math: " in done.stderr
    assert library.files() == before


def test_a_dirty_build_removes_a_new_draft(project):
    library = project({"items/lem-a.md": source("![a](a.png)"), "items/a.png": "a"}).build()
    library.write({"items/lem-a.md": source("![a](a.png)", status="draft")})
    assert not [
        path for path in library.build("--dirty").files() if re.search("lem-a|/a.png", path)
    ]


def test_a_false_statement_or_conjecture_beneath_is_a_concern(project):
    files = {"items/fs-a.md": source(), "items/conj-b.md": source()}
    library = project(files | {"items/thm-c.md": source(deps=["fs-a", "conj-b"])}).build()
    concerns = library.page("item/thm-c").select(".p-concern")
    assert [linked(concern) for concern in concerns] == [["fs-a"], ["conj-b"]]


def test_a_lean_definition_is_no_proof_of_a_theorem(project):
    library = project({"items/thm-a.md": source(lean="Diffusion.Schedule.alpha")})
    library.write({"items/def-b.md": source(lean="Diffusion.Schedule.alpha")})
    shutil.copytree(REPO / "content/lean", library.root / "lean")
    shutil.copy(REPO / "content/lean-snapshot.json", library.root)
    library.write(
        {"porism.toml": "[lean]" + (REPO / "content/porism.toml").read_text().split("[lean]")[1]}
    )
    assert not library.build().page("item/thm-a").select("[data-lean]")
    assert "defined, not proved" in library.page("item/thm-a").text
    assert library.page("item/def-b").select('[data-lean="proved"]')


def test_contents_survive_toc_integrate(project):
    library = project({"items/lem-a.md": source()})
    config = library.folder / "mkdocs.yml"
    config.write_text(config.read_text().replace("material", "material, features: [toc.integrate]"))
    assert (
        "Used by" in library.build().whole_page("item/lem-a").select_one(".md-nav--secondary").text
    )


def test_a_library_inside_docs_dir_is_refused(project):
    library = project({"items/lem-a.md": source(status="draft")})
    config = library.folder / "mkdocs.yml"
    config.write_text(config.read_text().replace("content/prose", "content"))
    assert "inside docs_dir" in library.run("mkdocs", "build").stderr
    assert "inside docs_dir" in library.run("porism", "check").stderr
    assert not library.site.exists()


def test_nav_places_the_library_and_names_its_pages(project):
    nav = "nav: [Results: library/index.md, Start: index.md, item/lem-a.md, Map: graph/index.md]\n"
    library = project({"items/lem-a.md": source(title="a<b")}, nav).build("--strict")
    top = library.whole_page("item/lem-a").select(".md-nav--primary > ul > li > .md-nav__link")
    assert texts(top) == ["Results", "Start", "a<b", "Map"]


def test_figures_are_drawn_or_shown_as_source(project):
    figure = "```tikz\n\\draw (0,0) -- (1,1);\n```"
    library = project({"items/lem-a.md": source(figure), "items/lem-b.md": source(figure)})
    without_tex = library.run("mkdocs", "build", env={"PATH": ""})
    assert without_tex.stderr.count(": figure: ") == 1
    assert "texlive-pictures" in without_tex.stderr
    assert "\\draw" in library.page("item/lem-a").select_one(".p-statement details").text
    library.write({"porism.toml": "figures = false"})
    library.build("--strict", env={"PATH": ""})

    program("latex")
    library.write({"porism.toml": None})
    image = library.build("--strict").page("item/lem-a").select_one("img.p-figure")
    assert "<path" in (library.site / "item/lem-a" / image["src"]).read_text()


def test_a_library_without_claims_never_imports_sympy(project):
    library = project({"items/lem-a.md": source()})
    done = library.run("mkdocs", "build", env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"})
    assert "porism.build.workspace" in done.stderr
    assert "sympy" not in done.stderr
