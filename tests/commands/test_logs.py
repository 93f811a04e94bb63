import hashlib
import json
import os
import pty
import re
import shutil
import subprocess
import tracemalloc
from contextlib import closing
from itertools import islice, takewhile

import click
import pytest

from bmcp.audit.files import log_files
from bmcp.audit.reader import Reader
from bmcp.audit.writer import Writer
from bmcp.cli.log_lines import Table


def add_call(writer, id, tool="read_page", outcome="ok", url="https://mail.example/inbox", **facts):
    identity = {"id": id, "client": "claude", "tool": tool}
    writer.append({"event": "call", **identity, "args": {}})
    if outcome:
        writer.append({"event": "result", **identity, "outcome": outcome, "url": url, "duration_ms": 12, **facts})


@pytest.fixture
def writer(stack):
    writer = Writer(stack.state / "audit", 1000, 100)
    yield writer
    writer.close()


@pytest.fixture
def history(stack, writer):
    add_call(writer, "1")
    add_call(writer, "2", "act", "approval_denied", "https://www.bank.example/pay", targets=['button "支払う"', "x"])
    add_call(writer, "3", "navigate", None)
    add_call(writer, "4", url="https://notbank.example/")
    return stack


def ids(result):
    return "".join(json.loads(line)["id"] for line in result.stdout.splitlines())


def test_a_call_is_one_aligned_line(history):
    assert [line[16:] for line in history.cli("logs").stdout.splitlines()] == [
        "claude        read_page      mail.example                                    ok                   12 ms",
        'claude        act            www.bank.example        button "支払う" +1      approval_denied      12 ms',
        "claude        navigate                                                       no result",
        "claude        read_page      notbank.example                                 ok                   12 ms",
    ]


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ([], "1122344"),
        (["-n", "3"], "344"),
        (["--tool", "read_page"], "1144"),
        (["--site", "https://Bank.example/"], "22"),
        (["--errors"], "223"),
        (["--since", "5m"], "1122344"),
        (["--since", "2999-01-01"], ""),
    ],
)
def test_filters(history, options, expected):
    assert ids(history.cli("logs", "--json", *options)) == expected


def test_a_call_is_found_by_any_site_that_it_touched(history, writer):
    add_call(writer, "5", "act", sites=["https://mail.example", "https://pay.bank.example:8443"])
    add_call(writer, "6", "act", "cancelled", url="", sites=["http://[::1]:3000"])
    for site, expected in {"bank.example": "2255", "mail.example": "1155", "[::1]:3000": "66", "pay.test": ""}.items():
        assert ids(history.cli("logs", "--json", "--site", site)) == expected
    assert "mail.example, pay.bank.example:8443" in history.cli("logs", "--site", "bank.example:8443").stdout


def test_a_time_that_cannot_be_understood_is_a_usage_error(history):
    result = history.cli("logs", "--since", "lunch")
    assert result.returncode == 2 and "10m" in result.stderr


@pytest.mark.parametrize(("environment", "coloured"), [({}, True), ({"NO_COLOR": "1"}, False)])
def test_colour_is_for_terminals_that_want_it(history, environment, coloured):
    ours, theirs = pty.openpty()
    history.cli("logs", "--no-follow", capture_output=False, stdout=theirs, env={**history.env, **environment})
    assert (b"\x1b[" in os.read(ours, 65536)) == coloured
    os.close(ours)
    os.close(theirs)


def test_each_record_names_the_hash_of_the_line_before(history):
    lines = b"".join(path.read_bytes() for path in log_files(history.state / "audit")).splitlines()
    records = history.records()
    assert [(record["v"], record["seq"]) for record in records] == [(1, n) for n in range(1, 8)]
    assert [record["prev"] for record in records[1:]] == [hashlib.sha256(line).hexdigest() for line in lines[:-1]]
    assert "intact: 7 records" in history.cli("logs", "--verify").stdout


