"""Seeded random steps, run on one copy of a page as real input and on another through bmcp, and compared."""

import json
import random
from itertools import zip_longest
from pathlib import Path

from tests.harness.browser import Browser
from tests.oracle.real import RealInput

PAGE = (Path(__file__).parent / "page.html").read_text()
STEPS = 8
LINE_PX = 24
DIGITS_PX = 16  # a number field does not tell where its text ends
TEXTS = {
    "given": 'textbox "Given"',
    "empty": 'textbox "Empty"',
    "mail": 'textbox "Mail"',
    "amount": 'spinbutton "Amount"',
    "fixed": 'textbox "Fixed"',
    "notes": 'textbox "Notes"',
    "editor": 'textbox "Editor"',
    "prose": 'region "Prose"',
    "answer": 'textbox "Answer"',
}
CONTROLS = {
    "sides": 'listbox "Sides"',
    "gift": 'checkbox "Gift"',
    "post": 'radio "Post"',
    "van": 'radio "Van"',
    "level": 'slider "Level"',
    "send": 'button "Send"',
    "undo": 'button "Reset"',
    "opener": 'button "Open"',
    "helper": 'button "Help"',
    "done": 'button "Done"',
}
TARGETS = {
    **TEXTS,
    **CONTROLS,
    "caption": 'text "Your given name"',
    "wrapper": 'text "Wrap it up"',
    "link": 'link "To the end"',
    "custom": 'button "Custom"',
    "summary": 'button "More"',
    "pane": 'region "Pane"',
}
MOVES = ["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown", "Home", "End"]
KEYS = [
    *MOVES * 2,
    *(f"{held}+{key}" for held in ("Shift", "Control", "Control+Shift") for key in MOVES),
    *["Tab", "Shift+Tab", "Enter", "Backspace", "Delete", "Space"] * 4,
    *["Escape", "Shift+Enter", "PageDown", "PageUp", "Control+Backspace", "Control+Delete", "Control+a"] * 2,
    *["Control+z", "Control+y", "Control+b", "Control+i", "h", "s"],
]
WORDS = ["x", "Hi", "a b", "7", "4.5", "-", "ok!"]
# The part of an element where a click is sure not to land on a scrollbar, a spinner or a grip.
EDGES_PX = {"amount": 24, "notes": 20, "pane": 20, "sides": 20}


def real_browser(profile):
    """Keys scroll at once in it, as they do through bmcp."""
    browser = Browser(profile, "--disable-smooth-scrolling")
    browser.attach("/ui/welcome.html").close()  # or it could open in front of the first page
    return browser


def key_differs(key, page, last):
    focus = page.eval("document.activeElement.id")
    follows_plain_click = (last.get("target"), last.get("count")) == (TEXTS["prose"], 1)
    follows_click_in_lines = focus in ("notes", "editor") and last.get("target") == TEXTS[focus]
    is_past_line = follows_click_in_lines and page.eval(f"isPastLineEnd('{focus}', {last['x']}, {last['y']})")
    return any(
        [
            is_past_line and key.endswith(("Home", "End", "ArrowUp", "ArrowDown")),
            focus == "size" and key.endswith(("Space", "Enter")),
            focus == "sides" and key.startswith("Control+") and key.endswith(tuple(MOVES)),
            focus == "link" and key == "Shift+Enter",
            focus in ("notes", "editor") and key.startswith("Page"),
            not focus and key.endswith("Tab") and not follows_plain_click,
            not focus and key == "Shift+Tab",  # nothing comes before the prose
            key in ("Control+z", "Control+y") and page.eval("hasLeftAnEdit"),
            "Shift+" in key and key.endswith(tuple(MOVES)) and page.eval("selectsPlainText()"),
        ]
    )


def click_differs(step, id, page, last):
    extends_last_click = id in TEXTS and last.get("target") == step["target"] and last["count"] == step["count"] == 1
    has_selection = page.eval("getSelection().type == 'Range' || fixed.selectionStart < fixed.selectionEnd")
    return any(
        [
            step["count"] > 1 and id in ("link", "opener", "done"),
            "modifiers" in step and id not in CONTROLS and not extends_last_click,
            "modifiers" in step and id in CONTROLS and has_selection,
            "modifiers" in step and id == "done",
            id == "fixed" and has_selection,
            id == "notes" and page.eval("notes.scrollTop > 0"),
            id == "caption" and step["count"] > 1 and page.eval("given.selectionStart < given.selectionEnd"),
            step["count"] == 2 and id == "amount" and step["x"] > DIGITS_PX,
            step["count"] == 2 and id not in CONTROLS and page.eval(f"isPastLineEnd('{id}', {step['x']}, {step['y']})"),
        ]
    )


