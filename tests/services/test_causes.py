"""Each cause that bmcp can know is named: by `bmcp status`, in the popup and in a reply."""

import json

from bmcp.extension import EXTENSION_ID
from tests.harness.browser import Browser
from tests.harness.waiting import until


def fails_with(stack, words):
    def last_line():
        status = stack.cli("status")
        return status.returncode == 1 and words in status.stdout.splitlines()[-1]

    until(last_line, f"status to say {words}")


def test_a_refused_browser_or_client(own_world, tmp_path):
    stack, popup = own_world.stack, own_world.popup
    own_world.order("connect", port=stack.port)
    popup.shows("Wrong port")
    fails_with(stack, f"Set Port to {stack.port + 1}")

    own_world.order("connect", port=stack.port + 1, token="x" * 64)
    fails_with(stack, "wrong token")
    own_world.order("connect", token=stack.token)
    [name] = until(stack.browsers)
    assert stack.http("POST", "/mcp", "{}", {**stack.headers(), "Authorization": "Bearer old"})[0] == 401
    status = stack.cli("status")
    assert status.returncode == 0 and "A client was refused" in status.stdout

    with Browser(tmp_path / "second") as second:
        order = {"type": "connect", "token": stack.token, "port": stack.port + 1, "name": name}
        second.popup().eval(f"chrome.runtime.sendMessage({json.dumps(order)})")
        fails_with(stack, "name is in use")
    stack.cli("token", "--rotate")
    fails_with(stack, "or an old one")


def test_chromes_site_access_setting(own_world):
    stack, tab = own_world.stack, own_world.open("<p>Hello")
    extensions = own_world.browser.open("chrome://extensions")

    def set_access(level):
        change = {"extensionId": EXTENSION_ID, "hostAccess": level}
        extensions.eval(f"chrome.developerPrivate.updateExtensionConfiguration({json.dumps(change)})")

    set_access("ON_CLICK")
    own_world.popup.shows("“On click”")
    fails_with(stack, 'Site access is "On click"')
    for reply in (tab.call("read_page"), tab.call("screenshot")):
        assert reply.code == "unreadable_page" and "Site access" in reply.text, reply
    assert "Site access" in stack.ok("navigate", url=tab.url).text

    extensions.eval(f"chrome.developerPrivate.addHostPermission('{EXTENSION_ID}', 'http://other.test/*')")
    own_world.popup.shows("specific sites only")
    assert "specific sites only" in stack.cli("status").stdout
    assert own_world.open("<p>Open", host="other.test").read() == "Open"
    set_access("ON_ALL_SITES")
    until(lambda: not tab.call("read_page").failed)
