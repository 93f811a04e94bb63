"""What is on the page but out of sight: how it reads, and that no wait takes it for shown."""

import re

import pytest

from tests.harness.world import click

CONTENT = """<h2>Order confirmed</h2><h3><a href=/r>Your receipt</a></h3><a href=/t aria-label="Track parcel">Go</a>
<button title=Print style=width:30px;height:20px></button><label><input type=checkbox> Notify me</label>
<select aria-label=Carrier><option>Post</select><input type=submit value="Order again"><button>Undo</button>
<table aria-label=Parcels><tr><th>Weight<tr><td>2 kg</table>"""
WORDS = ["Order confirmed", "Your receipt", "Track parcel", "Print", "Notify me", "Carrier", "Order again", "Undo"]
TARGETS = ['heading "Order confirmed"', 'button "Print"', 'text "Undo"', 'text "Order confirmed"', "region"]
CLIPPED = "position:absolute;width:1px;height:1px;overflow:hidden;clip:rect(0,0,0,0)"


def is_there(tab, **wanted):
    return not tab.call("wait_for", **wanted, timeoutMs=0).failed


def marked(tab):
    return re.findall(r'\[ref_\d+ [^"\]]+"([\w ]+)"[^\]]* unseen', tab.read())


@pytest.mark.parametrize(
    "away",
    [
        "height:0;overflow:hidden",
        "position:fixed;top:0;left:0;width:300px;transform:translateX(-100%)",
        "position:absolute;left:-100%;width:300px",
        "clip-path:inset(0 0 100% 0)",
        "margin-left:-300px;width:300px",
        "transform:scaleY(0)",
        "position:absolute;transform:scale(0)",
        "position:absolute;width:0;height:0;overflow:hidden",
    ],
)
def test_nothing_in_a_panel_that_is_put_away_ends_a_wait(world, away):
    tab = world.open(
        f"""<button onclick="panel.classList.toggle('away')">Toggle</button><style>.away {{ {away} }}</style>
        <section id=panel class=away aria-label=Outcome>{CONTENT}</section>"""
    )
    waits = [{"text": words} for words in [*WORDS, "Outcome", "Parcels", "Weight"]] + [
        {"target": target} for target in TARGETS
    ]
    assert [wait for wait in waits if is_there(tab, **wait)] == []
    assert {"Track parcel", "Print", "Undo"} <= set(marked(tab))
    tab.act(click('button "Toggle"'))
    assert [wait for wait in waits if not is_there(tab, **wait)] == []
    assert "unseen" not in tab.read()
    ref = re.search(r'(ref_\d+) button "Undo"', tab.read())[1]
    assert "is gone" in tab.act(click('button "Toggle"'), {"action": "wait", "target": ref, "gone": True})


def test_a_folded_heading_is_marked_in_text_and_named_by_the_wait_that_misses_it(world):
    tab = world.open("<p>Cart<div style=height:0;overflow:hidden><h2>Order confirmed</h2><button>Undo</button></div>")
    text = tab.read(mode="text")
    assert "## Order confirmed (unseen)" in text
    assert "Undo (unseen)" in text
    for wait in ({"text": "order confirmed"}, {"target": 'heading "Order confirmed"'}):
        reply = tab.call("wait_for", **wait, timeoutMs=0)
        assert '"Order confirmed"] is on the page, but out of sight' in reply.text


@pytest.mark.parametrize("side", ["left:-300px", "left:100%"])
def test_a_small_drawer_is_put_away_on_either_side(world, side):
    drawer = f"<div style=position:fixed;width:300px;{side}><h2>Order confirmed</h2><button>Close</button></div>"
    tab = world.open(f"<iframe style=width:1400px;border:0 srcdoc='{drawer}'></iframe>")
    assert marked(tab) == ["Order confirmed", "Close"]
    assert not is_there(tab, text="Order confirmed")


def test_what_is_hidden_in_good_faith_is_there(world):
    tab = world.open(
        f"""<h1 style="{CLIPPED}">Dashboard</h1><h2 style=position:absolute;left:-9999px>Sections</h2>
        <div style="{CLIPPED}"><input type=checkbox aria-label=Agree></div>
        <input type=checkbox aria-label=Dark style=opacity:0;width:0;height:0>
        <label><span style=display:block;height:0;overflow:hidden><input type=radio></span>Weekly</label>
        <div style="{CLIPPED};position:fixed"><select aria-label=Size><option>S</select></div>
        <div style=height:0;overflow:hidden><input type=file aria-label=Photo></div>
        <p id=gift>Wrap</p><div style=position:absolute;left:-9999px><input type=checkbox aria-labelledby=gift></div>
        <div style=position:absolute;left:-9999px><h2>Footer</h2></div>
        <button>Cart <span style=position:absolute;left:-9999px><b>three items</b></span></button>
        <a href=/f><span style=float:left>Floats</span></a>
        <button style=width:20px;height:20px><span style="{CLIPPED}">Close</span></button>
        <button>Edit<span style="{CLIPPED}"> order 12</span></button>
        <nav aria-label=Tools style=height:0;overflow:hidden>
        <button aria-label=Help style=position:fixed;bottom:0;width:20px;height:20px></button></nav>"""
    )
    assert marked(tab) == []
    names = ["Dashboard", "Sections", "Agree", "Dark", "Weekly", "Floats", "Close", "Edit order 12", "Tools", "Help"]
    names += ["Size", "Photo", "Footer", "three items"]
    assert [name for name in names if not is_there(tab, text=name)] == []


