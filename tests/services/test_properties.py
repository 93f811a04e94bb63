"""Seeded property tests of everything that parses input."""

import json
import tempfile
from contextlib import suppress
from pathlib import Path

import msgpack
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bmcp.audit.files import log_files
from bmcp.audit.reader import Reader, verify
from bmcp.audit.writer import Writer
from bmcp.bus import envelope
from bmcp.errors import CallError
from bmcp.frontend.catalogue import STEP_KINDS, TOOLS
from bmcp.frontend.redaction import redact
from bmcp.frontend.validation import validate
from bmcp.gateway import facts, protocol
from bmcp.gateway.handshake import Handshake, Refused, proof

SCALARS = (
    st.none() | st.booleans() | st.integers(-(2**63), 2**63 - 1) | st.floats(allow_nan=False) | st.text(max_size=12)
)
JSON = st.recursive(
    SCALARS,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=6), inner, max_size=3),
    max_leaves=8,
)
ENVELOPES = st.one_of(
    st.builds(envelope.Request, st.text(), st.text(), st.floats(allow_nan=False), JSON),
    st.builds(envelope.Reply, st.text(), JSON),
    st.builds(envelope.Failure, st.text(), st.text(), st.text(), st.sampled_from(["no", "yes", "unknown"])),
    st.builds(envelope.Cancel, st.text()),
)


@given(ENVELOPES)
def test_an_envelope_survives_the_bus(sent):
    assert envelope.decode(envelope.encode(sent)) == sent


@given(st.binary() | JSON.map(msgpack.packb) | st.lists(JSON).map(lambda rest: msgpack.packb([1, "request", *rest])))
def test_any_frame_is_an_envelope_or_malformed(frame):
    with suppress(envelope.MalformedEnvelope):
        assert isinstance(envelope.decode(frame), envelope.Envelope)


@given(ENVELOPES, st.data())
def test_a_cut_envelope_is_malformed(sent, data):
    frame = envelope.encode(sent)
    with pytest.raises(envelope.MalformedEnvelope):
        envelope.decode(frame[: data.draw(st.integers(0, len(frame) - 1))])


def test_an_oversize_envelope_is_an_error_not_a_silent_drop():
    with pytest.raises(CallError, match="too_large"):
        envelope.encode(envelope.Reply("1", "x" * 17_000_000))


@given(st.sampled_from(["type", "protocol", "nonce", "proof"]), JSON)
def test_a_hello_with_any_vital_field_changed_is_refused(field, value):
    handshake = Handshake("token", 1)
    hello = {"type": "hello", "protocol": 1, "nonce": "a" * 64, "name": "n", "version": "1"}
    hello["proof"] = proof("token", "extension", 1, handshake.challenge()["nonce"], "a" * 64)
    assert handshake.verify(json.dumps(hello)).name == "n"
    with pytest.raises(Refused):
        Handshake("token", 1).verify(json.dumps(hello))  # replayed
    if value != hello[field]:
        with pytest.raises(Refused):
            handshake.verify(json.dumps({**hello, field: value}))


@given(st.dictionaries(st.sampled_from(["blocks", "error"]), JSON | st.just([{"data": "x"}])))
def test_any_result_message_gives_blocks_or_an_error(message):
    result = protocol.parse_result(message)
    assert result.error or all(isinstance(block["data"], str) for block in result.blocks)


FACTS = ["url", "approval", "targets", "sites", "steps"]
STEP_FACTS = st.dictionaries(st.sampled_from(["action", "state", "site", "element", "x"]), JSON)


@given(st.dictionaries(st.sampled_from([*FACTS, "outcome"]), JSON | st.lists(STEP_FACTS, max_size=2)))
def test_any_facts_give_only_known_fields(given):
    kept = facts.parse(given)
    assert kept.keys() <= set(FACTS)
    assert all(step["state"] in facts.STEP_STATES and "x" not in step for step in kept.get("steps", ()))


PLAUSIBLE = JSON | st.sampled_from(["ref_1", 'button "A"', "Enter", "a.test", "http://[", "up", ["x"], 1, 1e999])
STEPS = st.lists(
    st.builds(
        lambda action, rest: {**rest, "action": action},
        st.sampled_from(list(STEP_KINDS)),
        st.dictionaries(
            st.sampled_from(sorted({name for kind in STEP_KINDS.values() for name in kind.fields})),
            PLAUSIBLE,
            max_size=3,
        ),
    ),
    max_size=2,
)


@pytest.mark.parametrize("tool", TOOLS.values(), ids=TOOLS)
@given(st.data())
def test_any_arguments_are_refused_by_name_or_can_be_logged(tool, data):
    given = data.draw(st.dictionaries(st.sampled_from([*tool.schema["properties"], "x"]), PLAUSIBLE, max_size=3))
    if tool.name == "act":
        given |= {"tabId": 1, "steps": data.draw(STEPS)}
    try:
        args = validate(tool, given)
    except CallError as error:
        assert (error.code, error.ran) == ("invalid_argument", "no")
    else:
        assert json.dumps(redact(tool, args), allow_nan=False) and validate(tool, args) == args


@given(st.lists(st.text(max_size=300), min_size=1, max_size=12), st.data())
def test_a_log_cut_at_any_byte_loses_no_whole_record_and_goes_on(texts, data):
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        writer = Writer(folder, 1000, 100)
        for text in texts:
            writer.append({"event": "note", "text": text})
        writer.close()
        last = log_files(folder)[-1]
        whole = last.read_bytes()
        cut = data.draw(st.integers(0, len(whole)))
        last.write_bytes(whole[:cut])
        assert verify(folder).fault is None

        writer = Writer(folder, 1000, 100)
        writer.append({"event": "note", "text": "after"})
        writer.close()
        lost = whole[cut + 1 :].count(b"\n") + (whole[cut : cut + 1] == b"\n" and whole[cut - 1 : cut] != b"}")
        kept = [record["text"] for record in Reader(folder).older() if record["event"] == "note"][::-1]
        assert kept == [*texts[: len(texts) - lost], "after"]
        assert verify(folder).fault is None