@pytest.mark.parametrize(
    ("damage", "said"),
    [
        (lambda text: text.replace("mail", "nail"), "line 3: the line before this one was changed"),
        (lambda text: text.partition("\n")[2], "line 1: record 1 should be here"),
        (lambda text: text.replace('"seq":2', "seq"), "line 2: this line is not a record"),
    ],
)
def test_verify_finds_damage(history, damage, said):
    first = log_files(history.state / "audit")[0]
    first.write_text(damage(first.read_text()))
    result = history.cli("logs", "--verify")
    assert result.returncode == 1 and said in result.stderr


def test_following_and_the_chain_carry_across_rotation_and_restarts(stack, writer):
    add_call(writer, "0")
    with subprocess.Popen([*stack.command, "logs", "--json", "-f"], env=stack.env, stdout=subprocess.PIPE) as follower:
        try:
            seen = [json.loads(follower.stdout.readline())["seq"] for _ in range(2)]
            for _ in range(3):
                restarted = Writer(stack.state / "audit", 1000, 3)
                for number in range(5):
                    add_call(restarted, str(number))
                    seen += [json.loads(follower.stdout.readline())["seq"] for _ in range(2)]
                restarted.close()
        finally:
            follower.terminate()
    assert seen == list(range(1, 33))
    assert len(log_files(stack.state / "audit")) == 3
    assert re.search(r"intact: \d+ records, from record \d+", stack.cli("logs", "--verify").stdout)


def test_the_end_of_a_million_records_takes_little_memory(tmp_path):
    line = json.dumps({"v": 1, "seq": 1, "time": "", "event": "note", "prev": ""}) + "\n"
    (tmp_path / "audit-000000000001.jsonl").write_text(line * 1_000_000)
    tracemalloc.start()
    records = list(islice(Reader(tmp_path).older(), 20))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert len(records) == 20 and peak < 1_000_000


def test_following_goes_on_into_a_log_that_starts_again(history):
    folder = history.state / "audit"
    records = Reader(folder).newer()
    shutil.rmtree(folder)
    assert next(records) is None
    with closing(Writer(folder, 1000, 100)) as restarted:
        add_call(restarted, "new")
    assert [record["seq"] for record in takewhile(bool, records)] == [1, 2]


def test_an_emptied_oldest_file_is_not_taken_for_retention(history):
    log_files(history.state / "audit")[0].write_text("")
    assert "record 1 should be here" in history.cli("logs", "--verify").stderr


@pytest.mark.parametrize("width", [60, 80, 100, 160])
def test_a_terminal_gets_a_header_and_every_site_and_step_within_its_width(width):
    sites = [f"https://{name}.a-rather-long-name.example" for name in ("shop", "pay", "frames")]
    steps = [{"action": "click", "state": "done", "site": sites[1], "element": f'button "{"支払う" * 30}"'}]
    record = {"time": "2026-01-31T09:00:00Z", "client": "claude", "tool": "act", "outcome": "approval_timeout"}
    table = Table(width, with_steps=True)
    lines = [click.unstyle(line) for line in [table.header(), *table.lines(record | {"sites": sites, "steps": steps})]]
    assert max(len(line) + sum(character in "支払う" for character in line) for line in lines) <= width
    assert lines[0].index("TOOL") == lines[1].index("act")
    assert all(part in " ".join(lines) for part in [*(site[8:] for site in sites), "approval_timeout", "1. click"])


def test_a_pipe_gets_a_line_a_call_and_steps_on_request(stack, writer):
    steps = [{"action": "fill", "state": "done", "site": "https://pay.example", "element": 'textbox "Name"'}]
    add_call(
        writer, "1", "act", sites=["https://pay.example"], steps=[*steps, {"action": "click", "state": "not started"}]
    )
    plain, detailed = stack.cli("logs"), stack.cli("logs", "--steps")
    assert plain.stderr.startswith("TIME ") and "mail.example, pay.example" in plain.stdout
    assert [line.strip() for line in detailed.stdout.removeprefix(plain.stdout).splitlines()] == [
        '1. fill textbox "Name" on pay.example: done',
        "2. click: not started",
    ]
