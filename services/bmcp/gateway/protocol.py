"""The WebSocket's messages, free of I/O."""

import json
from dataclasses import dataclass
from typing import Any

from bmcp.errors import CallError
from bmcp.gateway.saving import ENDINGS
from bmcp.messages import Block, Call

VERSION = 1


def parse(frame: str | bytes) -> dict[str, Any]:
    """A frame as an object; one that is anything else matches no message."""
    try:
        message = json.loads(frame)
    except (ValueError, RecursionError):
        return {}
    return message if isinstance(message, dict) else {}


def call_message(id: str, call: Call, deadline: float) -> dict[str, Any]:
    """The deadline is in seconds on the browser's clock."""
    return {
        "type": "call",
        "id": id,
        "tool": call["tool"],
        "args": call["args"],
        "client": call["client"],
        "session": call["session"],
        "deadline": deadline * 1000,
    }


@dataclass
class Result:
    blocks: list[Block]
    error: CallError | None


def parse_result(message: dict[str, Any]) -> Result:
    match message:
        case {"error": {"code": str(code), "message": str(text), "ran": "no" | "yes" | "unknown" as ran}}:
            return Result([], CallError(code[:40], text, ran))
        case {"blocks": list(blocks)} if all(map(_is_block, blocks)):
            return Result(blocks, None)
    return Result([], CallError("internal", "The extension's reply is malformed. Reload it.", "unknown"))


def _is_block(block: Any) -> bool:
    match block:
        case {"data": str(), "mime": str(mime), "save": str(), **rest}:
            return mime in ENDINGS and not rest
        case {"data": str(), **rest}:
            return rest in ({}, {"mime": "image/png"}, {"mime": "image/jpeg"})
    return False
