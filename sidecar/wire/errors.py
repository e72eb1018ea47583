"""A refusal, ready for the wire."""

from typing import Any

from sidecar.engine.history.facts import Json


class RequestError(Exception):
    def __init__(self, code: str, message: str, path: str | None = None, **extra: Any) -> None:
        super().__init__(message)
        self.code, self.message, self.path, self.extra = code, message, path, extra

    def reply(self, id: str | None) -> Json:
        reply = {"type": "error", "id": id, "code": self.code, "message": self.message, **self.extra}
        if self.path is not None or self.code == "invalid":
            reply["path"] = self.path or ""
        return reply
