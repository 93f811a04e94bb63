"""Parses the text of bmcp's replies."""

import json
import re
from dataclasses import dataclass

QUOTED = r'"(?:[^"\\]|\\.)*"'
ELEMENT = re.compile(rf'(?<!\\)\[(ref_\d+) (\w+)(?: level=\d+)?(?: ({QUOTED}))?((?:{QUOTED}|[^\]"])*)\]')
ATTRIBUTE = re.compile(rf"(\w+)(?:=({QUOTED}|\S+))?")


class Stuck(Exception):
    """The solver cannot go on: a call failed, or a reply lacks what it needs."""


@dataclass
class Element:
    ref: str
    role: str
    name: str
    attributes: dict


def unquote(text):
    return json.loads(text) if text.startswith('"') else text


class Reading:
    def __init__(self, text):
        self.text = text
        self.elements = [
            Element(ref, role, unquote(name), {key: unquote(value) for key, value in ATTRIBUTE.findall(rest)})
            for ref, role, name, rest in ELEMENT.findall(text)
        ]

    def all(self, role=None, name=None):
        return [each for each in self.elements if role in (None, each.role) and name in (None, each.name)]

    def first(self, role=None, name=None):
        if not (found := self.all(role, name)):
            raise Stuck(f"the reading has no {role or 'element'}{f' named {name!r}' if name else ''}")
        return found[0]

    def match(self, pattern):
        """The pattern's group, or its groups if it has several."""
        if not (found := re.findall(pattern, self.text, re.MULTILINE)):
            raise Stuck(f"nothing in the reading matches {pattern}")
        return found[0]
