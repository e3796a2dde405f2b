"""What item and reading pages show, on one small library."""

import gzip
import json
import posixpath
import re
from urllib.parse import unquote, urlsplit

import networkx as nx
import pytest

import porism
from mkdocs_porism.minify import minified
from porism.checks.pins import pin_of
from porism.output.html.chips import LEAN_STATES, ORIGINS
from projects import Project, linked, source, texts

PROOF = r"""
## Statement

For a [[def-ring|ring]], see [@noether, p. 3] and \eqref{eq:main}.[^1]

$$x = x \label{eq:main}$$

![A dot](pictures/dot.svg)

## Facts & Assumptions

[F1] Rings exist. [[def-ring]]

[F2] So do gaps. [[lem-gap]]

## Proof

**Proof technique:** direct.

1.1 By [F1]. [F1, F2, by: Bayes]

```sympy
let x: real
(x + 1)^2 == x^2 + 2*x + 1
```

2.1 By step 1.1. [step 1.1] ∎

## Remarks

See [[cor-later]], [[lem-unwritten]], [[lem-secret]], [[lem-secret|a draft]], [it](lem-secret.md).

## Hint

Think.

[^1]: A note.
"""
AUDITED = "{audited: 2026-01-01}"
FILES = {
    "porism.toml": "bibliography = 'works.bib'\naxioms = ['def-ring']\n[rules]\norphan = 'off'",
    "works.bib": '@book{noether, author = {Emmy N\\"other}, title = {Ideals in $R$}, year = 1921}',
    "items/pictures/dot.svg": "<svg xmlns='http://www.w3.org/2000/svg'/>",
    "items/pictures/private.svg": "<svg xmlns='http://www.w3.org/2000/svg'/>",
    "items/def-ring.md": source(title="Ring", verification=AUDITED, authorship="author"),
    "items/lem-gap.md": source(title="Gap", proved_here="false", deps=["def-ring"]),
    "items/thm-main.md": source(
        PROOF,
        title="Main",
        origin="pipeline",
        provenance="{statement: literature-derived, proof: ai-altered}",
        deps=["def-ring", "lem-gap", "def-ring"],
        forward_refs=["cor-later", "lem-unwritten", "lem-secret"],
        aliases=["thm-old"],
        verification="\n  precheck: fail\n  judge: {model: m1, verdict: pass, date: 2026-02-02}"
        "\n  verified: {by: Ada, verdict: certify, date: 2026-03-03, pin: PIN}",
        sources="\n  references: [{title: Book, url: 'https://a.example', locator: §2}, Folklore]"
        "\n  scraped: [{title: Wiki, license: CC BY-SA}]",
    ),
    "items/cor-later.md": source(
        "## Statement\n\n[[thm-old#step-1.1]] and [[thm-main#eq:main]].",
        title="Later",
        deps=["thm-old"],
        verification="\n  judge: [{by: B, verdict: fail}, {by: C}]"
        "\n  verified: {by: D, verdict: pass, pin: v1-old}",
    ),
    "items/rem-aside.md": source("[[lem-gap]]", external_refs=["lem-gap"]),
    "items/ex-one.md": source(
        "## Verification\n\n1.1 Untagged. ∎",
        deps=["cor-later"],
        provenance="{statement: ai-generated, proof: ai-generated}",
        verification=AUDITED,
    ),
    "items/fs-wrong.md": source(deps=["ex-one"]),
    "items/lem-secret.md": source(
        "![x](pictures/private.svg)", status="draft", deps=["thm-main"], aliases=["lem-secret-too"]
    ),
    "library/basics/rings.md": source(title="Rings", items=["def-ring"], status="published"),
    "library/basics/gaps.md": source(title="Gaps", items=["lem-gap"], status="published"),
    "library/basics/secret-page.md": source(status="draft", items=["lem-secret", "def-ring"]),
    "library/basics/_category.md": source("A secret overview.", title="Basics", status="draft"),
    "library/basics/_pathway.md": source(
        "## one\n\nStart here.\n\n## two\n\nA secret brief. ![x](../../items/pictures/private.svg)",
        parts="[{part: one, title: First, pages: [rings, secret-page, gaps]},"
        " {part: two, title: Two, pages: [secret-page]}]",
    ),
    "library/secret-field/secret-only.md": source(status="draft"),
    "library/more/main.md": source(title="Main page", items=["thm-main", "cor-later"]),
    "library/more/deep/lecture.md": source(
        "Before.\n![[ex-one]]\nAfter.\n\n## Ex one\n\nEnd.", examples=["fs-wrong"]
    ),
    "prose/guide/notes.md": "# Notes on $\\ell^p$\n\n## Duals of $\\ell^p$\n\n"
    "[[thm-main]], $a*b*c$, `$x$`, [step](../item/thm-main.md#step-1.1), [[rings]],\n"
    "[source](../../items/def-ring.md), [all](../library/index.md), [[lem-secret]],\n"
    "[one](../item/lem-secret.md), [two](../../item/lem-secret/).\n",
}
CONFIG = "site_url: https://example.org/notes/v2/\nrepo_url: https://github.com/a/b\n"


