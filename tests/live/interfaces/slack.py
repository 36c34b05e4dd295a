"""Runs the Slack example between `calagent serve` and a loopback stand-in of Slack.

Arguments: calagent's address, the owner's token, and the example's folder. Today is Wednesday 10 March 2027.
"""

import hmac
import html
import itertools
import json
import queue
import re
import socket
import subprocess
import sys
import threading
import time
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.error import HTTPError
from urllib.parse import parse_qsl, urlencode, urlsplit
from urllib.request import ProxyHandler, Request, build_opener

CALAGENT, TOKEN, EXAMPLE = sys.argv[1:]
BOT_TOKEN, SECRET = "xoxb-stand-in", "the-signing-secret"
TEAM, BOT, CHANNEL = "T0TEAM", "U0BOT", "C0GENERAL"
ANN, BOB, CY, GUEST = "U0ANN", "U0BOB", "U0CY", "U0GUEST"
USERS = {
    ANN: {"real_name": "Ann Lee", "tz": "America/Los_Angeles"},
    BOB: {"real_name": "Bob Ray", "tz": "America/New_York"},
    CY: {"real_name": "Cy Dunn", "tz": "America/Chicago"},
    GUEST: {"real_name": "Gus Orr", "tz": "Europe/Lisbon", "team_id": "T0OTHER"},
    BOT: {"real_name": "calagent", "is_bot": True},
}
DIRECT = {user: f"D{user[1:]}" for user in USERS}

http = build_opener(ProxyHandler({}))
serial = itertools.count(1)


def timestamp() -> str:
    return f"{int(time.time())}.{next(serial):06}"


@dataclass
class Post:
    """A message of the bot's. `readers` are those to whom Slack would show it."""

    channel: str
    thread: str | None
    readers: set[str]
    blocks: list[dict]
    raw: str

    @property
    def text(self) -> str:
        return html.unescape("\n".join(block["text"]["text"] for block in self.blocks if block["type"] == "section"))

    @property
    def buttons(self) -> list[dict]:
        return [button for block in self.blocks for button in block.get("elements", [])]

    @property
    def labels(self) -> list[str]:
        return [button["text"]["text"] for button in self.buttons]


unread: queue.Queue[Post | str] = queue.Queue()
posts: list[Post] = []


def check_message(message: dict) -> None:
    """Block Kit's limits, and that nothing in the message is markup."""
    blocks = message["blocks"]
    buttons = [button for block in blocks for button in block.get("elements", [])]
    assert len(blocks) <= 50 and len(buttons) <= 25
    assert len({button["action_id"] for button in buttons}) == len(buttons)
    assert all(len(button["value"]) <= 2000 for button in buttons)
    sections = [(block["text"], 3000) for block in blocks if block["type"] == "section"]
    texts = sections + [(button["text"], 75) for button in buttons]
    assert all(text["type"] == "plain_text" and 1 <= len(text["text"]) <= limit for text, limit in texts)
    for text in [message["text"], *(text["text"] for text, _ in texts)]:
        assert not re.search(r"[<>]|&(?!amp;|lt;|gt;)", text)


def web_api(method: str, given: dict) -> dict:
    if method == "auth.test":
        return {"ok": True, "team_id": TEAM, "user_id": BOT, "bot_id": "B0BOT"}
    if method == "users.info":
        if given["user"] not in USERS:
            return {"ok": False, "error": "user_not_found"}
        return {"ok": True, "user": {"id": given["user"], "team_id": TEAM, **USERS[given["user"]]}}
    assert method in ("chat.postMessage", "chat.postEphemeral")
    check_message(given)
    members = {user for user in USERS if given["channel"] in (CHANNEL, DIRECT[user])}
    readers = members & {given["user"]} if method == "chat.postEphemeral" else members
    posts.append(post := Post(given["channel"], given.get("thread_ts"), readers, given["blocks"], json.dumps(given)))
    unread.put(post)
    return {"ok": True, "ts" if method == "chat.postMessage" else "message_ts": timestamp()}


