"""From a key as a client writes it to its one spelling, such as Control+Shift+Escape."""

import re

from bmcp.frontend.refusals import invalid, show

NAMED_KEYS = [
    *("Enter", "Tab", "Escape", "Space", "Backspace", "Delete", "Insert", "Home", "End", "PageUp", "PageDown"),
    *("ArrowUp", "ArrowDown", "ArrowLeft", "ArrowRight", *(f"F{n}" for n in range(1, 13))),
]
KEY_SPELLINGS = {name.lower(): name for name in NAMED_KEYS} | {
    **{"esc": "Escape", "return": "Enter", "del": "Delete", " ": "Space"},
    **{side.lower(): f"Arrow{side}" for side in ("Up", "Down", "Left", "Right")},
}
MODIFIERS = {
    **{"alt": "Alt", "option": "Alt", "control": "Control", "ctrl": "Control", "shift": "Shift"},
    **{"meta": "Meta", "cmd": "Meta", "command": "Meta"},
    **{"mod": "Mod", "controlormeta": "Mod"},  # the browser knows which it is
}


def normalise(given: str) -> str:
    *held, key = re.split(r"\+(?=.)", given, flags=re.DOTALL)
    key = KEY_SPELLINGS.get(key.lower(), key)
    if any(name.lower() not in MODIFIERS for name in held) or not (key in NAMED_KEYS or len(key) == 1):
        raise invalid(
            f"{show(given)} is not a key. Use one character or a name such as Enter, Tab, Escape or ArrowDown, "
            "after any of Control+, Shift+, Alt+, Meta+ and Mod+. For text, use type."
        )
    return "+".join([*once_each([MODIFIERS[name.lower()] for name in held]), key])


def once_each(modifiers: list[str]) -> list[str]:
    return list(dict.fromkeys(modifiers))