def make(folder, config):
    project = Project(folder, FILES, config)
    library = porism.load(project.root)
    pin = pin_of(library, library.items["thm-main"])
    project.write({"items/thm-main.md": FILES["items/thm-main.md"].replace("PIN", pin)})
    return project.build()


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    return make(tmp_path_factory.mktemp("site"), CONFIG)


def test_chips(site):
    chips = site.page("item/thm-main").select_one(".p-chips")
    for words in (
        "Theorem",
        "Statement: Literature-sourced",
        "Proof: AI-adapted",
        "Pipeline-generated",
    ):
        assert words in chips.text
    assert "structure; 1 side computation" in chips.select_one('[data-precheck="pass"]').text
    judge, verified = chips.select("[data-review]")
    assert (judge["data-state"], verified["data-state"]) == ("unpinned", "current")
    assert "2026-03-03" in verified.text
    assert "Ada" in verified.text
    example = site.page("item/ex-one").select_one(".p-chips")
    assert "Construction: AI-generated" in example.text
    assert "Verification: AI-generated" in example.text
    assert example.select_one("[data-precheck]")["data-precheck"] == "fail"
    assert not site.page("item/def-ring").select(".p-chips [data-precheck]")


def test_failed_recorded_and_stale_reviews_are_no_passes(site):
    chips = site.page("item/cor-later").select(".p-chips [data-review]")
    assert [(chip["data-outcome"], chip["data-state"]) for chip in chips] == [
        ("fail", "unpinned"),
        ("recorded", "unpinned"),
        ("pass", "stale"),
    ]


def test_steps_facts_and_claims(site):
    page = site.page("item/thm-main")
    first, last = page.find(id="step-1.1"), page.find(id="step-2.1")
    assert [a["href"] for a in first.select(".p-tags a")] == ["#fact-F1", "#fact-F2"]
    assert "by: Bayes" in first.select_one(".p-tags").text
    assert [a["href"] for a in first.p("a") + last.p("a")] == ["#fact-F1", "#step-1.1"]
    assert (bool(first.select(".p-qed")), bool(last.select(".p-qed"))) == (False, True)
    claims = first.select_one("details.p-claims")
    assert claims.select('[data-verdict="pass"]')
    assert claims.math
    assert claims.has_attr("open")
    assert page.find(id="hint").name == "details"


def test_equations_images_citations_and_footnotes(site):
    page = site.page("item/thm-main")
    statement = page.select_one(".p-statement")
    assert statement.find("a", href="#eq:main").text == "(1)"
    assert statement.find(id="eq:main")
    assert "[Nöther 1921, p. 3]" in statement.text
    assert "A note." in statement.text
    assert (site.site / "item/thm-main" / statement.img["src"]).is_file()
    assert texts(page.select("#sources li")) == [
        "Book, §2 (standard reference, not scraped)",
        "Folklore (standard reference, not scraped)",
        "Wiki (scraped; licence: CC BY-SA)",
        "Emmy Nöther, Ideals in R (1921), p. 3 (standard reference, not scraped)",
    ]
    later = site.page("item/cor-later").select_one(".p-statement")
    assert texts(later("a")) == ["step 1.1 of Main", "(1) of Main"]


def test_lists_say_where_a_result_is_used(site):
    assert linked(site.page("item/thm-main").find(id="depends-on")) == ["def-ring", "lem-gap"]
    used_by = site.page("item/def-ring").find(id="used-by")
    assert linked(used_by) == ["lem-gap", "thm-main"]
    assert "statement, fact F1" in used_by.text
    assert "No result lists this one" in site.page("item/fs-wrong").find(id="used-by").text


def test_marks(site):
    remarks = site.page("item/thm-main").select_one(".p-aside p")
    assert texts([remarks]) == [
        "See Later↗‡, lem-unwritten↗, a result in preparation, a draft, it."
    ]
    assert "Gap‡" in site.page("item/rem-aside").select_one(".p-statement").text
    assert "‡" not in site.page("item/rem-aside").select_one(".p-chips").text
    assert "‡" in site.page("item/fs-wrong").select_one(".p-chips").text


def test_a_false_statement_has_its_banner_everywhere(site):
    assert site.page("item/fs-wrong").select(".p-false")
    assert site.page("library/more/deep/lecture").select("#fs-wrong .p-false")


