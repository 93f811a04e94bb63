import copy
import json
import operator

import pytest

from bmcp.frontend.catalogue import TOOLS
from bmcp.frontend.validation import find_tool, validate
from tests.released import RELEASED

SCHEMAS = {
    tool["name"]: tool["inputSchema"] for tool in json.loads((RELEASED / "tools-list.json").read_text())["tools"]
}
# For each keyword that constrains: whether its new value takes all that its old one took.
AS_WIDE = {
    **dict.fromkeys(("minimum", "minLength", "minItems"), operator.le),
    **dict.fromkeys(("maximum", "maxLength", "maxItems"), operator.ge),
    "type": lambda new, old: new == old or (new, old) == ("number", "integer"),
    "enum": lambda new, old: set(new) >= set(old),
    "required": lambda new, old: set(new) <= set(old),
}


def narrowings(old, new, path=""):
    """Where the new schema refuses what the old one took. A keyword that is not known here counts as one."""
    for keyword, value in new.items():
        if keyword in ("description", "properties", "items") or value == old.get(keyword):
            continue
        if not (keyword in old and keyword in AS_WIDE and AS_WIDE[keyword](value, old[keyword])):
            yield f"{path}/{keyword}"
    if "items" in new:
        yield from narrowings(old.get("items", {}), new["items"], path)
    for name, schema in old.get("properties", {}).items():
        if name in new.get("properties", {}):
            yield from narrowings(schema, new["properties"][name], f"{path}/{name}")
        else:
            yield f"{path}/{name}"


@pytest.mark.parametrize("name", SCHEMAS)
def test_a_schema_takes_all_that_it_took(name):
    assert list(narrowings(SCHEMAS[name], TOOLS[name].listing()["inputSchema"])) == []


@pytest.mark.parametrize(
    ("change", "found"),
    [
        (lambda step: step["properties"].pop("dx"), ["/steps/dx"]),
        (lambda step: step["properties"]["action"]["enum"].pop(), ["/steps/action/enum"]),
        (lambda step: step["properties"]["count"].update(maximum=2), ["/steps/count/maximum"]),
        (lambda step: step["properties"]["value"].update(maxLength=9), ["/steps/value/maxLength"]),
        (lambda step: step["properties"]["x"].update(type="integer"), ["/steps/x/type"]),
        (lambda step: step["required"].append("target"), ["/steps/required"]),
        (lambda step: step["properties"]["count"].update(maximum=50), []),
        (lambda step: step["properties"].update(within={"type": "string"}), []),
    ],
)
def test_the_comparison_tells_narrower_from_wider(change, found):
    changed = copy.deepcopy(SCHEMAS["act"])
    change(changed["properties"]["steps"]["items"])
    assert list(narrowings(SCHEMAS["act"], changed)) == found


STEPS = [
    {"action": "click", "target": "ref_1", "count": 3, "button": "right", "modifiers": ["Alt", "Shift"]},
    {"action": "click", "x": 1.5, "y": -2},
    {"action": "fill", "target": 'textbox "Name"', "value": ""},
    {"action": "fill", "target": "listbox", "values": []},
    {"action": "fill", "target": 'checkbox "Say "yes" to…"', "checked": False},
    {"action": "type", "value": "long\n" * 20_000},
    {"action": "type", "target": "ref_1", "value": "a"},
    {"action": "press", "key": "Control++"},
    {"action": "press", "target": "ref_1", "key": "F12"},
    {"action": "hover", "target": 'text "More"'},
    {"action": "scroll", "direction": "bottom"},
    {"action": "scroll", "target": "ref_1"},
    {"action": "drag", "target": "ref_1", "to": "ref_2"},
    {"action": "drag", "target": "ref_1", "dx": 5},
    {"action": "drag", "target": "ref_1", "dy": 5},
    {"action": "upload", "target": "ref_1", "paths": ["a.txt"]},
    {"action": "wait", "text": "Done", "gone": True, "timeoutMs": 0},
    {"action": "wait", "target": "dialog"},
]
CALLS = [
    ("list_tabs", {}),
    ("read_page", {"target": "table", "mode": "csv", "urls": "none", "maxBytes": 500, "cursor": "c1"}),
    ("screenshot", {"target": "ref_1", "fullPage": False}),
    ("screenshot", {"fullPage": True}),
    ("inject_script", {"code": "x" * 10_000}),
    ("focus_tab", {"tabId": 0}),
    ("close_tab", {"tabId": 2**31 - 1}),
    ("find", {"query": "", "role": "button"}),
    ("wait_for", {"text": "Done", "timeoutMs": 45_000}),
    ("wait_for", {"target": "ref_1", "gone": True}),
    ("navigate", {"url": "https://ada:pw@bücher.example:8443/a b?q=|#x"}),
    ("navigate", {"history": "reload"}),
    ("act", {"tabId": 1, "steps": STEPS, "dialog": "accept", "promptText": ""}),
    ("act", {"tabId": 1, "steps": STEPS[:1] * 50}),
]


@pytest.mark.parametrize(("name", "arguments"), CALLS, ids=[name for name, _ in CALLS])
def test_a_call_that_was_taken_is_taken_unchanged(name, arguments):
    for extra in ({}, {"browser": "work"}, {"tabId": 7} if "tabId" in SCHEMAS[name]["properties"] else {}):
        assert validate(find_tool(name), copy.deepcopy(arguments | extra)) == arguments | extra


def test_the_sample_calls_use_every_released_argument():
    for name, schema in SCHEMAS.items():
        used = {argument for tool, arguments in CALLS if tool == name for argument in arguments}
        assert used | {"browser", "tabId"} >= schema["properties"].keys()
    step = SCHEMAS["act"]["properties"]["steps"]["items"]["properties"]
    assert {name for sample in STEPS for name in sample} == step.keys()
    assert {sample["action"] for sample in STEPS} == set(step["action"]["enum"])


def test_the_loose_spellings_that_were_taken_still_are():
    steps = [
        {"action": "press", "target": "button  'Go'", "key": "cmd+return"},
        {"action": "hover", "target": " [ref_2] "},
    ]
    assert validate(find_tool("act"), {"tabId": 1, "steps": json.dumps(steps), "dialog": None}) == {
        "tabId": 1,
        "steps": [
            {"action": "press", "target": 'button "Go"', "key": "Meta+Enter"},
            {"action": "hover", "target": "ref_2"},
        ],
    }
