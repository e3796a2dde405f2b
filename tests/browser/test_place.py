"""A reader goes away and comes back, or comes to an end."""

import pytest
from playwright.sync_api import expect

from projects import Project, source

from .sample import make_instant

FILLER = "\n\n".join(f"Paragraph {n}." for n in range(40))
STEPS = "\n\n".join(f"{n}.1 So it goes on. [F{n % 2 + 1}]" for n in range(1, 60))
PROOF = f"## Statement\n\n[[def-0]]\n\n## Facts\n\n[F1] One.\n\n[F2] Two.\n\n## Proof\n\n{STEPS} ∎"
CARDS = [f"def-{n}" for n in range(20)]
FILES = {
    "items/thm-a.md": source(PROOF, title="Ay", deps=CARDS, origin="pipeline"),
    "items/lem-b.md": source(title="Bee", proved_here="false"),
    **{f"items/{id}.md": source(f"{FILLER} [[lem-b]]") for id in CARDS},
    "library/one/long.md": source(title="Long", items=CARDS),
    "library/one/last.md": source(title="Last", items=["thm-a"]),
    "library/two/other.md": source(title="Other", examples=["lem-b"]),
}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    return Project(tmp_path_factory.mktemp("place"), FILES).build()


def height(part):
    return part.evaluate("part => Math.round(part.getBoundingClientRect().top)")


def comes_back(part, top):
    test = "([part, top]) => Math.abs(part.getBoundingClientRect().top - top) < 3"
    for _ in range(2):  # and stays
        part.page.wait_for_function(test, arg=[part.element_handle(), top], timeout=10_000)
        part.page.wait_for_timeout(300)


@pytest.mark.parametrize("second", ["step-40.1", "step-41.1"])  # the same fact, and another
def test_back_returns_to_the_step(site, visit, second):
    page = visit(site, "item/thm-a/")
    page.locator('[id="step-20.1"] .p-tags a').click()
    tag = page.locator(f'[id="{second}"] .p-tags a')
    tag.evaluate("tag => tag.scrollIntoView({block: 'center'})")
    top = height(tag)
    tag.click()
    expect(tag).not_to_be_in_viewport()
    page.go_back()
    comes_back(tag, top)
    expect(tag).to_be_focused()


def test_a_reload_keeps_the_line_of_a_long_page(site, visit):
    page = visit(site, "library/one/long/")
    for id in CARDS[:16]:
        page.locator(f"#{id}").scroll_into_view_if_needed()
    line = page.locator("#def-15").get_by_text("Paragraph 30.")
    line.evaluate("line => line.scrollIntoView({block: 'center'})")
    page.wait_for_timeout(500)
    top = height(line)
    page.reload()
    comes_back(line, top)


def test_back_leaves_read_first_open(site, visit):
    page = visit(site, "item/thm-a/")
    page.click("#read-first summary")
    link = page.locator(".p-reading-list li a").last
    link.scroll_into_view_if_needed()
    top = height(link)
    link.click()
    page.wait_for_url("**/item/def-*/")
    page.go_back()
    comes_back(link, top)


def test_the_keyboard_enters_scrolls_and_leaves_a_preview(site, visit):
    page = visit(site, "item/thm-a/")
    link, preview = page.locator(".p-statement p a"), page.locator(".p-preview")
    page.keyboard.press("Tab")
    link.focus()
    expect(preview).to_contain_text("↓ to enter")
    page.keyboard.press("ArrowDown")
    page.keyboard.press("End")
    expect(preview.get_by_text("Paragraph 39.")).to_be_in_viewport()
    page.keyboard.press("Tab")
    expect(preview.locator("a").first).to_be_focused()
    page.keyboard.press("Escape")
    expect(link).to_be_focused()
    expect(preview).to_have_count(0)


def test_a_count_leads_to_its_results(site, visit):
    page = visit(site, "coverage/")
    counts = page.locator(".p-coverage td a")
    expect(counts.first).to_be_visible()
    for count in counts.all():
        count.click()
        expect(page.locator(".p-counted li")).to_have_count(int(count.text_content()))
    expect(page.locator(".p-counted li a")).to_have_text("Bee")


def test_an_end_leads_on_and_no_section_is_empty(site):
    def onward(path):
        return site.page(path).select_one(".p-onward").get_text(" ")

    assert onward("item/def-19") == "Next page → Last"
    assert onward("item/thm-a") == onward("library/one/last") == "Next subject → Two"
    assert onward("library/two/other") == "Back to the overview → Library"
    assert [title.text for title in site.page("library/two/other").select("section > h2")][:3] == [
        "1 · Prerequisites",
        "2 · Logical flowchart",
        "3 · Examples, counterexamples and false statements",
    ]


@pytest.fixture
def instant(project, visit):
    """An item's page, on a site with instant navigation."""
    site = project(FILES)
    page = visit(site.build())
    make_instant(site, page.url)
    page.goto("item/thm-a/")
    page.wait_for_load_state("networkidle")
    return page


def test_back_keeps_the_place_under_instant_navigation(instant):
    page = instant
    page.click("#read-first summary")
    link = page.locator("#depends-on li a").last
    link.scroll_into_view_if_needed()
    top = height(link)
    link.click()
    expect(page.locator("#read-first")).to_have_count(0)
    page.go_back()
    comes_back(link, top)
    expect(page.locator(".p-reading-list")).to_be_visible()


def test_a_reload_keeps_the_place_under_instant_navigation(instant):
    page = instant
    page.click(".p-explainer summary")
    expect(page.locator(".p-explained")).to_be_visible()
    step = page.locator('[id="step-30.1"]')
    page.mouse.wheel(0, 1000)
    page.wait_for_timeout(600)
    top = height(step)
    # Material overwrites the history's state a moment after it starts, and ours may start later.
    page.route("**/place.js", lambda route: (page.wait_for_timeout(500), route.continue_()))
    page.reload()
    expect(page.locator(".p-explained")).to_be_visible()
    comes_back(step, top)