def test_a_control_that_waits_for_the_focus_or_the_pointer_is_there_but_its_words_are_not(world):
    tab = world.open(
        f"""<a href=#m style="{CLIPPED}">Skip</a><a href=#m style=position:absolute;top:-40px>Jump</a>
        <p>Mail <button style=opacity:0>Archive</button>"""
    )
    assert marked(tab) == ["Skip", "Jump", "Archive"]
    for role, name in [("link", "Skip"), ("link", "Jump"), ("button", "Archive")]:
        assert f'"{name}" unseen] is there' in tab.ok("wait_for", target=f'{role} "{name}"').text
        assert not is_there(tab, text=name)
        assert not is_there(tab, target=f'text "{name}"')


def test_words_that_wait_behind_those_of_a_button_do_not_end_a_wait(world):
    tab = world.open(
        """<button onclick="done.style.height = 'auto'">Copy
        <span id=done style=display:block;height:0;overflow:hidden>Done</span></button>"""
    )
    assert is_there(tab, text="Copy")
    assert not is_there(tab, text="Done")
    assert "is there" in tab.act(click("button"), {"action": "wait", "text": "Done"})


def test_words_folded_in_a_label_or_an_icon_button_do_not_end_a_wait(world):
    tab = world.open(
        """<style>span { display: block; height: 0; overflow: hidden }</style>
        <label>Email address<span>Invalid <b>address</b>.</span><input></label>
        <button style=width:20px;height:20px><span>Copied</span></button>
        <a href=/d style=display:block;width:20px;height:20px><i style=opacity:0>Documents</i></a>"""
    )
    assert is_there(tab, text="Email")
    for wait in ({"text": "Invalid"}, {"text": "Documents"}, {"text": "Copied"}, {"target": 'text "Copied"'}):
        assert not is_there(tab, **wait)
    assert is_there(tab, target='button "Copied"')


def test_the_fields_of_a_faded_dialog_and_a_drawer_in_an_app_are_put_away(world):
    tab = world.open(
        """<div style=opacity:0;pointer-events:none><label><input type=checkbox> Remember</label>
        <select aria-label=Plan><option>Free</select></div>
        <div style=position:relative;height:100vh;overflow:hidden><p>Mail
        <div style=position:absolute;top:0;bottom:0;width:200px;translate:-100%><h2>Filters</h2></div></div>"""
    )
    assert marked(tab) == ["Remember", "Plan", "Filters"]


@pytest.mark.parametrize(
    "page",
    [
        "<table style=width:6000px><tr><td style=width:5500px>First<td>{}</table>",
        "<div style=height:60px;overflow:hidden><p style=height:200px>First</p>{}</div>",
        """<div style=height:300px;overflow:hidden><div style=transform:translate(-400px,-400px);height:2000px>
        <div style=position:absolute>{}</div></div></div>""",
        "<body style=position:fixed;top:-2000px>{}<p style=height:3000px>Last",
        "<div style=transform:scale(.05)>{}</div>",
    ],
)
def test_what_people_can_scroll_pan_or_zoom_to_is_there(world, page):
    tab = world.open(page.format("<h2>Totals</h2><button>Pay</button>"))
    assert is_there(tab, target='button "Pay"')


def test_the_far_side_of_a_very_wide_page_is_read_once_it_is_scrolled_to(world):
    tab = world.open("<table style=width:6000px><tr><td style=width:5500px>First<td>Last <button>Pay</button></table>")
    tab.act({"action": "scroll", "target": 'button "Pay"'})
    assert "Last" in tab.read()
    assert marked(tab) == []


def test_an_entry_of_no_height_is_put_away_unless_it_covers_a_card(world):
    tab = world.open(
        """<style>a { display: block; height: 0; color: transparent }
        .card a::after { content: ""; position: absolute; inset: 0 }</style>
        <ul><li><a href=/w>Workers</a></ul><div class=card style=position:relative>Trip<a href=/t>Open</a></div>"""
    )
    assert not is_there(tab, target='link "Workers"')
    assert is_there(tab, target='link "Open"')
