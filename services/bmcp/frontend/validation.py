"""Checking a call's arguments in full before any of it runs."""

import fastjsonschema

from bmcp.errors import CallError
from bmcp.frontend.catalogue import TOOLS, Tool
from bmcp.frontend.fields import Arguments, Field
from bmcp.frontend.leniency import as_meant
from bmcp.frontend.refusals import explain, invalid, show, suggest, too_long
from bmcp.frontend.steps import STEP_KINDS

VALIDATORS = {name: fastjsonschema.compile(tool.schema) for name, tool in TOOLS.items()}


def find_tool(name: str) -> Tool:
    if name not in TOOLS:
        raise CallError("unknown_tool", f"There is no tool {show(name)}. {suggest(name, TOOLS)}")
    return TOOLS[name]


def validate(tool: Tool, given: Arguments) -> Arguments:
    """The arguments in the one spelling that the extension understands."""
    args = as_meant(tool, given)
    try:
        VALIDATORS[tool.name](args)
    except fastjsonschema.JsonSchemaValueException as error:
        raise invalid(explain(error.path[1:], str(error.rule), error.definition, error.value)) from None
    args = _normalise(tool.all_fields, args)
    _check_needs(tool.needs, args)
    tool.check(args)
    if "steps" in args:
        args["steps"] = [_validate_step(number, step) for number, step in enumerate(args["steps"], 1)]
    return args


def _validate_step(number: int, step: Arguments) -> Arguments:
    kind = STEP_KINDS[step["action"]]
    try:
        if extra := sorted(step.keys() - kind.fields.keys() - {"action"}):
            raise invalid(f"{kind.name} does not take {extra[0]}. It takes: {', '.join(sorted(kind.fields))}.")
        _check_needs(kind.needs, step)
        if "within" in step and "target" not in step:
            raise invalid("within narrows a target, so it needs one.")
        kind.check(step)
        return _normalise(kind.fields, step)
    except CallError as error:
        raise invalid(f"Step {number}: {error.message}") from None


def _check_needs(needs: tuple[tuple[str, ...], ...], args: Arguments) -> None:
    for names in needs:
        if sum(name in args for name in names) != 1:
            one_of = f"Give exactly one of: {', '.join(names)}."
            raise invalid(f"{names[0]} is required." if len(names) == 1 else one_of)


def _normalise(fields: dict[str, Field], args: Arguments) -> Arguments:
    normalised = dict(args)
    for name, field in fields.items():
        if name in args:
            _check_length(name, args[name], field.max_chars)
            normalised[name] = field.normalise(args[name])
    return normalised


def _check_length(name: str, value: object, limit: int | None) -> None:
    for item in value if isinstance(value, list) else [value]:
        if limit and isinstance(item, str) and len(item) > limit:
            raise too_long(name, len(item), limit)
