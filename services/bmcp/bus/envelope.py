"""The bus's wire format: one frame holding the msgpack array [version, kind, id, ...fields]."""

from dataclasses import dataclass
from typing import Any

import msgpack

from bmcp import limits
from bmcp.errors import CallError, Ran

VERSION = 1


class MalformedEnvelope(ValueError):
    pass


@dataclass(frozen=True)
class Request:
    id: str
    method: str
    deadline: float  # seconds since the epoch
    body: Any


@dataclass(frozen=True)
class Reply:
    id: str
    body: Any


@dataclass(frozen=True)
class Failure:
    id: str
    code: str
    message: str
    ran: Ran


@dataclass(frozen=True)
class Cancel:
    id: str


Envelope = Request | Reply | Failure | Cancel


def encode(envelope: Envelope) -> bytes:
    fields = [VERSION, type(envelope).__name__.lower(), *vars(envelope).values()]
    frame: bytes = msgpack.packb(fields, unicode_errors="replace", default=str)
    if len(frame) > limits.MESSAGE_BYTES:  # ZeroMQ would drop it without a word
        ran: Ran = "no" if isinstance(envelope, Request) else "yes"
        raise CallError("too_large", f"The message is over {limits.MESSAGE_BYTES:,} bytes. Ask for less.", ran)
    return frame


def decode(frame: bytes) -> Envelope:
    try:
        version, *fields = msgpack.unpackb(frame)
    except (ValueError, TypeError, msgpack.UnpackException) as error:
        raise MalformedEnvelope(f"not a msgpack array: {error}") from None
    if version != VERSION:
        raise MalformedEnvelope("another version of the bus")
    match fields:
        case ["request", str(id), str(method), float(deadline) | int(deadline), body]:
            return Request(id, method, deadline, body)
        case ["reply", str(id), body]:
            return Reply(id, body)
        case ["failure", str(id), str(code), str(message), "no" | "yes" | "unknown" as ran]:
            return Failure(id, code, message, ran)
        case ["cancel", str(id)]:
            return Cancel(id)
    raise MalformedEnvelope("unknown kind or fields")
