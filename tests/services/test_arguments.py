import json

import pytest

from bmcp.errors import CallError
from bmcp.frontend.catalogue import TOOLS
from bmcp.frontend.fields import TARGET, Field
from bmcp.frontend.redaction import redact
from bmcp.frontend.schema import NUMBER, text
from bmcp.frontend.steps import STEP_KINDS, StepKind, steps_schema
from bmcp.frontend.validation import find_tool, validate


def step(**fields):
    return {"tabId": 1, "steps": [{"action": "hover", "target": "ref_1"}, fields]}


@pytest.mark.parametrize(
    ("tool", "arguments", "said"),
    [
        ("read_pag", {}, "Did you mean read_page?"),
        ("focus_tab", {"tab_id": 1}, 'Unknown argument "tab_id". Did you mean tabId?'),
        ("focus_tab", {}, "tabId is required"),
        ("focus_tab", {"tabId": "3a"}, 'tabId must be a whole number, not "3a"'),
        ("focus_tab", {"tabId": ""}, 'tabId must be a whole number, not ""'),
        ("read_page", {"taget": ""}, "Did you mean target?"),
        ("act", step(action="hover", target="ref_1", whitin=None), "Did you mean within?"),
        ("act", step(action="fill", target="ref_1", value=None), "Step 2: Give exactly one of"),
        ("act", step(action="fill", target="ref_1", value=True), "Step 2: value must be a string, not true"),
        ("act", step(action="click", target="button “A” button “B”"), "names several"),
        ("focus_tab", {"tabId": True}, "tabId must be a whole number, not true"),
        ("focus_tab", {"tabId": -1}, "out of range"),
        ("read_page", {"mode": "html"}, "must be one of tree, text"),
        ("read_page", {"maxBytes": 2_000_000}, "from 500 to 1,000,000"),
        ("read_page", {"target": "#main > a"}, "CSS is not taken"),
        ("inject_script", {"code": "x" * 10_001}, "the limit is 10,000"),
        ("wait_for", {}, "exactly one of: text, target"),
        *(("navigate", {"url": url}, "URLs are refused") for url in ("javascript:alert(1)", " FILE:///etc", "data:,x")),
        ("navigate", {"url": "chrome://settings"}, "chrome: URLs are refused"),
        ("navigate", {"url": "two words"}, "is not a URL"),
        ("act", {"tabId": 1, "steps": "[oops"}, "steps must be an array"),
        ("act", step(action="tap"), "Step 2: action must be one of"),
        ("act", step(action="fill", target="ref_1"), "Step 2: Give exactly one of: value, values, checked"),
        ("act", step(action="fill", target="ref_1", value=1e21), "may have lost digits"),
        ("act", step(action="click", target="ref_1", value="x"), "Step 2: click does not take value"),
        ("act", step(action="drag", target="ref_1"), "Step 2: drag needs"),
        ("act", step(action="drag", target="ref_1", dx=5, toX=1, toY=1), "Give to"),
        ("act", step(action="drag", target="ref_1", to="ref_2", x=1), "both x and y"),
        ("act", step(action="click", target="ref_1", count=4), "1, 2 or 3"),
        ("act", step(action="press", key="a", within="ref_1"), "within"),
        ("act", step(action="press", key="Hello"), "For text, use type"),
        ("act", step(action="click", x=10**400, y=0), "Step 2: Distances must be finite"),
        ("act", step(action="click", x=float("nan"), y=0), "Step 2: Distances must be finite"),
        ("read_page", {"target": 'text " "'}, "is not a target"),
        ("read_page", {"target": "text"}, "is not a target"),
    ],
)
def test_a_bad_call_is_told_its_cause(tool, arguments, said):
    with pytest.raises(CallError) as refusal:
        validate(find_tool(tool), arguments)
    assert said in str(refusal.value)


@pytest.mark.parametrize(
    ("tool", "given", "meant"),
    [
        ("list_tabs", {"wait_for_previous": True, "browser": ""}, {}),
        ("read_page", {"tabId": "12", "target": "", "mode": "", "cursor": None, "maxBytes": ""}, {"tabId": 12}),
        ("read_page", {"scroll": "true", "save": "false"}, {"scroll": True, "save": False}),
        ("navigate", {"url": "", "history": "back", "tabId": 3}, {"history": "back", "tabId": 3}),
        ("find", {"query": "", "role": "button"}, {"query": "", "role": "button"}),
        ("find", {"query": 1042}, {"query": "1042"}),
        ("wait_for", {"text": "", "target": "heading „Größe“"}, {"target": 'heading "Größe"'}),
    ],
)
def test_arguments_are_taken_as_clients_send_them(tool, given, meant):
    assert validate(find_tool(tool), given) == meant


@pytest.mark.parametrize(
    ("action", "given", "meant"),
    [
        ("click", {"value": "", "values": [], "within": None, "x": None, "count": "2"}, {"count": 2}),
        ("click", {"target": "button “Say “hi” now”"}, {"target": 'button "Say “hi” now"'}),
        ("click", {"target": "button ‘Don’t save’"}, {"target": 'button "Don’t save"'}),
        ("fill", {"value": "", "values": [], "key": "", "checked": None}, {"value": ""}),
        ("fill", {"value": "", "checked": False}, {"checked": False}),
        ("fill", {"value": "", "values": [1, "b"]}, {"values": ["1", "b"]}),
        ("fill", {"values": []}, {"values": []}),
        *(("fill", {"value": number}, {"value": text}) for number, text in ((0, "0"), (-19.99, "-19.99"))),
        ("fill", {"value": 4111111111111111}, {"value": "4111111111111111"}),
    ],
)
def test_steps_are_taken_as_clients_send_them(action, given, meant):
    base = {"action": action, "target": "ref_1"}
    assert validate(find_tool("act"), step(**base | given))["steps"][1] == base | meant