def test_rests_on_gives_each_concern_a_shortest_path(site):
    concerns = site.page("item/fs-wrong").select("#rests-on .p-concern")
    assert {concern["data-concern"]: linked(concern) for concern in concerns} == {
        "failed": ["ex-one"],
        "rejected": ["cor-later", "ex-one"],
        "unproved": ["lem-gap", "ex-one", "cor-later", "thm-main"],
        "generated": ["ex-one"],
        "stale": ["cor-later", "ex-one"],
        "axiom": ["def-ring", "ex-one", "cor-later", "thm-main"],
    }


def test_rests_on_says_only_what_is_recorded(project):
    site = project(
        {
            "items/def-choice.md": source(title="The Axiom of Choice"),
            "items/def-chain.md": source(provenance="{proof: ai-generated}"),
            "items/def-order.md": source(authorship="author"),
            "items/thm-zorn.md": source(deps=["def-choice", "def-chain", "def-order"]),
            "items/lem-known.md": source(deps=["def-order"]),
            "items/fs-wrong.md": source(),
            "items/cex-why.md": source(deps=["fs-wrong"]),
        }
    ).build()

    def said(id, part="rests-on"):
        return texts([site.page(f"item/{id}").find(id=part)])[0]

    assert "3 results in all. None counts as verified" in said("thm-zorn")
    assert "No origin is recorded for 2 statements" in said("thm-zorn")
    assert "No statement is marked as an axiom" in said("thm-zorn")
    assert "The proof is marked as AI-generated for 1 result beneath" in said("thm-zorn")
    assert "No origin" not in said("lem-known")
    assert "The proof is marked" not in said("lem-known")
    assert "No dependency is recorded" in said("def-choice", "depends-on")
    assert "only for its refutation" in said("cex-why")
    assert "refutation" not in said("thm-zorn")


def test_a_citation_of_a_false_statement_says_so(project):
    cites = "[[fs-wrong]], [[fs-wrong|this]], [that](fs-wrong.md) and [[def-fine]]."
    site = project(
        {
            "items/fs-wrong.md": source(title="All primes are odd"),
            "items/def-fine.md": source(title="Fine"),
            "items/rem-why.md": source(cites, deps=["fs-wrong", "def-fine"]),
            "prose/index.md": "# Home\n\nSee [[fs-wrong]].",
        }
    ).build()
    page = site.page("item/rem-why")
    assert texts(page.select(".p-item p")) == [
        "All primes are odd (false), this (false), that (false) and Fine."
    ]
    assert texts(page.select(".p-concern li")) == ["All primes are odd (false) directly"]
    assert "All primes are odd (false)" in site.page("index.html").text


def test_the_explainer_covers_every_chip(site):
    page = site.page("item/thm-main")
    assert page.select_one(".p-explainer a")["href"] == "../../assets/porism/chips/"
    key = site.page("assets/porism/chips")
    explained = key.text
    roles = ["judge", "verified", "audited", "sources checked"]
    states = ["unpinned", "stale", "recorded, no verdict", "undecided", "structure only"]
    words = [*ORIGINS.values(), *LEAN_STATES.values(), *roles, *states]
    assert [word for word in words if word not in explained] == []
    assert set(roles) <= set(texts(key("dt")))
    assert "unpinned" in page.select_one('[data-state="unpinned"]').text
    assert not any(b"tied to the text" in data for data in site.files().values())


def test_coverage_ranks_a_failure_first_and_a_result_with_no_proof_last(site):
    ranked = linked(site.page("coverage").select(".p-ranked")[0])
    assert ranked[:3] == ["cor-later", "ex-one", "fs-wrong"]
    assert ranked.index("lem-gap") > ranked.index("rem-aside")


def test_the_roll_up_says_only_what_is_true(site):
    def roll_up(page):
        return site.page(f"library/{page}").select_one(".p-roll-up").text

    assert roll_up("basics/rings") == "1 result · all verified (1 unpinned)"
    assert roll_up("basics/gaps") == "1 result · none counted as verified · 1 not proved here"
    assert roll_up("more/main").startswith(
        "2 results · 1 verified · 1 also judged · 1 with a failed review"
    )
    assert (
        roll_up("more/deep/lecture")
        == "2 results · none counted as verified · 1 with a failed precheck"
    )


