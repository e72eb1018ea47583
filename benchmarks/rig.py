"""Servers in processes of their own, and a lean client for them."""

import itertools
import os
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import orjson

from sidecar.engine.history.facts import Json

KEY = "benchmark-key-0123456789"
UPGRADE = (
    b"GET /ws HTTP/1.1\r\nHost: 127.0.0.1\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
    b"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n"
)
TEXT, PING = 0x81, 0x89
_ids = itertools.count()


class Line:
    """A WebSocket with no library and no threads, so that the time measured is the server's."""

    def __init__(self, port: int, pid: int, relay: bool = False) -> None:
        self.port, self.pid = port, pid
        self.socket = socket.create_connection(("127.0.0.1", port))
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.socket.sendall(UPGRADE)
        self._reader = self.socket.makefile("rb")
        while self._reader.readline().strip():
            pass
        self.ask({"type": "hello", "protocol": 1, "key": KEY, "relay": relay})

    def processor_time(self) -> float:
        """The server's, in seconds. This is how Linux numbers another process's clock."""
        return time.clock_gettime(~self.pid << 3 | 2)

    def time_at_rest(self) -> float:
        """Its processor time once it has nothing more to do. Linux counts that exactly only for one that is asleep."""
        status = Path(f"/proc/{self.pid}/stat")
        while status.read_bytes().rpartition(b") ")[2][:1] != b"S":
            time.sleep(0)
        return self.processor_time()

    def ask(self, request: Json) -> tuple[Json, float]:
        """The reply, and the seconds from sending to its last byte."""
        data, seconds = self.exchange(request)
        reply: Json = orjson.loads(data)
        if reply["type"] != "result":
            raise RuntimeError(reply)
        return reply, seconds

    def exchange(self, request: Json) -> tuple[bytes, float]:
        body = orjson.dumps(request | {"id": f"{os.getpid()}-{next(_ids)}"})
        size = len(body)
        length = (
            bytes([0x80 | size])
            if size < 126
            else b"\xfe" + size.to_bytes(2)
            if size < 2**16
            else b"\xff" + size.to_bytes(8)
        )
        frame = bytes([TEXT]) + length + bytes(4) + body
        start = time.perf_counter()
        self.socket.sendall(frame)
        return self._read(), time.perf_counter() - start

    def close(self) -> None:
        self._reader.close()
        self.socket.close()

    def _read(self) -> bytes:
        while True:
            kind, size = self._reader.read(2)
            data = self._reader.read(size if size < 126 else int.from_bytes(self._reader.read(2 if size == 126 else 8)))
            if kind != PING:
                return data
            self.socket.sendall(bytes([PING + 1, 0x80 | len(data)]) + bytes(4) + data)


@contextmanager
def running(server: str, folder: Path, checkout: Path | None = None) -> Iterator[Line]:
    """`server` is "sidecar" or "floor", of this checkout or of another. Yields as soon as it has answered hello."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    folder.mkdir(exist_ok=True)
    arguments = {
        "sidecar": ["sidecar", "serve", "--port", port, "--data", folder],
        "floor": ["benchmarks.floor", port, folder],
    }
    command = [sys.executable, "-m", *map(str, arguments[server])]
    environment = os.environ | {"MELEE_SIDECAR_KEY": KEY}
    with subprocess.Popen(command, cwd=checkout, env=environment, stdout=subprocess.DEVNULL) as process:
        try:
            while True:
                try:
                    line = Line(port, process.pid)
                    break
                except ConnectionRefusedError:
                    if process.poll() is not None:
                        raise
                    time.sleep(0.002)
            with closing(line):
                yield line
        finally:
            process.terminate()
