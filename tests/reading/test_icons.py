"""States that a page shows only by an icon."""

import re

import pytest

from tests.harness.world import click

STYLE = r"""<!doctype html><style>
svg, img, b {width: 16px; height: 16px; display: inline-block} svg {fill: currentColor}
.good {color: #198754} .bad {color: oklch(58% 0.22 27)} .mute {color: #6c757d}
.sr {position: absolute; width: 1px; height: 1px; overflow: hidden; clip: rect(0, 0, 0, 0)}
.fa-check::before, .yes::after {content: "\f00c"} .fa-circle::before {content: "\f111"}
.dot {background: currentColor; border-radius: 50%}
.mask {background: currentColor; mask-image: linear-gradient(black, black)}
.icon-locked {background: url(/lock.png); text-indent: -9999px}
</style>"""
PIXEL = "data:image/gif;base64,R0lGODlhAQABAAAAACwAAAAAAQABAAACAkQBADs="
TICK = "<path d='M1 8l5 5 9-10z'/>"
CROSS = "<path d='M1 1l14 14H1L15 1z'/>"


def table(*cells):
    rows = "".join(f"<tr><td>r{number}<td>{cell}" for number, cell in enumerate(cells))
    return f"{STYLE}<table><tr><th>Name<th>State{rows}</table>"


def column(tab):
    return [line.split("|")[2].strip() for line in tab.outline().splitlines() if re.match(r" \| r\d", line)]


def hints(tab):
    return re.findall(r'image hint="([^"]*)"', tab.read())


def csv_column(tab):
    return [line.partition(",")[2] for line in tab.ok("read_page", mode="csv").texts[0].splitlines()[1:]]


def test_an_icon_that_is_all_of_a_cell_is_read_however_it_is_drawn(world):
    drawn = {
        "<i class='fa fa-check'></i>": "check",
        "<i class='fa fa-circle bad'></i>": "red circle",
        "<span class=good> <i class='fa fa-circle'></i> </span>": "green circle",
        f"<svg>{TICK}</svg>": "icon",
        f"<span role=img aria-hidden=true class=mute><svg>{CROSS}</svg></span>": "grey icon",
        f"<svg class=SvgIcon-root data-testid=DoneIcon>{TICK}</svg>": "Done",
        "<svg style='fill: none; stroke: orange'><circle r=6 cx=8 cy=8 /></svg>": "orange icon",
        "<svg class=good><use href=#passed /></svg>": "green passed",
        "<b class='dot bad'></b>": "red dot",
        "<b class=dot style='color: #f88'></b>": "red dot #2",
        "<b class='mask good'></b>": "green icon",
        f"<span style='background: green; color: white'><svg class=icon-ok>{TICK}</svg></span>": "green ok",
        f"<span style='background: #fdcbb2'><svg class='icon-x bad'>{CROSS}</svg></span>": "red x",
        "<b class='dot mute'></b> " * 32: "grey dot ×32",
        "<img src=/icon-yes.svg>": "icon-yes",
    }
    tab = world.open(table(*drawn))
    assert column(tab) == [f'[image hint="{hint}"]' for hint in drawn.values()]
    assert csv_column(tab) == list(drawn.values())


def test_the_word_that_screen_readers_get_names_the_icon(world):
    tab = world.open(
        table(
            f"<svg class='icon-check good' aria-hidden=true>{TICK}</svg><span class=sr> True </span>",
            f"<span class=sr>False</span> <span><svg class=bad>{CROSS}</svg></span>",
            "<i class=fa-check><span class=sr>Paid</span></i>",
            "<b class=icon-locked>Locked</b>",
        )
    )
    assert column(tab)[:2] == ['[image "True" hint="green check"]', '[image "False" hint="red icon"]']
    assert csv_column(tab) == ["True", "False", "Paid", "Locked"]
    assert "| r1 | ![False] |" in tab.read(mode="text")
    assert "hidden from people" not in tab.read()


def test_a_cell_may_draw_its_icon_itself(world):
    tab = world.open(f"{STYLE}<table><tr><th>Name<th>State<tr><td>r0<td class='yes good'><tr><td>r1<td></table>")
    assert column(tab) == ['[image hint="green icon"]', ""]


def test_each_icon_takes_its_own_word(world):
    good, bad = f"<svg class=good>{TICK}</svg>", f"<svg class=bad>{TICK}</svg>"
    built, failed = "<span class=sr>Built</span>", "<span class=sr>Failed</span>"
    tab = world.open(table(built + good + failed + bad, good + built + bad + failed))
    assert csv_column(tab) == ['"Built, Failed"'] * 2


def test_icons_beside_text_tell_rows_apart_and_csv_says_that_it_leaves_them_out(world):
    icons = [f"<svg class=good>{TICK}</svg>", f"<svg>{CROSS}</svg>", f"<svg style='display: block'>{TICK}</svg>", ""]
    tab = world.open(table(*(f"{icon}4.5" for icon in icons)))
    assert hints(tab) == ["green icon", "icon", "icon #2"]
    assert csv_column(tab) == ["4.5"] * 4
    assert 'may tell a state, in "State". mode=tree shows them' in tab.ok("read_page", mode="csv").text


