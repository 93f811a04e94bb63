"""A client's config file as data, and as bytes with one server set. What would lose anything raises ValueError."""

import codecs
import json
import re
import tomllib
from collections import Counter
from typing import Any

import tomlkit

from bmcp.cli.clients import Entry

BLANK = codecs.BOM_UTF8 + b" \t\r\n"
COMMENT = re.compile(r"#.*")


class JsonFile:
    def __init__(self, content: bytes) -> None:
        try:
            self.data = json.loads(content, object_pairs_hook=_without_twins) if content.strip(BLANK) else {}
        except json.JSONDecodeError as error:
            raise ValueError(f"it is not plain JSON, and any comment would be lost ({error})") from None

    def with_server(self, section: str, key: str, entry: Entry) -> bytes:
        text = json.dumps(_merged(self.data, section, key, entry), indent=2, ensure_ascii=False, allow_nan=False)
        return f"{text}\n".encode(errors="backslashreplace")  # which spells half of a surrogate pair as JSON does


class TomlFile:
    def __init__(self, content: bytes) -> None:
        text = content.decode("utf-8-sig")
        self._line_end = "\r\n" if "\r\n" in text else "\n"
        self._text = text.replace("\r\n", "\n")
        self.data = tomllib.loads(self._text)

    def with_server(self, section: str, key: str, entry: Entry) -> bytes:
        document: Any = tomlkit.parse(self._text)
        known = self.data.get(section, {}).get(key)
        if known is None:
            document.setdefault(section, tomlkit.table(is_super_table=True))[key] = {
                name: _on_one_line(value) for name, value in entry.items()
            }
        else:
            _update(document[section][key], known, entry)
        text = tomlkit.dumps(document)
        keeps_comments = Counter(COMMENT.findall(self._text)) <= Counter(COMMENT.findall(text))
        if not keeps_comments or tomllib.loads(text) != _merged(self.data, section, key, entry):
            raise ValueError("it is laid out so that a comment or a key would be lost")
        return text.replace("\n", self._line_end).encode()


def _merged(data: Entry, section: str, key: str, entry: Entry) -> Entry:
    return {**data, section: {**(data.get(section) or {}), key: entry}}


def _update(table: Any, old: Entry, new: Entry) -> None:
    """Touches only what differs, which leaves comments where they are."""
    for name in old.keys() - new.keys():
        del table[name]
    for name, value in new.items():
        if isinstance(value, dict) and isinstance(old.get(name), dict):
            _update(table[name], old[name], value)
        elif value != old.get(name):
            table[name] = _on_one_line(value)


def _on_one_line(value: Any) -> Any:
    if not isinstance(value, dict):
        return value
    table = tomlkit.inline_table()
    table.update(value)
    return table


def _without_twins(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    for key, count in Counter(key for key, _ in pairs).items():
        if count > 1:
            raise ValueError(f"it has {json.dumps(key)} twice in one object")
    return dict(pairs)
