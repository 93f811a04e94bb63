"""`fill` on dropdowns that behave as libraries in the wild do."""

import pytest

from tests.harness.world import fill

pytestmark = pytest.mark.usefixtures("shown_or_hidden")
# Each opens on a click and closes on losing the focus. What is chosen stands before the field.
PAIR = """<script>
function dropdown(name) {
  document.body.insertAdjacentHTML('beforeend', `<div style="float: left"><div><span id=${name}Chosen></span>
    <input id=${name} aria-label=${name} role=combobox aria-controls=${name}List aria-expanded=false></div>
    <ul id=${name}List role=listbox hidden><li role=option>Bern<li role=option>Basel</ul></div>`);
  const [field, list, chosen] = ['', 'List', 'Chosen'].map((part) => document.getElementById(name + part));
  const show = (open) => { list.hidden = !open; field.ariaExpanded = open; };
  field.onclick = field.onfocus = () => show(true);
  field.onblur = () => { show(false); field.value = ''; };
  list.onmousedown = (event) => event.preventDefault();
  list.onclick = ({target}) => { chosen.innerHTML += `<div>${target.textContent.trim()}</div>`; };
}
</script><body><script>dropdown('From'); dropdown('To')</script>"""


def test_the_list_of_another_dropdown_is_never_chosen_from(world):
    steals_focus = "ToList.addEventListener('click', () => { To.onclick = () => From.focus(); From.focus() })"
    tab = world.open(f"{PAIR}<script>{steals_focus}</script>")
    assert tab.attempt(fill('combobox "To"', ["Bern", "Basel"])).code == "value_rejected"
    assert tab.js("[FromChosen.textContent, ToChosen.textContent]") == ["", "Bern"]


@pytest.mark.parametrize("first", ["Bern", "Bern, BE"])
def test_a_dropdown_that_keeps_only_some_of_the_values_is_an_error(world, first):
    keeps_one = "ToList.addEventListener('click', () => ToChosen.children[1]?.remove())"
    tab = world.open(f"{PAIR.replace('Bern', first)}<script>{keeps_one}</script>")
    reply = tab.attempt(fill('combobox "To"', [first, "Basel"]))
    assert reply.code == "value_rejected"
    assert f'it now shows "{first}"' in reply.text


def test_a_button_chooses_from_the_list_of_the_field_beside_it(world):
    tab = world.open(
        """<p><input id=f role=combobox aria-controls=menu>
        <button aria-haspopup=listbox onclick="menu.hidden = !menu.hidden">Choose</button></p>
        <ul id=menu role=listbox hidden onclick="f.value = 'Bern'; hidden = true"><li role=option>Bern</ul>"""
    )
    tab.attempt(fill("button", "Bern"))
    assert tab.js("f.value") == "Bern"


def test_a_dropdown_that_filters_late_is_closed_again_after_a_failure(world):
    tab = world.open(
        f"""{PAIR}<script>waiting = 0;
        From.oninput = () => {{ clearTimeout(waiting); waiting = setTimeout(() => {{ waiting = 0; From.focus() }}, 300) }}
        </script>"""
    )
    assert tab.attempt(fill('combobox "From"', "Nowhere")).code == "invalid_argument"
    assert tab.js("[waiting, FromList.hidden]") == [0, True]


def test_a_read_only_field_that_only_a_click_closes_is_closed(world):
    tab = world.open(
        """<input id=f readonly role=combobox aria-controls=menu aria-expanded=false
        onmousedown="this.ariaExpanded = menu.hidden; menu.hidden = !menu.hidden">
        <ul id=menu role=listbox hidden><li role=option>Bern</ul>"""
    )
    assert tab.attempt(fill("combobox", "Nowhere")).code == "invalid_argument"
    assert tab.js("menu.hidden")


def suggesting(script):
    """A field whose list is opened, and whose choice is kept, by the given script."""
    return f"""<input id=field role=combobox aria-controls=list aria-expanded=false><ul id=list role=listbox hidden>
    <li role=option aria-selected=true>Niger<li role=option>Peru</ul><script>let chosen = ''
    const show = (open) => {{ list.hidden = !open; field.ariaExpanded = open }}
    list.onmousedown = (event) => event.preventDefault()
    list.onclick = ({{target}}) => {{ field.value = chosen = target.textContent.trim(); show(false) }}
    field.onblur = () => show(false); {script}</script>"""


@pytest.mark.parametrize(
    "script",
    [
        "field.onkeydown = () => show(true)",
        "field.onclick = () => { show(true); list.inert = true; setTimeout(() => list.inert = false, 150) }",
    ],
)
def test_a_list_that_opens_on_a_key_or_unfolds_slowly_gives_its_option(world, script):
    tab = world.open(suggesting(script))
    tab.act(fill("combobox", "Peru"))
    assert tab.js("chosen") == "Peru"


