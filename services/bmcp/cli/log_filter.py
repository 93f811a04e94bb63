"""Which audit records the options of `bmcp logs` ask for."""

import re
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from urllib.parse import urlsplit

import click

from bmcp.audit.files import Record

UNITS = {"s": "seconds", "m": "minutes", "h": "hours", "d": "days", "w": "weeks"}
TROUBLE_EVENTS = ("call", "refused", "restart", "recovered", "lost")


def sites_of(record: Record) -> list[str]:
    """Each host and port that a call touched, its page's first. The extension reports no user names."""
    addresses = [record.get("url", ""), *record.get("sites", ())]
    hosts = (str(address).partition("://")[2].partition("/")[0] for address in addresses)
    return list(dict.fromkeys(filter(None, hosts)))


class Filter:
    def __init__(self, tool: str | None, site: str | None, since: str | None, errors: bool) -> None:
        self.since = _moment(since) if since else ""
        self.needs_result = bool(site or errors)
        self._tool = tool
        self._site = _site_pattern(site) if site else None
        self._errors = errors

    def wants(self, record: Record) -> bool:
        """Judges a result, an event, or a call that has no result."""
        failed = record["event"] in TROUBLE_EVENTS or record.get("outcome", "ok") != "ok"
        return (
            record["time"] >= self.since
            and self._tool in (None, record.get("tool"))
            and (self._site is None or any(map(self._site.search, sites_of(record))))
            and (failed or not self._errors)
        )


def _moment(given: str) -> str:
    """As records spell it, so that the two compare as text."""
    try:
        if ago := re.fullmatch(r"(\d+) ?([smhdw])", given.strip()):
            moment = datetime.now(UTC) - timedelta(**{UNITS[ago[2]]: int(ago[1])})
        else:
            moment = datetime.fromisoformat(given.strip()).astimezone(UTC)
    except (ValueError, OverflowError):
        raise click.UsageError(f"--since {given!r} is not a time. Try 10m, 2h, 3d or 2026-01-31T09:00.") from None
    return moment.isoformat(timespec="milliseconds").replace("+00:00", "Z")


def _site_pattern(given: str) -> re.Pattern[str]:
    with suppress(ValueError):
        parts = urlsplit("//" + given.strip().rpartition("://")[2].removeprefix("*."))
        if parts.hostname:
            name = parts.hostname.rstrip(".")
            host = f"[{name}]" if ":" in name else name.encode("idna").decode()
            port = f":{parts.port}" if parts.port else r"(:\d+)?"
            return re.compile(rf"(^|\.){re.escape(host)}\.?{port}$")
    raise click.UsageError(f"--site {given!r} is not a host. Try example.com or localhost:3000.")
