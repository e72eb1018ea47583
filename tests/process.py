"""A real sidecar process on loopback, and a client for it."""

import json
import os
import socket
import subprocess
import sys
import time
import urllib.request
import uuid

from websockets.sync.client import connect

KEY = "test-key-0123456789abcdef"
COMMAND = [sys.executable, "-m", "sidecar"]
DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


class Sidecar:
    """`start` after `kill` comes back on the same port and data, as a GM's would."""

    def __init__(self, data, *flags, within=()):
        self.within = within
        self.data, self.flags, self.port = data, flags, free_port()
        self.address = f"http://127.0.0.1:{self.port}"
        self.link = f"{self.address}/#key={KEY}"
        self.start()

    def start(self):
        self.process = subprocess.Popen(
            [*self.within, *COMMAND, "serve", "--port", str(self.port), "--data", str(self.data), *self.flags],
            # Hundreds are started, and compiling would be most of each start.
            env={**os.environ, "MELEE_SIDECAR_KEY": KEY, "PYTHONDONTWRITEBYTECODE": ""},
            stdout=subprocess.DEVNULL,
        )
        deadline = time.monotonic() + 60
        while time.monotonic() < deadline and self.process.poll() is None:
            try:
                socket.create_connection(("127.0.0.1", self.port), timeout=1).close()
                return
            except OSError:
                time.sleep(0.02)
        self.kill()
        raise RuntimeError("the sidecar did not start")

    def kill(self):
        self.process.kill()
        self.process.wait()

    def socket(self, **options):
        return connect(f"ws://127.0.0.1:{self.port}/ws", proxy=None, max_size=None, max_queue=None, **options)

    def client(self, encounter=None, key=KEY, **hello):
        return Client(self, encounter, key, **hello)


class Client:
    """`send` returns the result or the error; updates that came first are kept in `updates`."""

    def __init__(self, sidecar, encounter, key, **hello):
        self.encounter, self.updates = encounter, []
        self.connection = sidecar.socket()
        self.socket = self.connection.__enter__()
        self.hello = self.send("hello", encounter=None, protocol=1, key=key, **hello)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.connection.__exit__(None, None, None)

    def raw(self, frame):
        self.socket.send(frame)
        while (reply := json.loads(self.socket.recv(timeout=30)))["type"] == "update":
            self.updates.append(reply)
        return reply

    def send(self, type, **fields):
        request = {"type": type, "id": uuid.uuid4().hex, "encounter": self.encounter, **fields}
        if request["encounter"] is None:
            del request["encounter"]
        return self.raw(json.dumps(request))

    def update(self):
        return self.updates.pop(0) if self.updates else json.loads(self.socket.recv(timeout=30))
