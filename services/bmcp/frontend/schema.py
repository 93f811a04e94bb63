"""JSON Schema, kept flat, with one type a property and no unions or references: some client breaks on each of those."""

from typing import Any

Schema = dict[str, Any]

FLAG: Schema = {"type": "boolean"}
NUMBER: Schema = {"type": "number"}


def text(description: str = "", **limits: Any) -> Schema:
    return {"type": "string", **({"description": description} if description else {}), **limits}


def choice(*options: str, **rest: Any) -> Schema:
    return {"type": "string", "enum": list(options), **rest}


def integer(minimum: int, maximum: int, **rest: Any) -> Schema:
    return {"type": "integer", "minimum": minimum, "maximum": maximum, **rest}


def array(items: Schema, **rest: Any) -> Schema:
    return {"type": "array", "items": items, **rest}


def record(properties: dict[str, Schema], required: tuple[str, ...]) -> Schema:
    needs = {"required": list(required)} if required else {}
    return {"type": "object", "properties": properties, **needs, "additionalProperties": False}
