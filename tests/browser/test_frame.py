"""What pages share instead of holding it: parts of the theme's frame, and the key to the chips."""

from pathlib import Path

import material
import pytest
from playwright.sync_api import expect

from projects import Project, source

from .sample import make_instant

FILES = {"items/lem-a.md": source(title="Segment"), "prose/index.md": "# Home\n\n[[lem-a]]"}
HEADER = """() => [...document.querySelectorAll(".md-header *:not(script)")]
  .map(part => `${part.tagName} ${part.getAttribute("class")} ${part.checkVisibility()}`)"""


@pytest.fixture(scope="module")
def segment(tmp_path_factory):
    return Project(tmp_path_factory.mktemp("frame"), FILES).build()


def test_the_parts_that_need_a_script_are_in_one_file(segment):
    """This fails when Material's markup changes so that a part is no longer known."""
    html = (segment.site / "item/lem-a/index.html").read_text("utf-8")
    (script,) = segment.site.glob("assets/javascripts/frame.*.js")
    parts = ["__md_scope=", "__palette_0", "var palette", "md-search__input", "clipboard.copy"]
    assert [part for part in parts if part in html or part not in script.read_text()] == []


@pytest.mark.parametrize("scripts", [True, False])
def test_the_header_is_that_of_an_ordinary_page(segment, visit, scripts):
    page = visit(segment, java_script_enabled=scripts)

    def header():
        if scripts:
            expect(page.get_by_title("Switch to dark mode")).to_be_visible()
        # With no script, the palette's form is there but has no size.
        return [p for p in page.evaluate(HEADER) if scripts or ("true" in p and "option" not in p)]

    ordinary = header()
    page.goto("item/lem-a/")
    assert header() == ordinary


def test_a_chosen_scheme_is_set_before_the_text_is_read(segment, visit):
    page = visit(segment)
    page.get_by_title("Switch to dark mode").click()
    page.add_init_script("""new MutationObserver(() => {
      if (document.querySelector("article")) window.scheme ??= document.body.dataset.mdColorScheme;
    }).observe(document, {childList: true, subtree: true})""")
    page.goto("item/lem-a/")
    assert page.evaluate("window.scheme") == "slate"


def test_instant_navigation_leads_both_ways(project, visit):
    site = project(FILES).build()
    page = visit(site)
    make_instant(site, page.url)
    for start in ("", "item/lem-a/"):
        page.goto(start, wait_until="networkidle")
        page.evaluate("window.stayed = true")
        if start:
            page.locator(".md-header .md-logo").click()
            expect(page.locator("article h1")).to_have_text("Home")
        page.locator("article").get_by_role("link", name="Segment").click()
        expect(page.locator("article h1")).to_have_text("Segment")
        page.locator(".md-search__input").focus()
        expect(page.locator(".md-search-result__meta")).to_contain_text("Type to", timeout=20_000)
        assert page.evaluate("window.stayed")


def test_an_overridden_part_may_show_the_page(project, visit):
    stock = Path(material.__file__).with_name("templates") / "partials/search.html"
    box = stock.read_text("utf-8").replace("<form", "<b>In {{ page.title }}</b><form")
    site = project(FILES | {"theme/partials/search.html": box})
    config = site.folder / "mkdocs.yml"
    config.write_text(config.read_text().replace("material", "material, custom_dir: content/theme"))
    expect(visit(site.build(), "item/lem-a/").locator(".md-search b")).to_have_text("In Segment")


@pytest.mark.parametrize("scripts", [True, False])
def test_the_fold_explains_the_chips(sample, visit, scripts):
    page = visit(sample, "item/thm-swap/", java_script_enabled=scripts)
    page.locator(".p-explainer summary").click()
    if not scripts:
        page.locator(".p-explainer a").click()
    expect(page.get_by_text("Origin is not correctness.")).to_be_visible()
    expect(page).to_have_url("item/thm-swap/" if scripts else "assets/porism/chips/")
