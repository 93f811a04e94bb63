"""Audit records as aligned lines that fit the terminal."""

import textwrap
import unicodedata
from datetime import datetime

import click

from bmcp.audit.files import Record
from bmcp.cli.log_filter import sites_of
from bmcp.text import printable

GAP = "  "
COLUMNS = ("TIME", "CLIENT", "TOOL", "SITES", "TARGET", "OUTCOME", "TOOK")
ROOMY, NARROWEST = 119, 60
# By the least width that each needs. The sites take what is left.
LAYOUTS = {
    ROOMY: (14, 12, 13, 0, 22, 17, 7),
    100: (14, 12, 13, 0, 0, 17, 7),
    80: (14, 7, 13, 0, 0, 16, 0),
    NARROWEST: (8, 7, 13, 0, 0, 9, 0),
}


class Table:
    def __init__(self, width: int | None, with_steps: bool = False) -> None:
        """Without a width, as in a pipe, a call is one line however long."""
        self._width = width and max(width, NARROWEST)
        self._with_steps = with_steps
        room = self._width or ROOMY
        columns = dict(zip(COLUMNS, next(sizes for least, sizes in LAYOUTS.items() if room >= least), strict=True))
        columns["SITES"] = room - sum(size + len(GAP) for size in columns.values() if size)
        self._columns = {name: size for name, size in columns.items() if size}

    def header(self) -> str:
        cells = (name.rjust(size) if name == "TOOK" else name.ljust(size) for name, size in self._columns.items())
        return click.style(GAP.join(cells).rstrip(), bold=True)

    def lines(self, record: Record, running: bool = False) -> list[str]:
        """A `call` record stands for a call that has no result: still `running`, or lost."""
        moment = datetime.fromisoformat(record["time"]).astimezone().strftime("%m-%d %H:%M:%S")
        time = click.style(moment[-self._columns["TIME"] :], dim=True)
        if "tool" not in record:
            colour = None if record["event"] in ("started", "connected", "disconnected") else "yellow"
            first, *rest = self._wrapped(_event(record))
            return [time + GAP + click.style(first.lstrip(), fg=colour, dim=colour is None), *rest]
        outcome = record.get("outcome", "running" if running else "no result")
        colour = "green" if outcome == "ok" else "red" if "outcome" in record else "yellow"
        if record.get("approval") in ("once", "timed"):
            outcome += " (approved)"
        sites = sites_of(record)
        sizes = self._columns
        cells = {
            "TIME": time,
            "CLIENT": _fit(record.get("client", ""), sizes["CLIENT"]),
            "TOOL": click.style(_fit(record["tool"], sizes["TOOL"]), bold=True),
            "SITES": click.style(self._cell(", ".join(sites), "SITES"), fg="cyan"),
            "TARGET": _first_of(record.get("targets", []), sizes.get("TARGET", 22)),
            "OUTCOME": _styled(self._cell(outcome, "OUTCOME"), colour),
            "TOOK": _duration(record.get("duration_ms")).rjust(sizes.get("TOOK", 0)),
        }
        # What its column cannot hold goes below, whole.
        overflow = {"SITES": ", ".join(sites), "OUTCOME": outcome}
        below = [text for name, text in overflow.items() if self._width and _width(printable(text)) > sizes[name]]
        below += _details(record) if self._with_steps else []
        return [
            GAP.join(cells[name] for name in sizes).rstrip(),
            *(line for text in below for line in self._wrapped(text)),
        ]

    def _cell(self, text: str, column: str) -> str:
        size = self._columns[column]
        return _fit(text, size if self._width else max(size, _width(printable(text))))

    def _wrapped(self, text: str) -> list[str]:
        indent = " " * (self._columns["TIME"] + len(GAP))
        shown = printable(text)
        if not self._width:
            return [indent + shown]
        # Counted as if every character were as wide as the widest.
        room = (self._width - len(indent)) // (2 if _width(shown) > len(shown) else 1)
        return [indent + line for line in textwrap.wrap(shown, room, break_on_hyphens=False)] or [indent]


def _styled(cell: str, colour: str) -> str:
    """The padding stays outside, so that a line's end can lose it."""
    text = cell.rstrip()
    return click.style(text, fg=colour) + cell[len(text) :]


def _details(record: Record) -> list[str]:
    steps = record.get("steps", []) if record["tool"] == "act" else []
    details = []
    for number, step in enumerate(steps, 1):
        site = step.get("site", "").partition("://")[2]
        words = [f"{number}.", step["action"], step.get("element"), site and f"on {site}"]
        details.append(f"{' '.join(filter(None, words))}: {step['state']}")
    # Older records have only the elements.
    if "steps" not in record and record["tool"] == "act":
        details = list(record.get("targets", []))
    return details + [f"saved {path}" for path in record.get("saved", [])]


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
