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


def _check_click(step: Arguments) -> None:
    if ("x" in step) != ("y" in step) or not step.keys() & {"target", "x"}:
        raise invalid("click needs a target, or both x and y.")


def _check_scroll(step: Arguments) -> None:
    if not step.keys() & {"target", "direction"}:
        raise invalid("scroll needs a direction or a target.")


def _check_drag(step: Arguments) -> None:
    if ("to" in step) == bool(step.keys() & {"dx", "dy"}):
        raise invalid("drag needs either to, or dx and dy.")


_KINDS = [
    StepKind(
        "click",
        "click (x, y: px in the target).",
        {
            "target": TARGET,
            "count": Field(integer(1, 3), log=whole),
            "button": Field(choice("left", "middle", "right"), log=whole),
            "modifiers": Field(array(choice("Alt", "Control", "Meta", "Shift")), log=whole, normalise=keys.once_each),
            "x": DISTANCE,
            "y": DISTANCE,
        },
        check=_check_click,
    ),
    StepKind(
        "fill",
        "fill: value replaces text or sets an option, ISO date or slider; values for a multiple select; "
        "checked for a checkbox.",
        {"target": TARGET, "value": TYPED_TEXT, "values": Field(array(text()), max_chars=None), "checked": FLAG},
        needs=(("target",), ("value", "values", "checked")),
    ),
    StepKind(
        "type",
        "type: value key by key, for autocompletes.",
        {"target": TARGET, "value": TYPED_TEXT},
        needs=(("value",),),
    ),
    StepKind(
        "press",
        "press: key like Enter or Control+a.",
        {"target": TARGET, "key": Field(text(), log=log_rules.named_key, normalise=keys.normalise)},
        needs=(("key",),),
    ),
    StepKind("hover", "hover.", {"target": TARGET}, needs=(("target",),)),
    StepKind(
        "scroll",
        "scroll: a direction, or to target.",
        {"target": TARGET, "direction": Field(choice("up", "down", "left", "right", "top", "bottom"), log=whole)},
        check=_check_scroll,
    ),
    StepKind(
        "drag",
        "drag: to a target, or by dx, dy.",
        {"target": TARGET, "to": TARGET, "dx": DISTANCE, "dy": DISTANCE},
        needs=(("target",),),
        check=_check_drag,
    ),
    StepKind(
        "upload",
        "upload: paths.",
        {"target": TARGET, "paths": Field(array(text(), minItems=1), log=whole)},
        needs=(("target",), ("paths",)),
        attached={"files": log_rules.files},
    ),
    StepKind("wait", "wait: as wait_for.", WAIT, needs=(("text", "target"),)),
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
