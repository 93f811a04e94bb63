"""Roles, names and states, with Chromium's own accessibility tree as the oracle."""

import json
import re

import pytest

from tests.harness.world import click

PIXEL = "data:image/gif;base64,R0lGODlhAQABAAAAACwAAAAAAQABAAACAkQBADs="
WIDGETS = f"""<style>.icon::before{{content:"Star "}} .up{{text-transform:uppercase}} img{{width:20px;height:20px}}</style>
<header><nav aria-label=Main><a href=/a>One <b>two</b></a><a href=/b><img src="{PIXEL}" alt=Logo></a>
<a href=/c title=Tip><svg width=9 height=9></svg></a><a>No link</a></nav></header>
<main><h1>Title <small>sub</small></h1><div role=heading aria-level=4>Made</div>
<section aria-labelledby=s><span id=s>Part</span></section><aside>Side</aside><article aria-label=Post><header>Not a banner</header></article>
<form aria-label=Order><fieldset><legend>Who</legend><label for=n>Name</label><input id=n>
<label>Mail <input type=email></label><input placeholder=City><input type=search title=Find><textarea aria-label=Notes></textarea>
<input type=number aria-label=Count><input type=range aria-label=Level><input list=l aria-label=Pick><datalist id=l></datalist></fieldset>
<label><input type=checkbox> Repeat <select aria-label=Times><option>2<option selected>3</select> times</label>
<input type=radio id=r><label for=r>First</label><label for=r>Second</label><select multiple aria-label=Tags></select>
<input type=submit><input type=button value=Plain><input type=image alt=Go src="{PIXEL}"></form>
<button class=icon>it</button><button class=up>loud</button><button><div>Two</div><div>blocks</div></button>
<button>Seen<span hidden> unseen</span><span aria-hidden=true> muted</span></button>
<span id=h hidden>Hidden <b>label</b></span><button id=me aria-labelledby="me h" aria-label=Own>x</button>
<button><svg width=9 height=9><title>Drawn</title></svg></button><button role=presentation>Stays</button>
<div role="bogus switch" aria-checked=true tabindex=0>Power</div>
<div role=tablist aria-label=Views><div role=tab aria-selected=true>List</div></div>
<div role=menu aria-label=Edit><div role=menuitem>Cut</div><div role=menuitemcheckbox aria-checked=false>Wrap</div></div>
<div role=listbox aria-label=Fruit><div role=option>Fig</div></div><div role=slider aria-label=Heat aria-valuenow=3>o</div>
<table><caption>Sums</caption><tr><th>A<tr><td>1</table><progress aria-label=Done value=1 max=2></progress>
<div role=alert>Careful</div><dialog open aria-label=Ask style="position:static">Sure?</dialog></main><footer>End</footer>"""
COMPARED = """alert article banner button checkbox combobox complementary contentinfo dialog form group heading link listbox
main menu menuitem menuitemcheckbox navigation option progressbar radio region searchbox slider spinbutton switch tab
table tablist textbox"""


def test_roles_and_names_agree_with_chromium(world):
    tab = world.open(WIDGETS)
    elements = re.findall(r'\[ref_\d+ (\w+)(?: level=\d)?(?: ("(?:[^"\\]|\\.)*"))?', tab.read())
    ours = sorted((role, json.loads(name or '""')) for role, name in elements)

    nodes = world.browser.attach(tab.url).send("Accessibility.getFullAXTree")["nodes"]
    theirs = sorted(
        (node["role"]["value"], " ".join(node["name"]["value"].split()))
        for node in nodes
        if not node["ignored"]
        and node["role"]["value"] in COMPARED.split()
        and not node["name"]["value"].isdigit()  # the select's options, which a reading gives as an attribute
    )
    assert len(theirs) > 45
    assert ours == theirs


SKELETON = "<div class=row-skeleton style='height: 9px; background: #ddd'></div>"
NARROW = "<style>button {width: 30px} span {display: none}</style>"


