"""Figures, drawn by the real latex and dvisvgm."""

from xml.etree import ElementTree

import pytest

from needs import program
from porism.tex.figures import Figure, draw, missing_programs, programs

LINE = r"\draw (0,0) -- (1,rand) node {$\mine{x}$};"
MACROS = {"mine": r"\mathbf{#1}\#", "other": "y"}
GOOD = {
    "bare": Figure("tikz", LINE),
    "whole": Figure(
        "tikz", f"\\usetikzlibrary{{3d}}\n\\begin{{tikzpicture}}\n\n{LINE}\\end{{tikzpicture}}"
    ),
    "document": Figure(
        "tikz", rf"\documentclass{{standalone}}\begin{{document}}\tikz{LINE}\end{{document}}"
    ),
    "diagram": Figure("tikzcd", '[row sep=large]\nA \\arrow[r, "f"] & \\mathscr B\n'),
    "quiver": Figure(
        "tikzcd",
        r"""% https://q.uiver.app/#q=WzAsMl0=
        \usepackage{quiver}
        \[\begin{tikzcd}[ampersand replacement=\&,cramped]
        A \&\& B \\ C \&\& D
        \arrow[""{name=0, anchor=center, inner sep=0}, "f", curve={height=-18pt}, from=1-1, to=1-3]
        \arrow[""{name=1, anchor=center, inner sep=0}, "g"', curve={height=18pt}, from=1-1, to=1-3]
        \arrow[between={0.2}{0.8}, Rightarrow, nfold, from=0, to=1]
        \arrow[color={rgb,255:red,214;green,92;blue,92}, tail reversed, from=1-1, to=2-1]
        \arrow[Rightarrow, 2tail reversed, from=1-3, to=2-3]
        \arrow[curve={pos=0.2, height=12pt}, squiggly, two heads, from=2-1, to=2-3]
        \arrow["\lrcorner"{description}, no body, maps to, from=2-1, to=2-3]
        \end{tikzcd}\]""",
    ),
    "shaded": Figure(
        "tikz", r"\shade[left color=red] (0,0) circle (1); \fill[pattern=dots] (2,0) circle (1);"
    ),
}


@pytest.fixture(autouse=True)
def _tex():
    program("latex")
    program("dvisvgm")


def one(source, memo=None):
    figure = Figure("tikz", source)
    return draw([figure], {}, {} if memo is None else memo)[figure]


def test_figures_are_drawn_reproducibly_and_cached_by_what_they_use():
    memo = {}
    drawings = draw(GOOD.values(), MACROS, memo)
    assert [drawing.error for drawing in drawings.values()] == [""] * len(GOOD)
    bare = drawings[GOOD["bare"]].svg
    assert bare == drawings[GOOD["whole"]].svg == drawings[GOOD["document"]].svg
    assert "<path" in bare
    assert "<text" not in bare
    assert 45 < int(ElementTree.fromstring(bare).get("width")) < 80
    assert 'fill="url(#' in drawings[GOOD["shaded"]].svg

    marked = {key: value.replace(b"<svg", b"<old") for key, value in memo.items()}
    again = draw(GOOD.values(), MACROS | {"other": "z"}, marked)
    assert all(drawing.svg.startswith("<old") for drawing in again.values())
    again = draw([GOOD["bare"], GOOD["diagram"]], {"mine": "#1"}, marked)
    assert [drawing.svg[:4] for drawing in again.values()] == ["<svg", "<old"]


def test_an_error_has_texs_words_and_the_line():
    memo = {}
    typo, package = Figure("tikz", "\\draw (0,0);\n\n\\oops;"), Figure("tikz", r"\usepackage{nope}")
    drawings = draw([typo, package], {}, memo)
    assert (drawings[typo].error, drawings[typo].line) == (r"Undefined control sequence \oops.", 2)
    assert "nope.sty" in drawings[package].error
    assert len(memo) == 1  # installing the package must mend its figure


def test_a_glyph_is_drawn_or_its_absence_is_reported():
    drawing = one(r"\node{\texteuro};")
    assert 'id="g0-' in drawing.svg or "font" in drawing.error


