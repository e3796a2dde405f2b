"""The LaTeX that is exported, and what `porism import` makes of it. These need no TeX."""

import json
import re

import pytest

from course import FILES, course, exported, porism
from projects import Project, source


@pytest.fixture
def project(tmp_path):
    return course(tmp_path, {"porism.toml": "figures = false\n" + FILES["porism.toml"]})


def imported(project):
    done = porism(project, "import", "tex/main.tex", "--root", "back")
    assert done.exit_code == 0, done.output
    return done.output


def graph(project, *arguments):
    found = json.loads(porism(project, "export", "--published", *arguments).stdout)
    edges = {(edge["source"], edge["target"]) for edge in found["edges"]}
    return {node["id"]: node for node in found["nodes"]}, edges


@pytest.mark.parametrize("language", ["en", "de", "zh"])
def test_an_export_comes_back_with_the_same_results_and_edges(project, language):
    config = project.folder / "mkdocs.yml"
    config.write_text(config.read_text().replace("material}", f"material, language: {language}}}"))
    exported(project, PORISM_REVEAL="1")
    assert "unknown" not in imported(project)
    (nodes, edges), (back, edges_back) = graph(project), graph(project, "--root", "back")
    assert edges_back == edges
    for key in ("kind", "number"):
        assert {id: n[key] for id, n in back.items()} == {id: n[key] for id, n in nodes.items()}
    titled = nodes.keys() - {"lem-held"}
    assert {id: back[id]["title"] for id in titled} == {id: nodes[id]["title"] for id in titled}
    assert porism(project, "check", "--root", "back").exit_code == 0


@pytest.mark.parametrize("heading", ["Lösung", "Proof"])
def test_a_solution_comes_back_to_its_exercise(project, heading):
    project.write(
        {
            "library/z.md": source("", items=["thm-open", "exr-next"]),
            "items/thm-open.md": source("So."),
            "items/exr-next.md": source(
                f"Ask.\n\n## {heading}\n\nBy [[def-mean]].", deps="def-mean"
            ),
        }
    )
    exported(project, PORISM_REVEAL="1")
    imported(project)
    assert graph(project, "--root", "back")[1] == graph(project)[1]


def test_a_real_category_comes_back_too(real_copy):
    project = real_copy
    exported(project, "foundations")
    imported(project)
    (nodes, edges), (back, edges_back) = graph(project), graph(project, "--root", "back")
    pages = {page.stem for page in (project.root / "library/foundations").glob("*.md")}
    assert back.keys() >= {id for id, node in nodes.items() if node["page"] in pages}
    assert all(node["kind"] == nodes[id]["kind"] for id, node in back.items())
    assert edges_back == {edge for edge in edges if back.keys() >= set(edge)}
    assert len(edges_back) > 1000


def test_the_source_is_ordinary_latex(project):
    latex = exported(project, "basics")
    for line in (
        r"\begin{definition}[Mean]\label{def-mean}",
        r"\uses{def-mean}",
        r"$\tfrac{a + b}{2}$",
        r"d = |a - b| \tag{1}\label{def-mean:gap}",
        r"\eqref{def-mean:gap}",
        r"Use Theorem~\ref{thm-am-gm}.",
        r"Figure~\ref{def-mean:bar}",
        r"\cite[p.~17]{hardy}",
        r"\index{arithmetic mean}",
        r"\href{https://example.org/notes/item/cor-outside/}{Far away}",
    ):
        assert line in latex
    assert r"\label{thm-am-gm:step-1.1}" in latex
    assert "step-2.1" not in latex  # nothing links to it
    assert latex.count(r"\label{def-mean}") == 1  # though two pages list it


def test_drafts_and_withheld_solutions_leave_no_trace_even_after_a_teachers_export(project):
    def everything():
        files = [file for file in (project.folder / "tex").rglob("*") if file.is_file()]
        return b"".join(file.name.encode() + file.read_bytes() for file in files).lower()

    exported(project, PORISM_REVEAL="1")
    assert b"zebra trick" in everything()
    assert list(project.folder.glob("tex/figures/zebra*"))
    assert "The solution will appear on 1 March 2999." in exported(project)
    assert [word for word in (b"zebra", b"okapi", b"rem-secret") if word in everything()] == []
    assert "zebra trick" in exported(project, SOURCE_DATE_EPOCH=str(2**35))


