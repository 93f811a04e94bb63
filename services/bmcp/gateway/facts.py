"""What a browser says that a call has touched, checked and bounded for the audit record."""

import re
from typing import Any

from bmcp import limits
from bmcp.text import cut

Facts = dict[str, Any]

ORIGIN = re.compile(r"[a-z][a-z0-9+.-]{0,30}://[^/\\?#@\s]{1,300}")
STEP_STATES = ("not started", "started", "done", "unknown")


def parse(given: dict[str, Any]) -> Facts:
    facts: Facts = {}
    if isinstance(url := given.get("url"), str):
        facts["url"] = cut(url, limits.LOGGED_URL_CHARS)
    if isinstance(approval := given.get("approval"), str):
        facts["approval"] = cut(approval, limits.NAME_CHARS)
    if isinstance(targets := given.get("targets"), list) and targets:
        facts["targets"] = [
            cut(target, limits.LOGGED_CHARS) for target in targets[: 2 * limits.STEPS] if isinstance(target, str)
        ]
    if isinstance(sites := given.get("sites"), list):
        origins = list(dict.fromkeys(filter(_is_origin, sites)))
        facts["sites"] = origins[: limits.LOGGED_SITES]
        if len(origins) > limits.LOGGED_SITES:
            facts["sites_left_out"] = len(origins) - limits.LOGGED_SITES
    if isinstance(steps := given.get("steps"), list):
        facts["steps"] = [_step(step) for step in steps[: limits.STEPS]]
    return facts


def merge(each_browser: list[Facts]) -> Facts:
    merged = {name: value for facts in each_browser for name, value in facts.items()}
    if "sites" in merged:
        merged["sites"] = list(dict.fromkeys(site for facts in each_browser for site in facts.get("sites", ())))
    return merged


def _step(given: Any) -> dict[str, str]:
    """A malformed step keeps its place, so that the others keep their numbers."""
    step = {"action": "unknown", "state": "unknown"}
    if not isinstance(given, dict):
        return step
    if isinstance(given.get("action"), str):
        step["action"] = cut(given["action"], limits.NAME_CHARS)
    if given.get("state") in STEP_STATES:
        step["state"] = given["state"]
    if _is_origin(given.get("site")):
        step["site"] = given["site"]
    if isinstance(given.get("element"), str):
        step["element"] = cut(given["element"], limits.LOGGED_CHARS)
    return step


def _is_origin(value: Any) -> bool:
    return isinstance(value, str) and ORIGIN.fullmatch(value) is not None
