"""The docs stay true to the product."""

import re
from pathlib import Path

import pytest

from bmcp.frontend.catalogue import STEP_KINDS, TOOLS

ROOT = Path(__file__).parents[1]
REFERENCE = (ROOT / "docs/tools.md").read_text()
SECTIONS = dict(re.findall(r"^#+ (.+)\n((?:(?!#).*\n)*)", REFERENCE, re.MULTILINE))


def test_the_reference_has_each_tool_with_exactly_its_arguments():
    assert {title for title in SECTIONS if title.islower()} == set(TOOLS)
    for name, tool in TOOLS.items():
        rows = dict(re.findall(r"^\| `(\w+)` \|(.*)", SECTIONS[name], re.MULTILINE))
        assert rows.keys() == tool.fields.keys()
        assert {argument for argument, text in rows.items() if "Required" in text} == set(tool.required)
        for argument, field in tool.fields.items():
            assert all(f"`{option}`" in rows[argument] for option in field.schema.get("enum", ()))


def test_the_reference_has_each_step_with_its_fields():
    rows = re.findall(r"^\| `(\w+)` \|(.*?)\|", SECTIONS["Steps"], re.MULTILINE)
    documented = {action: set(re.findall(r"\w+", fields)) for action, fields in rows}
    assert documented == {action: set(kind.fields) for action, kind in STEP_KINDS.items()}


def test_the_reference_has_every_error_code():
    source = "".join(path.read_text() for path in ROOT.glob("services/**/*.py"))
    codes = set(re.findall(r'CallError\(\s*"(\w+)"', source))
    codes |= set(re.findall(r'"(\w+)"', (ROOT / "extension/types/errors.d.ts").read_text()))
    assert len(codes) > 30 and codes <= set(re.findall(r"`(\w+)`", SECTIONS["Errors"]))


def test_the_files_to_audit_are_about_as_long_as_stated():
    stated = re.findall(r"^\| `([\w/.-]+)` \| (\d+) \|", (ROOT / "docs/security.md").read_text(), re.MULTILINE)
    assert len(stated) > 10
    for path, lines in stated:
        assert (path, len((ROOT / path).read_text().splitlines())) == (path, pytest.approx(int(lines), rel=0.2))


@pytest.mark.parametrize("page", [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")], ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r'(?:\]\(|src=")(?!http)([^)"#]+)', page.read_text())
    assert [target for target in targets if not (page.parent / target).exists()] == []
