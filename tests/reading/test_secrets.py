"""A secret is in no reply and no log, wherever the page repeats it."""

import html
import json
import random
import re
import string
from urllib.parse import quote

import pytest

from tests.harness.sampling import SEED
from tests.harness.world import click, fill, press, typing

# Every place from which a page's strings are taken. {s} is the secret, {u} the same in a URL, and {n} a fresh id.
PLACES = [
    "<p>It is {s}, you see",
    "<p style='text-transform:uppercase'>{s}",
    "<p><b>{head}</b><i>{tail}</i>",
    "<p><label>{head}</label>{tail}",
    "<pre>  {s}</pre>",
    "<p><b style='text-decoration:line-through'>{head}</b>{tail}",
    "<a href=/old><s>{head}</s>{tail}</a>",
    "<li>{head}<svg width=9 height=9 fill=red><circle r=9 /></svg>{tail}</li>",
    "<p>{head}<a href=/mention>{tail} said</a>",
    "<p><a href=/start>See {head}</a>{tail}",
    "<h2>{head}<a href=/heading>{tail}</a></h2>",
    "<button>{head}<img alt=Smile width=9 height=9>{tail}</button>",
    "<h2>{s}</h2>",
    "<button>{s}</button>",
    "<button>{padding}{s}</button>",
    "<button aria-label='{s}'>x</button>",
    "<button aria-label='{padding}{padding}{padding}{padding}{padding}...{s}'>x</button>",
    "<button aria-label=Other>{s}</button>",
    "<button title='{s}'></button>",
    "<button title='..............................{s}'>+</button>",
    "<button id='{s}'></button>",
    "<button data-testid='{s}'></button>",
    "<button class='icon-{s}'></button>",
    "<button><img src='/{s}.png'></button>",
    "<p>Press <i class='icon-{s}' style='display:inline-block;width:9px;height:9px'></i> now",
    "<li><svg class='icon-{s}' width=9 height=9 fill=red><circle r=9 /></svg>Late</li>",
    "<svg width=9 height=9><circle r=9 /></svg><span style='position:absolute;clip:rect(0,0,0,0)'>{s}</span>",
    "<button id={n}></button><style>#{n}::before {{ content: '{s}' }}</style>",
    "<button aria-labelledby={n}>x</button><span id={n} hidden>{s}</span>",
    "<button><span style='position:absolute;clip:rect(0,0,0,0)'>{s}</span></button>",
    "<img alt='{s}' width=20 height=20>",
    "<svg width=20 height=20><title>{s}</title></svg>",
    "<label>{s}<input></label>",
    "<input value='{s}'>",
    "<input value='is {s}!'>",
    "<input placeholder='{s}'>",
    "<input aria-label=Hinted placeholder='{s}'>",
    "<input type=submit value='{s}'>",
    "<input list={n}><datalist id={n}><option value='{s}'></datalist>",
    "<textarea>a {s}</textarea>",
    "<div contenteditable>{s}</div>",
    "<select><option>{s}<option>other {s}</select>",
    "<div role=slider aria-valuetext='{s}' aria-label=Level>o</div>",
    "<a href='/{u}'>Path</a>",
    "<a href='/find?q={u}#{u}'>Query</a>",
    "<a href='mailto:{u}@a.test'>Mail</a>",
    "<fieldset><legend>{s}</legend><input></fieldset>",
    "<table><caption>{s}</caption><tr><th>{s}<th>B<tr><td>{s}<td><button>Edit</button><tr><td>x<td><button>Edit</button></table>",
    "<ol><li>{s} <button>Drop</button><li>Other <button>Drop</button></ol>",
    "<nav aria-label='{s}'>Menu</nav>",
    "<ul><li>{padding}{s} <button>Cut</button><li>Other <button>Cut</button></ul>",
    "<div><template shadowrootmode=closed>{s}</template></div>",
    "<iframe title='{s}' src='{frame}?q={u}'></iframe>",
]


def new_secret(chance):
    """Letters and digits that occur nowhere by chance, around a character that URLs encode."""
    letters = lambda: "".join(chance.choices(string.ascii_letters, k=7))  # noqa: E731
    return f"{letters()}7@{letters()}"