def test_an_export_never_overwrites_an_edit(project):
    exported(project)
    main, own = project.folder / "tex/main.tex", project.folder / "tex/notes.txt"
    own.write_text("mine")
    exported(project, "means")
    assert own.exists()
    assert not list(project.folder.glob("tex/chapters/*"))
    main.write_text("edited")
    done = porism(project, "export", "--format", "latex", "-o", "tex")
    assert (done.exit_code, main.read_text()) == (2, "edited")
    assert "main.tex is not as an export left it" in done.stderr


def test_without_tex_the_source_is_written_and_the_packages_are_named(project, tmp_path):
    done = porism(project, "pdf", "means", "-o", "out/week.pdf", PATH=str(tmp_path / "nothing"))
    assert done.exit_code == 2
    assert "out/week-latex" in done.stderr.replace("\\", "/")
    assert "pdflatex is not installed" in done.stderr
    assert "apt-get install --no-install-recommends texlive-latex-extra" in done.stderr
    assert r"\begin{theorem}" in (tmp_path / "out/week-latex/main.tex").read_text("utf-8")


@pytest.mark.parametrize(
    "name", ["means", "library/basics/means.md", "content/library/basics/means"]
)
def test_a_page_may_be_named_by_its_path(project, name):
    assert "Euclid" not in exported(project, name)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["pdf", "meens"], "Did you mean 'means'?"),
        (["pdf", "thm-am-gm"], "It is on 'means'."),
        (["pdf", "plans"], "is a draft"),
        (["pdf", "-o", "content/items/def-mean.md"], "should end in .pdf"),
        (["export", "--format", "latex"], "-o DIR"),
        (["export", "means"], "Only --format latex"),
    ],
)
def test_what_makes_no_book_is_refused(project, arguments, message):
    project.write({"library/later/plans.md": source("Soon.", status="draft")})
    done = porism(project, *arguments)
    assert done.exit_code == 2
    assert message in done.stderr


def test_an_error_stops_the_book_as_it_stops_a_build(project):
    project.write(
        {"items/exr-square.md": FILES["items/exr-square.md"].replace("2999-03-01", "May")}
    )
    done = porism(project, "export", "--format", "latex", "-o", "tex")
    assert done.exit_code == 2
    assert "exr-square.md" in done.stderr
    assert not (project.folder / "tex").exists()


def test_a_library_of_one_category_has_that_categorys_parts(project):
    assert r"\part{The basics}" in exported(project)
    (project.root / "library/later/more.md").unlink()
    latex = exported(project)
    assert re.findall(r"\\part\{(.*)\}", latex) == ["Openings"]
    for words in (r"Where it \emph{all} starts.", "Read these first.", r"\label{cor-outside}"):
        assert words in latex


@pytest.mark.parametrize("command", ["mkdocs build", "porism check", "porism export"])
def test_what_makes_no_book_does_not_load_its_writer(project, command, monkeypatch):
    monkeypatch.setenv("PYTHONPROFILEIMPORTTIME", "1")
    imports = project.run(*command.split()).stderr
    assert "porism.library" in imports
    assert not re.search(r"porism\.(output\.latex|tex\.pdf)", imports)


def test_a_chapter_with_no_number_takes_none_that_another_holds(tmp_path):
    pages = {"a": source("Hello.", title="Before"), "b": source("Now.", title="First", number=1)}
    latex = exported(Project(tmp_path, {f"library/c/{id}.md": text for id, text in pages.items()}))
    assert re.findall(r"\\chapter(\*?)\{(\w+)", latex) == [("*", "Before"), ("", "First")]


def test_a_handout_cites_its_own_chapter_by_number(tmp_path):
    page = source("This is [[one|#]].", title="Sets", number=4)
    assert "{Chapter 4}." in exported(
        Project(tmp_path, {"library/c/one.md": page, "items/rem-a.md": source()}), "one"
    )