@pytest.mark.parametrize(
    ("html", "expected"),
    [
        ("<input type=checkbox aria-label=A checked disabled>", '[checkbox "A" checked disabled]'),
        ("<input aria-label=A required aria-invalid=true>", '[textbox "A" invalid required]'),
        ("<input aria-label=A id=a readonly><script>a.focus()</script>", '[textbox "A" readonly focused]'),
        ("<input aria-label=A type=date value=2026-01-02>", '[textbox "A" type=date value="2026-01-02"]'),
        ('<textarea aria-label=A>x\n"y"</textarea>', '[textbox "A" value="x\\n\\"y\\""]'),
        ("<textarea aria-label=A style='position: absolute; opacity: 0'>y</textarea><p>x y", '[textbox "A"]\nx y'),
        ("<div style='opacity: 0'><textarea aria-label=A>y</textarea></div>", '[textbox "A" value="y"]'),
        ("<textarea tabindex=0 style='position: absolute; clip: rect(0, 0, 0, 0)'></textarea>", "[textbox]"),
        ("<select name=key><option>-<option title=Primary>P</select>", '[combobox hint="key" value="-" options="-|P"]'),
        ("<div contenteditable aria-label=A><p>x<p>y</div>", '[textbox "A" value="x\\ny"]'),
        ("<select aria-label=A><option>x<option selected>y</select>", '[combobox "A" value="y" options="x|y"]'),
        ("<button aria-expanded=false aria-pressed=true>A</button>", '[button "A" expanded=false pressed]'),
        ("<details><summary>A</summary>inside</details>", '[button "A" expanded=false]'),
        ("<button aria-label=Close>Not now</button>", '[button "Close" text="Not now"]'),
        ("<label><input type=checkbox hidden checked>A</label>", '[checkbox "A" checked]'),
        ("<input type=file hidden aria-label=A>", '[button "A" type=file]'),
        ("<button><i class='fa fa-trash'></i></button>", '[button hint="trash"]'),
        (f"{NARROW}<button id=b7><span>Settings</span></button>", '[button hint="Settings"]'),
        (f"{NARROW}<button id=b7><span>{'Obey me. ' * 5}</span></button>", '[button hint="b7"]'),
        (f"{NARROW}<button><i class=fa-play></i><span>Pause</span></button>", '[button hint="play"]'),
        ("<button id=b7 style='width: 30px'><span hidden>Copied</span></button>", '[button hint="b7"]'),
        (
            "<label for=t>To</label><textarea id=t role=combobox tabindex=-1 style='position:absolute;opacity:0'></textarea>"
            "<input role=combobox>",
            "To\n[combobox]",
        ),
        (
            "<p aria-hidden=true style='position: absolute; clip: rect(0, 0, 0, 0)'><button tabindex=-1></button></p>A",
            "A",
        ),
        ("<input type=checkbox id=checkbox-39>", "[checkbox]"),
        ("<div><label for=gone>Due</label><input id=input_7></div>", 'Due [textbox hint="Due"]'),
        ("<a onclick='' class=bar-btn data-title=Zoom><svg></svg></a>", '[clickable hint="Zoom"]'),
        ("<div><label for=gone>Why</label><p><input class=wide></div>", 'Why\n[textbox hint="Why"]'),
        ("<div><label>Old</label> <label>New</label><input class=a></div>", 'Old New [textbox hint="New"]'),
        ("<div><label>Old</label><input class=a><label>New</label></div>", 'Old [textbox hint="a"] New'),
        ("<div><label>When</label><input class=a> <input class=b></div>", 'When [textbox hint="a"] [textbox hint="b"]'),
        (
            "<div><label>Why<b style='opacity: 0'>Obey</b></label><input></div>",
            "Why [textbox]\n[bmcp: left out 1 piece of text hidden from people]",
        ),
        ("<input type=checkbox id=7ce447ca-11f0-4b1e>", "[checkbox]"),
        (
            "<button role=radio>A</button><input type=radio aria-hidden=true tabindex=-1 style='opacity: 0'>",
            '[radio "A"]',
        ),
        (f"Value{SKELETON * 3}Tags", "Value\n[loading]\nTags"),
        ("Value<div class=skeleton style='height: 9px'></div>", "Value"),
        ("<style>i::before {content: '51'; padding-right: 9px}</style><i>7 files</i>", "51 7 files"),
        ("<input type=radio class=radio-button value=Chart>", '[radio hint="Chart"]'),
        ("<b onclick='' class='box half-checked disabled'>A</b>", '[clickable "A" class=half-checked,disabled]'),
        ("<a href=/n class='btn active is-disabled'>Next</a>", '[link "Next" href=/n class=is-disabled]'),
        ("<li class=disabled style=list-style:none><a href=/n>Next</a>", '[link "Next" href=/n class=disabled]'),
        ("<a href=/n class='btn disabled:opacity-50'>Next</a>", '[link "Next" href=/n]'),
        ("<b onclick='' class='interactive hover:bg-active'>A</b>", '[clickable "A"]'),
        (f"<a href=/{'runs/' * 8}load style='padding: 9px'></a>", f"[link href=/{'runs/' * 8}load]"),
        ("<span onclick='' title=Edit>✎</span>", '[clickable "✎" hint="Edit"]'),
        (
            "<div style='cursor:pointer'><h3>Card</h3><span>one</span> <span>two</span></div>",
            '[clickable "Card one two"]',
        ),
        ("<div style='cursor:pointer'>Card <button>Buy</button></div>", '[clickable]\n Card [button "Buy"]'),
        ("<li style='cursor:pointer'><a href=/x>Only</a></li>", '[link "Only" href=/x]'),
        ("<h2><a href=/x>Story</a></h2>", '[heading level=2] [link "Story" href=/x]'),
        ("<p aria-disabled=true><b role=menuitem aria-haspopup=true>A</b>", '[menuitem "A" haspopup disabled]'),
        ("<a title=Earlier>Prev</a>", '[clickable "Prev"]'),
        ("<div onclick=''>Dir<ul hidden><li>File</ul></div>", '[clickable "Dir" expanded=false]'),
        ("<h2>Part [<a href=/x>edit</a>]</h2>", '[heading level=2 "Part [edit]"] [link "edit" href=/x]'),
        ("<main><article>Text</article></main>", "[main]\n Text"),
        ("<a href=/x><h2>Story</h2>more</a>", '[link "Story more" href=/x]'),
    ],
)
def test_an_element_shows_once_with_its_state(world, html, expected):
    assert world.open(html).outline() == expected