def test_a_reading_page(site):
    page = site.page("library/more/main")
    assert [card["id"] for card in page.select(".p-card")] == ["thm-main", "cor-later"]
    assert "Corollary 2" in page.find(id="cor-later").text
    assert "Open item page →" in page.find(id="thm-main").text
    assert not page.select("#worked-examples, [href='#worked-examples']")
    assert len(page.select("#flowchart .p-chart a")) == 2
    lecture = site.page("library/more/deep/lecture")
    assert re.search(r"Before\..*Example 1.*After\..*Prerequisites", lecture.text, re.S)
    assert len(lecture.select(".p-card")) == 2
    assert "In the text above: Example 1." in lecture.find(id="worked-examples").text
    prerequisites = lecture.find(id="prerequisites")
    assert texts(prerequisites.ul("a")) == ["Main page"]
    assert texts(prerequisites.details("a")) == ["Gaps", "Rings"]


def test_ordinary_pages_have_math_and_links(site):
    page = site.whole_page("guide/notes")
    assert page.title.text == "Notes on ℓᵖ - Test library"
    assert "Duals of ℓᵖ" in page.select_one(".md-sidebar--secondary").text
    assert [math["data-tex"] for math in page.article.p.select("[data-tex]")] == ["a*b*c"]
    assert page.article.code.text == "$x$"
    assert [a["href"].removeprefix("../../") for a in page.article.p("a")] == [
        "item/thm-main/",
        "item/thm-main/#step-1.1",
        "library/basics/rings/",
        "item/def-ring/",
        "library/",
    ]


def test_a_blogs_listing_has_math_and_links(project):
    post = "# Why $x^2$ matters\n\nBy [[lem-a]], $y$.\n\n<!-- more -->\n\nMore."
    files = {
        "items/lem-a.md": source(title="Lemma A"),
        "prose/blog/index.md": "# Blog\n",
        "prose/blog/posts/why.md": source(post, date="2026-01-02"),
    }
    site = project(files, "  - blog\n").build()
    for path, up in (("blog", "../"), ("blog/archive/2026", "../../../")):
        excerpt = site.whole_page(path).select_one(".md-post--excerpt")
        assert [math["data-tex"] for math in excerpt.select("[data-tex]")] == ["x^2", "y"]
        assert excerpt.find("a", string="Lemma A")["href"] == f"{up}item/lem-a/"
    for path, data in site.files().items():
        assert not (path.endswith(".html") and re.search(rb"[\x01\x0e\x0f]|%0E", data)), path


def test_a_draft_leaves_no_trace(site):
    ours = {
        path: gzip.decompress(data) if data.startswith(b"\x1f\x8b") else data
        for path, data in site.files().items()
        if "javascripts" not in path
    }
    assert [
        p for p, data in ours.items() if "secret" in p or b"secret" in data or "private" in p
    ] == []


def test_graph_json_reads_back(site):
    graph = nx.node_link_graph(json.loads((site.site / "graph.json").read_text()), edges="edges")
    assert list(graph.successors("def-ring")) == ["lem-gap", "thm-main"]
    assert len(graph) == 7


def test_aliases_sitemap_and_edit_links(site):
    assert "url=../thm-main/" in (site.site / "item/thm-old/index.html").read_text()
    assert "https://example.org/notes/v2/item/thm-main/" in (site.site / "sitemap.xml").read_text()
    edit = site.page("item/thm-main").find("a", rel="edit")["href"]
    assert edit == "https://github.com/a/b/edit/master/content/items/thm-main.md"


@pytest.mark.parametrize("directory_urls", ["true", "false"])
def test_every_link_works_and_no_anchor_collides(tmp_path, directory_urls):
    site = make(tmp_path, f"{CONFIG}use_directory_urls: {directory_urls}\n")
    files = site.files()
    pages = {path: site.whole_page(path) for path in files if path.endswith(".html")}
    anchors = {path: [tag["id"] for tag in page.select("[id]")] for path, page in pages.items()}
    for path, page in pages.items():
        assert len(set(anchors[path])) == len(anchors[path]), path
        for tag in page.select("[href], [src]") if path != "404.html" else ():
            url = urlsplit(tag.get("href") or tag.get("src"))
            if url.netloc:
                assert tag.name == "a" or tag["rel"] == ["canonical"], (path, tag)
                continue
            target = (
                posixpath.join(posixpath.dirname(path), unquote(url.path)) if url.path else path
            )
            target = posixpath.normpath(target)
            if directory_urls == "true" and target not in files:
                target = posixpath.normpath(f"{target}/index.html")
            assert target in files, (path, tag)
            assert not url.fragment or unquote(url.fragment) in anchors[target], (path, tag)


def test_the_frame_is_shortened_only_where_nothing_shows():
    kept = """<p>a\n<b title='b="c"'>b</b>\n<a id="x" href="slot">c="d"</a></p><pre>\n  x</pre>"""
    frame = f'<div class="a">\n  <span  class="b c">\n  Text\n  </span>\n</div>\n{kept}'
    assert (
        minified(frame, "slot")
        == f'<div class=a>\n<span class="b c">\nText\n</span>\n</div>\n{kept}'
    )