class WebApi(BaseHTTPRequestHandler):
    def do_POST(self) -> None:
        url, body = urlsplit(self.path), self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()
        is_json = self.headers.get_content_type() == "application/json" and body
        given = dict(parse_qsl(url.query)) | (json.loads(body) if is_json else dict(parse_qsl(body)))
        try:
            assert self.headers["Authorization"] == f"Bearer {BOT_TOKEN}"
            answer = web_api(url.path.removeprefix("/api/"), given)
        except (AssertionError, KeyError):
            unread.put(f"the stand-in refuses {url.path} with {given}")
            answer = {"ok": False, "error": "invalid_arguments"}
        # The example may be stopped as soon as its message has been read.
        with suppress(ConnectionError):
            self.send_response(200)
            self.send_header("Content-Type", "application/json")
            self.end_headers()
            self.wfile.write(json.dumps(answer).encode())

    do_GET = do_POST

    def log_message(self, *_) -> None:
        pass


def next_post(reader: str) -> Post:
    post = unread.get(timeout=30)
    assert isinstance(post, Post) and post.readers == {reader}, post
    return post


def event_of(user: str, text: str, channel: str = CHANNEL, **fields) -> dict:
    """A mention in the channel, or else a direct message. `text` is Slack's markup."""
    kind = {"type": "app_mention", "text": f"<@{BOT}> {text}"}
    if channel != CHANNEL:
        kind = {"type": "message", "channel_type": "im", "text": text}
    event = {**kind, "user": user, "channel": channel, "ts": timestamp(), **fields}
    return {"type": "event_callback", "team_id": TEAM, "event_id": f"Ev{next(serial):08}", "event": event}


@dataclass
class Bot:
    """The running example, as Slack calls it."""

    url: str

    def send(self, body: str, headers: dict[str, str], secret: str = SECRET) -> tuple[int, str]:
        now = str(int(time.time()))
        signature = hmac.new(secret.encode(), f"v0:{now}:{body}".encode(), "sha256").hexdigest()
        headers = {"X-Slack-Request-Timestamp": now, "X-Slack-Signature": f"v0={signature}", **headers}
        try:
            # Slack waits three seconds.
            with http.open(Request(self.url, body.encode(), headers), timeout=3) as response:
                return response.status, response.read().decode()
        except HTTPError as refusal:
            return refusal.code, ""

    def deliver(self, event: dict, retry: int = 0) -> str:
        again = {"X-Slack-Retry-Num": str(retry), "X-Slack-Retry-Reason": "http_timeout"} if retry else {}
        code, text = self.send(json.dumps(event), {"Content-Type": "application/json", **again})
        assert code == 200, (code, event)
        return text

    def say(self, user: str, text: str, channel: str = CHANNEL, **fields) -> Post:
        self.deliver(event_of(user, text, channel, **fields))
        return next_post(user)

    def press(self, post: Post, label: str) -> str:
        (user,) = post.readers
        (button,) = (button for button in post.buttons if button["text"]["text"].startswith(label))
        payload = {
            "type": "block_actions",
            "team": {"id": TEAM},
            "user": {"id": user, "team_id": TEAM},
            "channel": {"id": post.channel},
            "container": {"type": "message", "channel_id": post.channel, "is_ephemeral": post.channel == CHANNEL},
            "actions": [{**button, "block_id": "b1", "action_ts": timestamp()}],
        }
        form = {"Content-Type": "application/x-www-form-urlencoded"}
        assert self.send(urlencode({"payload": json.dumps(payload)}), form)[0] == 200
        return user

    def click(self, post: Post, label: str) -> Post:
        return next_post(self.press(post, label))


@contextmanager
def running(calagent: str = CALAGENT, token: str = TOKEN):
    settings = {
        "CALAGENT_URL": calagent,
        "CALAGENT_TOKEN": token,
        "SLACK_API_URL": f"http://127.0.0.1:{slack.server_port}/api/",
        "SLACK_BOT_TOKEN": BOT_TOKEN,
        "SLACK_SIGNING_SECRET": SECRET,
        "SLACK_LISTEN": "127.0.0.1:0",
    }
    command = [sys.executable, "-B", Path(EXAMPLE, "app.py")]
    process = subprocess.Popen(command, env=settings, stderr=subprocess.PIPE, text=True)
    log: list[str] = []
    try:
        while not (address := re.search(r"Serving on (\S+)", "".join(log))):
            log.append(process.stderr.readline())
            assert log[-1], "the example did not start"
        threading.Thread(target=log.extend, args=[process.stderr], daemon=True).start()
        yield Bot(f"{address[1]}/slack/events")
    except BaseException:
        sys.stderr.writelines(log)
        raise
    finally:
        process.kill()
        process.wait()


