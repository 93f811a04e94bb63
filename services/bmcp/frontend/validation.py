"""Checking a call's arguments in full before any of it runs."""

import difflib
import json
import math
import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any
from urllib.parse import urlsplit

import fastjsonschema

from bmcp.errors import CallError
from bmcp.frontend.catalogue import STEP_KINDS, TOOLS, Tool
from bmcp.text import cut

VALIDATORS = {name: fastjsonschema.compile(tool.schema, use_default=False) for name, tool in TOOLS.items()}
TARGET = re.compile(r'ref_\d{1,15}|[a-z-]+( ".*")?', re.DOTALL)
NAMED_KEYS = [
    *("Enter", "Tab", "Escape", "Space", "Backspace", "Delete", "Insert", "Home", "End", "PageUp", "PageDown"),
    *("ArrowUp", "ArrowDown", "ArrowLeft", "ArrowRight", *(f"F{n}" for n in range(1, 13))),
]
KEY_SPELLINGS = {name.lower(): name for name in NAMED_KEYS} | {
    **{"esc": "Escape", "return": "Enter", "del": "Delete", " ": "Space"},
    **{side.lower(): f"Arrow{side}" for side in ("Up", "Down", "Left", "Right")},
}
MODIFIERS = {"alt": "Alt", "control": "Control", "ctrl": "Control", "meta": "Meta", "cmd": "Meta", "shift": "Shift"}
TYPES = {"integer": "a whole number", "boolean": "true or false", "array": "an array", "object": "an object"}


def invalid(message: str) -> CallError:
    return CallError("invalid_argument", message)


def find_tool(name: str) -> Tool:
    if name not in TOOLS:
        raise CallError("unknown_tool", f"There is no tool {_show(name)}. {_suggest(name, TOOLS)}")
    return TOOLS[name]


def validate(tool: Tool, given: dict[str, Any]) -> dict[str, Any]:
    """The arguments in the one spelling that the extension understands."""
    args = {key: value for key, value in given.items() if value is not None}  # clients send null for "not set"
    if isinstance(args.get("steps"), str):
        with suppress(ValueError, RecursionError):
            args["steps"] = json.loads(args["steps"])
    try:
        VALIDATORS[tool.name](args)
    except fastjsonschema.JsonSchemaValueException as error:
        raise invalid(_explain(error.path[1:], str(error.rule), error.definition, error.value)) from None
    if not 0 <= args.get("tabId", 0) < 2**31:
        raise invalid("tabId is out of range. Use an id from list_tabs.")
    _normalise(args)
    match tool.name:
        case "wait_for":
            _exactly_one(args, ("text", "target"))
        case "navigate":
            _exactly_one(args, ("url", "history"))
        case "screenshot" if args.get("fullPage") and "target" in args:
            raise invalid("Give target or fullPage, not both.")
        case "find" if not args["query"].strip() and "role" not in args:
            raise invalid("query is empty. Give text to look for, or a role.")
        case "act":
            args["steps"] = [_step(number, dict(step)) for number, step in enumerate(args["steps"], 1)]
    return args


def _step(number: int, step: dict[str, Any]) -> dict[str, Any]:
    action = step["action"]
    takes, needs = STEP_KINDS[action]
    try:
        if extra := sorted(step.keys() - takes - {"action"}):
            raise invalid(f"{action} does not take {extra[0]}. It takes: {', '.join(sorted(takes))}.")
        for group in needs:
            _exactly_one(step, group)
        if action == "click" and (("x" in step) != ("y" in step) or not step.keys() & {"target", "x"}):
            raise invalid("click needs a target, or both x and y.")
        if action == "drag" and ("to" in step) == bool(step.keys() & {"dx", "dy"}):
            raise invalid("drag needs either to, or dx and dy.")
        if action == "scroll" and not step.keys() & takes:
            raise invalid("scroll needs a direction or a target.")
        if any(isinstance(value, float) and not math.isfinite(value) for value in step.values()):
            raise invalid("Distances must be finite numbers.")
        _normalise(step)
    except CallError as error:
        raise invalid(f"Step {number}: {error.message}") from None
    return step


