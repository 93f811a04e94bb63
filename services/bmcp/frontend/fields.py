"""An argument of a tool or a step: its schema, its one spelling and its log rule."""

import sys
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from bmcp import limits
from bmcp.frontend import log_rules, schema, targets
from bmcp.frontend.log_rules import LogRule, whole
from bmcp.frontend.refusals import invalid

Arguments = dict[str, Any]
Check = Callable[[Arguments], None]  # raises `invalid`


@dataclass(frozen=True)
class Field:
    schema: schema.Schema
    log: LogRule = log_rules.length
    # Gives the spelling that the extension understands, or raises `invalid`.
    normalise: Callable[[Any], Any] = lambda value: value
    # Not in the schema, where it would cost every client tokens. None for what may be any length.
    max_chars: int | None = limits.ARGUMENT_CHARS


def no_check(args: Arguments) -> None:
    pass


def _finite(distance: float) -> float:
    if not abs(distance) <= sys.float_info.max:
        raise invalid("Distances must be finite numbers.")
    return distance


def _awaited_text(text: str) -> str:
    if not text.strip():
        raise invalid("text is empty. Give the text to wait for.")
    return text


FLAG = Field(schema.FLAG, log=whole)
DISTANCE = Field(schema.NUMBER, log=whole, normalise=_finite)
TYPED_TEXT = Field(schema.text(), max_chars=None)
TARGET = Field(schema.text(), log=whole, normalise=targets.normalise)
WAIT = {
    "text": Field(schema.text(), normalise=_awaited_text),
    "target": TARGET,
    "gone": FLAG,
    "timeoutMs": Field(schema.integer(0, 45_000, description="Default 10000"), log=whole),
}
