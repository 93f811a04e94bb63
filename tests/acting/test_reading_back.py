"""A fill is judged by what the page holds in the end."""

import pytest

from tests.harness.world import fill

REPLACED = "but the page then replaced the field, so it could not be read back"
PART = """<span role=spinbutton tabindex=0 aria-valuemin=1 aria-valuemax={}
    onkeydown="this.append(event.key); ariaValueNow = textContent"></span>"""
FIELDS = {
    "text": ("<input>", {"value": "Ann"}),
    "date": ("<input type=date>", {"value": "2026-01-31"}),
    "select": ("<select><option>One<option>Two</select>", {"value": "Two"}),
    "checkbox": ("<input type=checkbox>", {"checked": True}),
    "suggesting": ("<input role=combobox aria-autocomplete=list>", {"value": "Ann"}),
}


@pytest.mark.parametrize("kind", FIELDS)
def test_a_field_that_is_replaced_inside_its_label_is_no_plain_success(world, kind):
    field, given = FIELDS[kind]
    tab = world.open(f"<label>Name <span onchange='innerHTML = innerHTML'>{field}</span></label>")
    assert REPLACED in tab.act({"action": "fill", "target": 'text "Name"', **given})


@pytest.mark.parametrize(
    ("field", "given"),
    [
        ("<input maxlength=1>", {"value": "45"}),
        ("<input type=checkbox onclick='return false'>", {"checked": True}),
    ],
)
def test_a_refusal_stands_though_the_field_is_then_replaced_inside_its_label(world, field, given):
    redraw = "setTimeout(() => innerHTML = innerHTML)"
    tab = world.open(f"<label>Name <span onchange='{redraw}' onclick='{redraw}'>{field}</span></label>")
    assert tab.attempt({"action": "fill", "target": 'text "Name"', **given}).code == "value_rejected"


def test_date_parts_that_are_replaced_inside_their_group_are_no_plain_success(world):
    parts = "".join(PART.format(most) for most in (31, 12, 9999))
    tab = world.open(
        f"""<style>span {{ padding: 9px }}</style><div role=group aria-label=Due id=due>{parts}</div>
        <script>const blank = due.innerHTML;
        due.firstChild.onblur = () => setTimeout(() => due.innerHTML = blank)</script>"""
    )
    assert REPLACED in tab.act(fill('group "Due"', "2026-11-23"))


def rewriting(world, held):
    return world.open(f"""<meta charset=utf-8><input onchange="value = '{held}'">""")


@pytest.mark.parametrize(
    ("given", "held"),
    [
        ("1.5 mg", "15 mg"),
        ("1,5 kg", "15 kg"),
        ("USD1.50", "USD150"),
        (".5 mg", "5 mg"),
        ("15 mg", "1.5 mg"),
        ("total -5", "total 5"),
        ("15 of 1.5 mg", "15 of 15 mg"),
    ],
)
def test_a_number_among_words_that_loses_its_point_or_sign_is_rejected(world, given, held):
    reply = rewriting(world, held).attempt(fill("textbox", given))
    assert reply.code == "value_rejected"
    assert f'the field holds "{held}"' in reply.text


@pytest.mark.parametrize(
    ("given", "held"),
    [
        ("1.5mg", "1,5 mg"),
        ("1500 kg", "1,500 kg"),
        ("120000 km", "120.000 km"),
        ("01310-100", "01.310-100"),
        ("E119", "E11.9"),
        ("No.5", "No 5"),
        ("AB1234", "AB-1234"),
        ("(555)1234", "(555)-1234"),
        ("555.123.4567", "5551234567"),
        ("+49 170 1234567", "+49 1701 234567"),
        ("CHE123456789", "CHE-123.456.789"),
    ],
)
def test_a_number_among_words_that_is_only_dressed_up_is_kept(world, given, held):
    assert f'ok, it now holds "{held}"' in rewriting(world, held).act(fill("textbox", given))
