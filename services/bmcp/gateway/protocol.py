"""The WebSocket's messages, free of I/O. The extension's side is worker/connection.js."""

import json
from dataclasses import dataclass
from typing import Any

from bmcp.errors import CallError
from bmcp.messages import Block

VERSION = 1


def parse(frame: str | bytes) -> dict[str, Any]:
    """A frame as an object; one that is anything else matches no message."""
    try:
        message = json.loads(frame)
    except (ValueError, RecursionError):
        return {}
    return message if isinstance(message, dict) else {}


@dataclass
class Result:
    blocks: list[Block]
    error: CallError | None
    facts: dict[str, Any]  # for the audit record


def parse_result(message: dict[str, Any]) -> Result:
    facts = _facts(message.get("facts"))
    match message:
        case {"error": {"code": str(code), "message": str(text), "ran": "no" | "yes" | "unknown" as ran}}:
            return Result([], CallError(code[:40], text, ran), facts)
        case {"blocks": list(blocks)} if all(map(_is_block, blocks)):
            return Result(blocks, None, facts)
    return Result([], CallError("internal", "The extension's reply is malformed. Reload it.", "unknown"), facts)


def _is_block(block: Any) -> bool:
    match block:
        case {"data": str(), **rest}:
            return rest in ({}, {"mime": "image/png"}, {"mime": "image/jpeg"})
    return False


def _facts(given: Any) -> dict[str, Any]:
    if not isinstance(given, dict):
        return {}
    facts: dict[str, Any] = {key: given[key][:2000] for key in ("url", "approval") if isinstance(given.get(key), str)}
    if isinstance(targets := given.get("targets"), list) and targets:
        facts["targets"] = [target[:200] for target in targets[:100] if isinstance(target, str)]
    return facts