def test_no_schema_has_a_default():
    assert '"default"' not in json.dumps([tool.listing() for tool in TOOLS.values()])


def test_targets_and_keys_are_taken_as_models_write_them():
    given = step(action="press", key="ctrl+shift+esc", target='[ref_7 button "Go"]')
    assert validate(find_tool("act"), given)["steps"][1] == {
        "action": "press",
        "key": "Control+Shift+Escape",
        "target": "ref_7",
    }


@pytest.mark.parametrize(
    "target",
    [
        '[ref_3 button "Delete"] [ref_4 button "Keep"]',
        '[ref_3 button "Delete"][ref_4 button "Keep"]',
        '[ref_3 button "Delete"]\n[ref_4 button "Keep"]',
        '[ref_3 link "A" href=/a][ref_4 link]',
        '[ref_3 button "Del…] [ref_4 button "Keep"]',
        '[ref_3 button "C:\\\\"] [ref_4 button "Keep"]',
        '[ref_3 button "Delete"] or ref_4',
        '[ref_3 checkbox] button "Keep"',
        'ref_3 button "Delete" button "Keep"',
        "ref_3 ref_4",
        "ref_3, ref_4",
        "[ref_3] [ref_4]",
        'button "A" button "B"',
        'button "A", link "B"',
        'button "A"\ntext "B"',
        'button "A" or "B"',
        'button "A","B"',
        'button "Say "hi"" button "B"',
        'button "A" [ref_4 button "B"]',
        "button 'A' button 'B'",
    ],
)
def test_a_target_that_holds_several_elements_is_refused(target):
    for arguments in (step(action="click", target=target), step(action="drag", target="ref_1", to=target)):
        with pytest.raises(CallError, match=r"Step 2: .* names several elements"):
            validate(find_tool("act"), arguments)


@pytest.mark.parametrize(
    "pasted",
    [
        '[ref_3 button "Delete [all] (2)"]',
        '[ref_3 button "a] [b"]',
        '[ref_3 link "\\[ref_4 button \\"Keep\\"]" href=/dp/ref_4?x=ref_5]',
        '[ref_3 textbox "Order ref_4" value="ref_5" placeholder="Your ref"]',
        '[ref_3 heading level=1 "Title"]',
        '[ref_3 button "Go"] near "Row 1"',
        '[ref_3 button "Go"] \\[ref_4 button]',
        '[ref_3 checkbox] I accept the "Terms"',
        '[ref_3 combobox "Size" options="S|M|…"] [bmcp: 5 more options: read with this target]',
        'ref_3 button "Say "hi" now"',
    ],
)
def test_one_pasted_element_is_its_ref(pasted):
    assert validate(find_tool("read_page"), {"target": pasted}) == {"target": "ref_3"}


@pytest.mark.parametrize(
    "target",
    [
        'button "Say "hi" now"',
        'text "Click "Save" or "Cancel" below"',
        'text ""Quoted""',
        'text "5" x 7" photo"',
        'text "27" monitor"',
        'button "A\\" button \\"B"',
        'text "\\[ref_4 button]"',
        'text "ref_3 ref_4"',
    ],
)
def test_a_name_may_hold_quotes_and_refs(target):
    assert validate(find_tool("read_page"), {"target": target}) == {"target": target}


def test_a_name_in_single_quotes_may_hold_more():
    given = {"target": "text 'Pick 'a' or 'b' now'"}
    assert validate(find_tool("read_page"), given) == {"target": "text \"Pick 'a' or 'b' now\""}


@pytest.mark.parametrize(
    ("key", "logged"),
    [("ctrl+control+esc", "Control+Escape"), ("F5", "F5"), ("a", {"length": 1}), ("Shift++", {"length": 7})],
)
def test_only_a_named_key_is_logged(key, logged):
    act = find_tool("act")
    assert redact(act, validate(act, step(action="press", key=key)))["steps"][1]["key"] == logged


def test_a_new_kind_of_step_is_one_record_and_its_fields_are_logged_as_a_length(monkeypatch):
    kind = StepKind("sign", "sign.", {"target": TARGET, "name": Field(text()), "pin": Field(NUMBER)})
    monkeypatch.setitem(STEP_KINDS, "sign", kind)
    listed = steps_schema(STEP_KINDS)["items"]["properties"]
    assert (listed["action"]["enum"][-1], listed["name"], listed["pin"]) == ("sign", text(), NUMBER)
    logged = redact(find_tool("act"), step(action="sign", target="ref_2", name="Ada", pin=1234))["steps"][1]
    assert logged == {"action": "sign", "target": "ref_2", "name": {"length": 3}, "pin": {"length": 4}}


def test_two_kinds_cannot_disagree_on_a_fields_schema():
    with pytest.raises(ValueError, match="sign gives value another schema"):
        steps_schema({**STEP_KINDS, "sign": StepKind("sign", "sign.", {"value": Field(NUMBER)})})
