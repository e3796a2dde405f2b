"""How `mkdocs build` meets errors, options and settings, each on a project of its own."""

import os
import re
import shutil

from needs import REPO, program
from projects import Project, linked, source, texts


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


def test_the_home_page_links_within_the_site(tmp_path):
    files = {"items/lem-a.md": source("A."), "prose/index.md": "# Home\n\nSee [[lem-a]].\n"}
    home = Project(tmp_path, files).build().page("index.html")
    assert [a["href"] for a in home.select("p a")] == ["./item/lem-a/"]


def test_a_comment_in_a_paragraph_reaches_no_output(tmp_path):
    body = "Shown <!-- hush $z^9$\nand *more* -->. Also %% hush [[lem-b]] %% this `<!-- code -->`."
    files = {"items/lem-a.md": source(f"{body}\n\n<!-- hush -->"), "items/lem-b.md": source("B.")}
    project = Project(tmp_path, files).build()
    assert texts(project.page("item/lem-a").select(".p-item p")) == [
        "Shown. Also this <!-- code -->."
    ]
    assert [path for path, data in project.files().items() if b"hush" in data] == []


def test_a_summary_has_no_footnote_and_an_anchor_no_number(tmp_path):
    page = "# Home\n\n$$x \\label{e}$$\n\n## Bound $x^2$ \\eqref{e}\n"
    files = {"items/lem-a.md": source("Intro[^a].\n\n[^a]: The note."), "prose/index.md": page}
    project = Project(tmp_path, files).build()
    head = project.whole_page("item/lem-a")
    assert head.select_one("meta[name=description]")["content"] == "Intro."
    assert project.page("index.html").h2["id"] == "bound-x2"
