"""The kinds of step that `act` takes. One record here is all that the Python side knows of a kind."""

from dataclasses import dataclass, field

from bmcp import limits
from bmcp.frontend import keys, log_rules
from bmcp.frontend.fields import DISTANCE, FLAG, TARGET, TYPED_TEXT, WAIT, Arguments, Check, Field, no_check
from bmcp.frontend.log_rules import LogRule, whole
from bmcp.frontend.refusals import invalid
from bmcp.frontend.schema import Schema, array, choice, integer, record, text


@dataclass(frozen=True)
class StepKind:
    name: str
    description: str  # its part of the description of `act`
    fields: dict[str, Field]
    needs: tuple[tuple[str, ...], ...] = ()  # exactly one field from each group
    check: Check = no_check
    attached: dict[str, LogRule] = field(default_factory=dict)  # for what the frontend adds after validation


def _check_point(step: Arguments) -> None:
    if ("x" in step) != ("y" in step) or not step.keys() & {"target", "x"}:
        raise invalid(f"{step['action']} needs a target, or both x and y.")


def _check_click(step: Arguments) -> None:
    _check_point(step)
    if step.get("count", 1) > 3:
        raise invalid("A click's count is 1, 2 or 3: a single, double or triple click.")


def _check_scroll(step: Arguments) -> None:
    if not step.keys() & {"target", "direction"}:
        raise invalid("scroll needs a direction or a target.")


def _check_drag(step: Arguments) -> None:
    if ("to" in step) == bool(step.keys() & {"dx", "dy"}):
        raise invalid("drag needs either to, or dx and dy.")
    if ("x" in step) != ("y" in step) or ("toX" in step) != ("toY" in step):
        raise invalid("A point of a drag needs both x and y, or both toX and toY.")
    if "toX" in step and "to" not in step:
        raise invalid("toX and toY are a point within to. Give to, which may be the target itself.")


AIMED = {"target": TARGET, "within": TARGET}
POINT = {"x": DISTANCE, "y": DISTANCE}
COUNT = Field(integer(1, 50), log=whole)


_KINDS = [
    StepKind(
        "click",
        "click (x, y: px in the target).",
        {
            **AIMED,
            "count": COUNT,
            "button": Field(choice("left", "middle", "right"), log=whole),
            "modifiers": Field(array(choice("Alt", "Control", "Meta", "Shift")), log=whole, normalise=keys.once_each),
            **POINT,
        },
        check=_check_click,
    ),
    StepKind(
        "fill",
        "fill: value replaces text or sets any dropdown, ISO date or slider; values for several options; "
        "checked for a checkbox.",
        {**AIMED, "value": TYPED_TEXT, "values": Field(array(text()), max_chars=None), "checked": FLAG},
        needs=(("target",), ("value", "values", "checked")),
    ),
    StepKind(
        "type",
        "type: value key by key at the caret; a newline is Enter, a tab is Tab.",
        {**AIMED, "value": TYPED_TEXT},
        needs=(("value",),),
    ),
    StepKind(
        "press",
        "press: key like Enter or Mod+a (Control, or Command on a Mac), count times.",
        {**AIMED, "key": Field(text(), log=log_rules.named_key, normalise=keys.normalise), "count": COUNT},
        needs=(("key",),),
    ),
    StepKind("paste", "paste: value.", {**AIMED, "value": TYPED_TEXT}, needs=(("value",),)),
    StepKind(
        "select_text",
        'select_text: all of the target, or some words with target text "…".',
        AIMED,
        needs=(("target",),),
    ),
    StepKind("hover", "hover (x, y).", {**AIMED, **POINT}, check=_check_point),
    StepKind(
        "scroll",
        "scroll: a direction, or to target.",
        {**AIMED, "direction": Field(choice("up", "down", "left", "right", "top", "bottom"), log=whole)},
        check=_check_scroll,
    ),
    StepKind(
        "drag",
        "drag (x, y): to a target (toX, toY), or by dx, dy.",
        {**AIMED, **POINT, "to": TARGET, "toX": DISTANCE, "toY": DISTANCE, "dx": DISTANCE, "dy": DISTANCE},
        needs=(("target",),),
        check=_check_drag,
    ),
    StepKind(
        "upload",
        "upload: paths.",
        {**AIMED, "paths": Field(array(text(), minItems=1), log=whole)},
        needs=(("target",), ("paths",)),
        attached={"files": log_rules.files},
    ),
    StepKind("wait", "wait: as wait_for.", {**WAIT, **AIMED}, needs=(("text", "target"),)),
]
STEP_KINDS = {kind.name: kind for kind in _KINDS}


def steps_schema(kinds: dict[str, StepKind]) -> Schema:
    """Clients see one flat step with the fields of every kind, so kinds that share a name must share its schema."""
    properties = {"action": choice(*kinds)}
    for kind in kinds.values():
        for name, own in kind.fields.items():
            if properties.setdefault(name, own.schema) != own.schema:
                raise ValueError(f"{kind.name} gives {name} another schema than an earlier kind of step does.")
    return array(record(properties, required=("action",)), minItems=1, maxItems=limits.STEPS)
