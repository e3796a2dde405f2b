import re

import pytest
from playwright.sync_api import expect

from .sample import LEAN, LONG_ID, PHONE, build, inside


def preview(page):
    return page.get_by_role("tooltip")


def link(page, name):
    return page.locator("article").get_by_role("link", name=name, exact=True).first


def test_hovering_shows_the_statement_and_chips(sample, visit):
    page = visit(sample, "item/thm-swap/")
    for place in (".p-statement", "#depends-on", ".p-chart"):
        page.locator(f'{place} a[href$="def-ring/"]').hover()
        expect(preview(page)).to_contain_text("A ring has")
        expect(preview(page)).to_contain_text("audited 2026-01-01")
        expect(preview(page).locator("math")).to_be_visible()
        expect(preview(page)).to_contain_text("<b>")
        page.mouse.move(0, 0)
        expect(preview(page)).to_be_hidden()


def test_a_preview_can_be_entered_and_its_addresses_hold_at_any_depth(sample, visit):
    page = visit(sample, "library/algebra/rings/")
    link(page, "ring").hover()
    expect(preview(page).locator("img")).to_have_js_property("naturalWidth", 9)
    preview(page).hover()
    page.wait_for_timeout(500)
    preview(page).get_by_role("link", name="set", exact=True).click()
    expect(page).to_have_url("item/def-set/")


def test_the_keyboard_opens_and_closes_it(sample, visit):
    page = visit(sample, "item/thm-swap/")
    link(page, "ring").focus()
    expect(preview(page)).to_contain_text("A ring has")
    expect(link(page, "ring")).to_have_accessible_description(re.compile("A ring has"))
    page.keyboard.press("Escape")
    expect(preview(page)).to_be_hidden()
    page.keyboard.press("Tab")
    expect(preview(page).locator("[data-tex*='2x = x + x']")).to_be_visible()
    page.keyboard.press("Tab")
    expect(preview(page)).to_contain_text("A footnote on doubling.")


def test_the_first_tap_previews_and_the_second_follows(sample, visit):
    page = visit(sample, "item/thm-swap/", **PHONE)
    link(page, "ring").tap()
    expect(preview(page)).to_contain_text("A ring has")
    page.locator(".md-header").tap(position={"x": 2, "y": 2})
    expect(preview(page)).to_be_hidden()
    link(page, "ring").tap()
    expect(preview(page)).to_be_visible()
    expect(page).to_have_url("item/thm-swap/")
    link(page, "ring").tap()
    expect(page).to_have_url("item/def-ring/")
    page.wait_for_load_state()  # until its script has run, a tap follows a link
    link(page, "set").tap()
    preview(page).get_by_role("link", name="Go there").tap()
    expect(page).to_have_url("item/def-set/")


@pytest.mark.parametrize("path", ["item/thm-swap/", "library/algebra/rings/"])
def test_tags_and_mentions_show_their_fact_or_step(sample, visit, path):
    page = visit(sample, path)
    for name, text in (("F1", "Addition commutes"), ("step 1.1", "Swap the terms")):
        for place in (".p-tags a", ".p-ref"):
            page.locator(place, has_text=name).hover()
            expect(preview(page)).to_contain_text(text)
            expect(preview(page).locator("[id]")).to_have_count(0)
            page.keyboard.press("Escape")


def test_a_step_or_equation_of_another_item(sample, visit):
    page = visit(sample, "item/cor-bézout/")
    link(page, "the swap").hover()
    expect(preview(page)).to_contain_text(re.compile("Swapping.*Swap the terms", re.S))
    expect(preview(page)).not_to_contain_text("ends it")
    link(page, "doubling").hover()
    expect(preview(page).locator("[data-tex*='2x = x + x']")).to_be_visible()
    link(page, "the swap").hover()
    preview(page).get_by_role("link", name="[F1]").click()
    expect(page).to_have_url("item/thm-swap/#fact-F1")


def test_lean_declarations(sample, visit):
    page = visit(sample, "item/thm-swap/")
    link(page, LEAN).hover()
    expect(preview(page)).to_contain_text(f"theorem {LEAN}")
    expect(preview(page).locator('[data-lean="proved"]')).to_be_visible()
    page.goto("lean/Diffusion.Schedule/")
    page.locator('[id="Diffusion.Schedule.alpha"] .p-signature').get_by_text(
        "Schedule", exact=True
    ).hover()
    expect(preview(page)).to_contain_text("structure Diffusion.Schedule")


@pytest.mark.parametrize("size", [(375, 700), (700, 300), (1280, 720)])
def test_it_is_never_off_screen(sample, visit, size):
    page = visit(sample, "item/fs-wrong/", viewport={"width": size[0], "height": size[1]})
    for place in ("#depends-on", ".p-chart"):
        for edge in ("center", "end"):
            target = page.locator(f'{place} a[href$="{LONG_ID}/"]')
            target.evaluate("(link, block) => link.scrollIntoView({block})", edge)
            target.focus()
            assert inside(preview(page).bounding_box(), page.viewport_size)
            assert preview(page).evaluate("box => box.scrollWidth <= box.clientWidth")
            target.blur()
            expect(preview(page)).to_be_hidden()


def test_without_directory_urls(tmp_path, visit):
    page = visit(build(tmp_path, "use_directory_urls: false\n"), "index.html")
    link(page, "Bézout").hover()
    preview(page).get_by_role("link", name="the swap").click()
    expect(page).to_have_url("item/thm-swap.html#step-1.1")
    page.wait_for_load_state()
    link(page, LEAN).hover()
    expect(preview(page)).to_contain_text(f"theorem {LEAN}")
    page.locator("#used-by a").first.hover()
    expect(preview(page)).to_contain_text("See the swap")
