"""The rules that keep the extension's promises are enforced, not just followed."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest

from bmcp.frontend.catalogue import STEP_KINDS, TOOLS

ROOT = Path(__file__).parents[1]
BIN = ROOT / "node_modules/.bin"


def rules_broken(path, source):
    command = [BIN / "eslint", "--stdin", "--stdin-filename", f"extension/{path}", "--format", "json"]
    [report] = json.loads(subprocess.run(command, input=source, text=True, capture_output=True, cwd=ROOT).stdout)
    return {message["ruleId"] for message in report["messages"]}


@pytest.mark.parametrize(
    ("path", "source", "rule"),
    [
        ("worker/tools/new.js", "chrome.scripting.executeScript({});", "no-restricted-globals"),
        ("worker/control/new.js", "globalThis.chrome.tabs.remove(1);", "no-restricted-globals"),
        ("worker/tools/new.js", 'import "../browser/injection.js";', "no-restricted-imports"),
        ("worker/acting/new.js", 'import "../control/door.js";', "no-restricted-imports"),
        ("worker/text/new.js", 'import "../errors.js";', "no-restricted-imports"),
        ("page/acting/new.js", "dom.focused();", "no-undef"),
        ("page/acting/new.js", "/* global dom */", "no-unused-vars"),
        ("worker/text/new.js", "export const f = (a) => (a.open(), a.close());", "no-sequences"),
    ],
)
def test_lint_refuses(path, source, rule):
    assert rules_broken(path, source) == {rule}


def test_the_type_checker_refuses_a_misspelt_page_method_on_either_side(tmp_path):
    shutil.copytree(ROOT / "extension", tmp_path / "extension")
    shutil.copy(ROOT / "tsconfig.json", tmp_path)
    (tmp_path / "node_modules").symlink_to(ROOT / "node_modules")
    misspelt = {"worker/reading/snapshot.js": '"model.read"', "page/acting/index.js": '"watch.pulse"'}
    for path, method in misspelt.items():
        file = tmp_path / "extension" / path
        file.write_text(file.read_text().replace(method, method.replace(".", ".x")))
    errors = subprocess.run([BIN / "tsc"], cwd=tmp_path, text=True, capture_output=True).stdout
    assert {line.partition("(")[0] for line in errors.splitlines() if "error TS" in line} == {
        f"extension/{path}" for path in misspelt
    }


def test_both_sides_know_the_same_tools_and_kinds_of_step():
    source = """import "./tests/quick/fake-chrome.js";
    const { TOOLS } = await import("./extension/worker/tools/index.js");
    console.log(JSON.stringify([[...TOOLS.keys()], Object.keys(bmcpStepKinds)]));"""
    tools, kinds = json.loads(subprocess.check_output(["node", "--input-type=module", "-e", source], cwd=ROOT))
    assert (set(tools), set(kinds)) == (set(TOOLS), set(STEP_KINDS))
