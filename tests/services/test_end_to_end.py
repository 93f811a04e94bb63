"""The whole path with nothing standing in: the official client, `bmcp up`, the extension, a site with a login."""

import asyncio
import json
import re
from contextlib import asynccontextmanager

import httpx2
from mcp import Client
from mcp.client.streamable_http import streamable_http_client
from mcp_types import Implementation

from bmcp.frontend.catalogue import TOOLS
from tests.harness.browser import Browser
from tests.harness.site import Site
from tests.harness.waiting import until
from tests.harness.world import click, fill


@asynccontextmanager
async def official_client(stack, mode="auto"):
    async with httpx2.AsyncClient(headers={"Authorization": f"Bearer {stack.token}"}, timeout=60) as http:
        transport = streamable_http_client(stack.url, http_client=http)
        async with Client(transport, mode=mode, client_info=Implementation(name=f"py-{mode}", version="1")) as client:
            yield client


def mail_site(site):
    def inbox(request):
        logged_in = request.headers.get("Cookie") == "user=ada"
        form = "<form method=post action=/login><label>Password<input type=password></label><button>Log in</button>"
        request.reply("<title>Inbox</title><h1>Mail for Ada</h1>" if logged_in else form)

    site.file("", path="/login", status=303, headers={"Set-Cookie": "user=ada; HttpOnly", "Location": "/inbox"})
    return site.route(inbox, "mail.test", "/inbox")


def test_an_mcp_client_reads_a_logged_in_tab(stack, tmp_path):
    stack.start()
    assert stack.token in stack.output and '"mcpServers"' in stack.output
    assert f"ws://127.0.0.1:{stack.port + 1}/ws" in stack.output
    with Site() as site, Browser(tmp_path / "profile") as browser:
        popup = browser.popup()
        popup.fill("Token", f'  "Bearer {stack.token}" ')
        popup.fill("Port", str(stack.port + 1))
        popup.fill("Browser name", "work")
        popup.click("Connect")
        popup.shows("Connected")
        assert popup.eval("document.querySelector('input[type=password]').value") == ""
        browser.options().choose("Other sites", "Full access")
        mail = browser.open(mail_site(site))
        mail.fill("Password", "pw")
        mail.click("Log in")
        mail.shows("Mail for Ada")

        async def use(mode):
            async with official_client(stack, mode) as client:
                assert len((await client.list_tools()).tools) == len(TOOLS) and "untrusted" in client.instructions
                tabs = json.loads((await client.call_tool("list_tabs")).content[0].text)
                [tab] = [tab for tab in tabs if tab["title"] == "Inbox"]
                assert tab["active"] and tab["browser"] == "work"
                assert not (await client.call_tool("focus_tab", {"tabId": tab["id"]})).is_error
                assert 'heading level=1 "Mail for Ada"' in (await client.call_tool("read_page")).content[0].text
                assert (await client.call_tool("screenshot")).content[0].mime_type == "image/png"
                script = await client.call_tool("inject_script", {"code": "return document.title"})
                assert script.content[0].text == '"Inbox"'

        for mode in ("auto", "legacy"):
            asyncio.run(use(mode))
        assert json.loads(stack.http("GET", "/ping")[1]) == {"status": "ok", "extension": True}

        popup.eval("connection.open = true")
        popup.click("Disconnect")
        until(lambda: 'Browser "work" disconnected' in stack.output)

    tools = ["list_tabs", "focus_tab", "read_page", "screenshot", "inject_script"]
    shown = re.findall(r"(py-\w+) +(\w+) .* ok ", stack.cli("logs").stdout)
    assert shown == [(f"py-{mode}", tool) for mode in ("auto", "legacy") for tool in tools]
    assert json.loads(stack.http("GET", "/ping")[1]) == {"status": "ok", "extension": False}


def test_no_file_of_bmcps_holds_a_typed_password_the_token_or_page_text(own_world):
    stack = own_world.stack
    tab = own_world.open("<title>TITLETEXT</title><p>PAGETEXT<input type=password aria-label=Word><button>Go</button>")
    keys = [{"action": "press", "key": key} for key in ("§", "Shift+¶")]
    tab.act(fill("textbox", "PASSWORD1"), {"action": "type", "value": "PASSWORD2"}, *keys, click("button"))
    tab.attempt({"action": "fill", "target": "textbox", "valeu": "PASSWORD3"})
    tab.read()
    tab.ok("find", query="PAGETEXT")
    tab.ok("wait_for", text="PAGETEXT")
    tab.js(f"'{stack.token}' && document.body.innerText")
    tab.ok("navigate", url=tab.url.replace("//", "//ada:PASSWORD4@") + "?q=PASSWORD5#PASSWORD6")
    tab.read()
    stack.stop()

    written = [path for path in stack.home.rglob("*") if path.is_file() and "extension" not in path.parts]
    for path in set(written) - {stack.token_file}:
        assert not re.search(f"PASSWORD|PAGETEXT|TITLETEXT|u00a7|u00b6|{stack.token}", path.read_text()), path
    log = json.dumps(stack.records())
    assert '"value": {"length": 9}' in log and "<token>" in log and 'button \\"Go\\"' in log
    assert all(
        path.stat().st_mode & 0o077 == 0 for path in [stack.state, stack.token_file, *stack.state.glob("audit/*")]
    )
