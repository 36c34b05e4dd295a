"""Uses the page at URL with TOKEN, on week.ics, on Wednesday 10 March 2027 in Los Angeles."""

import os
import shutil
import sys

from playwright.sync_api import Locator, expect, sync_playwright

url, token = sys.argv[1:]
expect.set_options(timeout=30_000)

with sync_playwright() as playwright:
    chromium = shutil.which("chromium") or sys.exit("chromium is not on the PATH")
    browser = playwright.chromium.launch(executable_path=chromium)
    # The browser's zone is not the user's, and must not matter.
    page = browser.new_page(viewport={"width": 1360, "height": 820}, timezone_id="Asia/Tokyo")
    complaints: list[str] = []
    page.on("pageerror", lambda error: complaints.append(str(error)))
    page.on("console", lambda line: "Content Security Policy" in line.text and complaints.append(line.text))
    page.on("request", lambda request: request.url.startswith(url) or complaints.append(request.url))

    def picture(name: str) -> None:
        if folder := os.environ.get("CALAGENT_TEST_SCREENSHOTS"):
            page.screenshot(path=f"{folder}/{name}.png")

    def press(name: str) -> None:
        expect(page.locator("#send")).to_be_enabled()
        page.get_by_role("button", name=name, exact=True).last.click()

    def say(command: str) -> None:
        page.get_by_label("Command").fill(command)
        press("Send")

    def on(day: int, kind: str = "") -> Locator:
        return page.locator(f'[data-day="2027-03-{day:02}"] .event{kind}')

    page.goto(url)
    page.get_by_label("Your token").fill("wrong")
    page.keyboard.press("Enter")
    expect(page.locator("#sign-in-error")).to_contain_text("not known")
    picture("sign-in")
    page.goto(f"{url}/#token={token}")
    expect(on(9)).to_contain_text(["Night shift", "Standup", "Design review14:00–15:30"])
    assert token not in page.url
    expect(page.locator("#heads .event")).to_have_count(2)
    expect(on(10).last).to_contain_text('<b id="markup">Q&A</b>')

    say("Book lunch with Alex on Friday")
    choice = page.locator(".needs_input button").first
    expect(choice).to_be_visible()
    picture("question")
    press(choice.inner_text())
    expect(on(12, ".created")).to_contain_text("Alex")
    expect(choice).to_be_disabled()
    say("Move it to 1pm")
    expect(on(12, ".updated")).to_contain_text("13:00–14:00")

    say("Book a call with Sam on Friday at 1:30pm")
    expect(on(12, ".proposed")).to_contain_text("Sam")
    picture("clash")
    press("Confirm")
    expect(on(12, ".created:not(.proposed)")).to_contain_text("Sam")
    expect(on(12)).to_have_count(3)
    press("Undo")
    expect(on(12, ".cancelled")).to_contain_text("Sam")
    page.emulate_media(color_scheme="dark")
    picture("undone")
    page.emulate_media(color_scheme="light")

    # The answer is lost after the booking is made, and the second try books nothing more.
    page.route("**/v1/commands", lambda route: (route.fetch(), route.abort()), times=1)
    say("Book a call with Kim on March 23 at 8pm")
    press("Try again")
    expect(on(23, ".created")).to_be_in_viewport()
    expect(on(23)).to_have_count(2)

    say("What do I have today?")
    expect(page.locator(".answered")).to_contain_text('<b id="markup">Q&A</b>')
    expect(on(12)).to_have_count(2)
    expect(page.locator("#markup")).to_have_count(0)
    page.set_viewport_size({"width": 390, "height": 800})
    expect(page.get_by_label("Command")).to_be_in_viewport(ratio=1)
    picture("phone")
    page.reload()
    press("Sign out")
    expect(page.get_by_label("Your token")).to_be_visible()
    assert not complaints, complaints