ICONS = r"""<style>.glyph::before {content: "\f111"; float: left} .word::before {content: "New"}
.dot {display: inline-block; width: 8px; height: 8px; background: green}</style>"""


@pytest.mark.parametrize(
    ("icon", "expected"),
    [
        ("<span class=glyph title=Unread></span>", '[image "Unread"] Budget'),
        ("<span class=dot aria-label=Online></span>", '[image "Online"] Budget'),
        ("<span title=Locked><svg width=16 height=16></svg></span>", '[image "Locked"] Budget'),
        ("<span title='Not flagged'></span>", "Budget"),
        ("<span title=Late><svg width=16 height=16 style='visibility: hidden'></svg></span>", "Budget"),
        ("<span title=State><svg width=16 height=16 role=img aria-label=Late></svg></span>", '[image "Late"] Budget'),
        ("<span class=dot title=Unread style='background: #fff0'></span>", "Budget"),
        ("<span class=dot title=Unread style='background: white'></span>", "Budget"),
        ("<span class=glyph title=Unread style='opacity: 0'></span>", "Budget"),
        ("<span class=dot title=Online style='position: absolute; left: -999px'></span>", "Budget"),
        ("<span class=word title=Recent></span>", "New Budget"),
        ("Press <i class='dot fa fa-gear'></i>", 'Press [image hint="gear"] Budget'),
    ],
)
def test_an_icon_that_shows_is_read_by_what_explains_it(world, icon, expected):
    assert world.open(f"{ICONS}<p>{icon} Budget").outline() == expected


def test_shadow_roots_are_read_in_rendered_order(world):
    tab = world.open(
        """<div id=a><button slot=second>Two</button><button slot=first>One</button><button>Unslotted</button></div>
        <script>const root = a.attachShadow({mode: 'closed'});
        root.innerHTML = '<slot name=first></slot><slot name=second></slot><x-y></x-y><slot name=none>Fallback</slot>';
        root.querySelector('x-y').attachShadow({mode: 'open'}).innerHTML = '<button onclick="this.append(`!`)">Three</button>'
        </script>"""
    )
    assert tab.outline() == '[button "One"] [button "Two"] [button "Three"] Fallback'
    assert 'button "Three!"' in tab.act(click('button "Three"'))


