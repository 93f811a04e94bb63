"""A call's arguments as the audit log may keep them."""

import re
from typing import Any

from bmcp.frontend.catalogue import LOGGED_WHOLE


def redact(args: dict[str, Any]) -> dict[str, Any]:
    return {name: _redact(name, value) for name, value in args.items()}


def _redact(name: str, value: Any) -> Any:
    if name in LOGGED_WHOLE:
        return value
    if name == "steps":
        return [redact(step) for step in value]
    if name == "files":
        return [{key: file[key] for key in ("path", "size", "sha256")} for file in value]
    if name == "key" and re.search(r"(^|\+)\w{2,}$", value):  # a named key, not a character
        return value
    if name == "url":
        address = re.split(r"[?#]", value, maxsplit=1)[0]
        rest = len(value) - len(address)
        return re.sub(r"//[^/]*@", "//", address, count=1) + (f"?<{rest} characters>" if rest else "")
    return {"length": len(value)}
