"""Uses the page at URL with TOKEN, on Wednesday 10 March 2027 in Los Angeles. Further arguments name the checks to run.

The server's calendar is calendar.ics in the working folder. It starts as week.ics, and is put back before each check.
"""

import os
import re
import shutil
import sys
from pathlib import Path

from playwright.sync_api import Locator, Page, Route, expect, sync_playwright

URL, TOKEN, *CHOSEN = sys.argv[1:]
SIZES = {
    "desktop": {"viewport": {"width": 1360, "height": 820}},
    "phone": {"viewport": {"width": 375, "height": 667}, "is_mobile": True, "has_touch": True},
}
CLASH = "Book a call with Sam tomorrow at 3pm"
CHECKS = []
check = CHECKS.append
expect.set_options(timeout=30_000)


class User:
    def __init__(self, page: Page, size: str) -> None:
        self.page, self.size = page, size
        self.log = page.get_by_role("log")
        self.replies = page.locator(".reply:not(.waiting)")

    def button(self, name: str) -> Locator:
        return self.page.get_by_role("button", name=name, exact=True).last

    def type(self, command: str) -> None:
        self.page.get_by_label("Command").fill(command)
        self.button("Send").click()

    def say(self, command: str) -> None:
        before = self.replies.count()
        self.type(command)
        expect(self.replies).to_have_count(before + 1)

    def sign_in(self, token: str) -> None:
        self.page.get_by_label("Your token").fill(token)
        self.page.keyboard.press("Enter")

    def events(self, title: str, mark: str = "") -> Locator:
        return self.page.locator(f".ec-event{mark}", has_text=title)

    def booked(self, title: str) -> int:
        """How many events the server has with this in their title."""
        events = self.api("agenda?from=2027-03-01&to=2027-04-01")
        return sum(title in event["title"] for event in events)

    def api(self, path: str, **body):
        """A request from another client."""
        method, headers = "POST" if body else "GET", {"Authorization": f"Bearer {TOKEN}"}
        return self.page.request.fetch(f"{URL}/v1/{path}", method=method, headers=headers, data=body or None).json()

    def picture(self, name: str) -> None:
        if folder := os.environ.get("CALAGENT_TEST_SCREENSHOTS"):
            for scheme in ["dark", "light"]:
                self.page.emulate_media(color_scheme=scheme)
                self.page.screenshot(path=f"{folder}/{name}-{self.size}-{scheme}.png")


def assert_readable(event: Locator, time: str) -> None:
    """Its title and time are not cut off or covered, and no word is broken."""
    expect(event.locator("time")).to_have_text(time)
    faults = event.evaluate(r"""(event) => {
        event.scrollIntoView({ block: "center" });
        return [...event.querySelectorAll("b, time")].flatMap(({ firstChild: text }) =>
            [...text.data.matchAll(/\w+/g)].filter(({ 0: word, index }) => {
                const range = new Range();
                range.setStart(text, index);
                range.setEnd(text, index + word.length);
                const [{ left, right, top, bottom }, ...more] = range.getClientRects();
                const corners = [[left + 1, top + 2], [right - 1, bottom - 2]];
                return more.length || !corners.every((at) => event.contains(document.elementFromPoint(...at)));
            }).map(String));
    }""")
    assert not faults, faults


@check
def overlapping_short_and_long_events_are_readable(user: User) -> None:
    crowded = {
        "Quarterly budget planning": "13:00–14:00",
        "Interview": "13:00–13:45",
        "Vendor demo": "13:15–14:15",
        "Take pills": "13:30–13:35",
    }
    user.picture("opened")
    for title, time in (crowded | {"Coast trip": "13 Mar – 14 Mar, all day"}).items():
        assert_readable(user.events(title).first, time)
    if user.size == "desktop":
        assert_readable(user.events("Night shift"), "8 Mar, 22:00 – 9 Mar, 02:00")
        user.page.get_by_label("View").select_option("Day")
        user.button("Later").click()
        expect(user.page.locator("#range")).to_have_text("11 Mar 2027")
        for title, time in crowded.items():
            assert_readable(user.events(title), time)
        user.picture("day")
        user.page.get_by_label("View").select_option("Week")
        user.button("Later").click()
    assert_readable(user.events("Conference").first, "15 Mar, 09:00 – 17 Mar, 17:00")


@check
def the_calendar_opens_on_today(user: User) -> None:
    expect(user.events("Q&A")).to_be_in_viewport(ratio=1)
    expect(user.page.get_by_label("Command")).to_be_in_viewport(ratio=1)
    expect(user.page.locator("#range")).to_have_text(re.compile(r"^10\D+16 " if user.size == "phone" else r"^8\D+14 "))
    expect(user.page.locator(".ec-list")).to_have_count(int(user.size == "phone"))
    assert user.page.evaluate("document.documentElement.scrollWidth <= innerWidth")


