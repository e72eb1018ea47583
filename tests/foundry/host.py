"""The stand-in's server. Like Foundry's, it keeps the documents, enforces ownership and names each sender."""

import contextlib
import copy
import json
import threading
import time
import uuid
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import urlsplit

from websockets.exceptions import ConnectionClosed
from websockets.sync.server import serve

STAND_IN = Path(__file__).parent / "standin"
MODULE = Path(__file__).parents[2] / "module_js"


class Files(SimpleHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def translate_path(self, path):
        path = urlsplit(path).path
        inside = path.removeprefix("/modules/melee-sidecar")
        return str((STAND_IN if inside == path else MODULE) / inside.lstrip("/"))

    def end_headers(self):
        self.send_header("Cache-Control", "max-age=3600")
        super().end_headers()

    def log_message(self, *_):
        pass


class FileServer(ThreadingHTTPServer):
    request_queue_size = 128

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Files)
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def handle_error(self, *_):
        """A page that is closed drops its connections."""


def merge(target, changes):
    for key, value in changes.items():
        if isinstance(value, dict) and isinstance(target.get(key), dict):
            merge(target[key], value)
        else:
            target[key] = value


class Host:
    """One world. `writes` and `broadcasts` record what passed through it."""

    def __init__(self, world):
        self.world = copy.deepcopy(world)
        self.documents = self.world["documents"]
        self.writes, self.broadcasts = [], []
        self.waits = {}
        """The sender's `waits`, which go on with whatever comes of its message: see core.js."""
        self.tabs, self.queries, self.lock = {}, {}, threading.Condition()
        self.resting = {}
        """What each tab last reported when it was asked to come to rest: see rest.js."""
        self.server = serve(self.attend, "127.0.0.1", 0, compression=None, max_size=None, close_timeout=0)
        self.port = self.server.socket.getsockname()[1]
        threading.Thread(target=self.server.serve_forever, daemon=True).start()

    def close(self):
        self.server.shutdown()

    def attend(self, tab):
        user = tab.request.path[1:]
        with self.lock:
            self.tell_others(tab, user, active=True)
            self.tabs[tab] = user
            self.send(tab, op="welcome", active=list(self.tabs.values()), **self.world)
        with contextlib.suppress(ConnectionClosed):
            for frame in tab:
                with self.lock:
                    message = json.loads(frame)
                    if message["op"] == "rest":
                        self.resting[tab] = message
                        self.lock.notify()
                    else:
                        self.waits = message.pop("waits")
                        self.handle(tab, user, message)
        with self.lock:
            del self.tabs[tab]
            self.tell_others(tab, user, active=False)
            self.lock.notify()

    def rest(self, seconds, sidecar_answers):
        """Asks every tab until none has done anything since it was last asked. Then nothing is on its way either."""
        deadline = time.monotonic() + seconds
        with self.lock:
            while True:
                before, self.resting, asked = self.resting, {}, set(self.tabs)
                for tab in asked:
                    with contextlib.suppress(ConnectionClosed):
                        tab.send(json.dumps({"op": "rest", "sidecarAnswers": sidecar_answers}))
                while late := [self.tabs[tab] for tab in asked & self.tabs.keys() - self.resting.keys()]:
                    assert self.lock.wait(deadline - time.monotonic()), f"The pages of {late} never come to rest"
                if self.resting == before and asked == self.tabs.keys() == before.keys():
                    return

    def tell_others(self, tab, user, active):
        if user not in self.tabs.values():
            self.broadcast({"op": "presence", "user": user, "active": active}, but=tab)

    def send(self, tab, **message):
        with contextlib.suppress(ConnectionClosed):
            tab.send(json.dumps({**message, "waits": self.waits}))

    def broadcast(self, message, but=None, only=None):
        for tab, user in self.tabs.items():
            if tab is not but and (only is None or user in only):
                self.send(tab, **message)

    def handle(self, tab, user, message):
        op, ack = message["op"], message.pop("ack", None)
        message["user"] = user
        if op in ("emit", "movement"):
            self.broadcasts.append(message)
            # Only v14 is known to keep a message to its recipients.
            self.broadcast(message, but=tab, only=message.get("recipients") if self.world["generation"] > 13 else None)
        elif op == "query":
            # Which of a user's tabs gets a query is not documented, so only the first does.
            target = next((other for other, seated in self.tabs.items() if seated == message["to"]), None)
            if target is None:
                self.send(tab, ack=ack, error="That user is not connected")
                return
            ticket = uuid.uuid4().hex
            self.queries[ticket] = (tab, ack)
            self.send(target, op="query", ticket=ticket, name=message["name"], data=message["data"])
        elif op == "answer":
            asker, ack = self.queries.pop(message["ticket"])
            self.send(asker, ack=ack, value=message.get("value"))
        elif not self.may(user, op, message.get("uuid", "")):
            self.send(tab, ack=ack, error=f"{user} lacks permission to {op} {message.get('uuid', 'a setting')}")
        else:
            self.write(message)
            self.broadcast(message)
            self.send(tab, ack=ack)

    def write(self, message):
        self.writes.append(message)
        match message["op"]:
            case "setting":
                self.world["settings"][message["key"]] = message["value"]
            case "create":
                self.documents[message["uuid"]] = message["data"]
            case "update":
                merge(self.documents[message["uuid"]], message["data"])
            case "delete":
                for key in [key for key in self.documents if f"{key}.".startswith(f"{message['uuid']}.")]:
                    del self.documents[key]

    def may(self, user, op, target):
        if self.documents[f"User.{user}"]["isGM"]:
            return True
        parts = target.split(".")
        if parts[0] == "ChatMessage":
            return op == "create" or self.documents[target]["author"] == user
        if "Actor" in parts:
            actor = ".".join(parts[: parts.index("Actor") + 2])
        elif parts[-2:-1] == ["Token"] and op == "update":
            token = self.documents[target]
            actor = f"Actor.{token['actorId']}" if token["actorLink"] else f"{target}.Actor.{token['actorId']}"
        else:
            return False
        return self.documents[actor]["ownership"].get(user) == 3
