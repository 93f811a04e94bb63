"""An audit record as one aligned line."""

import unicodedata
from datetime import datetime

import click

from bmcp.audit.files import Record
from bmcp.cli.log_filter import sites_of
from bmcp.text import printable


def line(record: Record, running: bool = False) -> str:
    """A `call` record stands for a call that has no result: still `running`, or lost."""
    time = click.style(datetime.fromisoformat(record["time"]).astimezone().strftime("%m-%d %H:%M:%S"), dim=True)
    if "tool" not in record:
        colour = None if record["event"] in ("started", "connected", "disconnected") else "yellow"
        return f"{time}  {click.style(printable(_event(record)), fg=colour, dim=colour is None)}"
    outcome = record.get("outcome", "running" if running else "no result")
    colour = "green" if outcome == "ok" else "red" if "outcome" in record else "yellow"
    if record.get("approval") in ("once", "timed"):
        outcome += " (approved)"
    cells = [
        time,
        _fit(record.get("client", ""), 12),
        click.style(_fit(record["tool"], 13), bold=True),
        click.style(_first_of(sites_of(record), 22), fg="cyan"),
        _first_of(record.get("targets", []), 22),
        click.style(printable(outcome), fg=colour) + " " * (17 - len(outcome)),
        _duration(record.get("duration_ms")).rjust(7),
    ]
    return "  ".join(cells).rstrip()


def _event(record: Record) -> str:
    match record:
        case {"event": "started", "version": version}:
            return f"bmcp {version} started"
        case {"event": "connected" | "disconnected" as event, "browser": name}:
            return f'browser "{name}" {event}'
        case {"event": "restart", "service": service, "cause": cause}:
            return f"{service} {cause} and was restarted"
        case {"event": "refused", "service": service, "reasons": dict(reasons)}:
            return f"{service} refused callers: " + ", ".join(f"{reason} ×{n}" for reason, n in reasons.items())
        case {"event": "recovered", "dropped_bytes": size}:
            return f"removed {size} bytes of a record that a crash cut off"
        case {"event": "lost", "files": list(files)}:
            return f"records were lost: {', '.join(map(str, files))} deleted or changed while bmcp ran"
    return str(record["event"])


def _duration(milliseconds: int | None) -> str:
    if milliseconds is None:
        return ""
    return f"{milliseconds} ms" if milliseconds < 1000 else f"{milliseconds / 1000:.1f} s"


def _first_of(values: list[str], columns: int) -> str:
    first, *others = values or [""]
    return _fit(first, columns, f" +{len(others)}" if others else "")


def _fit(value: object, columns: int, suffix: str = "") -> str:
    text = printable(str(value))[: 2 * columns]
    if _width(text + suffix) > columns:
        while _width(f"{text}…{suffix}") > columns:
            text = text[:-1]
        text += "…"
    return text + suffix + " " * (columns - _width(text + suffix))


def _width(text: str) -> int:
    return sum(0 if unicodedata.combining(c) else 2 if unicodedata.east_asian_width(c) in "WF" else 1 for c in text)
