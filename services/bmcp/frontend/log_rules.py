"""What the audit log may keep of a value. Each rule bounds it, so that no call can push the others out of the log."""

from collections.abc import Callable
from typing import Any

from bmcp import limits
from bmcp.frontend import urls

LogRule = Callable[[Any], Any]


def length(value: Any) -> dict[str, int]:
    return {"length": len(value if isinstance(value, str | list) else str(value))}


def whole(value: Any) -> Any:
    if isinstance(value, str):
        return _bounded(value, limits.LOGGED_CHARS)
    if isinstance(value, list):
        rest = [f"…<{len(value):,} items>"] if len(value) > limits.LOGGED_ITEMS else []
        return [*map(whole, value[: limits.LOGGED_ITEMS]), *rest]
    return value


def script(code: str) -> str:
    """All of it, since its schema bounds it."""
    return code


def named_key(key: str) -> Any:
    """A character could be part of a password."""
    return whole(key) if len(key.rpartition("+")[2]) > 1 else length(key)


def address(url: str) -> str:
    """As the browser reads it, with no credentials, and only the length of its query and fragment."""
    page, rest = urls.split(url)
    return _bounded(page, limits.LOGGED_URL_CHARS) + (f"?<{len(rest)} characters>" if rest else "")


def files(attached: list[dict[str, Any]]) -> list[dict[str, Any]]:
    return [{key: whole(file[key]) for key in ("path", "size", "sha256")} for file in attached]


def _bounded(text: str, chars: int) -> str:
    return text if len(text) <= chars else f"{text[:chars]}…<{len(text):,} characters>"