def _exactly_one(args: dict[str, Any], names: Sequence[str]) -> None:
    if sum(name in args for name in names) != 1:
        raise invalid(f"{names[0]} is required." if len(names) == 1 else f"Give exactly one of: {', '.join(names)}.")


def _normalise(args: dict[str, Any]) -> None:
    for name, rewrite in (("target", _target), ("to", _target), ("url", _url), ("key", _key)):
        if name in args:
            args[name] = rewrite(args[name])
    if "text" in args and not args["text"].strip():
        raise invalid("text is empty. Give the text to wait for.")


def _target(given: str) -> str:
    target = given.strip()
    if copied := re.fullmatch(r"\[?(ref_\d+)(?:[ \]].*)?", target):  # a whole element, pasted from a reading
        target = copied[1]
    target = re.sub(r"^([a-z-]+) +'(.*)'$", r'\1 "\2"', target)
    if not TARGET.fullmatch(target) or re.fullmatch(r'text( "\s*")?', target):
        raise invalid(f'{_show(given)} is not a target. Use ref_12, button "Save" or text "More"; CSS is not taken.')
    return target


def _url(given: str) -> str:
    url = given.strip()
    scheme = re.match(r"([a-zA-Z][a-zA-Z0-9+.-]*):(?!\d+(?:[/?#]|$))", url)
    if scheme and scheme[1].lower() not in ("http", "https"):
        raise invalid(f"{scheme[1][:20]}: URLs are refused. Only http and https can be opened.")
    rest = url[scheme.end() if scheme else 0 :].lstrip("/") if scheme or url.startswith("//") else url
    with suppress(ValueError):
        parts = urlsplit(f"//{rest}")
        if parts.hostname and parts.port != 0 and not re.search(r"\s", parts.netloc):
            local = re.search(r"(^|\.)(localhost|test)$|^[\d.]+$|:", parts.hostname)  # these seldom have a certificate
            return f"{scheme[1].lower() if scheme else 'http' if local else 'https'}://{rest}"
    raise invalid(f"{_show(given)} is not a URL. Give a whole address, such as https://example.com/page.")


def _key(given: str) -> str:
    *held, key = re.split(r"\+(?=.)", given, flags=re.DOTALL)
    key = KEY_SPELLINGS.get(key.lower(), key)
    if any(name.lower() not in MODIFIERS for name in held) or not (key in NAMED_KEYS or len(key) == 1):
        raise invalid(
            f"{_show(given)} is not a key. Use one character or a name such as Enter, Tab, Escape or ArrowDown, "
            "after any of Control+, Shift+, Alt+ and Meta+. For text, use type."
        )
    return "+".join([*(MODIFIERS[name.lower()] for name in held), key])


def _explain(path: list[str], broken: str, schema: dict[str, Any], value: Any) -> str:
    step = f"Step {int(path[1]) + 1}: " if len(path) > 1 and path[0] == "steps" else ""
    name = next((part for part in reversed(path[2:] if step else path) if not part.isdecimal()), "each step")
    rule = schema[broken]
    match broken:
        case "additionalProperties" | "required":
            # An unknown name first: it is usually why a required one is missing.
            for unknown in (key for key in value if key not in schema["properties"]):
                return f"{step}Unknown argument {_show(unknown)}. {_suggest(unknown, schema['properties'])}"
            return f"{step}{next(key for key in rule if key not in value)} is required."
        case "type":
            return f"{step}{name} must be {TYPES.get(rule, f'a {rule}')}, not {_show(value)}."
        case "enum":
            return f"{step}{name} must be one of {', '.join(rule)}, not {_show(value)}."
        case "minimum" | "maximum":
            return f"{step}{name} must be from {schema['minimum']:,} to {schema['maximum']:,}, not {_show(value)}."
        case "maxLength" | "maxItems":
            return f"{step}{name} is too long: {len(value):,}, where the limit is {rule:,}. Split it up."
    return f"{step}{name} must not be empty."


def _suggest(wrong: str, known: Iterable[str]) -> str:
    close = difflib.get_close_matches(wrong[:100], list(known), n=1)
    return (f"Did you mean {close[0]}? " if close else "") + f"Known: {', '.join(known)}."


def _show(value: Any) -> str:
    return cut(json.dumps(value, ensure_ascii=False), 80)
