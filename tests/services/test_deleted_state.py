"""The log, or the whole state folder, is deleted or replaced under a running bmcp."""

import json
import shutil
import subprocess

import pytest

from bmcp.audit.files import log_files
from tests.harness.stack import free_port
from tests.harness.waiting import until
from tests.services.test_guards import mock_extension, next_call


def logs(stack):
    return log_files(stack.state / "audit")


def delete(folder):
    """At one stroke, since bmcp would put a file back while the rest were being removed."""
    shutil.rmtree(folder.rename(folder.with_suffix(".deleted")))


def replace_newest(stack, content):
    draft = stack.home / "draft"
    draft.write_bytes(content)
    draft.replace(logs(stack)[-1])


DAMAGE = {
    "the newest file": lambda stack: logs(stack)[-1].unlink(),
    "the oldest file": lambda stack: logs(stack)[0].unlink(),
    "a middle file": lambda stack: logs(stack)[1].unlink(),
    "emptied": lambda stack: logs(stack)[-1].write_bytes(b""),
    "replaced by a copy": lambda stack: replace_newest(stack, logs(stack)[-1].read_bytes()),
    "replaced by rubbish": lambda stack: replace_newest(stack, b"rubbish"),
    "the audit folder": lambda stack: delete(stack.state / "audit"),
    "the state folder": lambda stack: delete(stack.state),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_the_loss_is_recorded_before_another_call_runs(stack, background, damage):
    def call():
        """The records that could be read when the call reached the browser, and its id."""
        reply = background(stack.ok, "read_page")
        id = next_call(socket)["id"]
        records = stack.records()
        socket.send(json.dumps({"type": "result", "id": id, "blocks": []}))
        reply.result()
        until(lambda: stack.records()[-1]["event"] == "result")
        return records, id

    stack.config.write_text("audit.file_bytes = 1000")
    with mock_extension(stack.start()) as socket:
        while len(logs(stack)) < 3:
            call()
        last_seq = stack.records()[-1]["seq"]
        command = [*stack.command, "logs", "--json", "--follow", "-n", "1"]
        with subprocess.Popen(command, env=stack.env, stdout=subprocess.PIPE) as follower:
            try:
                assert json.loads(follower.stdout.readline())["seq"] == last_seq
                DAMAGE[damage](stack)
                (*_, loss, record), id = call()
                followed = [json.loads(follower.stdout.readline())["event"] for _ in range(3)]
            finally:
                follower.terminate()
    assert (loss["event"], loss["seq"], record["event"], record["id"]) == ("lost", last_seq + 1, "call", id)
    assert followed == ["lost", "call", "result"]
    assert f"records were lost: {loss['files'][0]}" in stack.cli("logs", "--errors").stdout
    verdict = stack.cli("logs", "--verify")
    assert verdict.returncode == 1 and "intact" not in verdict.stdout + verdict.stderr
    assert all(path.stat().st_mode & 0o077 == 0 for path in (stack.state, stack.state / "audit", logs(stack)[-1]))
    assert "Traceback" not in stack.output


def test_a_loss_is_recorded_with_no_call_and_remembered_after_a_restart(stack):
    stack.start()
    until(stack.records)
    delete(stack.state / "audit")
    assert until(stack.records)[0]["files"] == ["audit-000000000001.jsonl"]
    stack.stop()
    stack.start()
    until(lambda: stack.records()[-1]["event"] == "started")
    assert "not whole. Its 2 records show no other damage" in stack.cli("logs", "--verify").stderr


def test_calls_are_refused_while_no_new_file_can_be_made(stack):
    stack.start()
    until(stack.records)
    (stack.state / "audit").rename(stack.home / "moved")
    (stack.state / "audit").touch()
    reply = stack.call("list_tabs")
    assert (reply.code, reply.ran) == ("audit_unavailable", "no")
    assert "holds none of its files" in stack.cli("logs", "--verify").stderr
    (stack.state / "audit").unlink()
    assert until(stack.records)[0]["event"] == "lost"


def test_commands_still_find_bmcp_and_a_second_one_is_still_refused(stack):
    stack.start()
    delete(stack.state)
    second = stack.cli("up", "--port", str(free_port()))
    assert second.returncode == 1 and f"already running (process {stack.process.pid}" in second.stderr
    for lose in (delete, lambda state: (state / "run.json").unlink(), lambda state: (state / "lock").unlink()):
        lose(stack.state)
        assert len(json.loads(stack.cli("status", "--json").stdout)["services"]) == 3
    delete(stack.state)
    assert stack.cli("call", "focus_tab").stderr.startswith("invalid_argument")
    stack.stop()
    assert not list(stack.home.glob(".bmcp-*")) and "not running" in stack.cli("status").stdout
