"""The wording of `invalid_argument`."""

import difflib
import json
from collections.abc import Iterable
from typing import Any

from bmcp.errors import CallError
from bmcp.text import cut

TYPES = {"integer": "a whole number", "boolean": "true or false", "array": "an array", "object": "an object"}


def invalid(message: str) -> CallError:
    return CallError("invalid_argument", message)


def too_long(name: str, length: int, limit: int) -> CallError:
    return invalid(f"{name} is too long: {length:,} characters, where the limit is {limit:,}.")


def explain(path: list[str], broken: str, schema: dict[str, Any], value: Any) -> str:
    step = f"Step {int(path[1]) + 1}: " if len(path) > 1 and path[0] == "steps" else ""
    name = next((part for part in reversed(path[2:] if step else path) if not part.isdecimal()), "each step")
    rule = schema[broken]
    match broken:
        case "additionalProperties" | "required":
            # An unknown name first: it is usually why a required one is missing.
            for unknown in (key for key in value if key not in schema["properties"]):
                return f"{step}Unknown argument {show(unknown)}. {suggest(unknown, schema['properties'])}"
            return f"{step}{next(key for key in rule if key not in value)} is required."
        case "type" if rule == "string" and type(value) in (int, float):
            return f"{step}{name} must be a string. As a number, {show(value)} may have lost digits."
        case "type":
            return f"{step}{name} must be {TYPES.get(rule, f'a {rule}')}, not {show(value)}."
        case "enum":
            return f"{step}{name} must be one of {', '.join(rule)}, not {show(value)}."
        case "minimum" | "maximum":
            return f"{step}{name} must be from {schema['minimum']:,} to {schema['maximum']:,}, not {show(value)}."
        case "maxLength" | "maxItems":
            return f"{step}{name} is too long: {len(value):,}, where the limit is {rule:,}. Split it up."
    return f"{step}{name} must not be empty."


def suggest(wrong: str, known: Iterable[str]) -> str:
    close = difflib.get_close_matches(wrong[:100], list(known), n=1)
    return (f"Did you mean {close[0]}? " if close else "") + f"Known: {', '.join(known)}."


def show(value: Any) -> str:
    return cut(json.dumps(value, ensure_ascii=False), 80)
