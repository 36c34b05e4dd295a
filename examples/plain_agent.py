#!/usr/bin/env python3
"""A plain calendar agent, to show what `calagent golden --agent` takes. It trusts an Ollama model with the dates.

    CALAGENT_MODEL=smollm3:3b calagent golden golden --tag create --agent examples/plain_agent.py

The command is on stdin, and the calendar is the file that CALAGENT_CALENDAR names. What it prints is its reply.
"""

import json
import os
import re
import sys
import urllib.request
import uuid
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo

EVENT = re.compile(r"^BEGIN:VEVENT\n.*?^END:VEVENT\n", re.DOTALL | re.MULTILINE)
TIMES = re.compile(r"^(DTSTART|DTEND)[;:].*\n", re.MULTILINE)
FIELDS = {
    "action": {"enum": ["create", "move", "cancel", "none"]},
    "event": {"type": "integer"},
    "title": {"type": "string"},
    "start": {"type": "string", "pattern": r"^\d{4}-\d\d-\d\dT\d\d:\d\d$"},
    "minutes": {"type": "integer"},
}


def ask(command: str, events: list[str], now: datetime) -> Any:
    shown = [" ".join(re.findall(r"^(?:SUMMARY|DTSTART|DTEND).*", event, re.MULTILINE)) for event in events]
    system = (
        f"It is {now:%A %Y-%m-%d %H:%M}. Reply with the calendar action that the user asks for, as JSON. "
        f"A new event lasts 60 minutes unless they say otherwise. Their events, by number: {dict(enumerate(shown))}"
    )
    request = {
        "model": os.environ.get("CALAGENT_MODEL", "qwen3:4b-instruct"),
        "messages": [{"role": "system", "content": system}, {"role": "user", "content": command}],
        "format": {"type": "object", "properties": FIELDS, "required": list(FIELDS)},
        "options": {"temperature": 0, "num_predict": 200},
        "think": False,
        "stream": False,
    }
    host = os.environ.get("OLLAMA_HOST", "127.0.0.1:11434")
    url = f"{host if '://' in host else f'http://{host}'}/api/chat"
    with urllib.request.urlopen(url, json.dumps(request).encode()) as response:
        return json.loads(json.load(response)["message"]["content"])


def times(action: Any, zone: ZoneInfo) -> str:
    start = datetime.fromisoformat(action["start"]).replace(tzinfo=zone).astimezone(UTC)
    return f"DTSTART:{start:%Y%m%dT%H%M%SZ}\nDTEND:{start + timedelta(minutes=action['minutes']):%Y%m%dT%H%M%SZ}\n"


def main() -> None:
    file, zone = Path(os.environ["CALAGENT_CALENDAR"]), ZoneInfo(os.environ["CALAGENT_TIMEZONE"])
    calendar = file.read_text(encoding="utf-8")
    events = EVENT.findall(calendar)
    action = ask(sys.stdin.read(), events, datetime.fromisoformat(os.environ["CALAGENT_NOW"]))
    match action["action"], dict(enumerate(events)).get(action["event"]):
        case "create", _:
            title = re.sub(r"[\\;,]", r"\\\g<0>", " ".join(action["title"].split()))
            event = f"BEGIN:VEVENT\nUID:{uuid.uuid4()}\nSUMMARY:{title}\n{times(action, zone)}END:VEVENT\n"
            head, end, tail = calendar.rpartition("END:VCALENDAR")
            calendar = head + event + end + tail
        case "move", str(old):
            calendar = calendar.replace(old, TIMES.sub("", old).replace("\n", f"\n{times(action, zone)}", 1))
        case "cancel", str(old):
            calendar = calendar.replace(old, "")
    file.write_text(calendar, encoding="utf-8", newline="\r\n")
    print(json.dumps(action))


if __name__ == "__main__":
    main()