def agenda(user: str, day: int) -> list[dict]:
    """The user's events on that day of March, straight from calagent."""
    headers = {"Authorization": f"Bearer {TOKEN}", "Calagent-User": user}
    with http.open(Request(f"{CALAGENT}/v1/agenda?from=2027-03-{day}", headers=headers), timeout=30) as response:
        return json.load(response)


def titles(user: str, day: int) -> list[str]:
    return [event["title"] for event in agenda(user, day)]


def only_signed_requests_are_heard(bot: Bot) -> None:
    assert "abc123" in bot.deliver({"type": "url_verification", "challenge": "abc123"})
    event = json.dumps(event_of(ANN, "Book yoga on March 29 at 9am"))
    assert bot.send(event, {"Content-Type": "application/json"}, secret="another-secret")[0] == 401


def three_users_arrange_move_and_cancel_a_meeting(bot: Bot) -> None:
    def meetings(day: int) -> list[dict]:
        return [event for user in (ANN, BOB, CY) for event in agenda(user, day) if event["title"] != "Therapy"]

    bot.say(BOB, "Book therapy tomorrow at 12pm")
    bot.say(BOB, "Make therapy private", DIRECT[BOB])
    assert agenda(BOB, 11)[0]["private"]

    # Cy has never spoken: the mention adds him.
    booked = bot.click(bot.say(ANN, f"Find 30 minutes with <@{BOB}> and <@{CY}> tomorrow"), "1.")
    assert booked.labels == ["Undo"], booked
    starts = ["2027-03-11T10:00:00-08:00", "2027-03-11T13:00:00-05:00", "2027-03-11T12:00:00-06:00"]
    assert [event["start"] for event in meetings(11)] == starts, meetings(11)
    assert len({event["uid"] for event in meetings(11)}) == 1

    bot.say(ANN, f"Move the meeting with <@{BOB}> to Friday at 11am")
    assert not meetings(11) and len(meetings(12)) == 3
    for user, clock in [(ANN, "11:00"), (BOB, "14:00"), (CY, "13:00")]:
        shown = bot.say(user, "What is on Friday?", DIRECT[user]).text
        assert clock in shown and "Meeting" in shown, shown

    cancelled = bot.say(ANN, "Cancel the meeting on Friday")
    assert not meetings(12)
    assert not bot.click(cancelled, "Undo").buttons
    assert len(meetings(12)) == 3
    bot.say(ANN, "Cancel the meeting on Friday")
    assert not meetings(12)


def nobody_sees_the_title_of_another(bot: Bot) -> None:
    for words in ["What is on <@{}>'s calendar tomorrow?", "When is <@{}> free tomorrow?"]:
        bot.say(ANN, words.format(BOB))
    bot.say(CY, f"Book sync with <@{BOB}> tomorrow at 11am")
    assert "Therapy" in bot.say(BOB, "What is on tomorrow?").text
    assert {reader for post in posts if "therapy" in post.raw.lower() for reader in post.readers} == {BOB}


def an_old_button_does_not_answer_a_newer_question(bot: Bot) -> None:
    old, new = bot.say(ANN, "Book dentist on March 15"), bot.say(ANN, "Book haircut on March 15")
    assert "no longer open" in bot.click(old, "1.").text and not titles(ANN, 15)
    bot.click(new, "1.")
    bot.click(new, "1.")
    assert titles(ANN, 15) == ["Haircut"]

    bot.say(ANN, "Book gym on March 16 at 2pm")
    old, new = bot.say(ANN, "Book piano on March 16 at 2pm"), bot.say(ANN, "Book chess on March 16 at 2pm")
    bot.click(old, "Confirm")
    bot.click(old, "No")
    assert titles(ANN, 16) == ["Gym"]
    booked = bot.click(new, "Confirm")
    assert sorted(titles(ANN, 16)) == ["Chess", "Gym"]

    declined = bot.say(ANN, "Book tennis on March 16 at 2pm")
    bot.click(declined, "No")
    bot.click(declined, "Confirm")
    bot.say(ANN, "Book swim on March 16 at 5pm")
    bot.click(booked, "Undo")
    bot.click(booked, "Undo")
    assert titles(ANN, 16) == ["Gym", "Swim"]
    assert not bot.say(ANN, "undo").buttons


