"""`bmcp up` in a scratch home folder, and a plain MCP client for it."""

import http.client
import itertools
import json
import os
import random
import re
import shlex
import socket
import subprocess
import sys
import threading
from contextlib import ExitStack, closing, suppress

from bmcp import session_ids
from tests.harness.waiting import PATIENCE, until

BMCP = [sys.executable, "-m", "bmcp"]
OFFLINE = [
    *("--no-proxy-server", "--disable-quic", "--disable-background-networking", "--disable-component-update"),
    "--disable-sync",
    "--host-resolver-rules=MAP *.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
]


def free_port():
    """A port that is free with the one after it, below the range that the OS hands out by itself."""
    while True:
        port = random.SystemRandom().randrange(20000, 32000, 2)
        with suppress(OSError), ExitStack() as held:
            for number in (port, port + 1):
                held.enter_context(socket.socket()).bind(("127.0.0.1", number))
            return port


class Reply:
    def __init__(self, result):
        self.failed = bool(result.get("isError"))
        self.texts = [block["text"] for block in result["content"] if block["type"] == "text"]
        self.images = [block for block in result["content"] if block["type"] == "image"]
        self.text = "\n".join(self.texts)
        self.code, self.ran = re.match(r"(\w+) \(ran: (\w+)\)", self.text).groups() if self.failed else ("ok", "yes")

    @property
    def value(self):
        assert not self.failed, self.text
        return json.loads(self.texts[0])

    def __repr__(self):
        return self.text


class Stack:
    def __init__(self, home, config="", command=BMCP):
        self.home = home
        self.command = command
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}/mcp"
        self.state = home / "state"
        self.token_file = home / ".browser-mcp-secrets.json"
        self.config = home / "supervisor.toml"
        home.mkdir(parents=True, exist_ok=True)
        self.config.write_text(config)
        inherited = {k: v for k, v in os.environ.items() if not re.match(r"MCP_PORT|XDG_|NO_COLOR|BMCP_HOME", k)}
        scratch = {"HOME": str(home), "USERPROFILE": str(home), "BMCP_HOME": str(self.state)}
        self.env = {**inherited, **scratch, "BMCP_BROWSER_ARGS": shlex.join(OFFLINE)}
        self.process = None
        self.output = ""
        self._ids = itertools.count(1)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()

    def start(self, *args, wait=True):
        self.output = ""
        self.process = self.launch(["up", "--port", str(self.port), "--config", self.spell(self.config), *args])
        self._collector = threading.Thread(target=self._collect, args=(self.process,), daemon=True)
        self._collector.start()
        if wait:
            until(lambda: "Watch its calls" in self.output or not self._collector.is_alive(), "bmcp up", 60)
            assert "is ready" in self.output, self.output
        return self

    def launch(self, arguments, **options):
        output = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True, "errors": "replace"}
        return subprocess.Popen([*self.command, *arguments], env=self.env, cwd=self.home, **output, **options)

    def spell(self, path):
        """A path as bmcp is given it."""
        return str(path)

    def _collect(self, process):
        with process.stdout:
            for line in process.stdout:
                self.output += line

    def wait(self):
        status = self.process.wait(PATIENCE)
        self._collector.join(PATIENCE)
        return status

    def stop(self):
        if self.process:
            self.process.terminate()
            self.wait()

    def cli(self, *args, **options):
        options = {"env": self.env, "cwd": self.home, "capture_output": True, "text": True, "timeout": 90, **options}
        return subprocess.run([*self.command, *args], **options)

    @property
    def token(self):
        return json.loads(self.token_file.read_bytes())["token"]

    def pid(self, service):
        services = json.loads((self.state / "run.json").read_text())["services"]
        return next(entry["pid"] for entry in services if entry["name"] == service)

    def records(self):
        files = sorted((self.state / "audit").glob("*.jsonl"))
        return [json.loads(line) for file in files for line in file.read_bytes().split(b"\n")[:-1]]

    def result_of(self, client):
        """The audit record of the one call that a client of this name made."""
        records = lambda: [r for r in self.records() if r["event"] == "result" and r["client"] == client]  # noqa: E731
        [record] = until(records, f"the result of {client}")
        return record

    def cancel(self, session, id):
        message = {"jsonrpc": "2.0", "method": "notifications/cancelled", "params": {"requestId": id}}
        self.http("POST", "/mcp", json.dumps(message), self.headers(session))

    def connection(self):
        return http.client.HTTPConnection("127.0.0.1", self.port, timeout=70)

    def headers(self, session=None):
        return {
            "Authorization": f"Bearer {self.token}",
            "Content-Type": "application/json",
            "Accept": "application/json, text/event-stream",
            "Mcp-Session-Id": session or session_ids.new("tests"),
        }

    def http(self, method, path, body=None, headers=None):
        with closing(self.connection()) as connection:
            connection.request(method, path, body, headers or {})
            response = connection.getresponse()
            return response.status, response.read().decode()

    def message(self, tool, arguments, id=None):
        params = {"name": tool, "arguments": arguments}
        return json.dumps({"jsonrpc": "2.0", "id": id or next(self._ids), "method": "tools/call", "params": params})

    def call(self, tool, /, session=None, id=None, **arguments):
        status, body = self.http("POST", "/mcp", self.message(tool, arguments, id), self.headers(session))
        assert status == 200, body
        return Reply(json.loads(body)["result"])

    def ok(self, tool, /, **arguments):
        reply = self.call(tool, **arguments)
        assert not reply.failed, reply.text
        return reply

    def browsers(self):
        status, body = self.http("GET", "/status", headers=self.headers())
        return [browser["name"] for browser in json.loads(body)["browsers"]] if status == 200 else []