def assert_nowhere(secret, world, replies):
    """Not even a piece of it, in any case."""
    pieces = [secret[start : start + 6].lower() for start in (0, len(secret) - 6)]
    logs = world.stack.cli("logs", "-n", "40").stdout + json.dumps(world.stack.records()[-80:])
    for text in [*(reply.text for reply in replies), logs]:
        assert not [line for line in text.splitlines() if any(piece in line.lower() for piece in pieces)]


@pytest.mark.parametrize("where", ["before", "after", "shadow", "frame", "unrendered"])
def test_a_secret_that_the_page_repeats_is_in_no_reply_and_no_log(world, where):
    chance = random.Random(f"{SEED} {where}")
    secret = new_secret(chance)
    field = f"<input type=password aria-label=Word value='{secret}'>"
    frame = world.site.page(f"<p>In a frame: {secret}", host="frame.test")
    words = {"s": secret, "u": quote(secret), "head": secret[:8], "tail": secret[8:], "padding": "pad " * 18}
    # What a document cuts short, only it can keep whole, and it knows only its own fields.
    places = [
        place
        for place in PLACES
        if where != "frame" or not any(cut in place for cut in ("{padding}", "...", "icon-", ".png"))
    ]
    chance.shuffle(places)
    planted = "".join(f"<div>{place.format(**words, n=f'n{n}', frame=frame)}</div>" for n, place in enumerate(places))
    holder = {
        "shadow": f"<div><template shadowrootmode=closed>{field}</template></div>",
        "frame": f"<iframe src={world.site.page(field, host='login.test')}></iframe>",
        "unrendered": f"<div hidden>{field}</div>",
    }.get(where, field)
    body = holder + planted if where == "after" else planted + holder
    tab = world.visit(
        world.site.page(f"<title>{secret}</title>{body}", path=f"/{quote(secret)}") + f"?q={quote(secret)}"
    )

    replies = [tab.ok("read_page", mode=mode, urls="full") for mode in ("tree", "text", "interactive", "csv")]
    assert replies[0].text.count("<hidden>") > len(places)
    rows = re.findall(r'(ref_\d+) button "(?:Drop|Cut)"', replies[0].text)
    named = tab.ref('button "<hidden>"')
    replies += [
        tab.ok("read_page", maxBytes=600),
        tab.ok("read_page", target=named),
        tab.ok("screenshot", target=named),
        tab.ok("find", query="", role="button"),
        tab.ok("wait_for", target=named),
        world.stack.ok("list_tabs"),
        tab.attempt(click(named), click("button")),
        tab.attempt(click('button "Drop"')),
        tab.attempt(fill(tab.ref('combobox value="<hidden>"'), "none such")),
    ]
    tab.js("document.querySelectorAll('ul, ol').forEach((list) => list.remove())")
    replies += [*(tab.attempt(click(ref)) for ref in rows), tab.ok("navigate", history="reload"), tab.ok("close_tab")]
    assert_nowhere(secret, world, replies)


@pytest.mark.parametrize("step", [fill, lambda target, value: typing(value, target)])
def test_a_secret_is_masked_from_the_moment_it_is_typed_and_on_the_pages_that_follow(world, step):
    secret = new_secret(random.Random(f"{SEED} {step.__name__}"))
    wrong = world.site.route(lambda request: request.reply(f"<title>{secret}</title>{html.escape(secret)} is wrong"))
    tab = world.open(
        f"""<p id=old>Hint: {secret}</p><p>{secret[:8]}<a href=/x>{secret[8:]}</a></p>
        <button onclick='old.remove()'>Use {secret}</button>
        <form action={wrong}><input type=password id=p aria-label=Word oninput='echo.textContent = copy.value = value'>
        <input type=hidden name=q id=copy></form><p id=echo></p><input id=other>
        <button onclick="alert(p.value); confirm(p.value); window.open('/' + p.value); other.setCustomValidity(p.value);
          other.reportValidity()">Tell</button>"""
    )
    told = tab.ok("act", steps=[click('button "Use…"'), step('textbox "Word"', secret), click('button "Tell"')])
    for said in ('alert dialog "<hidden>"', "- Hint: <hidden>", "opened tab", "not valid"):
        assert said in told.text
    sent = tab.ok("act", steps=[press("Enter", 'textbox "Word"')])
    assert "<hidden> is wrong" in sent.text
    assert_nowhere(secret, world, [told, sent, tab.ok("read_page"), world.stack.ok("list_tabs")])