def is_listed_difference(step, id, page, earlier):
    """Each case here is in "What acting cannot do" in docs/tools.md."""
    last = earlier[-1] if earlier else {}
    return click_differs(step, id, page, last) if id else key_differs(step.get("key", ""), page, last)


def would_be_refused(step, id, page):
    """bmcp stops at a covered target and at text that does not arrive, where real input goes on."""
    if id:
        return page.eval(f"isUnderHelp('{id}', {step['x']}, {step['y']})")
    return step["action"] == "type" and not page.eval(f"takes({json.dumps(step['value'])})")


def random_click(chance, page):
    ids = page.eval(
        f"{json.dumps(list(TARGETS))}.filter((id) => dialog.open == dialog.contains(document.getElementById(id)))"
    )
    id = chance.choices(ids, [3 if each in TEXTS else 1 for each in ids])[0]
    box = page.eval(f"document.getElementById('{id}').getBoundingClientRect().toJSON()")
    step = {
        "action": "click",
        "target": TARGETS[id],
        "x": chance.randint(3, int(box["width"]) - EDGES_PX.get(id, 3)),
        "y": chance.randint(3, int(box["height"]) - 3),
        "count": chance.choice([1, 1, 1, 2, 3]),
    }
    return step | ({"modifiers": ["Shift"]} if chance.random() < 0.15 else {}), id


def random_step(chance, page, is_first):
    kind = "click" if is_first else chance.choices(["click", "press", "type"], [3, 5, 2])[0]
    if kind == "click":
        return random_click(chance, page)
    if kind == "type":
        return {"action": "type", "value": chance.choice(WORDS)}, None
    return {"action": "press", "key": chance.choice(KEYS), "count": chance.choice([1, 1, 1, 2])}, None


def run_for_real(browser, url, seed):
    """Steps that suit the page as it changes, and the log that they leave."""
    chance = random.Random(seed)
    page = browser.open(url)
    real = RealInput(page)
    steps = []
    log = [page.eval("state()")]
    while len(steps) < STEPS:
        step, id = random_step(chance, page, not steps)
        if is_listed_difference(step, id, page, steps) or would_be_refused(step, id, page):
            continue
        real.run(step, id)
        after = page.eval("[...log, state()]")
        if any(str(entry).startswith("keyup body Tab") for entry in after):
            break  # Tab has left the page, for the browser's own controls
        steps.append(step)
        log = after
    page.close()
    return steps, log


def brief(step):
    return " ".join(str(value) for name, value in step.items() if (name, value) != ("count", 1))


def differing(real, ours):
    """The parts of two entries of the log that differ, if any do."""
    if not (isinstance(real, dict) and isinstance(ours, dict)):
        return None if real == ours else (real, ours)
    names = [name for name in real if real[name] != ours[name]]
    if all(abs(a - b) <= LINE_PX for a, b in zip(real["scroll"], ours["scroll"], strict=True)):
        names = [name for name in names if name != "scroll"]
    return tuple({name: state[name] for name in names} for state in (real, ours)) if names else None


def first_difference(real, ours):
    for index, pair in enumerate(zip_longest(real, ours)):
        if parts := differing(*pair):
            events = [entry for entry in real[:index] if isinstance(entry, str)]
            return f"after {len(events)} events, ending {events[-2:]}:\n  real: {parts[0]}\n  bmcp: {parts[1]}"
    return None


def difference(world, browser, seed):
    """How bmcp's run of a sequence differs from the real one, or None."""
    url = world.site.file(PAGE)
    steps, real = run_for_real(browser, url, seed)
    tab, _ = world.navigate(url)
    reply = tab.attempt(*steps)
    ours = tab.js("[...log, state()]")
    world.chrome("tabs.remove", tab.id)
    if not (found := first_difference(real, ours)):
        return None
    refusal = "" if reply.text.startswith("1. ") else f"\n  {reply.text.splitlines()[0]}"
    return f"seed {seed}: {'; '.join(map(brief, steps))}\n  {found}{refusal}"
