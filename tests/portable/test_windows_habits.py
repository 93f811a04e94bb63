"""What Windows does differently, brought about on any system."""

import asyncio
import itertools
import os
import socket
import time
from pathlib import Path, PureWindowsPath

import pytest

from bmcp import system, tokens
from bmcp.errors import SetupError
from bmcp.frontend.uploads import is_safe_to_resolve
from bmcp.listener import CappedListener
from tests.services.test_bus import network


def test_the_bus_needs_no_loop_but_its_services_own(monkeypatch):
    """The default one on Windows cannot watch ZeroMQ's sockets."""

    async def check():
        monkeypatch.delattr(asyncio, "new_event_loop")
        async with network() as (links, _):
            assert await links["friend"].request("echo", "hello", time.time() + 30) == "hello"

    with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
        runner.run(check())


def test_idle_connections_past_the_cap_are_closed_and_room_comes_back():
    async def greet(reader, writer):
        writer.write(b"!")
        await reader.read()
        writer.close()
        await writer.wait_closed()
        left.set()

    async def call(address):
        reader, writer = await asyncio.open_connection(*address)
        return await reader.read(1), writer

    async def check():
        listener = CappedListener(socket.create_server(("127.0.0.1", 0)), 2)
        address = listener.getsockname()
        server = await asyncio.start_server(greet, sock=listener)
        callers = [await call(address) for _ in range(3)]
        callers[0][1].close()
        await left.wait()
        callers.append(await call(address))
        assert [greeting for greeting, _ in callers] == [b"!", b"!", b"", b"!"]
        for _, writer in callers:
            writer.close()
        server.close()

    left = asyncio.Event()
    with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
        runner.run(check())


def test_a_token_file_that_is_open_elsewhere_is_waited_for_and_then_named(tmp_path, monkeypatch):
    def replace(draft, path):
        if next(refusals, False):
            raise PermissionError(13, "Access is denied")
        return os.replace(draft, path)  # noqa: PTH105

    monkeypatch.setattr(Path, "home", lambda: tmp_path)
    monkeypatch.setattr(Path, "replace", replace)
    refusals = itertools.repeat(True, 3)
    token = tokens.rotate()
    refusals = itertools.repeat(True)
    with pytest.raises(SetupError, match="another program has it open"):
        tokens.rotate()
    assert tokens.load() == token and len(list(tmp_path.iterdir())) == 1


def test_backslashes_in_browser_arguments_are_kept(monkeypatch):
    monkeypatch.setattr(system, "ESCAPE", "")
    given = r'--a=C:\Temp\x "--b=C:\My files\" --c=#1'
    assert system.split_arguments(given) == [r"--a=C:\Temp\x", "--b=C:\\My files\\", "--c=#1"]


@pytest.mark.parametrize(
    ("path", "is_safe"),
    [
        *((path, True) for path in ("a.txt", r"C:\out\a.txt", r"Z:\a.txt", r"\\NAS\team\out\a.txt")),
        *((path, False) for path in (r"\\host\share\x", "//host/share/x", r"\/host\share\x", r"\\nas\other\x")),
        *((path, False) for path in (r"\\?\UNC\host\share\x", r"\??\UNC\host\share\x", r"\\.\pipe\x")),
    ],
)
def test_a_share_outside_the_upload_folders_is_refused_by_its_text(path, is_safe):
    folders = [PureWindowsPath(r"C:\out"), PureWindowsPath(r"\\nas\team\out")]
    assert is_safe_to_resolve(PureWindowsPath(path), folders) == is_safe