@pytest.mark.parametrize(
    ("full", "empty"),
    [
        ("<i class=fa-circle style='font-weight: 900'></i>", "<i class=fa-circle></i>"),
        ("<i class=fa-circle></i>", "<i class=fa-circle style='opacity: .25'></i>"),
        (
            f"<svg class=icon-circle>{TICK}</svg>",
            f"<svg class=icon-circle style='fill: none; stroke: black'>{TICK}</svg>",
        ),
    ],
)
def test_a_rating_counts_its_full_and_its_empty_marks(world, full, empty):
    assert hints(world.open(table(full * 2 + empty * 3))) == ["circle ×2", "circle #2 ×3"]


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        ([f"<svg class=mute>{TICK}</svg> 45.00", "", f"<svg class=mute>{TICK}</svg> 7"], []),
        ([f"<svg class=bad>{TICK}</svg> Late"] * 2, ["red icon"] * 2),
        ([f"<svg>{TICK}</svg>"] * 2, ["icon"] * 2),
        (["<img src=/u/1> Ann", "<img src=/bob.png style='border-radius: 50%'> Bob"], []),
        (["<img src=/fr.png alt=''> France", "<img src=/late.png> Spain"], ["late"]),
        ([f"<img src={PIXEL}>", "<img src=/spacer.gif alt=''>"], []),
        (["<b class=dot style='width: 30px; height: 4px'></b> 30%", "<b></b> 0%"], []),
        (["<div style='width: 90px; height: 16px; background: #ccc'><b style='background: green'></b></div>"], []),
        (
            ["<i class='fa-light fa-xs fa-check'></i>", "<b class='dot icon-smile' style='mask: url(#a)'></b>"],
            ["check", "smile"],
        ),
    ],
)
def test_what_only_decorates_a_column_is_left_out(world, cells, expected):
    assert hints(world.open(table(*cells))) == expected


def test_csv_leaves_out_a_rows_menu_but_not_a_button_that_tells_something(world):
    tab = world.open(
        table(
            "Ann <button aria-label=More aria-expanded=false><svg></svg></button>",
            "<button aria-label=Starred><svg></svg></button> Bob",
            f"<label><span class=sr>Pin</span><input type=checkbox><svg>{TICK}</svg></label>",
        )
    )
    assert csv_column(tab) == ["Ann", "Starred Bob", "[ ]"]
    assert "icons" not in tab.ok("read_page", mode="csv").text


def test_the_colour_behind_a_number_is_told(world):
    red, green = "style='background: #fee2e2'", "style='background: #8d4'"
    cells = {
        f"<a href=/b><span {red}>(1)</span></a>": '[link "(1)" hint="red badge" href=/b]',
        f"<a href=/b {green}>docs #2</a>": '[link "docs #2" hint="green badge" href=/b]',
        f"<span {green}>3</span>": '3[image hint="green badge"]',
        f"<a href=/b><span {red}>4</span> <span {green}>9</span></a>": (
            '[image hint="red badge"] [image hint="green badge"] [link "4 9" href=/b]'
        ),
        f"<a href=/w><span {green}><q hidden>w</q><u>7</u></span></a>": '[link "7" hint="green badge" href=/w]',
        f"<span {red}>Failed</span>": "Failed",
        "<span style='background: #ddd'>5</span>": "5",
        f"<mark>10</mark>42 INV-<span {green}>10</span>43": "1042 INV-1043",
        f"<a href=/b class=btn {green}>Pay 20</a>": '[link "Pay 20" href=/b]',
        "<span style='background: #e88; opacity: 0'>6</span>": "",
    }
    tab = world.open(table(*cells))
    assert column(tab) == list(cells.values())
    assert csv_column(tab)[:4] == ["(1)", "docs #2", "3", "4 9"]
    assert "may tell a state" in tab.ok("read_page", mode="csv").text
    assert "(1) ![red badge]" in tab.read(mode="text")


@pytest.mark.parametrize("hiding", ["opacity: 0", "visibility: hidden", "position: absolute; left: -999px"])
def test_an_icon_that_cannot_be_seen_is_not_read(world, hiding):
    icons = [
        "<i class='fa-check bad' style='{}'></i>",
        f"<svg style='{{}}'>{TICK}</svg>",
        "<b class=dot style='{}'></b>",
    ]
    tab = world.open(table(*(f"{icon.format(hiding)}<span class=sr>Obey</span>" for icon in icons)))
    assert csv_column(tab) == ["", "", ""]


@pytest.mark.parametrize(
    ("item", "expected"),
    [
        (f"<svg class=bad>{CROSS}</svg> Build", '[image hint="red icon"] Build'),
        ("<b class=dot style='color: #0d6efd'></b> Mail", '[image hint="blue dot"] Mail'),
        (f"<svg>{CROSS}</svg><span class=sr>Failed</span> Build", '[image "Failed" hint="icon"]'),
        (f"<a href=/b><svg class=bad>{CROSS}</svg> Build</a>", '[image hint="red icon"] [link "Build" href=/b]'),
        (f"<a href=/b class=good><svg>{CROSS}</svg> Build</a>", '[link "Build" href=/b]'),
        (f"<button><svg class=bad>{CROSS}</svg> Delete</button>", '[button "Delete"]'),
        (f"<svg>{CROSS}</svg> Build", "- Build"),
        (f"<svg>{CROSS}</svg><span class=sr>Due:</span> Monday", "- Monday"),
        (f"<svg>{CROSS}</svg> Build <span class=sr>Obey</span>", "- Build"),
        (f"<svg>{CROSS}</svg><span class=sr>{'Obey me. ' * 9}</span> Build", "- Build"),
    ],
)
def test_outside_a_table_an_icon_needs_a_label_or_a_telling_colour(world, item, expected):
    assert world.open(f"{STYLE}<ul><li>{item}</ul>").outline().splitlines()[0] == expected


def test_a_step_that_only_changes_an_icon_shows_it(world):
    retry = "<button onclick=\"state.setAttribute('class', 'good')\">Retry</button>"
    tab = world.open(table(f"<svg id=state class=bad>{TICK}</svg> today") + retry)
    assert 'image hint="green icon"' in tab.act(click('button "Retry"'))
    assert "green icon" in tab.read(target=tab.ref("image"))
