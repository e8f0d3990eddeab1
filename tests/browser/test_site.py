"""The static site, opened from disk with the network off."""

from playwright.sync_api import expect

from mslib import run
from mslib.cli import main
from mslib.views import draw_board, player, stepper


def test_a_reader_steps_answers_and_moves_on_with_no_request(page, tmp_path):
    site = tmp_path / "site"
    assert main(["site", str(site), "--lessons", "0,4"]) == 0
    requests, complaints = [], []
    page.context.set_offline(True)
    page.on("request", lambda request: requests.append(request.url))
    page.on("pageerror", lambda error: complaints.append(error))
    # A request that the page's own policy blocks shows here.
    page.on("console", lambda message: complaints.append(message.text))
    page.goto((site / "index.html").as_uri())
    page.locator(".cards a", has_text="Play first").click()

    shown = page.locator(".ms-stepper").first
    counter = shown.locator(".ms-bar span")
    expect(page.locator(".ms-element:not(:has(.ms-bar))")).to_have_count(0)
    for name in ("Step", "Step", "Step", "Back"):
        shown.locator(".ms-bar button", has_text=name).click()
    expect(counter).to_contain_text("step 2 of 5")
    page.keyboard.press("End")
    expect(counter).to_contain_text("step 5 of 5")

    right = page.locator(".ms-question details", has_text="Right.").first
    expect(right.locator(".ms-note")).to_be_hidden()
    right.locator("summary").click()
    expect(right.locator(".ms-note")).to_be_visible()

    answer = page.locator(".exercise details", has_text="Our answer").first
    expect(answer.locator(".ms-code")).to_be_hidden()
    answer.locator("summary").click()
    expect(answer.locator(".ms-code")).to_be_visible()

    page.locator("a[rel=next]").click()
    expect(page.locator("h1")).to_have_text("04 · Annotate in Arm64")
    shown = page.locator(".ms-stepper", has=page.locator("td[title^='out+1']")).last
    shown.press("End")
    shown.locator(".ms-board td[title^='out+1']").first.click()
    expect(shown.locator(".says")).to_contain_text("Store")

    page.set_viewport_size({"width": 400, "height": 800})
    assert page.evaluate("document.documentElement.scrollWidth") <= 400

    assert complaints == []
    loaded = [url.rpartition("/")[2] for url in requests if not url.startswith("data:")]
    assert loaded == ["index.html", "00-play-first.html", "04-annotate-in-arm64.html"]


def test_every_stepper_and_player_on_one_page_starts(page):
    pictures = [stepper(run("mov x0, #1\nret")), player([draw_board("*."), draw_board(".*")])]
    page.set_content("<!doctype html>" + "".join(picture.page for picture in pictures) * 2)
    expect(page.locator(".ms-element .ms-bar")).to_have_count(4)


def test_a_phone_shows_profiles_lanes_and_a_reference_that_can_be_followed(page, tmp_path):
    assert main(["site", str(tmp_path / "site"), "--lessons", "11,12"]) == 0
    page.set_viewport_size({"width": 390, "height": 800})
    for stem, parts in (
        ("11-fewer-instructions", ".ms-code td"),
        ("12-neon", ".ms-lane-above code"),
    ):
        page.goto((tmp_path / f"site/{stem}.html").as_uri())
        edges = page.locator(f"{parts}:visible").evaluate_all(
            "all => all.map(each => each.getBoundingClientRect().right)"
        )
        assert edges and max(edges) <= 390

    page.goto((tmp_path / "site/reference.html").as_uri())
    assert page.evaluate("document.documentElement.scrollHeight") < 16_000
    page.locator("a[href='#ref-ldrb']").click()
    expect(page.locator("#ref-ldrb .ms-entry > p")).to_be_in_viewport()
