"""The DevTools protocol over a pipe, which unlike a port no other program can reach."""

import itertools
import json
import threading
from concurrent.futures import Future
from contextlib import suppress
from typing import IO, Any

TIMEOUT_SECONDS = 30


class DevToolsError(Exception):
    pass


class DevTools:
    def __init__(self, to_browser: IO[bytes], from_browser: IO[bytes]) -> None:
        self._to_browser = to_browser
        self._ids = itertools.count(1)
        self._lock = threading.Lock()
        self._waiting: dict[int, tuple[str | None, Future[dict[str, Any]]]] = {}  # with its session
        self._closed = False
        threading.Thread(target=self._read, args=(from_browser,), daemon=True).start()

    def send(self, method: str, session: str | None = None, /, **params: Any) -> Any:
        id = next(self._ids)
        message = {"id": id, "method": method, "params": params, **({"sessionId": session} if session else {})}
        reply: Future[dict[str, Any]] = Future()
        self._waiting[id] = (session, reply)
        try:
            with self._lock:
                if self._closed:
                    raise DevToolsError("the browser has closed")
                self._to_browser.write(json.dumps(message).encode() + b"\0")
                self._to_browser.flush()
            answer = reply.result(TIMEOUT_SECONDS)
        except OSError as error:
            raise DevToolsError(f"{method}: no answer from the browser") from error
        finally:
            del self._waiting[id]
        if "error" in answer:
            raise DevToolsError(f"{method}: {answer['error']['message']}")
        return answer["result"]

    def attach(self, target: str) -> str:
        return str(self.send("Target.attachToTarget", targetId=target, flatten=True)["sessionId"])

    def evaluate(self, session: str, expression: str) -> Any:
        options = {"awaitPromise": True, "returnByValue": True, "userGesture": True}
        answer = self.send("Runtime.evaluate", session, expression=expression, **options)
        if details := answer.get("exceptionDetails"):
            raise DevToolsError(details.get("exception", {}).get("description", details["text"]))
        return answer["result"].get("value")

    def _read(self, from_browser: Any) -> None:
        rest = b""
        with from_browser:
            while chunk := from_browser.read1(1 << 20):
                *frames, rest = (rest + chunk).split(b"\0")
                for message in map(json.loads, frames):
                    self._take(message)
        with self._lock, suppress(OSError):
            self._closed = True
            self._to_browser.close()
        self._fail("the browser has closed")

    def _take(self, message: dict[str, Any]) -> None:
        if message.get("method") == "Target.detachedFromTarget":  # what was asked of it is never answered
            self._fail("the page has closed", message["params"]["sessionId"])
        elif (waiting := self._waiting.get(message.get("id", 0))) and not waiting[1].done():
            waiting[1].set_result(message)

    def _fail(self, cause: str, only_session: str | None = None) -> None:
        for session, reply in list(self._waiting.values()):
            if only_session in (None, session) and not reply.done():
                reply.set_result({"error": {"message": cause}})
