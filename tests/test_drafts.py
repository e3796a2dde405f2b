"""Drafts and comments in what MkDocs itself writes."""

import gzip

import pytest

from projects import source, texts

NAV = """\
nav:
  - index.md
  - item/lem-secret.md
  - SECRET title: item/lem-secret.md
  - SECRET section: [secret-page.md, library/secret-folder/index.md, /item/lem-secret/]
  - Kept: [library/secret-folder/secret-p.md, item/lem-a.md, {Away: "https://example.org"}]
  - last.md
"""
HOME = """\
# Home

<!-- SECRET -->

A <!-- SECRET

SECRET --> b %% SECRET %% $$c % SECRET
$$ `<!-- kept -->`

## On [[lem-secret]] <!-- SECRET -->

[one](secret-page.md), [two](library/secret-folder/index.md), [three](secret-dir/index.md),
[four](secret-page/) ![By [[lem-secret]]](a.png)
"""
FILES = {
    "prose/index.md": HOME,
    "prose/last.md": "# Last\n",
    "prose/a.png": "png",
    "prose/secret-page.md": source("# SECRET", status="Draft"),
    "prose/secret-dir/index.md": source("# SECRET", draft="true"),
    "items/lem-secret.md": source("SECRET", title="SECRET", status="draft"),
    "items/lem-a.md": source(
        "[one](../prose/secret-page.md), [two](../library/secret-folder/_category.md)", title="A"
    ),
    "library/secret-folder/_category.md": source("SECRET", title="SECRET", status="draft"),
    "library/secret-folder/secret-p.md": source("SECRET", title="SECRET"),
}


def leaks(library):
    def text(data):
        return gzip.decompress(data) if data.startswith(b"\x1f\x8b") else data

    files = ((path, data) for path, data in library.files().items() if "javascripts" not in path)
    return [path for path, data in files if b"secret" in (path.encode() + text(data)).lower()]


@pytest.mark.parametrize("config", ["", NAV, NAV + "use_directory_urls: false\n"])
def test_no_draft_or_comment_is_in_the_hosts_pages(project, config):
    library = project(FILES, config).build("--strict")
    assert leaks(library) == []
    home = library.whole_page("index.html")
    assert texts(home.article("p"))[-1] == "one, two, three, four"
    assert home.article.code.text == "<!-- kept -->"
    if config:
        entries = " ".join(texts(home.select(".md-nav--primary a.md-nav__link")))
        assert "A Away Last" in entries
        assert "lem-a" in home.find("link", rel="next")["href"]


def test_a_dirty_build_forgets_what_became_a_draft(project):
    files = {"items/lem-b.md": source(title="SECRET"), "prose/secret.md": "# SECRET\n"}
    library = project({**files, "prose/index.md": "See [[lem-b]].\n"}).build()
    (library.site / "CNAME").write_text("example.org")
    library.write({file: source(title="SECRET", status="draft") for file in files})
    assert leaks(library.build("--dirty")) == []
    assert (library.site / "CNAME").exists()
    assert not (library.site / "secret").exists()


@pytest.mark.parametrize(
    ("front", "config"), [({}, "extra: {status: {draft: Not final}}\n"), ({"porism": "false"}, "")]
)
def test_a_site_may_keep_draft_as_a_label(project, front, config):
    library = project({"prose/a.md": source("# Early", status="draft", **front)}, config)
    assert library.build("--strict").page("a").h1.text == "Early"


def test_a_blog_lists_no_draft_and_no_comment(project):
    post = "# One\n\n<!-- SECRET -->\n\nStart.\n\n<!-- cut -->\n\nRest."
    files = {
        "prose/blog/index.md": "# Blog\n",
        "prose/blog/posts/one.md": source(post, date="2026-01-02"),
        "prose/blog/posts/two.md": source("# SECRET", date="2026-01-03", status="draft"),
    }
    library = project(files, "  - blog: {post_excerpt_separator: <!-- cut -->}\n").build("--strict")
    assert leaks(library) == []
    assert texts(library.whole_page("blog").select(".md-post__content > p")) == ["Start."]


