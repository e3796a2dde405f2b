"""Books, set by the real TeX and read back with Poppler."""

import re
import subprocess
from contextlib import suppress

import pytest

from course import CONFIG, course, exported, poppler, porism, printed
from gallery import DECORATED, WITH_PARTS, whole
from needs import program
from porism.output.latex.symbols import KEPT
from porism.tex import MathError, Typesetter
from porism.tex.confinement import Failure
from porism.tex.pdf import NotInstalled, typeset
from porism.tex.supplied import supplied
from projects import Project, source


def one_page(folder, body, files=None, config=CONFIG, **front):
    page = source("", title="Page", items=["thm-a"])
    files = {"library/c/page.md": page, "items/thm-a.md": source(body, **front), **(files or {})}
    return Project(folder, files, config)


def test_a_category_has_all_the_parts_of_a_book_with_the_numbers_of_the_site(tmp_path):
    program("rsvg-convert")
    project = course(tmp_path)
    text = printed(project, "basics", SOURCE_DATE_EPOCH="1800000000")
    for words in (
        "The basics Ada Øst 15 January 2027",
        "Contents",
        "Definition 1.1 (Mean).",
        "Theorem 1.2 (Squares bound products",
        "Lemma A.1.",
        "Remark (Aside).",
        "Input 1.4 (Data).",
        "Exercise 1.1 (A square). Use Theorem 1.2.",
        "Algorithm 2.1 (Euclid).",
        "Figure 1.1. A teal bar.",
        "Table 1.1. Small cases.",
        "(1) of Definition 1.1 and Figure 1.1",
        "[F1, step 1.1]",
        "3 return",
        "Then line 2 repeats",
        "A program has verified this relation",
        "The solution will appear on 1 March 2999.",
        "[R1] Far away. Corollary 1.1, More. https://example.org/notes/item/cor-outside/",
        "[1] G. H. Hardy, Inequalities (1934).",
        "arithmetic mean, 3",
    ):
        assert words in text
    assert [word for word in ("??", "zebra", "kapi", "\\arrow") if word in text] == []
    assert text.count("✓") == 3  # two relations, and the key

    addresses = poppler(project, "pdfinfo", "-url", "book.pdf")
    assert "https://example.org/notes/item/cor-outside/" in addresses
    assert "https://example.org/a_b%7Ec%20d?x=1&y#z" in addresses.replace("~", "%7E")
    pages = poppler(project, "pdftohtml", "-xml", "-i", "-stdout", "book.pdf").split("<page ")
    held = next(number for number, page in enumerate(pages) if "Lemma A.1" in page)
    assert re.search(rf'<a href="[^"]*#{held}">[^<]*A\.1', "".join(pages[held + 1 :]))


def test_the_export_compiles_with_no_warning_and_without_its_look(tmp_path):
    project = course(tmp_path)
    exported(project)
    main = tmp_path / "tex/main.tex"

    def log():
        command = [program("pdflatex"), "-interaction=nonstopmode", "-draftmode", "main"]
        done = subprocess.run(command, cwd=main.parent, capture_output=True, check=True)
        return done.stdout.decode(errors="replace")

    log()
    log()
    assert re.findall(".*(?:Warning|Overfull|same identifier).*", log()) == []
    exported(project, "means")
    plain = main.read_text("utf-8").replace(r"\usepackage{porism-look}", "")
    main.write_text(plain.replace("{article}", "{amsart}"), "utf-8")
    for file in (*main.parent.glob("*.aux"), *main.parent.glob("*.toc")):
        file.unlink()
    log()


def test_an_authors_text_stays_text(tmp_path):
    private, made = tmp_path / "private.tex", tmp_path / "made.tex"
    private.write_text("giraffe")
    words = r"\input{private} ^^5cbye 5% & #1 a_b ~ } { --x <<"
    typed = words.replace("\\", "\\\\")
    body = f"""
{typed}

### {typed}

`{words}` [{typed}](<https://example.org/{{\\\\x}}^^5c%#a#b>) **{typed}**

```
\\end{{verbatim}}\\input{{{private}}}
```

$\\text{{^^5cinput {private.name}}}$ $\\verb|\\input{{x}}|$ $\\read$ $\\go$ $\\label{{\\bye}}x$
"""
    settings = f"""
[rules]
math = "warning"
[macros]
read = '\\input{{{private}}}'
go = '\\immediate\\openout5={made}\\write18{{touch {made}}}'
section = '\\alpha'
[labels]
Definition = '\\bye'
"""
    config = f"{CONFIG}site_name: '{words}'\n"
    project = one_page(
        tmp_path, body, {"porism.toml": settings}, config, title=f"'{typed}'", kind="definition"
    )
    text = printed(project)
    assert text.replace("ˆ", "^").replace("˜", "~").count(words) >= 6
    assert r"\end{verbatim}\input{" in text
    assert r"\bye 1" in text
    assert r"\read \go" in text
    assert "giraffe" not in text
    assert not made.exists()


