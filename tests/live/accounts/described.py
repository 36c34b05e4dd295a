"""Checks JSON bodies against the official descriptions of Google's Calendar API and of Microsoft Graph.

Usage: described.py FOLDER. Each line of stdin is [service, type, body]. Each fault is printed.
"""

import datetime
import importlib.resources
import json
import pathlib
import re
import sys

PLAIN = {"string": str, "boolean": bool, "integer": int, "number": int}
# Graph's types leave out its envelope and the parameters of its actions. These are from its $metadata.
GRAPH_CALLS = """
export interface Answer { Comment?: string; SendResponse?: boolean; ProposedNewTime?: TimeSlot; }
export interface GetSchedule { Schedules?: string[]; StartTime?: DateTimeTimeZone; EndTime?: DateTimeTimeZone; }
export interface Events { value?: Event[]; }
export interface Calendars { value?: Calendar[]; }
export interface Schedules { value?: ScheduleInformation[]; }
"""


def google_schemas():
    path = importlib.resources.files("googleapiclient") / "discovery_cache/documents/calendar.v3.json"
    return json.loads(path.read_text())["schemas"]


def graph_schemas(folder):
    """Graph's TypeScript declarations, in the form of Google's schemas."""
    source = (pathlib.Path(folder) / "node_modules/@microsoft/microsoft-graph-types/microsoft-graph.d.ts").read_text()
    source = re.sub(r"/\*.*?\*/|//[^\n]*", "", source, flags=re.S).split("export namespace")[0] + GRAPH_CALLS

    def schema(name):
        name = re.sub(r"NullableOption<(.*)>", r"\1", name)
        if name.endswith("[]"):
            return {"type": "array", "items": schema(name[:-2])}
        return {"type": name} if name in PLAIN else {"$ref": name}

    schemas = {name: {"enum": re.findall(r'"(.*?)"', words)} for name, words in re.findall(r"export type (\w+) =(.*?);", source, re.S)}
    for name, base, body in re.findall(r"export interface (\w+)(?: extends (\w+))? \{(.*?)\}", source, re.S):
        fields = {field: schema(kind) for field, kind in re.findall(r"(\w+)\?: (.*?);", body)}
        schemas[name] = {"type": "object", "base": base, "properties": fields}
    return schemas


def properties(schema, schemas):
    inherited = properties(schemas[schema["base"]], schemas) if schema.get("base") else {}
    return inherited | schema.get("properties", {})


def faults(value, schema, schemas, path):
    schema = schemas[schema["$ref"]] if "$ref" in schema else schema
    kind = schema.get("type")
    # Google lists a field's values in its description.
    listed = schema.get("enum") or re.findall(r'^- "(\w+)"', schema.get("description", ""), re.M)
    if value is None:
        return
    if not isinstance(value, PLAIN.get(kind) or {"array": list, "object": dict, None: str}[kind]):
        yield f"{path} is no {kind}"
    elif kind == "array":
        for item in value:
            yield from faults(item, schema["items"], schemas, f"{path}[]")
    elif kind == "object":
        for name in (name for name in value if not name.startswith("@")):
            inner = properties(schema, schemas).get(name) or schema.get("additionalProperties")
            yield from faults(value[name], inner, schemas, f"{path}.{name}") if inner else [f"{path} has no {name}"]
    elif listed and isinstance(value, str) and value not in listed:
        yield f"{path} cannot be {value}"
    elif schema.get("format") in ("date", "date-time"):
        datetime.datetime.fromisoformat(value)


described = {"google": google_schemas(), "microsoft": graph_schemas(sys.argv[1])}
bodies = map(json.loads, sys.stdin)
print(*sorted({fault for service, name, body in bodies for fault in faults(body, {"$ref": name}, described[service], name)}), sep="\n", end="")
