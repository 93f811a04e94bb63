"""Steps as real input, over DevTools."""

import json

BITS = {"Alt": 1, "Control": 2, "Meta": 4, "Shift": 8}
KEY_CODES = {
    **{"Backspace": 8, "Tab": 9, "Enter": 13, "Shift": 16, "Control": 17, "Alt": 18, "Escape": 27, "PageUp": 33},
    **{"PageDown": 34, "End": 35, "Home": 36, "ArrowLeft": 37, "ArrowUp": 38, "ArrowRight": 39, "ArrowDown": 40},
    "Delete": 46,
}
# The keys of a US keyboard that the sequences use, besides letters and digits.
PRINTED = {" ": ("Space", 32), ".": ("Period", 190), "-": ("Minus", 189), "!": ("Digit1", 49)}


def physical(key):
    if key in KEY_CODES:
        return f"{key}Left" if key in BITS else key, KEY_CODES[key]
    return PRINTED.get(key) or (f"{'Digit' if key.isdigit() else 'Key'}{key.upper()}", ord(key.upper()))


class RealInput:
    def __init__(self, page):
        self.page = page
        self.held = []

    @property
    def modifiers(self):
        return sum(BITS[name] for name in self.held)

    def key_event(self, type, key, **fields):
        code, number = physical(key)
        fields |= {"key": key, "code": code, "windowsVirtualKeyCode": number, "modifiers": self.modifiers}
        self.page.send("Input.dispatchKeyEvent", type=type, **fields)

    def hold(self, modifiers):
        for name in modifiers:
            self.held.append(name)
            self.key_event("rawKeyDown", name)

    def release(self):
        while self.held:
            self.key_event("keyUp", self.held.pop())

    def press(self, key, modifiers):
        self.hold(modifiers)
        text = "\r" if key == "Enter" else key
        if len(text) == 1 and "Control" not in modifiers:
            self.key_event("keyDown", key, text=text)
        else:
            self.key_event("rawKeyDown", key)
        self.key_event("keyUp", key)
        self.release()

    def click(self, id, step):
        box = self.page.eval(
            f"""{{ const el = document.getElementById({json.dumps(id)});
            el.scrollIntoView({{block: 'nearest', inline: 'nearest'}}); el.getBoundingClientRect().toJSON() }}"""
        )
        self.let_it_draw()
        self.hold(step.get("modifiers", []))
        point = {"x": box["x"] + step["x"], "y": box["y"] + step["y"], "modifiers": self.modifiers}
        self.page.send("Input.dispatchMouseEvent", type="mouseMoved", **point)
        for count in range(1, step.get("count", 1) + 1):
            for type in ("mousePressed", "mouseReleased"):
                self.page.send("Input.dispatchMouseEvent", type=type, button="left", clickCount=count, **point)
        self.release()

    def let_it_draw(self):
        self.page.eval("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")

    def run(self, step, id=None):
        if step["action"] == "click":
            self.click(id, step)
        elif step["action"] == "type":
            for key in step["value"]:
                self.press(key, ["Shift"] if key.isupper() or key == "!" else [])
        else:
            *modifiers, key = step["key"].split("+")
            for _ in range(step.get("count", 1)):
                self.press(" " if key == "Space" else key, modifiers)
        self.let_it_draw()