@check
def details_open_on_a_tap_and_from_the_keyboard(user: User) -> None:
    event, dialog = user.events("Quarterly"), user.page.get_by_role("dialog")
    event.tap() if user.size == "phone" else event.click()
    expect(dialog).to_contain_text(re.compile("Thursday,? 11 March 2027, 13:00–14:00.*Room 7"))
    user.picture("details")
    user.button("Close").click()
    for key in ["Enter", "Space"]:
        expect(dialog).to_be_hidden()
        event.press(key)
        expect(dialog).to_be_visible()
        user.page.keyboard.press("Escape")
        expect(event).to_be_focused()


@check
def text_never_becomes_markup(user: User) -> None:
    user.say("What do I have today?")
    expect(user.replies.last).to_contain_text('<b id="markup">Q&A</b>')
    expect(user.events("Q&A")).to_contain_text('<b id="markup">Q&A</b>')
    user.events("Quarterly").click()
    expect(user.page.get_by_role("dialog")).to_contain_text('<i id="markup">forecast</i>')
    expect(user.page.locator("#markup")).to_have_count(0)


@check
def a_double_click_on_confirm_does_not_undo(user: User) -> None:
    user.say(CLASH)
    expect(user.events("Sam", ".coming")).to_be_in_viewport()
    user.picture("clash")
    # Two quick taps, of which the second lands on Undo as soon as that is there.
    user.log.evaluate("""(log) => new MutationObserver((_, observer) => {
        const undo = log.querySelector(".done button");
        if (undo) observer.disconnect();
        if (undo && performance.now() - window.pressed < 500) undo.click();
    }).observe(log, { childList: true })""")
    user.log.evaluate("(log) => log.addEventListener('click', () => window.pressed ??= performance.now())")
    user.button("Confirm").dblclick(delay=60)
    expect(user.events("Sam", ".changed")).to_be_visible()
    # The second half of a slow double click.
    expect(user.button("Undo")).to_be_enabled()
    user.button("Undo").dispatch_event("click", {"detail": 2})
    expect(user.page.locator(".own")).to_have_text([CLASH, "Confirm"])
    assert user.booked("Sam") == 1
    user.button("Undo").click()
    expect(user.events("Sam")).to_have_count(0)
    expect(user.button("Undo")).to_have_count(0)
    assert user.booked("Sam") == 0


@check
def an_event_that_another_client_moved_is_drawn_where_it_is(user: User) -> None:
    user.say("Book lunch with Alex on Friday at 1pm")
    expect(user.events("Alex", ".changed")).to_contain_text("13:00–14:00")
    assert user.api("commands", command="Move lunch with Alex to Friday at 4pm")["status"] == "done"
    user.page.evaluate("dispatchEvent(new Event('focus'))")
    expect(user.events("Alex").locator("time")).to_have_text(["16:00–17:00"])


@check
def a_plan_for_a_series_marks_every_occurrence(user: User) -> None:
    user.say("Book yoga every weekday at 9:30am")
    expect(user.events("Yoga", ".coming")).to_have_count(5 if user.size == "phone" else 3)
    user.picture("series")
    user.button("No").click()
    expect(user.events("Yoga")).to_have_count(0)
    expect(user.button("Confirm")).to_be_disabled()
    user.say("Cancel all standups")
    user.button("Later").click()
    expect(user.page.locator("#range")).to_have_text(re.compile("^1[57]"))
    expect(user.events("Standup", ".going")).to_have_count(5)
    user.say("Move all standups to 10am")
    expect(user.events("Standup", ".coming").locator("time")).to_have_text(
        ["10:00–10:30"] * (5 if user.size == "phone" else 3)
    )
    user.picture("series-moved")


@check
def buttons_last_as_long_as_their_question(user: User) -> None:
    user.say("Book lunch with Alex on Friday")
    user.picture("question")
    user.say("hmm")
    choice = user.page.locator(".choice").first
    choice.click()
    expect(user.events("Alex", ".changed")).to_be_visible()
    expect(choice).to_be_disabled()

    user.say(CLASH)
    user.say("hmm")
    expect(user.events("Sam", ".coming")).to_be_visible()
    user.button("Confirm").click()
    expect(user.events("Sam", ".changed")).to_be_visible()

    user.say("Book a call with Kim tomorrow at 3pm")
    expect(user.button("Confirm")).to_be_enabled()
    user.say("What do I have today?")
    expect(user.events("Kim")).to_have_count(0)
    expect(user.button("Confirm")).to_be_disabled()


@check
def a_free_time_is_a_button(user: User) -> None:
    user.say("Find an hour on Friday for a retro")
    user.page.locator(".choice").first.click()
    expect(user.page.locator(".ec-event.changed")).to_have_count(1)


@check
def an_expired_choice_says_so(user: User) -> None:
    def a_day_later(route: Route) -> None:
        route.continue_(post_data=route.request.post_data_json | {"now": "2027-03-11T10:00:00-08:00"})

    user.say("Book lunch with Alex on Friday")
    user.page.route("**/v1/choose", a_day_later)
    user.page.locator(".choice").nth(1).click()
    expect(user.replies.last).to_contain_text("no longer open")
    assert user.booked("Alex") == 0


