"""`bmcp logs`: pairs each call with its result, back from the end of the log and then as it grows."""

import json
import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime
from itertools import islice, takewhile

import click

from bmcp import instance, limits
from bmcp.audit.files import Record, log_files
from bmcp.audit.reader import Reader, verify
from bmcp.cli.log_filter import Filter
from bmcp.cli.log_lines import Table
from bmcp.errors import SetupError
from bmcp.paths import audit_dir

OVERDUE_SECONDS = limits.CALL_SECONDS + limits.PEER_WAIT


def show(wanted: Filter, count: int, follow: bool, as_json: bool, with_steps: bool) -> None:
    colour = False if os.environ.get("NO_COLOR") else None
    is_terminal = sys.stdout.isatty()
    table = Table(shutil.get_terminal_size().columns if is_terminal else None, with_steps)

    def echo(record: Record, running: bool = False) -> None:
        click.echo(_json(record) if as_json else "\n".join(table.lines(record, running)), color=colour)

    reader = Reader(audit_dir())
    under_way = _calls_under_way(reader) if instance.is_running() else set()
    records = list(islice(_older(reader, wanted, as_json), count))[::-1]
    if not records and count and not as_json:
        click.echo(f"No records to show in {audit_dir()}.", err=True)
    if (records or follow) and not as_json:
        # A program that reads the lines gets the records alone.
        click.echo(table.header(), err=not is_terminal, color=colour)
    for record in records:
        echo(record, running=record["event"] == "call" and record["id"] in under_way)
    if follow:
        with suppress(KeyboardInterrupt):
            for record in _newer(reader, wanted, as_json):
                echo(record)


def check_chain() -> None:
    verdict = verify(audit_dir())
    if verdict.fault:
        raise SetupError(f"The chain is broken at {verdict.fault}. Records before it: {verdict.records:,}.")
    if verdict.losses:
        losses = "".join(f"\n{click.unstyle(Table(None).lines(loss)[0])}" for loss in verdict.losses)
        raise SetupError(f"The log is not whole. Its {verdict.records:,} records show no other damage, but:{losses}")
    if not log_files(audit_dir()) and instance.is_running():
        raise SetupError(f"The log is not whole: bmcp is running, and {audit_dir()} holds none of its files.")
    older = f", from record {verdict.first_seq:,} (older ones are past retention)" if verdict.first_seq > 1 else ""
    click.echo(f"The chain is intact: {verdict.records:,} records{older}.")
    if verdict.cut_tail:
        click.echo("The last line is unfinished. If a crash cut it, the next `bmcp up` mends it.")


def _calls_under_way(reader: Reader) -> set[str]:
    """The ids of the calls that can still get a result: those that are recent, and that this gateway took."""
    ids = set()
    for record in takewhile(lambda record: not _overdue(record), reader.older()):
        match record:
            case {"event": "started"} | {"event": "restart", "service": "gateway"}:
                break
            case {"event": "call", "id": id}:
                ids.add(id)
    return ids


def _older(reader: Reader, wanted: Filter, with_calls: bool) -> Iterator[Record]:
    """Newest first, so a result comes before its call and only unpaired ids are held."""
    shown: dict[str, bool] = {}
    paired = None
    for record in takewhile(lambda record: record["time"] >= wanted.since, reader.older()):
        if record["event"] == "call" and (record["id"] in shown or record["id"] == paired):
            paired = record["id"]  # a restart of audit can leave a call's record twice
            if shown.pop(record["id"], False) and with_calls:
                yield record
            continue
        if record["event"] == "result":
            shown[record["id"]] = wanted.wants(record)
        if wanted.wants(record):
            yield record


def _newer(reader: Reader, wanted: Filter, with_calls: bool) -> Iterator[Record]:
    """A call is held until its result comes or is overdue, unless it can be shown as it is."""
    held: dict[str, Record] = {}
    for record in reader.newer():
        if record is None:
            yield from filter(wanted.wants, [held.pop(id) for id, call in list(held.items()) if _overdue(call)])
        elif record["event"] == "call" and (wanted.needs_result or not with_calls):
            held[record["id"]] = record
        else:
            call = held.pop(record.get("id", ""), None)
            if wanted.wants(record):
                yield from [call, record] if call and with_calls else [record]


def _overdue(record: Record) -> bool:
    return (datetime.now(UTC) - datetime.fromisoformat(record["time"])).total_seconds() > OVERDUE_SECONDS


def _json(record: Record) -> str:
    return json.dumps(record, separators=(",", ":"))