@pytest.mark.parametrize("is_asked", [True, False])
def test_a_blog_may_ask_for_its_draft_posts(project, is_asked):
    files = {
        "prose/index.md": "[It](news/posts/one.md)\n",
        "prose/news/index.md": "# News\n",
        "prose/news/posts/one.md": source("# Early $x$", date="2026-01-02", draft="true"),
        "prose/news/posts/two.md": source("# SECRET", date="2026-01-03", publish="false"),
        "prose/other.md": source("# SECRET", draft="true"),
    }
    library = project(files, f"  - blog: {{blog_dir: news, draft: {is_asked}}}\n").build()
    assert leaks(library) == []
    assert len(library.whole_page("news").select(".md-post math")) == is_asked
    assert len(library.page("index.html")("a", string="It")) == is_asked


def test_nothing_private_is_in_a_title_a_nav_anchor_or_the_sites_own_math(project):
    text = "$a \\% b$\n\n$$\nc % SECRET\n+ d\n$$\n\n$e % SECRET words$"
    files = {
        "prose/a.md": source(text, title="'One <!-- SECRET --> two %% SECRET %%'"),
        "prose/secret.md": source(draft="true"),
    }
    config = "markdown_extensions: [pymdownx.arithmatex: {generic: true}]\n"
    library = project(files, config + "nav: [index.md, a.md, SECRET: secret.md#part]\n").build()
    assert leaks(library) == []
    assert library.page("a").h1.text == "One two"
    formulas = texts(library.page("a").select(".arithmatex"))
    assert formulas == [r"\(a \% b\)", r"\[ c + d \]", r"\(e\)"]


def test_a_draft_named_in_a_title_or_nested_under_another_key_stops_the_build(project):
    files = {
        "items/lem-secret.md": source(status="draft"),
        "items/thm-a.md": source(title="'After [[lem-secret|a lemma]]'"),
        "items/thm-b.md": source(meta="{draft: true}"),
    }
    found = [(f["file"], f["code"], f["severity"]) for f in project(files).check()["diagnostics"]]
    assert found == [
        ("items/thm-a.md", "draft-dependency", "error"),
        ("items/thm-b.md", "front-matter", "error"),
    ]


@pytest.mark.parametrize(
    ("config", "warned"), [("", "abc"), ("  - tags\n", "c"), ("  - blog\n", "c")]
)
def test_an_ordinary_page_that_only_looks_hidden_is_built_with_a_warning(project, config, warned):
    files = {
        "prose/a.md": source("# A", tags=["draft"]),
        "prose/b.md": source("# B", hidden="true"),
        "prose/c.md": source("# C", visibility="private"),
        "prose/d.md": source("# D", tags=["draft"], porism="false"),
    }
    library = project(files, config)
    found = [(f["file"], f["code"], f["severity"]) for f in library.check()["diagnostics"]]
    assert found == [(f"prose/{name}.md", "not-hidden", "warning") for name in warned]
    assert library.build().page("a").h1.text == "A"


FENCES = "pymdownx.superfences: {custom_fences: [{name: math, class: arithmatex, format: %s}]}"
FORMAT = "!!python/name:pymdownx.superfences.fence_div_format ''"


@pytest.mark.parametrize("extension", ["pymdownx.superfences", FENCES % FORMAT])
def test_a_math_fence_of_an_ordinary_page_has_no_comment(project, extension):
    text = (
        "```math\na \\% b % SECRET\n% SECRET\n+ c <!-- SECRET -->\n```\n\n"
        "- One\n\n    ~~~ {.math}\n    d % SECRET\n    ~~~\n\n"
        "````markdown\n```math\ne % shown\n```\n````\n\n```python\nf % g\n```\n"
    )
    library = project({"prose/a.md": text}, f"markdown_extensions: [{{{extension}}}]\n").build()
    assert leaks(library) == []
    assert all(each in library.page("a").text for each in ("a \\% b", "+ c", "e % shown", "f % g"))
