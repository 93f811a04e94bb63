"""Who may connect as a browser. Both sides prove that they hold the token, which never crosses the socket.

gateway    challenge {protocol, nonce}
extension  hello     {protocol, nonce, proof, name, version}
gateway    welcome   {proof}
"""

import hmac
import re
import secrets
from dataclasses import dataclass
from typing import Any

from bmcp.extension import EXTENSION_ORIGIN
from bmcp.gateway import protocol

NONCE = re.compile(r"[0-9a-f]{64}")
NAME = re.compile(r"\w[\w .-]{0,39}")
# Close codes, which the popup turns into advice.
CLOSE_CODES = {"malformed": 4000, "wrong_token": 4001, "version_mismatch": 4002, "name_taken": 4003}


class Refused(Exception):
    def __init__(self, reason: str, advice: str) -> None:
        self.reason = reason
        self.advice = advice


@dataclass
class Hello:
    name: str
    version: str
    welcome: dict[str, str]


def check_upgrade(hosts: list[str], origins: list[str], port: int) -> None:
    if hosts not in ([f"127.0.0.1:{port}"], [f"localhost:{port}"]):
        raise Refused("foreign_host", f"Wrong Host. Connect to ws://127.0.0.1:{port}/ws.")
    if origins != [EXTENSION_ORIGIN]:
        raise Refused("foreign_origin", "Only bmcp's extension may connect. Load the folder from `bmcp extension`.")


def proof(token: str, role: str, port: int, gateway_nonce: str, extension_nonce: str) -> str:
    """The role stops a proof being reflected, and the port stops it being relayed from another one."""
    message = f"bmcp|{role}|{port}|{gateway_nonce}|{extension_nonce}"
    return hmac.new(token.encode(), message.encode(), "sha256").hexdigest()


class Handshake:
    def __init__(self, token: str, port: int) -> None:
        self._token = token
        self._port = port
        self._nonce = secrets.token_hex(32)

    def challenge(self) -> dict[str, Any]:
        return {"type": "challenge", "protocol": protocol.VERSION, "nonce": self._nonce}

    def verify(self, frame: str | bytes) -> Hello:
        match protocol.parse(frame):
            case {"type": "hello", "protocol": version} if version != protocol.VERSION:
                raise Refused(
                    "version_mismatch", "The extension does not match bmcp. Reload it at chrome://extensions."
                )
            case {
                "type": "hello",
                "protocol": _,
                "nonce": str(nonce),
                "proof": str(given),
                "name": str(name),
                "version": str(version),
            } if NONCE.fullmatch(nonce) and NAME.fullmatch(name):
                expected = proof(self._token, "extension", self._port, self._nonce, nonce)
                if not (given.isascii() and hmac.compare_digest(given, expected)):
                    raise Refused("wrong_token", "Wrong token. Paste the output of `bmcp token` into the popup.")
                ours = proof(self._token, "gateway", self._port, self._nonce, nonce)
                return Hello(name, version[:20], {"type": "welcome", "proof": ours})
        raise Refused("malformed", "Expected a hello that proves the token. Pair bmcp's extension in its popup.")