@check
def a_reload_keeps_the_chat_the_plan_and_the_draft(user: User) -> None:
    user.say(CLASH)
    user.page.get_by_label("Command").fill("Half a thou")
    user.page.reload()
    expect(user.page.get_by_label("Command")).to_have_value("Half a thou")
    expect(user.events("Sam", ".coming")).to_be_visible()
    user.button("Confirm").click()
    expect(user.events("Sam", ".changed")).to_be_visible()
    user.button("Sign out").click()
    user.sign_in(TOKEN)
    expect(user.page.locator(".message")).to_have_count(1)


@check
def commands_outlast_a_server_that_is_down(user: User) -> None:
    user.page.route("**/v1/**", lambda route: route.abort("connectionrefused"))
    user.type("Book lunch with Alex on Friday at 1pm")
    user.type("Book a call with Kim on Friday at 4pm")
    user.button("Today").click()
    expect(user.page.locator(".problem:visible")).to_contain_text(["cannot be reached"] * 3)
    expect(user.page.get_by_text("Failed to fetch")).to_have_count(0)
    user.picture("down")
    user.page.reload()
    expect(user.page.locator("#sign-in-error")).to_contain_text("cannot be reached")
    user.page.unroute("**/v1/**")
    user.page.reload()
    for title in ["Kim", "Alex"]:
        user.button("Try again").click()
        expect(user.events(title, ".changed")).to_be_visible()


@check
def a_second_try_after_a_lost_answer_books_once(user: User) -> None:
    user.page.route("**/v1/commands", lambda route: (route.fetch(), route.abort()), times=1)
    user.type("Book a call with Kim on March 23 at 8pm")
    expect(user.button("Try again")).to_be_visible()
    user.page.reload()
    user.button("Try again").click()
    expect(user.events("Kim", ".changed")).to_be_in_viewport()
    assert user.booked("Kim") == 1


@check
def a_command_outlasts_a_refused_token(user: User) -> None:
    def revoked(route: Route) -> None:
        route.continue_(headers=route.request.headers | {"authorization": "Bearer revoked"})

    user.page.route("**/v1/commands", revoked, times=1)
    user.type("Book lunch with Alex on Friday at 1pm")
    expect(user.page.locator("#sign-in-error")).to_contain_text("not known")
    user.picture("sign-in")
    user.sign_in(TOKEN)
    user.button("Try again").click()
    expect(user.events("Alex", ".changed")).to_be_visible()


@check
def a_slow_answer_is_awaited_and_a_frozen_server_is_not(user: User) -> None:
    held: list[Route] = []
    user.page.route("**/v1/commands", lambda route: held.append(route), times=1)
    user.type("Book lunch with Alex on Friday at 1pm")
    for _ in range(2):
        user.page.wait_for_event("response", lambda response: response.url.endswith("/health"))
    expect(user.log).to_contain_text("Working on it")
    user.page.route("**/health", lambda route: held.append(route))
    expect(user.log).to_contain_text("stopped answering")
    expect(user.log).not_to_contain_text("Working on it")
    for route in held:
        route.abort()
    user.page.unroute("**/health")
    user.button("Try again").click()
    expect(user.events("Alex", ".changed")).to_be_visible()


@check
def a_long_reply_opens_at_its_top(user: User) -> None:
    if user.size == "desktop":
        user.page.set_viewport_size({"width": 1360, "height": 380})
    user.say("Book a workshop with Sam tomorrow from 9am to 4pm")
    reply, log = user.replies.last.bounding_box(), user.log.bounding_box()
    assert reply["height"] > log["height"], "the reply is too short to tell"
    assert log["y"] <= reply["y"] < log["y"] + 20
    expect(user.button("Confirm")).not_to_be_in_viewport()
    user.picture("long")


def run(browser, size: str, act) -> None:
    # The browser's zone is not the user's, and must not matter.
    page = browser.new_page(timezone_id="Asia/Tokyo", **SIZES[size])
    complaints: list[str] = []
    page.on("pageerror", lambda error: complaints.append(str(error)))
    page.on("console", lambda line: re.search("Security Policy|Trusted", line.text) and complaints.append(line.text))
    page.on("request", lambda request: request.url.startswith(URL) or complaints.append(request.url))
    user = User(page, size)
    page.goto(f"{URL}/#token={TOKEN}")
    expect(user.events("Dentist")).to_be_visible()
    assert TOKEN not in page.url
    act(user)
    assert not complaints, complaints
    page.close()


with sync_playwright() as playwright:
    chromium = shutil.which("chromium") or sys.exit("chromium is not on the PATH")
    browser = playwright.chromium.launch(executable_path=chromium)
    calendar = Path("calendar.ics")
    week = calendar.read_bytes()
    for act in [act for act in CHECKS if act.__name__ in CHOSEN or not CHOSEN]:
        for size in SIZES:
            print(f"{size}: {act.__name__}", flush=True)
            calendar.write_bytes(week)
            run(browser, size, act)
