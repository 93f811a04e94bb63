"""Arguments as clients and models really send them, turned into what they mean. What is ambiguous is left as it is."""

import json
import re
from contextlib import suppress
from typing import Any

from bmcp.frontend.catalogue import Tool
from bmcp.frontend.fields import Arguments
from bmcp.frontend.schema import Schema
from bmcp.frontend.steps import STEP_KINDS

CLIENTS_OWN = {"wait_for_previous"}  # Gemini CLI adds it to every tool, for its own scheduling
NUMERAL = re.compile(r"-?(0|[1-9]\d{0,15})(\.\d{1,15})?", re.ASCII)
EXACT_BELOW = 2**53  # from there on, a JavaScript client has rounded a number


def as_meant(tool: Tool, given: Arguments) -> Arguments:
    properties = tool.schema["properties"]
    may_be_empty = {*tool.required, "promptText"}
    args = {
        name: _convert(value, properties.get(name, {}))
        for name, value in given.items()
        if value is not None and name not in CLIENTS_OWN
        if value != "" or name in may_be_empty or name not in properties
    }
    if "steps" in properties and isinstance(args.get("steps"), list):
        fields = properties["steps"]["items"]["properties"]
        args["steps"] = [_step(step, fields) if isinstance(step, dict) else step for step in args["steps"]]
    return args


def _step(given: Arguments, fields: dict[str, Schema]) -> Arguments:
    step = {
        name: _convert(value, fields.get(name, {}))
        for name, value in given.items()
        if name not in fields or value not in (None, "", [])
    }
    # An empty value clears a field, unless the step says something else to put there.
    kind = STEP_KINDS.get(str(step.get("action")))
    for name, empty in (("value", ""), ("values", [])):
        if (
            kind
            and name in kind.fields
            and given.get(name) == empty
            and not step.keys() & {"value", "values", "checked"}
        ):
            step[name] = empty
    return step


def _convert(value: Any, schema: Schema) -> Any:
    match schema.get("type"), value:
        case "integer" | "number", str() if NUMERAL.fullmatch(value.strip()):
            return json.loads(value)
        case "boolean", "true" | "false":
            return value == "true"
        case "string", int() | float() if abs(value) < EXACT_BELOW and NUMERAL.fullmatch(repr(value)):
            return repr(value)
        case "array", list():
            return [_convert(item, schema["items"]) for item in value]
        case "array", str():
            with suppress(ValueError, RecursionError):
                if isinstance(items := json.loads(value), list):
                    return _convert(items, schema)
    return value
