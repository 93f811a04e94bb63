"""A call's arguments as the audit log may keep them: each by its field's log rule."""

from bmcp.frontend.catalogue import Tool
from bmcp.frontend.fields import Arguments
from bmcp.frontend.log_rules import LogRule, length, whole
from bmcp.frontend.steps import STEP_KINDS


def redact(tool: Tool, args: Arguments) -> Arguments:
    rules = {name: field.log for name, field in tool.all_fields.items()}
    return _apply({**rules, "steps": lambda steps: [_redact_step(step) for step in steps]}, args)


def _redact_step(step: Arguments) -> Arguments:
    kind = STEP_KINDS[step["action"]]
    rules = {name: field.log for name, field in kind.fields.items()}
    return _apply({**rules, **kind.attached, "action": whole}, step)


def _apply(rules: dict[str, LogRule], args: Arguments) -> Arguments:
    return {name: rules.get(name, length)(value) for name, value in args.items()}
