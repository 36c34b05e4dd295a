"""From Slack's markup to a command, and from an outcome to Block Kit."""

import json
import re
from collections.abc import Iterator
from datetime import datetime
from html import escape

from calagent_client import Json

# Block Kit's limits.
MAX_SECTION, MAX_LABEL, MAX_BUTTONS = 3000, 75, 25

MENTION = re.compile(r"<@([UW][A-Z0-9]+)(?:\|[^<>]*)?>")
LINK = re.compile(r"<([^<>|]+)(?:\|([^<>]*))?>")


def command_of(text: str, bot: str) -> str:
    """The words as they were typed, without the bot's mention. Other mentions stay `<@ID>`, which calagent reads."""

    def as_typed(link: re.Match[str]) -> str:
        target, label = link[1], link[2]
        if target.startswith("@"):
            return "" if target == f"@{bot}" else f"<{target}>"
        if target.startswith("#"):
            return f"#{label or target[1:]}"
        if target.startswith("!"):
            return (label or target[1:]).removeprefix("@")
        # Slack adds the scheme to a bare address: <mailto:ann@example.org|ann@example.org>.
        is_bare = label and (target.startswith("tel:") or re.sub(r"^\w+:/*", "", target) == label)
        return label if is_bare else target

    # `&amp;` comes last, or a typed "&lt;" would be undone twice.
    return LINK.sub(as_typed, text).replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&").strip()


def messages_of(outcome: Json, place: Json) -> list[Json]:
    """The whole reply, in as many messages as it takes. The buttons come last, and each remembers `place`."""
    choices = [f"{number}. {choice}" for number, choice in enumerate(outcome.get("choices", []), 1)]
    parts = pieces("\n".join([outcome["message"], *choices]), MAX_SECTION)
    messages: list[Json] = [{"text": part, "blocks": [{"type": "section", "text": plain(part)}]} for part in parts]
    buttons = [
        {"type": "button", "action_id": action, "text": label_of(label), "value": json.dumps([place, subject])}
        for action, label, subject in offers(outcome)
    ]
    if buttons:
        messages[-1]["blocks"].append({"type": "actions", "elements": buttons[:MAX_BUTTONS]})
    return messages


def offers(outcome: Json) -> Iterator[tuple[str, str, str | int]]:
    """Each button's action id, label and subject. The subject ties it to this outcome and no later one."""
    if plan := outcome.get("plan"):
        yield "confirm", "Confirm", plan
        yield "decline", "No", plan
    starts = [f"{datetime.fromisoformat(slot['start']):%a %d %b, %H:%M}" for slot in outcome.get("slots", [])]
    for number, (label, choice) in enumerate(zip(outcome.get("choices", starts), outcome.get("choice_ids", [])), 1):
        yield f"choose-{number}", f"{number}. {label}", choice
    if outcome.get("entry") and outcome["action"] != "undo":
        yield "undo", "Undo", outcome["entry"]


def pieces(text: str, limit: int) -> Iterator[str]:
    """The text, escaped, in pieces that fit the limit. They end with a line where they can, and never in an escape."""
    rest = escape(text, quote=False)
    while rest := rest.strip("\n"):
        piece = rest[:limit]
        # A character outside the BMP may count as two.
        while (excess := len(piece.encode("utf-16-le")) // 2 - limit) > 0:
            piece = piece[: -((excess + 1) // 2)]
        if piece != rest:
            piece = piece.rpartition("\n")[0] or re.sub(r"&\w*$", "", piece)
        yield piece
        rest = rest[len(piece) :]


def label_of(text: str) -> Json:
    first, *cut = pieces(text, MAX_LABEL - 1)
    return plain(f"{first}…" if cut else first)


def plain(escaped: str) -> Json:
    return {"type": "plain_text", "text": escaped, "emoji": False}