def test_a_choice_that_the_search_for_a_missing_option_dropped_is_made_again(world):
    script = """field.onclick = () => show(true); field.oninput = () => { chosen = ''; show(true) }
    field.onblur = () => { field.value = chosen; show(false) }"""
    tab = world.open(suggesting(script))
    reply = tab.attempt(fill("combobox", "Peru"), fill("combobox", "Atlantis"))
    assert (reply.code, tab.js("chosen")) == ("invalid_argument", "Peru")
    assert '"Peru" was chosen again' in reply.text


def test_a_choice_that_cannot_be_taken_back_is_not_said_to_be(world):
    tab = world.open(suggesting("field.readOnly = true; field.onclick = () => show(list.hidden)"))
    tab.act(fill("combobox", ""))
    assert tab.js("chosen") == ""
    reply = tab.attempt(fill("combobox", "Peru"), fill("combobox", ""))
    assert (reply.code, tab.js("chosen")) == ("value_rejected", "Peru")


def test_text_that_no_list_answers_is_said_to_be_no_choice(world):
    assert "no option was chosen" in world.open(suggesting("")).act(fill("combobox", "Peru"))


def test_a_menu_of_commands_is_not_said_to_be_empty(world):
    tab = world.open(
        """<button aria-haspopup=menu onclick='this.ariaExpanded = menu.hidden; menu.hidden = !menu.hidden'>Rows</button>
        <div id=menu role=menu hidden><p role=menuitem>50</div>"""
    )
    assert "menu of commands" in tab.attempt(fill("button", "50")).text


def city(shown, on_pick, options=("Basel", "Bern")):
    rows = "".join(f"<div role=option>{option}</div>" for option in options)
    return f"""<div id=box role=combobox tabindex=0 aria-controls=list aria-expanded=false
    onclick="this.ariaExpanded = list.hidden; list.hidden = !list.hidden">{shown}</div>
    <div id=list role=listbox hidden onclick="{on_pick}; box.click()">{rows}</div><p id=p></p>"""


REFUSAL = "p.textContent = 'Bern is not available'"
UNCONFIRMED = 'ok, but it now shows "{}", which does not confirm the choice'


@pytest.mark.parametrize(
    "page", [city("Basel", REFUSAL), city("Choose", "box.textContent = 'Berne'", ["Berne", "Bern"])], ids=range(2)
)
def test_a_dropdown_that_shows_another_option_has_not_kept_the_choice(world, page):
    assert world.open(page).attempt(fill("combobox", "Bern")).code == "value_rejected"


@pytest.mark.parametrize(
    ("page", "value", "told"),
    [
        (city("Choose", REFUSAL), "Bern", UNCONFIRMED.format("Choose")),
        (city("Basel", "box.textContent = 'Choose'"), "Bern", UNCONFIRMED.format("Choose")),
        (city("Bern", "", ["Bern<br>Swiss", "Bern<br>Kansas"]), "Bern Kansas", "as before, which fits several options"),
        (city("Choose", "box.textContent = 'Bern'", ["Bern", "Bern"]), "Bern", 'but 2 options are "Bern"'),
    ],
    ids=["named in a message", "placeholder", "same first line", "same label"],
)
def test_a_choice_that_is_not_sure_is_not_a_plain_success(world, page, value, told):
    assert told in world.open(page).act(fill("combobox", value)).splitlines()[0]


def test_a_dropdown_that_jumps_back_says_that_the_page_may_have_acted(world):
    reply = world.open(city("Basel", "p.textContent = 'Filter: Bern'")).attempt(fill("combobox", "Bern"))
    assert reply.code == "value_rejected" and "see whether it acted" in reply.text


def test_options_of_a_select_that_share_a_label_are_told_apart(world):
    tab = world.open(
        """<select id=s><option value=9>3<option value=8 hidden>3<optgroup label=Men><option value=1>7</optgroup>
        <optgroup label=Women><option value=3>7<option value=9>3</select>"""
    )
    men, women = "7 (value 1, in Men)", "7 (value 3, in Women)"
    reply = tab.attempt(fill("combobox", "7"))
    assert (reply.code, reply.ran) == ("ambiguous_target", "no") and f'"{men}|{women}"' in reply.text
    for name, value in [(men, "1"), ("3", "9"), (women, "3")]:
        tab.act(fill("combobox", name))
        assert tab.js("s.value") == value
    tab.js("s.onchange = () => { s.value = 3 }")
    assert tab.attempt(fill("combobox", men)).code == "value_rejected"
