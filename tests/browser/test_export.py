"""`porism export --format html`, opened from the disk with no network."""

from playwright.sync_api import expect

from projects import source

TITLE = "</script><img src=x onerror=evil()> & <b>href</b>"


def test_the_exported_file_works_offline_and_titles_stay_text(project, browser):
    files = {"items/def-a.md": source(title=f"'{TITLE}'"), "items/lem-alone.md": source()}
    library = project(files | {"items/lem-b.md": source(deps=["def-a"], title="Second")})
    library.run("porism", "export", "--format", "html", "--focus", "def-a", "-o", "a.html")
    address, requests, errors = (library.folder / "a.html").as_uri(), [], []
    with browser.new_context(offline=True) as context:
        page = context.new_page()
        page.on("request", lambda request: requests.append(request.url))
        page.on("pageerror", lambda error: errors.append(error))
        page.goto(address)
        status = page.get_by_role("status")
        expect(status).to_contain_text(f"Definition: {TITLE} (def-a)")
        expect(page.locator("h1")).to_have_text(TITLE)
        assert not page.locator("img, b").count()
        assert page.evaluate("Object.keys(network.getPositions())") == ["def-a", "lem-b"]
        spot = page.evaluate("network.canvasToDOM(network.getPosition('lem-b'))")
        page.locator("canvas").click(position=spot)
        expect(status).to_contain_text("Lemma: Second (lem-b). Drawn here: it depends on 1,")
        page.get_by_label("Find a result").fill("def-a")
        expect(status).to_contain_text("it depends on 0, and is used by 1")
    assert (requests, errors) == ([address], [])
