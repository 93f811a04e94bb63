"""CURVE keys, made anew for each run."""

import json
import subprocess
import sys
from collections.abc import Iterable
from typing import TypedDict


class Keys(TypedDict):
    secret: str
    public: str
    peers: dict[str, str]  # service name to public key


def generate(names: Iterable[str]) -> dict[str, Keys]:
    # In a passing process, so that the supervisor does not hold ZeroMQ in memory for the whole run.
    pairs = json.loads(subprocess.check_output([sys.executable, "-P", "-m", __name__, *names]))
    return {
        name: Keys(secret=secret, public=public, peers={peer: pairs[peer][0] for peer in pairs if peer != name})
        for name, (public, secret) in pairs.items()
    }


if __name__ == "__main__":
    import zmq

    print(json.dumps({name: [key.decode() for key in zmq.curve_keypair()] for name in sys.argv[1:]}))
