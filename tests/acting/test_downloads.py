"""A download is told, and is called saved only on Chrome's word."""

import json
import re
from pathlib import Path

import pytest

from tests.harness.waiting import until
from tests.harness.world import World, click

pytestmark = pytest.mark.usefixtures("shown_or_hidden")
ROWS = "a,b\n1,2\n"
ATTACHMENT = {"Content-Type": "text/csv", "Content-Disposition": 'attachment; filename="orders.csv"'}
EXPORT = """<script>save = (href) => Object.assign(document.createElement('a'), {href, download: 'orders.csv'}).click();
blob = () => URL.createObjectURL(new Blob(['a,b\\n1,2\\n']))</script>"""
WAYS = {
    "link": "<a href={url}>Export</a>",
    "download-link": "<a href={url} download=orders.csv>Export</a>",
    "new-tab": "<a href={url} target=_blank>Export</a>",
    "replace": "<button onclick=\"location.replace('{url}')\">Export</button>",
    "form": "<form method=post action={url}><button>Export</button></form>",
    "popup": "<button onclick=\"window.open('{url}')\">Export</button>",
    "blob": '<button onclick="setTimeout(() => save(blob()), 100)">Export</button>',
    "data": "<button onclick=\"save('data:text/csv,a,b%0A1,2%0A')\">Export</button>",
    "frame": "<button onclick=\"document.body.append(Object.assign(document.createElement('iframe'), {{src: '{url}', hidden: true}}))\">Export</button>",
}
EXPORTING = click('text "Export"')


@pytest.fixture(scope="session")
def downloading_world(tmp_path_factory):
    with World(tmp_path_factory.mktemp("downloading"), permission="downloads") as world:
        yield world


def file_url(world):
    return world.site.file(ROWS, path="/files/orders.csv", headers=ATTACHMENT)


def saved_in(reply):
    found = re.findall(r'download complete: saved as (".*"), 8 bytes', reply)
    return [Path(json.loads(path)) for path in found]


class TestWithoutThePermission:
    @pytest.mark.parametrize("way", ["link", "download-link", "new-tab", "blob"])
    def test_a_download_is_named_and_not_confirmed(self, world, way):
        reply = world.open(WAYS[way].format(url=file_url(world)) + EXPORT).act(EXPORTING)
        assert '"orders.csv"' in reply and "started" in reply and "Saving is not confirmed" in reply
        assert "Nothing changed" not in reply and "saved" not in reply

    def test_a_download_that_chrome_may_hold_back_is_said_to_be(self, world):
        tab = world.open(WAYS["link"].format(url=file_url(world)) + EXPORT)
        assert "may hold back a tab's second download" in tab.act(EXPORTING)

    def test_navigating_to_a_file(self, world):
        reply = world.stack.ok("navigate", url=file_url(world)).text
        assert 'download started: "orders.csv". Saving is not confirmed' in reply
        stayed = world.open("Here").call("navigate", url=file_url(world))
        assert (stayed.code, stayed.ran) == ("not_loaded", "yes") and "Saving is not confirmed" in stayed.text


class TestWithThePermission:
    @pytest.fixture
    def world(self, downloading_world):
        downloading_world.reset()
        return downloading_world

    @pytest.mark.parametrize("way", WAYS)
    def test_a_download_is_told_with_its_path(self, world, way):
        url = world.site.file("", status=302, headers={"Location": file_url(world)})
        reply = world.open(WAYS[way].format(url=url) + EXPORT).act(EXPORTING)
        [file] = saved_in(reply)
        assert file.parent == world.browser.downloads and file.read_text() == ROWS
        assert len(reply.splitlines()) == 2

    def test_navigating_to_a_file(self, world):
        for reply in (
            world.stack.ok("navigate", url=file_url(world)),
            world.open("Here").ok("navigate", url=file_url(world)),
        ):
            assert saved_in(reply.text)[0].read_text() == ROWS
        assert world.open("Here").call("navigate", url=world.site.file("", status=204)).code == "not_loaded"

    def test_a_second_download_that_chrome_holds_back_is_not_called_saved(self, world):
        tab = world.open(WAYS["blob"] + EXPORT)
        assert saved_in(tab.act(EXPORTING))
        held = tab.act(EXPORTING)
        assert '"orders.csv" has not begun, and is not saved' in held and "multiple downloads" in held

    def test_one_that_is_under_way_or_breaks_off_is_not_called_saved(self, world):
        def stall(request):
            request.reply("x" * 5000, headers=ATTACHMENT)
            world.site.closing.wait()

        endless = world.open(f"<a href={world.site.route(stall)}>Export</a>").act(EXPORTING)
        assert "in progress, and not saved yet" in endless
        missing = world.open(f"<a href={world.site.file('', status=404)} download>Export</a>").act(EXPORTING)
        assert "failed, and is not saved" in missing

    def test_the_users_own_download_at_the_same_time_is_never_told(self, world, background):
        own = world.site.file("private", headers={"Content-Disposition": "attachment; filename=diary.txt"})
        gate = world.site.route(
            lambda request: (
                until(lambda: list(world.browser.downloads.glob("diary*.txt")))
                and request.reply(ROWS, headers=ATTACHMENT)
            )
        )
        for earlier in world.browser.downloads.glob("diary*"):
            earlier.unlink()
        call = background(world.open(f"<a href={gate}>Export</a>").act, EXPORTING)
        until(lambda: world.site.hits(gate))
        world.visit(own, active=False, wait=False)
        assert len(saved_in(call.result())) == 1 and "diary" not in call.result()
