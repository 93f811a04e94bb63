import base64
import io

import pytest
from PIL import Image

from tests.harness.world import World

RED, GREEN, BLUE = (255, 0, 0), (0, 255, 0), (0, 0, 255)


def pictures(reply):
    assert not reply.failed, reply.text
    assert sum(len(image["data"]) for image in reply.images) <= 1_000_000
    images = [Image.open(io.BytesIO(base64.b64decode(image["data"]))).convert("RGB") for image in reply.images]
    assert all(max(image.size) <= 2000 for image in images)
    return images


def centre(reply):
    [image] = pictures(reply)
    return image.getpixel((image.width // 2, image.height // 2))


def coloured(world, colour, **options):
    return world.open(f"<body style='background:rgb{colour}'>", **options)


def test_many_screenshots_are_paced_under_the_quota(world, background):
    tab = coloured(world, RED)
    at_once = [background(tab.call, "screenshot") for _ in range(5)]
    assert [centre(reply.result()) for reply in at_once] == [RED] * 5
    assert [centre(tab.call("screenshot")) for _ in range(5)] == [RED] * 5


def test_a_background_tab_gives_its_current_pixels_and_the_users_tab_comes_back(world):
    behind, users = coloured(world, RED), coloured(world, BLUE)
    behind.js("document.body.style.background = 'lime'")
    assert centre(behind.call("screenshot")) == GREEN
    assert world.active_tab() == users.id


@pytest.mark.parametrize("when", ["before", "after"])
def test_switching_tabs_mid_capture_never_gives_the_other_tab(world, tripwire, background, when):
    wanted, other = coloured(world, RED), coloured(world, BLUE)
    tripwire.arm("camera.drawn", when)
    call = background(wanted.call, "screenshot")
    assert tripwire.holds(call)
    world.chrome("tabs.update", other.id, {"active": True})
    tripwire.release()
    assert call.result().code == "capture_failed" and "switched" in call.result().text
    assert centre(wanted.call("screenshot")) == RED and world.active_tab() == other.id


def test_a_minimised_window_is_an_error_that_focus_tab_mends(own_world):
    tab = coloured(own_world, RED)
    own_world.chrome("windows.update", own_world.chrome("tabs.get", tab.id)["windowId"], {"state": "minimized"})
    reply = tab.call("screenshot")
    assert reply.code == "window_hidden" and "focus_tab" in reply.text
    tab.ok("focus_tab")
    assert centre(tab.call("screenshot")) == RED


def test_a_target_is_cropped_even_far_down_in_a_frame(world):
    frame = world.site.page("<p style='margin:900px'></p><button style='all:unset;display:block;width:80px;"
                            "height:40px;background:lime' aria-label=Box></button>", host="other.test")  # fmt: skip
    tab = world.open(f"<div style='height:2000px'></div><iframe src={frame}></iframe>")
    [image] = pictures(tab.call("screenshot", target='button "Box"'))
    assert image.size == (80, 40) and image.getcolors() == [(3200, GREEN)]
    assert tab.js("scrollY") == 0


def test_a_text_that_runs_over_several_elements_is_pictured_whole(world):
    tab = world.open("<p style='width:300px;height:40px'><b>Snow</b> is coming</p>")
    [image] = pictures(tab.call("screenshot", target='text "Snow is coming"'))
    assert image.size == (300, 40)


def test_a_very_long_page_is_whole_and_legible_with_its_header_once(tmp_path):
    with World(tmp_path, "--force-device-scale-factor=2", "--window-size=900,1400") as world:
        lines = "".join(f"<div style='height:100px;margin-left:40px'>Line {n}</div>" for n in range(199))
        tab = world.open(
            f"<body style='margin:0'><div style='position:sticky;top:0;height:50px;background:red'></div>{lines}"
            "<div style='height:50px;background:blue'></div><div style='position:fixed;top:60px;width:20px;"
            "height:20px;background:lime'></div><script>scrollTo(0, 700)</script>"
        )
        reply = tab.call("screenshot", fullPage=True)
        column = [image.getpixel((10, y)) for image in pictures(reply) for y in range(image.height)]
        near = lambda colour: sum(all(abs(a - b) < 60 for a, b in zip(p, colour, strict=True)) for p in column)  # noqa: E731
        assert len(column) == 20_000 and "scale 1 " in reply.text
        assert abs(near(RED) - 50) <= 2 and abs(near(BLUE) - 50) <= 2 and abs(near(GREEN) - 20) <= 2
        assert tab.js("[scrollY, document.getAnimations().length]") == [700, 0]


def test_a_picture_too_rich_for_png_comes_as_jpeg(world):
    tab = world.open(
        """<body style="margin:0"><canvas id=c width=780 height=490></canvas><script>const data = new ImageData(780, 490);
        data.data.forEach((_, i) => data.data[i] = i % 4 == 3 ? 255 : Math.random() * 256);
        c.getContext('2d').putImageData(data, 0, 0)</script>"""
    )
    reply = tab.call("screenshot")
    assert len(pictures(reply)) == 1 and reply.images[0]["mimeType"] == "image/jpeg"


def test_an_absolute_header_over_an_apps_own_scroller_is_pictured_once(world):
    tab = world.open(
        """<body style='margin: 0'><main style='height: 100vh; overflow: auto'><div style='height: 250vh; background: lime'></div></main>
        <header style='position: absolute; inset: 0 0 auto; height: 40px; background: red'></header>"""
    )
    column = [
        image.getpixel((9, y)) for image in pictures(tab.call("screenshot", fullPage=True)) for y in range(image.height)
    ]
    assert column[:40] == [RED] * 40 and set(column[40:]) == {GREEN}


def test_a_page_that_has_not_drawn_is_not_pictured(world):
    tab = coloured(world, RED)
    # A transition whose update never ends holds back frames for seconds.
    tab.js("new Promise((began) => document.startViewTransition(() => new Promise(() => began())))")
    tab.js("document.body.style.background = 'lime'")
    reply = tab.call("screenshot")
    assert reply.code == "capture_failed" or centre(reply) == GREEN
