"""A Slack bot in front of `calagent serve`. docs/deploy.md says how to set it up."""

import json
import logging
import os
import re
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypedDict

from slack_bolt import Ack, App
from slack_bolt.adapter.wsgi import SlackRequestHandler
from slack_sdk import WebClient
from slack_sdk.errors import SlackApiError
from slack_sdk.http_retry.builtin_handlers import RateLimitErrorRetryHandler
from waitress import serve

from calagent_client import Calagent, Json, Unavailable
from markup import MENTION, command_of, messages_of

UNAVAILABLE = "The calendar is not answering. Look at your agenda before you try again."
OUTSIDER = "I keep calendars only for the members of this workspace."
CLOSED = "That question is no longer open."

logging.basicConfig(level=logging.INFO)
calagent = Calagent(os.environ.get("CALAGENT_URL", "http://127.0.0.1:8765"), os.environ["CALAGENT_TOKEN"])
slack = WebClient(os.environ["SLACK_BOT_TOKEN"], os.environ.get("SLACK_API_URL", WebClient.BASE_URL))
slack.retry_handlers.append(RateLimitErrorRetryHandler(max_retry_count=3))
identity = slack.auth_test()
# Slack wants an acknowledgement within three seconds. The request's own thread gives it, so it never waits for the
# pool in which the lazy listeners do the work.
app = App(
    client=slack,
    signing_secret=os.environ["SLACK_SIGNING_SECRET"],
    process_before_response=True,
    listener_executor=ThreadPoolExecutor(16),
)
# This only spares users a second reply. The idempotency key stops a second booking, even after a restart.
heard: deque[str] = deque(maxlen=1000)


class Place(TypedDict):
    channel: str
    thread: str | None
    is_direct: bool


def on_message(body: Json, event: Json) -> None:
    # An edit is a subtype of `message`, but a field of `app_mention`.
    is_new = event.get("subtype") in (None, "file_share", "thread_broadcast") and "edited" not in event
    if not is_new or "bot_id" in event or body["event_id"] in heard:
        return
    heard.append(body["event_id"])
    user, text = event["user"], event.get("text", "")
    place = Place(channel=event["channel"], thread=event.get("thread_ts"), is_direct=event.get("channel_type") == "im")

    def outcome() -> Json:
        if not enrol(user):
            return {"message": OUTSIDER}
        for mentioned in set(MENTION.findall(text)) - {user, identity["user_id"]}:
            enrol(mentioned)
        command = {"command": command_of(text, identity["user_id"]) or "help", "conversation": conversation(place)}
        return calagent.turn("commands", user, body["event_id"], command)

    reply(user, place, outcome)


def on_click(body: Json, action: Json) -> None:
    user, name = body["user"]["id"], action["action_id"]
    place, subject = json.loads(action["value"])

    def turn(route: str, **fields: str | int) -> Json:
        return calagent.turn(route, user, action["action_ts"], {"conversation": conversation(place), **fields})

    def outcome() -> Json:
        match name:
            case "confirm":
                return turn("confirm", plan=subject)
            case "decline" if calagent.is_waiting(user, conversation(place), subject):
                return turn("commands", command="no")
            case "decline":
                return {"message": CLOSED}
            case "undo":
                return turn("undo", entry=subject)
            case _:
                return turn("choose", choice=subject)

    reply(user, place, outcome)


def conversation(place: Place) -> str:
    """calagent keeps each user's conversations apart, so the place is name enough."""
    return f"{place['channel']}-{place['thread'] or 'main'}"


def enrol(user: str) -> bool:
    """Gives calagent a member's current name and zone. Bots, and other organizations in a shared channel, stay out."""
    try:
        profile: Json = slack.users_info(user=user)["user"]
    except SlackApiError as refusal:
        if refusal.response["error"] in ("user_not_found", "user_not_visible"):
            return False
        raise
    teams = [profile.get("team_id"), *profile.get("enterprise_user", {}).get("teams", [])]
    if profile.get("is_bot") or profile.get("deleted") or identity["team_id"] not in teams:
        return False
    calagent.add_user(user, profile.get("real_name") or profile.get("name"), profile.get("tz"))
    return True


def reply(user: str, place: Place, get_outcome: Callable[[], Json]) -> None:
    """Answers so that only `user` sees it: any reply may hold the titles of their events."""
    try:
        outcome = get_outcome()
    except (Unavailable, SlackApiError, OSError) as cause:
        logging.error("no outcome for %s: %s", user, cause)
        outcome = {"message": UNAVAILABLE}
    for message in messages_of(outcome, dict(place)):
        message |= {"channel": place["channel"], "thread_ts": place["thread"]}
        if place["is_direct"]:
            slack.chat_postMessage(mrkdwn=False, unfurl_links=False, unfurl_media=False, **message)
        else:
            slack.chat_postEphemeral(user=user, **message)


def acknowledge(ack: Ack) -> None:
    ack()


app.event("app_mention")(ack=acknowledge, lazy=[on_message])
app.event("message", matchers=[lambda event: event.get("channel_type") == "im"])(ack=acknowledge, lazy=[on_message])
app.action(re.compile(r"^(choose-\d+|confirm|decline|undo)$"))(ack=acknowledge, lazy=[on_click])

if __name__ == "__main__":
    serve(SlackRequestHandler(app), listen=os.environ.get("SLACK_LISTEN", "127.0.0.1:3000"))
