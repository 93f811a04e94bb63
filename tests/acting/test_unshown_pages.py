"""When a step fails, or its page cannot be read afterwards, the reply still tells all that was learnt until then."""

import pytest

from tests.harness.waiting import until
from tests.harness.world import click, fill, typing

DELETE = click('button "Delete"')
FOREWARNING = 'before these steps, the page had changed to show "Bob"'


def swapped_record(world, handler):
    """A page that shows Bob, where the client has seen Ann."""
    world.rule("bank.test", "blocked")
    bank = world.site.page("Balance 12", host="bank.test")
    tab = world.open(f"<p id=who>Ann</p><button onclick='{handler}'>Delete</button><a id=bank href={bank}>Bank</a>")
    tab.read()
    tab.in_top("who.textContent = 'Bob'")
    return tab


def test_a_change_in_a_frame_is_told_though_the_tab_closes(world, act_across):
    frame = world.site.page("<input id=who value=Ann>")
    tab = world.open(f"<iframe id=pane src={frame}></iframe><button onclick=window.close()>Delete</button>")
    reply = act_across(tab, [DELETE], "pane.contentWindow.who.value = 'Bob'", "steps.start", "before")
    assert reply.splitlines()[1:] == [
        "[bmcp: just before step 1, another part of the page changed, too late to be read]",
        "[bmcp: the tab has closed]",
    ]


@pytest.mark.parametrize(
    ("handler", "steps", "ending"),
    [
        ("window.close()", [DELETE], "the tab has closed"),
        ("location = bank.href", [DELETE], "The user has blocked this site"),
        ("", [DELETE, click("link")], "The user has blocked this site"),
    ],
)
def test_a_change_before_the_steps_and_a_dialog_are_told(world, handler, steps, ending):
    reply = swapped_record(world, f"confirm(`Keep a copy?`); {handler}").attempt(*steps).text
    assert FOREWARNING in reply and 'confirm dialog "Keep a copy?", dismissed' in reply
    assert ending in reply and "Balance" not in reply


def test_a_page_that_goes_as_its_outcome_is_read_keeps_its_warning(world, act_across):
    tab = swapped_record(world, "")
    bank = tab.js("bank.href")

    def leave():
        world.chrome("tabs.update", tab.id, {"url": bank})
        until(lambda: "bank.test" in world.chrome("tabs.get", tab.id)["url"])

    reply = act_across(tab, [DELETE], leave, "model.read", "before", skipping=1)
    assert FOREWARNING in reply and "the page cannot be shown now" in reply
    assert "Balance" not in reply


def test_a_refused_step_tells_of_its_dialogs_and_requests(world):
    check = "fetch(`/dates`, {method: `POST`}); alert(`Date is invalid`); this.focus()"
    tab = world.open(f"<input aria-label=Date onblur='{check}'><input aria-label=Amount>")
    reply = tab.attempt(click('textbox "Date"'), fill('textbox "Amount"', "12"))
    assert reply.code == "target_covered"
    assert 'alert dialog "Date is invalid"' in reply.text and "POST /dates" in reply.text


@pytest.mark.parametrize("handler", ["{}", "setTimeout(() => {{ {} }}, 50)"])
def test_a_frame_that_closes_itself_tells_of_its_dialogs(world, handler):
    closing = handler.format("confirm(`Delete Ann?`); frameElement.remove()")
    frame = world.site.page(f"<button onclick='{closing}'>Delete</button>")
    assert 'confirm dialog "Delete Ann?", dismissed' in world.open(f"<iframe src={frame}></iframe>").act(DELETE)


@pytest.mark.parametrize("window", ["window", "parent"])
def test_a_secret_stays_masked_when_its_frame_goes_without_an_answer(world, window):
    handler = f"{window}.alert(`Bad ` + value); parent.document.body.append(value); frameElement.remove()"
    frame = world.site.page(f"<input type=password aria-label=Key oninput='{handler}'>")
    reply = world.open(f"<iframe src={frame}></iframe>").act(fill("textbox", "hunter2zebra"))
    assert 'alert dialog "Bad <hidden>"' in reply and "hunter2zebra" not in reply


def test_a_secret_stays_masked_in_what_a_page_does_as_it_leaves(world):
    handler = f"location = `{world.site.page('Next')}`; alert(`Bad ` + value)"
    reply = world.open(f"<input aria-label='API key' oninput='{handler}'>").act(fill("textbox", "hunter2zebra"))
    assert 'alert dialog "Bad <hidden>"' in reply and "hunter2zebra" not in reply


@pytest.mark.parametrize("step", [fill("textbox", "482913"), typing("482913", "textbox")])
def test_a_secret_stays_masked_when_its_field_sends_it_and_empties_itself(world, step):
    handler = "if (value[5]) { fetch(`/verify/` + value, {method: `POST`}); value = `` }"
    reply = world.open(f"<input autocomplete=one-time-code oninput='{handler}'>").attempt(step).text
    assert "POST /verify/<hidden>" in reply and "482913" not in reply


@pytest.mark.parametrize(
    "request_", ["fetch(url, {method: `POST`})", "xhr = new XMLHttpRequest(); xhr.open(`POST`, url); xhr.send()"]
)
def test_a_request_that_its_closing_tab_cuts_off_is_not_said_to_have_failed(world, request_):
    handler = f"url = `{world.site.slow('Saved', 1)}`; {request_}; window.close()"
    reply = world.open(f"<button onclick='{handler}'>Delete</button>").act(DELETE)
    assert "→ no answer seen" in reply and "failed" not in reply.lower()


def test_a_request_that_fails_after_its_page_has_stayed_is_told_as_failed(world):
    link = f"<a href={world.site.file('', status=204)}>Ping</a>"
    tab = world.open(f"{link}<button onclick='fetch(`http://app.test:1/save`, {{method: `POST`}})'>Delete</button>")
    assert "/save → failed" in tab.act(click("link"), DELETE)