def test_a_secret_cut_by_an_icon_is_not_put_together_in_csv_and_cells_are_not_taken_for_one(world):
    tab = world.open(
        """<input type=password value=hunter22><table><tr><th>A<th>B
        <tr><td>Is hun<svg width=9 height=9 fill=red><circle r=9 /></svg>ter22 or hunter<a href=/x>22!</a><td>1
        <tr><td>hunter<td>22</table>"""
    )
    rows = tab.ok("read_page", mode="csv").text
    assert "Is <hidden><hidden> or <hidden><hidden>!,1\nhunter,22" in rows


def test_the_words_around_a_secret_in_pieces_stay(world):
    tab = world.open("<input type=password value=hunter22><h2>The hun<a href=/x>t</a>er22 test text</h2>")
    assert '"The <hidden> test text"' in tab.read() and 'link "<hidden>"' in tab.read()


def test_a_secret_cannot_be_found_out_piece_by_piece(world):
    tab = world.open("<p>Yours is open sesame now<input type=password value='open sesame'>")
    assert tab.call("wait_for", target='text "is open"', timeoutMs=0).code == "wait_timeout"
    assert tab.call("wait_for", text="open ses", timeoutMs=0).code == "wait_timeout"
    assert "no line holds" in tab.ok("find", query="sesame").text


def test_a_name_that_holds_one_secret_does_not_match_for_another(world):
    tab = world.open(
        "<input type=password value=staging><input type=password value=production><button>Revoke staging</button>"
    )
    assert tab.attempt(click('button "Revoke production"')).code == "target_not_found"
    assert tab.call("wait_for", text="Revoke production", timeoutMs=0).code == "wait_timeout"
    assert tab.act(click('button "Revoke staging"')).startswith('1. click button "Revoke <hidden>": ok')


def test_a_password_that_is_a_common_word_does_not_put_its_form_out_of_reach(world):
    tab = world.open("<label>Password<input type=password></label><label>Confirm password<input type=password></label>")
    tab.act(fill('textbox "Password"', "password"), fill('textbox "Confirm password"', "password"))
    assert tab.call("wait_for", text="Confirm password", gone=True, timeoutMs=0).code == "wait_timeout"


@pytest.mark.parametrize("name", ["user[password]", "password1", "passphrase", "api_key", "userPin", "access_token"])
def test_one_word_list_marks_fields_and_the_urls_that_their_forms_leave(world, name):
    # Too short to be masked by its value.
    tab = world.open(f"<form><input name='{name}' value=zq9x><input name=city value=Bern><button>Go</button></form>")
    assert "zq9x" not in tab.read()
    sent = tab.act(click("button"))
    assert "=<hidden>&city=Bern" in sent and "zq9x" not in sent + world.stack.ok("list_tabs").text


@pytest.mark.parametrize("box", ["<input value={}>", "<span><input aria-label='Digit {0}' value={0}></span>-"])
def test_a_code_in_boxes_is_masked_without_maxlength(world, box):
    reading = world.open(f"<div>{''.join(map(box.format, '481923'))}</div><p>Code 481923").read()
    assert reading.count("value=<hidden>") == 6 and "481923" not in reading


@pytest.mark.parametrize(
    "page",
    [
        "<ul>" + "<li>Milk <input value=2>" * 5 + "</ul>",
        "<table><tr>" + "<td><input value=2>" * 5 + "</table>",
        "<div>" + "".join(f"<input aria-label='Week {n}' value=2>" for n in range(5)) + "</div>",
        "<div>" + "".join(f"<input placeholder={size} value=2>" for size in ("XS", "S", "M", "L", "XL")) + "</div>",
    ],
)
def test_quantities_are_not_taken_for_a_code(world, page):
    assert world.open(page).read().count('value="2"') == 5


def test_a_field_of_tags_is_no_secret_for_being_called_tokens_in_the_markup(world):
    tab = world.open(
        """<input role=combobox id=form-token-input aria-label=Tags value=holidays><p>On holidays</p>
        <input role=combobox aria-label='Access token' value=abcdefgh><input id=token value=stuvwxyz>
        <input role=combobox name=cvv value=123><input role=combobox aria-label=Mine name=api_token value=ijklmnop>"""
    )
    assert tab.read().count("holidays") == 2 and tab.read().count("value=<hidden>") == 4