def a_thread_is_answered_in_the_thread(bot: Bot) -> None:
    thread = timestamp()
    question = bot.say(CY, "Book dentist on March 17", thread_ts=thread)
    bot.say(CY, "What is on March 17?")
    assert question.thread == bot.click(question, "1.").thread == thread
    assert titles(CY, 17) == ["Dentist"]


def a_redelivery_books_once(bot: Bot) -> None:
    event = event_of(ANN, "Book lunch on March 18 at 1pm")
    bot.deliver(event)
    first = next_post(ANN)
    bot.deliver(event, retry=1)
    with running() as restarted:
        restarted.deliver(event, retry=2)
        assert next_post(ANN).text == first.text
    # The first delivery may be the one that was lost.
    bot.deliver(event_of(ANN, "Book tea on March 18 at 4pm"), retry=1)
    next_post(ANN)
    assert titles(ANN, 18) == ["Lunch", "Tea"]


def text_stays_text(bot: Bot) -> None:
    title = "R&D <!channel> *plans* &lt;3"
    booked = bot.say(ANN, f'Book "{html.escape(title)}" on March 19 at 9am')
    assert titles(ANN, 19) == [title] and title in booked.text, booked
    bot.say(CY, f"Book demo with <@{BOB}|bob> and <mailto:x@example.org|x@example.org> on March 19 at 9am")
    assert agenda(CY, 19)[0]["people"] == ["Bob Ray", "x@example.org"], agenda(CY, 19)
    assert bot.say(ANN, "").text


def a_long_reply_arrives_whole(bot: Bot) -> None:
    for hour in range(1, 9):
        bot.say(CY, f'Book "Review {"&amp; " * 80}end{hour}" on March 22 at {hour}pm')
    parts = [bot.say(CY, "What is on March 22?").text]
    while "end8" not in parts[-1]:
        parts.append(next_post(CY).text)
    assert len(parts) > 1 and all(title in "".join(parts) for title in titles(CY, 22)), parts
    parts = [bot.say(CY, "Cancel the review on March 22")]
    while not parts[-1].buttons:
        parts.append(next_post(CY))
    assert all(label.endswith("…") for label in parts[-1].labels), parts


def bots_edits_and_outsiders_book_nothing(bot: Bot) -> None:
    words = "Book yoga on March 29 at 9am"
    bot.deliver(event_of(ANN, words, bot_id="B0OTHER"))
    bot.deliver(event_of(ANN, words, edited={"user": ANN, "ts": timestamp()}))
    edit = event_of(ANN, words, DIRECT[ANN], subtype="message_changed")
    edit["event"]["message"] = {"type": "message", **{name: edit["event"].pop(name) for name in ("user", "text")}}
    bot.deliver(edit)
    assert "members of this workspace" in bot.say(GUEST, words).text
    time.sleep(0.5)
    assert not titles(ANN, 29)


def a_server_that_hangs_or_is_down_gets_a_plain_message(bot: Bot) -> None:
    booked = bot.say(ANN, "Book yoga on March 30 at 9am")
    more_than_its_threads = 20
    with socket.create_server(("127.0.0.1", 0)) as frozen:
        with running(f"http://127.0.0.1:{frozen.getsockname()[1]}") as stuck:
            for _ in range(more_than_its_threads):
                stuck.deliver(event_of(ANN, "What is on today?"))
            stuck.press(booked, "Undo")
            frozen.close()
            assert all("not answering" in next_post(ANN).text for _ in range(more_than_its_threads + 1))
    with running(token="another-token") as refused:
        assert "not answering" in refused.say(ANN, "What is on today?").text


class Slack(ThreadingHTTPServer):
    request_queue_size = 64


slack = Slack(("127.0.0.1", 0), WebApi)
threading.Thread(target=slack.serve_forever, daemon=True).start()
with running() as example:
    for scenario in [
        only_signed_requests_are_heard,
        three_users_arrange_move_and_cancel_a_meeting,
        nobody_sees_the_title_of_another,
        an_old_button_does_not_answer_a_newer_question,
        a_thread_is_answered_in_the_thread,
        a_redelivery_books_once,
        text_stays_text,
        a_long_reply_arrives_whole,
        bots_edits_and_outsiders_book_nothing,
        a_server_that_hangs_or_is_down_gets_a_plain_message,
    ]:
        scenario(example)
        assert unread.empty(), unread.get()
        print("ok", scenario.__name__)
