"""The one way out: every tool result is bounded and repaired here."""

import json

import mcp_types as types

from bmcp import limits
from bmcp.messages import Block
from bmcp.text import well_formed


def reply(blocks: list[Block], is_error: bool = False) -> types.CallToolResult:
    content: list[types.ContentBlock] = []
    text_room, image_room, dropped = limits.REPLY_TEXT_BYTES, limits.REPLY_IMAGE_BYTES, 0
    for block in blocks:
        if "mime" in block:
            if len(block["data"]) > image_room:
                dropped += len(block["data"])
                continue
            image_room -= len(block["data"])
            content.append(types.ImageContent(data=block["data"], mime_type=block["mime"]))
        else:
            encoded = well_formed(block["data"]).encode()
            kept, rest = encoded[:text_room], len(encoded) - text_room
            text_room -= len(kept)
            dropped += max(rest, 0)
            content.append(types.TextContent(text=kept.decode(errors="ignore") + ("…" if rest > 0 else "")))
    if dropped:
        content.append(types.TextContent(text=f"[bmcp: {dropped:,} bytes over the reply limit were left out.]"))
    return types.CallToolResult(content=content, is_error=is_error)


def join(answers: list[list[Block]]) -> list[Block]:
    """Several browsers' answers as one: their JSON arrays joined, then all their notices."""
    if len(answers) == 1:
        return answers[0]
    items = [item for blocks in answers for item in json.loads(blocks[0]["data"])]
    joined = Block(data=json.dumps(items, ensure_ascii=False, separators=(",", ":")))
    return [joined, *(notice for blocks in answers for notice in blocks[1:])]