def test_a_figure_reads_and_writes_nothing_outside_its_folder(tmp_path):
    private, made = tmp_path / "private.tex", tmp_path / "made.tex"
    private.write_text(r"\errmessage{private words}")
    indirect = f"$TMPDIR/{'$TEXMFDOTDIR$TEXMFDOTDIR/' * 12}{private}"  # .. that TeX doesn't see
    readers = [
        Figure("tikz", rf"\input{{{private}}}"),
        Figure("tikz", rf"\input{{{indirect}}}"),
        Figure("tikz", rf"\errmessage{{\pdffiledump length 99 {{{indirect}}}}}"),
        Figure("tikz", rf"\node{{\pdffilesize{{{indirect}}}}};"),
    ]
    writers = [
        Figure("tikz", rf"\immediate\openout5={made} \immediate\write5{{x}}"),
        Figure("tikz", rf"\immediate\openout5=$UNSET{made} \immediate\write5{{x}}"),
        Figure("tikz", rf"\immediate\write18{{touch {made}}}"),
        Figure("tikz", rf"\node{{\special{{ps: ({made}) (w) file closefile}}x}};"),
    ]
    drawings = draw(readers + writers, {}, {})
    for figure in readers:
        assert not drawings[figure].svg
        assert "words" not in drawings[figure].error
        assert b"words".hex().upper() not in drawings[figure].error
    assert "only TeX's own files" in drawings[readers[1]].error
    assert not made.exists()


def test_a_figure_carries_no_script_and_no_outside_reference():
    markup = (
        "<script>alert(1)</script><image href='out.png'/><style>*{}</style><foreignObject/>"
        "<use href='out.svg'/><a href='out'><rect/></a><set attributeName='href' to='out'/>"
        "<rect width='7' onclick='alert(1)' fill='url(out.svg)' style='stroke:url(out.svg)'/>"
    )
    svg = one(
        rf"\node{{\special{{dvisvgm:raw {markup}}}\special{{dvisvgm:img 1 1 out.png}}x}};"
    ).svg
    assert '<rect width="7"/>' in svg
    assert [word for word in ("alert", "out", "style", "foreign") if word in svg] == []


def test_a_time_out_is_not_remembered(monkeypatch):
    assert one(r"\node{x};").svg  # TikZ is now loaded, so only the figure can meet the limit
    monkeypatch.setattr(programs, "TIME_LIMIT", 2)
    memo = {}
    assert "more than 2 seconds" in one(r"\def\x{\x}\x", memo).error
    assert memo == {}


def test_output_is_capped():
    assert "MB of output" in one(r"\def\x{\message{" + "a" * 5000 + r"}\x}\x").error


def test_without_tex_each_figure_says_what_is_missing(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    assert missing_programs() == ["latex", "dvisvgm"]
    assert "latex and dvisvgm" in one(LINE).error


def test_a_figure_is_the_same_alone_and_among_others(monkeypatch):
    monkeypatch.setenv("PORISM_WORKERS", "1")
    xy = "\\usepackage[all]{xy}\n\\node {$\\xymatrix{%s}$};"
    sources = [
        r"\node{\special{color push rgb 1 0 0}$\mathfrak g$};",  # a colour that never ends
        r"\node{\special{dvisvgm:raw <g}x};",
        r"\node[blue]{$\mathbf B_2$ \textcolor{red}{a}};",
        xy % r"A \ar[r]^f & \mathbf B",
        r"\oops",
        r"\node{\font\big=cmr10 at 20pt \big a};",
        xy % r"\mathcal C \ar@{.>}[d] \\ a",
    ]
    figures = [Figure("tikz", source) for source in sources]
    together = draw(figures, {}, {})
    assert [together[figure] for figure in figures] == [one(source) for source in sources]
    assert all(together[figures[index]].svg for index in (0, 2, 3, 5, 6))


def test_a_diagram_of_xy_has_no_blank_half():
    """Its entries are 100 points apart, and the picture has 1.6 pixels for each."""
    matrix = r"\xymatrix@C=100pt@R=100pt{A \ar[r] & B \ar[d] \\ & C}"
    svg = ElementTree.fromstring(one(f"\\usepackage[all]{{xy}}\n\\node {{${matrix}$}};").svg)
    assert 160 < int(svg.get("width")) < 240 > int(svg.get("height")) > 160
