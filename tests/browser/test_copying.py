import pytest
from playwright.sync_api import expect

from projects import source

CLIPBOARD = {"permissions": ["clipboard-read", "clipboard-write"]}


def clipboard(page):
    return page.evaluate("navigator.clipboard.readText()")


def copied(page, selector):
    page.locator(selector).first.evaluate("part => getSelection().selectAllChildren(part)")
    page.keyboard.press("ControlOrMeta+c")
    return clipboard(page)


@pytest.mark.parametrize("site_url", ["", "https://example.org/maths/"])
def test_the_link_and_the_citation(project, visit, site_url):
    files = {"items/thm-a.md": source(title="'On $\\pi$'")}
    site = project(files, f"site_url: {site_url}\n" if site_url else "").build()
    page = visit(site, "item/thm-a/", **CLIPBOARD)
    address = f"{site_url}item/thm-a/" if site_url else page.url
    page.get_by_text("Link or cite").click()
    page.get_by_role("button", name="Copy link").click()
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    assert clipboard(page) == address
    page.get_by_role("button", name="Copy citation").click()
    expect(page.get_by_role("button", name="Copy citation")).to_be_hidden()
    assert clipboard(page) == f"“On π”. Test library, thm-a. {address}"


def test_formulas_are_copied_as_tex(sample, visit):
    page = visit(sample, "item/thm-swap/", **CLIPBOARD)
    text = copied(page, ".p-statement")
    assert "In a ring‡, $a + b = b + a$, and so (1) holds." in text
    assert "\n$$2x = x + x" in text
    assert copied(page, '[id="fact-F1"] math mi') == "$u < v$"
    assert copied(page, "#hint summary").lower() == "hint"
