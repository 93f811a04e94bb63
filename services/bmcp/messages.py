"""What the frontend and the gateway say to each other about calls and browsers."""

from typing import Any, NotRequired, TypedDict


class Call(TypedDict):
    tool: str
    args: dict[str, Any]
    logged: dict[str, Any]  # the arguments as the audit log may keep them
    client: str
    session: str  # opaque, and the same throughout one MCP session; "" without one. Never logged.
    browser: str | None
    everywhere: bool  # with no browser named, ask them all
    ticket: str  # for a `Receipt`; "" if the call is safe to repeat


class Receipt(TypedDict):
    """How a call ended for its client."""

    ticket: str
    is_lost: bool  # its connection broke, so it neither has the answer nor gave up on it


class Block(TypedDict):
    """Text, or an image as base64 with its type. With `save`, the gateway writes it to the file of that id."""

    data: str
    mime: NotRequired[str]
    save: NotRequired[str]


class BrowserState(TypedDict):
    name: str
    version: str
    userScripts: bool
    siteAccess: str  # Chrome's own setting: "all", "some" or "none"
    rulesDamaged: bool