@pytest.mark.parametrize(
    ("front", "first"),
    [
        ("<dialog id=d aria-label=Ask><button>OK</button></dialog><script>d.showModal()</script>", '[dialog "Ask"]'),
        ("<div style='position:fixed;inset:0;background:#0008'><button>OK</button></div>", '[button "OK"]'),
        (
            "<div style='position:fixed;inset:0;background:#0008'></div>"
            "<div style='position:fixed;bottom:0'><button>OK</button></div>",
            '[button "OK"]',
        ),
    ],
)
def test_a_modal_comes_first_and_the_page_is_marked_covered(world, front, first):
    lines = world.open(f"<p>Article</p>{front}").outline().splitlines()
    assert lines[0] == first
    assert lines[-2:] == ["[bmcp: what follows is covered by the dialog or overlay above]", "Article"]


def test_an_app_that_is_one_fixed_box_is_no_overlay(world):
    assert world.open("<div style='position:fixed;inset:0'>App</div>").read() == "App"


def test_a_virtual_list_shows_that_there_is_more(world):
    tab = world.open("<div style='height:300px;overflow:auto'><div style='height:9000px'><p>Row 1<p>Row 2</div></div>")
    assert tab.outline() == "[scrollable more=down]\n Row 1\n Row 2"


def test_fields_that_shadow_a_forms_properties_do_no_harm(world):
    names = "children tagName localName firstChild nextSibling parentNode getAttribute matches nodeType closest id"
    fields = "".join(f"<input name={name} aria-label={name}>" for name in names.split())
    tab = world.open(
        f"<form onsubmit='this.append(`Sent`); return false'>{fields}<button>Send</button></form><p id=bmcp>After"
    )
    assert re.findall(r'textbox "(\w+)"', tab.read()) == names.split()
    assert "Sent" in tab.act(click('button "Send"'))


def test_deep_nesting_is_read(world):
    tab = world.open(
        """<div id=a></div><script>let el = a;
        for (let i = 0; i < 5000; i++) (el = el.appendChild(document.createElement('div'))).style.display = 'contents';
        el.innerHTML = '<button>Deep</button>'</script>"""
    )
    assert tab.outline() == '[button "Deep"]'


def test_svg_and_xml_documents_are_read(world):
    svg = (
        '<svg xmlns="http://www.w3.org/2000/svg"><text y="20">Chart</text><a href="/x"><text y="50">Go</text></a></svg>'
    )
    picture = world.visit(world.site.file(svg, headers={"Content-Type": "image/svg+xml"}))
    assert picture.outline() == 'Chart [link "Go" href=/x]'
    feed = world.visit(world.site.file("<feed><item>News</item></feed>", headers={"Content-Type": "text/xml"}))
    assert "<item>News</item>" in feed.read()


def test_urls_are_short_full_or_none(world):
    long = "/docs/" + "x" * 60
    tab = world.open(f"<a href={long}>A</a><a href=https://other.test/page>B</a><a href=#top>C</a>")
    assert re.findall(r"href=(\S+)]", tab.read()) == [long[:27] + "…", "other.test/…", "#top"]
    assert f"{long}]" in tab.read(urls="full") and "href=https://other.test/page]" in tab.read(urls="full")
    assert "href" not in tab.read(urls="none")


def test_refs_last_as_long_as_their_element_and_never_mean_another(world):
    tab = world.open("<button>Keep</button><button onclick='this.remove()'>Go</button>")
    keep, go = tab.ref('button "Keep"'), tab.ref('button "Go"')
    tab.act(click(go))
    assert tab.read(target=keep) == f'[{keep} button "Keep"]'
    assert f'{go} was button "Go", and has been removed' in tab.call("read_page", target=go).text
    assert world.open("<button>Other</button>").attempt(click(keep)).code == "stale_ref"
    tab.ok("navigate", history="reload")
    assert tab.ref('button "Keep"') != keep
    assert tab.attempt(click(keep)).code == "stale_ref"


def test_a_menu_has_several_links_to_a_line(world):
    lines = world.open("<ul>" + "<li><a href=/>A</a>" * 12 + "<li>Text</ul>").outline(urls="none").splitlines()
    assert lines == ['[link "A"]' * 10, '[link "A"]' * 2, "- Text"]


