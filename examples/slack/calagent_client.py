"""calagent's HTTP API, with the owner's token, which adds users and acts for them."""

import json
import logging
from dataclasses import dataclass
from http.client import HTTPException
from typing import Any
from urllib.error import HTTPError
from urllib.parse import quote
from urllib.request import Request, urlopen

Json = dict[str, Any]

# Longer than a model usually takes to read a command.
TIMEOUT_SECONDS = 180
# The user can act on these. The text of any other error is for the operator.
USERS_OWN_ERRORS = {400, 404, 409, 413, 429}


class Unavailable(Exception):
    """There is no outcome to show. A change may have been made all the same."""


@dataclass(frozen=True)
class Calagent:
    url: str
    token: str

    def add_user(self, user: str, name: str | None, timezone: str | None) -> None:
        reply = self._send("/v1/users", {}, {"user": user, "name": name, "timezone": timezone})
        if reply.get("status") == "error":
            logging.warning("calagent refused the profile of %s: %s", user, reply["message"])

    def turn(self, route: str, user: str, key: str, body: Json) -> Json:
        """The outcome of a command, choice, confirmation or undo. It is carried out once for each key."""
        return self._send(f"/v1/{route}", {"Calagent-User": user, "Idempotency-Key": key}, body)

    def is_waiting(self, user: str, conversation: str, plan: str) -> bool:
        path = f"/v1/plans/{quote(conversation, safe='')}/{quote(plan, safe='')}"
        return self._send(path, {"Calagent-User": user}).get("status") != "error"

    def _send(self, path: str, headers: dict[str, str], body: Json | None = None) -> Json:
        headers = {"Authorization": f"Bearer {self.token}", "Content-Type": "application/json", **headers}
        request = Request(self.url.rstrip("/") + path, None if body is None else json.dumps(body).encode(), headers)
        try:
            try:
                response = urlopen(request, timeout=TIMEOUT_SECONDS)
            except HTTPError as refusal:
                response = refusal
            with response:
                reply: Json = json.load(response)
        except (OSError, HTTPException, ValueError) as cause:
            raise Unavailable(cause) from cause
        if response.status != 200 and response.status not in USERS_OWN_ERRORS:
            raise Unavailable(f"{response.status}: {reply.get('message')}")
        return reply
