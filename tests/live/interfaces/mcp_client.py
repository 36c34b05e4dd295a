"""Drives `PROGRAM mcp` with the reference client, which also checks each result against its tool's schema."""

import asyncio
import os
import sys

from mcp import Client, StdioServerParameters
from mcp.types import ElicitResult

LUNCH = {"person": "Alex", "datetime": "Friday at 1pm", "reason": "lunch"}


async def session(mode: str) -> None:
    flags = ["--now", "2027-03-10T09:00:00Z", "--timezone", "Europe/Lisbon"]
    server = StdioServerParameters(command=sys.argv[1], args=["mcp", *flags], env={"CALAGENT_HOME": os.path.abspath(mode)})
    answers = ["cancel", "accept", "accept"]

    async def ask_the_person(_context, question) -> ElicitResult:
        assert "clashes" in question.message, question
        return ElicitResult(action=answers.pop(0))

    async with Client(server, mode=mode, elicitation_callback=ask_the_person) as client:

        async def call(tool: str, status: str, **arguments: str) -> dict:
            result = await client.call_tool(tool, arguments)
            assert (result.structured_content["status"], result.is_error) == (status, status == "error"), result
            return result.structured_content

        async def starts() -> list[str]:
            listed = await call("list_meetings", "answered", datetime="Friday")
            return [event["start"][11:16] for event in listed.get("events", [])]

        tools = {tool.name: tool.annotations for tool in (await client.list_tools()).tools}
        assert tools["list_meetings"].read_only_hint and tools["cancel_meeting"].destructive_hint

        await call("create_meeting", "needs_input", **LUNCH, command="What is on Friday at 1pm?")
        await call("create_meeting", "error", when="Friday")
        await call("create_meeting", "done", **LUNCH, command="Book lunch with Alex on Friday at 1pm")
        await call("reschedule_meeting", "done", person="Alex", new_datetime="2pm")
        clash = await call("create_meeting", "needs_input", person="Sam", datetime="Friday at 2:30pm")
        await call("confirm", "needs_input", plan=clash["plan"])
        assert await starts() == ["14:00"]
        await call("confirm", "done", plan=clash["plan"])
        await call("cancel_meeting", "done", person="Alex")
        assert await starts() == ["14:30"]
        back_onto_sam = await call("undo", "needs_input")
        await call("confirm", "done", plan=back_onto_sam["plan"])
        assert await starts() == ["14:00", "14:30"]
        await call("escalate_issue", "escalated", reason="the room was locked")
        print(f"MCP {client.protocol_version} passed")


# The newest protocol that both sides speak, and the one with a handshake.
for mode in ("auto", "legacy"):
    asyncio.run(session(mode))