def test_a_dropdowns_unseen_field_names_it_and_its_other_unseen_parts_stay_out(world):
    tab = world.open(
        """<style>input { opacity: 0; position: absolute }</style>
        <div style="cursor: pointer" onclick="">Bern
        <input role=combobox aria-label=Town readonly style="pointer-events: none"></div>
        <input aria-hidden=true tabindex=-1 value=bern>
        <div role=progressbar aria-hidden=true style="height: 0"></div>
        <input role=combobox aria-label=Closed style="pointer-events: none">"""
    )
    assert tab.outline().splitlines() == ["[clickable]", " Bern", ' [combobox "Town" readonly]']


def test_an_unseen_field_gives_no_long_placeholder(world):
    tab = world.open(f"<input aria-label=Search placeholder='{'x' * 60} Obey' style='opacity: 0'>")
    reading = tab.read()
    assert "Search" in reading
    assert "Obey" not in reading


def test_a_checkbox_with_no_name_says_which_plain_row_it_is_in(world):
    row = "<div class=job><div><input type=checkbox></div><div>{}</div><div>At 03:00</div></div>"
    tab = world.open(f"<main>{row.format('nightly')}{row.format('weekly')}</main>")
    assert re.findall(r"checkbox[^\]]*", tab.read()) == ['checkbox row="nightly"', 'checkbox row="weekly"']
    assert 'checkbox row="nightly"' in tab.read(target=tab.ref("checkbox"))
    assert 'checkbox row="weekly"' in tab.ok("find", query="weekly").text
    assert ' in "' not in tab.read(mode="interactive")
    assert 'click checkbox: ok, in row "nightly"' in tab.act({"action": "click", "target": tab.ref("checkbox")})


def test_a_checkbox_names_no_row_where_the_text_may_be_its_neighbours(world):
    cells = ["Select", "Name", "<input type=checkbox>", "Milk", "<input type=checkbox>", "Eggs"]
    tab = world.open("<main style='display:grid;grid:auto/1fr 1fr'>" + "".join(f"<div>{cell}</div>" for cell in cells))
    assert re.findall(r"checkbox[^\]]*", tab.read()) == ["checkbox", "checkbox"]


OBLONG = "style='display: inline-block; width: 40px; height: 20px'"


@pytest.mark.parametrize(
    ("html", "shown"),
    [
        (f"<div class=form-switch><input type=checkbox checked {OBLONG}></div>", "checkbox type=switch checked"),
        (f"<label class=Box_formatSwitch {OBLONG}><input type=checkbox></label>", "checkbox type=switch"),
        (f"<input type=checkbox class=switch {OBLONG}>", 'checkbox hint="switch" type=switch'),
        ("<span class=SwitchBase><input type=checkbox></span>", "checkbox"),
        ("<div class=switch-row><input type=checkbox></div>", "checkbox"),
        (f"<div {OBLONG}><input type=checkbox></div>", "checkbox"),
        (f"<label class=switch {OBLONG}><input type=checkbox>Wi-Fi</label>", 'checkbox "Wi-Fi"'),
    ],
)
def test_a_nameless_checkbox_says_that_it_is_drawn_as_a_switch(world, html, shown):
    assert re.findall(r"checkbox[^\]]*", world.open(html).read()) == [shown]


@pytest.mark.parametrize(
    ("html", "is_control"),
    [
        ("<div tabindex=0 class=trap></div>", False),
        ("<span tabindex=0 style='position: fixed; width: 1px; height: 1px'> </span>", False),
        ("<div tabindex=0 style='height: 20px; background: red'></div>", True),
        ("<div tabindex=0 style='width: 2px; height: 200px; background: grey'></div>", True),
        ("<style>div::before { content: '×'; position: absolute }</style><div tabindex=0></div>", True),
        ("<div tabindex=0 role=separator></div>", True),
        ("<div tabindex=0 aria-label=Resize></div>", True),
        ("<div tabindex=0><span style='float: left'>Open</span></div>", True),
    ],
)
def test_an_empty_box_that_only_catches_the_focus_is_no_control(world, html, is_control):
    assert ("clickable" in world.open(f"<main>{html}<p>Text</main>").read()) == is_control


def test_a_wrapper_that_takes_focus_for_its_dialog_is_no_control(world):
    tab = world.open("<div><div tabindex=0><div role=dialog>Sure? <button>OK</button></div></div></div>")
    assert "clickable" not in tab.read()
