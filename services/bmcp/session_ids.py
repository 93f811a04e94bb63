"""Session ids that carry the client's name. Clients echo them, so the name outlives a restart with nothing stored."""

import secrets
from urllib.parse import quote, unquote

from bmcp import limits


def new(client: str) -> str:
    return f"{secrets.token_hex(8)}.{quote(client[: limits.NAME_CHARS], safe='', errors='replace')}"


def client_of(session: str) -> str:
    return unquote(session.partition(".")[2])
