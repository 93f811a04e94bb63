"""`save` on read_page and screenshot."""

import re
from pathlib import Path

import pytest
from PIL import Image

from tests.harness.world import World
from tests.reading.test_gathering import FEED, grid

TABLE = "<title>../../x</title><table><tr><th>Town<th>Sum<tr><td>Zürich, CH<td>=1+1</table>"


def saved(reply):
    return Path(re.match(r"\[bmcp: (?:saved [\d,]+ bytes|added) to (.*?)(?: \(.*\))?\]\n", reply.text)[1])


def test_a_table_opens_rightly_in_a_spreadsheet_and_nothing_is_overwritten(world, client):
    tab = world.open(TABLE)
    first = saved(tab.ok("read_page", mode="csv", save=True, session=client.session))
    others = {saved(tab.ok("read_page", mode="csv", save=True)) for _ in range(3)}
    assert len(others | {first}) == 4 and first.parent == world.stack.state / "files"
    assert re.fullmatch(r"\d{8}-\d{6}-app-test(-\d)?\.csv", first.name)
    assert first.read_bytes() == '\ufeffTown,Sum\n"Zürich, CH",\'=1+1\n'.encode()
    assert world.stack.result_of(client.name)["saved"] == [str(first)]


def test_a_reading_is_saved_whole_and_masked_with_its_first_lines_in_the_reply(world):
    tab = world.open(
        "<input type=password value=hunter2222><p>hunter2222" + "".join(f"<p>Line {n}" for n in range(9000))
    )
    reply = tab.ok("read_page", mode="text", save=True, maxBytes=500)
    text = saved(reply).read_text()
    assert saved(reply).suffix == ".md" and text.endswith("Line 8999\n") and f"URL: {tab.url}" in text
    assert "\n<hidden>\n" in text and "hunter" not in text and "Line 0" in reply.text and len(reply.text) < 600


def test_a_screenshot_is_saved_in_place_of_being_sent(world):
    reply = world.open("<body style='background: red'>").ok("screenshot", save=True)
    assert not reply.images and Image.open(saved(reply)).convert("RGB").getpixel((9, 9)) == (255, 0, 0)


def test_a_gathering_that_runs_out_of_time_goes_on_in_the_same_file(tmp_path):
    config = f"[calls]\ntimeout_seconds = 5\n[save]\nfolder = '{tmp_path / 'out'}'"
    with World(tmp_path, config=config) as world:
        tab = world.visit(world.site.page(FEED.format(total=100, source=world.site.slow("", 0.5))))
        missing = tab.call("read_page", save=True)
        assert missing.code == "save_failed" and str(tmp_path / "out") in missing.text and "No such" in missing.text
        (tmp_path / "out").mkdir()
        replies = [tab.ok("read_page", scroll=True, save=True)]
        while cursor := re.search(r'cursor="(\w+)"', replies[-1].text):
            replies += [tab.ok("read_page", cursor=cursor[1]) for _repeated in range(2)]
    [file] = (tmp_path / "out").iterdir()
    assert len(replies) > 1 and {saved(reply) for reply in replies} == {file}
    assert re.findall(r"Post (\d+)", file.read_text()) == [str(number) for number in range(1, 101)]
    assert "the file's first lines" in replies[0].text
    assert all("the file's first lines" not in reply.text for reply in replies[1:])


def test_no_row_is_skipped_where_time_runs_out_before_it_is_drawn(tmp_path):
    with World(tmp_path, config="[calls]\ntimeout_seconds = 5") as world:
        tab = world.visit(world.site.page(grid(300, delay=200)))
        replies = [tab.ok("read_page", mode="csv", scroll=True, save=True)]
        while cursor := re.search(r'cursor="(\w+)"', replies[-1].text):
            replies.append(tab.ok("read_page", cursor=cursor[1]))
        assert saved(replies[0]).read_text().splitlines()[1:] == [f"Row {n}" for n in range(300)]
    assert len(replies) > 1 and not any("never drawn" in reply.text for reply in replies)


@pytest.mark.parametrize("scroll", [False, True])
def test_a_file_that_is_saved_from_a_cursor_is_said_to_lack_the_start(world, scroll):
    tab = world.open(grid(150) if scroll else "".join(f"<p>Row {n}" for n in range(150)))
    cursor = re.search(r'cursor="(\w+)"', tab.ok("read_page", mode="text", scroll=scroll, maxBytes=600).text)
    reply = tab.ok("read_page", cursor=cursor[1], save=True)
    assert "lacks what came before" in reply.text and "Row 149" in saved(reply).read_text()
