"""Everything that differs between Linux, macOS and Windows."""

import os
import shlex
import socket
import subprocess
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any

if TYPE_CHECKING:
    from asyncio import AbstractEventLoop

PIPES: dict[str, Any] = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
BROWSER_COMMANDS = [
    *("google-chrome", "google-chrome-stable", "chromium", "chromium-browser"),
    *("microsoft-edge", "microsoft-edge-stable", "brave-browser", "brave"),
]

if sys.platform == "win32":
    import msvcrt

    HAS_FILE_MODES = False
    LISTEN_OPTION = socket.SO_EXCLUSIVEADDRUSE  # SO_REUSEADDR would let another program share the port
    MAX_SOCKETS: int | None = 480  # CPython's `select` takes 512, and a service has a few of its own
    ESCAPE = ""  # a backslash is part of a path
    # Else a browser started by an administrator starts itself again, without the debugging pipe.
    BROWSER_FLAGS = ["--do-not-de-elevate", "--edge-skip-compat-layer-relaunch"]
    BROWSER_COMMANDS += [
        os.path.expandvars(rf"%{root}%\{folder}\Application\{program}.exe")
        for folder, program in [
            (r"Google\Chrome", "chrome"),
            ("Chromium", "chrome"),
            (r"Microsoft\Edge", "msedge"),
            (r"BraveSoftware\Brave-Browser", "brave"),
        ]
        for root in ("PROGRAMFILES", "PROGRAMFILES(X86)", "LOCALAPPDATA")
    ]

    def lock(file: IO[bytes]) -> None:
        msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)

    def loop_factory() -> "Callable[[], AbstractEventLoop]":
        import asyncio

        return asyncio.SelectorEventLoop  # ZeroMQ cannot use the default loop

    def spawn_service(arguments: Sequence[str], listener: socket.socket | None) -> "subprocess.Popen[bytes]":
        # A virtual environment's python.exe only starts the real one, and a socket is shared with one process id.
        return subprocess.Popen(
            [getattr(sys, "_base_executable", sys.executable), *arguments],
            env={**os.environ, "__PYVENV_LAUNCHER__": sys.executable},
            creationflags=subprocess.CREATE_NEW_PROCESS_GROUP,
            **PIPES,
        )

    def share_socket(listener: socket.socket, pid: int) -> str:
        return listener.share(pid).hex()

    def adopt_socket(shared: str) -> socket.socket:
        return socket.fromshare(bytes.fromhex(shared))

    def spawn_browser(command: Sequence[str], log: IO[bytes]) -> "tuple[subprocess.Popen[bytes], IO[bytes], IO[bytes]]":
        (their_in, our_out), (our_in, their_out) = os.pipe(), os.pipe()
        handles = [msvcrt.get_osfhandle(their_in), msvcrt.get_osfhandle(their_out)]
        for handle in handles:
            os.set_handle_inheritable(handle, True)
        process = subprocess.Popen(
            [*command, f"--remote-debugging-io-pipes={handles[0]},{handles[1]}"],
            startupinfo=subprocess.STARTUPINFO(lpAttributeList={"handle_list": handles}),
            creationflags=subprocess.CREATE_NEW_PROCESS_GROUP,
            stderr=log,
        )
        os.close(their_in)
        os.close(their_out)
        return process, os.fdopen(our_out, "wb"), os.fdopen(our_in, "rb")

    def is_root() -> bool:
        return False

    def allow_open_files(count: int) -> None:
        """Windows has no such limit to raise."""

else:
    import fcntl
    import resource

    HAS_FILE_MODES = True
    LISTEN_OPTION = socket.SO_REUSEADDR
    MAX_SOCKETS: int | None = None
    ESCAPE = "\\"
    BROWSER_FLAGS: list[str] = []
    if sys.platform == "darwin":
        BROWSER_COMMANDS += [
            f"{root}/Applications/{name}.app/Contents/MacOS/{name}"
            for name in ("Google Chrome", "Chromium", "Microsoft Edge", "Brave Browser")
            for root in ("", Path.home())
        ]

    def lock(file: IO[bytes]) -> None:
        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)

    def loop_factory() -> "Callable[[], AbstractEventLoop]":
        import uvloop

        return uvloop.new_event_loop

    def spawn_service(arguments: Sequence[str], listener: socket.socket | None) -> "subprocess.Popen[bytes]":
        # In its own session, Ctrl+C reaches only the supervisor, which then stops services in order.
        shared = [listener.fileno()] if listener else []
        return subprocess.Popen([sys.executable, *arguments], pass_fds=shared, start_new_session=True, **PIPES)

    def share_socket(listener: socket.socket, pid: int) -> str:
        return str(listener.fileno())

    def adopt_socket(shared: str) -> socket.socket:
        return socket.socket(fileno=int(shared))

    def spawn_browser(command: Sequence[str], log: IO[bytes]) -> "tuple[subprocess.Popen[bytes], IO[bytes], IO[bytes]]":
        # Chromium wants its debugging pipe on descriptors 3 and 4, which Popen cannot arrange.
        shell = ["/bin/sh", "-c", 'exec "$@" 3<&0 4>&1 </dev/null >&2', "sh"]
        process = subprocess.Popen([*shell, *command], start_new_session=True, **{**PIPES, "stderr": log})
        assert process.stdin and process.stdout
        return process, process.stdin, process.stdout

    def is_root() -> bool:
        return os.geteuid() == 0

    def allow_open_files(count: int) -> None:
        """macOS starts at 256, fewer than the connections that bmcp accepts."""
        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= soft < count:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (count, hard))


def split_arguments(text: str) -> list[str]:
    words = shlex.shlex(text, posix=True)
    words.whitespace_split, words.commenters, words.escape = True, "", ESCAPE
    return list(words)


def has_display() -> bool:
    return sys.platform != "linux" or bool(os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"))


def fill_closed_stdio() -> None:
    """Else a socket could get descriptor 0, 1 or 2, which in a service is one of its pipes."""
    descriptor = os.open(os.devnull, os.O_RDWR)
    while descriptor <= 2:
        descriptor = os.open(os.devnull, os.O_RDWR)
    os.close(descriptor)


def take_stdin() -> int:
    """Move stdin to a new descriptor: on Windows a blocked read of descriptor 0 hangs native imports."""
    descriptor = os.dup(0)
    with open(os.devnull, "rb") as null:  # noqa: PTH123
        os.dup2(null.fileno(), 0)
    return descriptor
