"""The two errors that reach people. Anything else that escapes is a bug."""

from typing import Literal

Ran = Literal["no", "yes", "unknown"]


class SetupError(Exception):
    """A command cannot go on. The message names the cause and the fix."""


class CallError(Exception):
    """A call failed: a stable code, the cause with what to do next, and whether the action ran."""

    def __init__(self, code: str, message: str, ran: Ran = "no") -> None:
        super().__init__(code, message, ran)
        self.code = code
        self.message = message
        self.ran: Ran = ran

    def __str__(self) -> str:
        return f"{self.code} (ran: {self.ran}): {self.message}"
