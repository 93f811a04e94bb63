"""CURVE keys, made anew for each run."""

from collections.abc import Iterable
from typing import TypedDict

import zmq


class Keys(TypedDict):
    secret: str
    public: str
    peers: dict[str, str]  # service name to public key


def generate(names: Iterable[str]) -> dict[str, Keys]:
    pairs = {name: [key.decode() for key in zmq.curve_keypair()] for name in names}
    return {
        name: Keys(secret=secret, public=public, peers={peer: pairs[peer][0] for peer in pairs if peer != name})
        for name, (public, secret) in pairs.items()
    }