def test_a_figure_and_an_image_can_bring_in_no_other_file(tmp_path):
    program("rsvg-convert")
    (tmp_path / "private.tex").write_text("giraffe")
    svg = '<svg xmlns="http://www.w3.org/2000/svg" width="90" height="30">'
    svg += '<text y="20">giraffe</text></svg>'
    (tmp_path / "private.svg").write_text(svg)
    outer = svg.replace(
        "giraffe</text>",
        f'lion</text><image href="{tmp_path.as_uri()}/private.svg" width="90" height="30"/>',
    )
    body = (
        f"```tikz\n\\node{{\\input{{{tmp_path}/private.tex}}}};\n```\n\n![](a.svg) ![broken](b.png)"
    )
    project = one_page(tmp_path, body, {"items/a.svg": outer, "items/b.png": "no image"})
    done = porism(project, "pdf", "page")
    assert done.exit_code == 0
    assert done.stderr.count("figure:") == 2
    text = poppler(project, "pdftotext", "page.pdf", "-")
    assert "lion" in text
    assert "[broken]" in text
    assert "giraffe" not in text


def test_tex_is_confined_whatever_the_source(tmp_path):
    program("pdflatex")
    private, made = tmp_path / "private.tex", tmp_path / "made.tex"
    private.write_text("giraffe")

    def book(text):
        latex = rf"\documentclass{{article}}\makeindex\begin{{document}}x{text}\end{{document}}"
        return typeset({"main.tex": latex.encode()}, "pdflatex", 0)

    with pytest.raises(Failure):
        book(rf"\input{{{private}}}")
    with pytest.raises(Failure, match="only TeX's own files"):
        book(rf"\input{{$TMPDIR/{'$TEXMFDOTDIR$TEXMFDOTDIR/' * 12}{private}}}")
    with pytest.raises(Failure):
        book(rf"\immediate\openout5={made} \immediate\write5{{x}}")
    assert book(rf"\immediate\write18{{touch {made}}}").pages == 1
    assert not made.exists()
    with pytest.raises(NotInstalled, match=r"nope\.sty"):
        book(r"\input{nope.sty}")
    with pytest.raises(Failure, match=r"main\.tex:3, in the text of items/a\.md: Undefined"):
        book("\n% Source: items/a.md\n\\oops")


ODD = r"""
\begin{array}{c}a&b\end{array} \begin{cases}a&b&c\end{cases} \begin{align}a&=b\end{align}
\begin{eqnarray}a&=&b\\c&=&d\end{eqnarray}
\begin{aligned}a&=b\tag{1}\\[2pt]c&=d\tag{2}\end{aligned}
\begin{align*}a\\[0,1]\\\intertext{so}b\end{align*}
\begin{equation}\begin{split}a\tag1\\b\end{split}\end{equation}
a\\b \quad {c\\d}
x'^a_b\quad x^\mathrm{T}\quad\middle|\quad\sqrt[{[}]{x}
\mathbb{1}\mathbb k\mathcal{o}\R\llbracket x\rrbracket\left\llbracket x\right\rrbracket
\definecolor{o}{RGB}{255,165,0}\color{o}a\textcolor{#f00}{b}\color{rebeccapurple}c
\text{$n$ is \textbf{odd}, Erd\H os, 50\%}\kern-2pt\raise2pt\hbox{a}\argmax_x≤α∈ℝ
""".strip().splitlines()


def test_what_the_page_sets_is_set_in_the_book(tmp_path):
    program("xelatex")
    typesetter, formulas = Typesetter({}), []
    for command in sorted({*KEPT, *supplied()} - {r"\label"}):
        with suppress(MathError):
            typesetter.mathml(tex := f"a {command}{{x}}{{y}}")
            formulas.append(f"${tex}$")
    formulas += [f"$${whole(tex)}$$" for tex in DECORATED + WITH_PARTS + ODD]
    formulas += [f"${tex}$" for tex in ODD]
    assert len(formulas) > 700
    text = printed(one_page(tmp_path, "\n\n".join(formulas)), "page")
    assert "\\begin" not in text


def test_labels_follow_the_language_and_any_script_is_set(tmp_path):
    program("xelatex")
    body = "## 定义\n\n**群**是集合 $G$，$\\text{其中}$。Чебышёв, λόγος. [[def-π]]"
    body += "\n\n## 证明\n\n显然。"
    files = {
        "items/def-π.md": source("**圆周率**", title="圆周率"),
        "library/c/page.md": source("", title="群论", items=["thm-a", "def-π"]),
    }
    project = one_page(
        tmp_path, body, files, CONFIG + "theme: {name: material, language: zh}\n", deps=["def-π"]
    )
    text = printed(project).replace(" ", "")
    for words in ("目录", "定理1", "群是集合", "其中", "Чебышёв", "证明", "圆周率(定义2)", "索引"):
        assert words in text


def test_a_character_that_no_font_has_is_reported(tmp_path):
    program("xelatex")
    done = porism(one_page(tmp_path, "A 🦒."), "pdf", "page")
    assert done.exit_code == 0
    assert "U+1F992" in done.stderr


def test_the_real_library_is_set_with_no_error_and_no_missing_glyph(real_copy, tmp_path):
    exported(real_copy)
    command = [program("pdflatex"), "-interaction=nonstopmode", "-draftmode", "main"]
    subprocess.run(command, cwd=tmp_path / "tex", capture_output=True, check=True)
    assert b"Missing character" not in (tmp_path / "tex/main.log").read_bytes()
