"""The MCP conformance scenarios that apply to any server: `python -m benchmarks.conformance`. Needs Node 22."""

import subprocess
import sys
import tempfile
from contextlib import closing
from pathlib import Path

from benchmarks.contenders import npm_program
from tests.harness.site import Handler, Site
from tests.harness.stack import Stack

SCENARIOS = ["server-initialize", "ping", "tools-list", "dns-rebinding-protection"]


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, Stack(Path(folder)).start() as stack, Site() as proxy:

        def add_token(request: Handler) -> None:
            """The suite cannot send a header. Host and Origin pass as they are."""
            headers = {**request.headers, "Authorization": f"Bearer {stack.token}"}
            with closing(stack.connection()) as connection:
                connection.request(request.command, "/mcp", request.body, headers)
                response = connection.getresponse()
                request.reply(response.read(), response.status, {k.title(): v for k, v in response.getheaders()})

        command = [npm_program("conformance"), "server", "--url", proxy.route(add_token, "127.0.0.1", "/mcp")]
        failed = [name for name in SCENARIOS if subprocess.run([*command, "--scenario", name], cwd=folder).returncode]
    sys.exit(f"Failed: {', '.join(failed)}" if failed else 0)


main()
