import pytest

from bmcp.errors import CallError
from bmcp.frontend.validation import find_tool, validate


def step(**fields):
    return {"tabId": 1, "steps": [{"action": "hover", "target": "ref_1"}, fields]}


@pytest.mark.parametrize(
    ("tool", "arguments", "said"),
    [
        ("read_pag", {}, "Did you mean read_page?"),
        ("focus_tab", {"tab_id": 1}, 'Unknown argument "tab_id". Did you mean tabId?'),
        ("focus_tab", {}, "tabId is required"),
        ("focus_tab", {"tabId": "3"}, 'tabId must be a whole number, not "3"'),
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
        ("act", step(action="fill", target="ref_1", value=5), "Step 2: value must be a string"),
        ("act", step(action="click", target="ref_1", value="x"), "Step 2: click does not take value"),
        ("act", step(action="drag", target="ref_1"), "Step 2: drag needs"),
        ("act", step(action="press", key="Hello"), "For text, use type"),
    ],
)
def test_a_bad_call_is_told_its_cause(tool, arguments, said):
    with pytest.raises(CallError) as refusal:
        validate(find_tool(tool), arguments)
    assert said in str(refusal.value)


@pytest.mark.parametrize(
    ("given", "meant"),
    [
        ("example.com", "https://example.com"),
        ("example.com:8443/a?b", "https://example.com:8443/a?b"),
        ("localhost:3000", "http://localhost:3000"),
        (" 127.0.0.1/x ", "http://127.0.0.1/x"),
        ("HTTP://Example.com/A", "http://Example.com/A"),
        ("http:example.com", "http://example.com"),
    ],
)
def test_a_url_gets_the_scheme_that_was_meant(given, meant):
    assert validate(find_tool("navigate"), {"url": given, "tabId": None}) == {"url": meant}


def test_targets_and_keys_are_taken_as_models_write_them():
    given = step(action="press", key="ctrl+shift+esc", target='[ref_7 button "Go"]')
    assert validate(find_tool("act"), given)["steps"][1] == {
        "action": "press",
        "key": "Control+Shift+Escape",
        "target": "ref_7",
    }
