"""A real sidecar process on loopback, and a client for it."""

import json
import multiprocessing
import os
import signal
import socket
import subprocess
import sys
import urllib.request
import uuid
import weakref

from websockets.sync.client import connect

from sidecar.cli import main

KEY = "test-key-0123456789abcdef"
COMMAND = [sys.executable, "-m", "sidecar"]
DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))
HELD = []


def held_port():
    """Until it is closed the system gives its port to nobody else, though a server that names it may listen."""
    holder = socket.socket()
    holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    holder.bind(("127.0.0.1", 0))
    return holder


def free_port():
    """Nothing listens on it, and no other test is given it."""
    HELD.append(held_port())
    return HELD[-1].getsockname()[1]


def _command(arguments, environment, output):
    # Or it could start no processes of its own.
    multiprocessing.current_process().daemon = False
    os.environ.clear()
    os.environ.update(environment)
    sys.stdout = os.fdopen(output.fileno(), "w", closefd=False)
    main(arguments)


class Forked:
    """As a `Popen` of the command, but forked from a process that has done the imports, which are most of a start."""

    def __init__(self, arguments, environment):
        context = multiprocessing.get_context("forkserver")
        context.set_forkserver_preload([__name__])
        self.stdout, output = context.Pipe(duplex=False)
        self.child = context.Process(target=_command, args=(arguments, environment, output), daemon=True)
        with output:
            self.child.start()
        self.pid, self.kill, self.terminate = self.child.pid, self.child.kill, self.child.terminate
        self.stopped = False

    def send_signal(self, number):
        self.stopped = number == signal.SIGSTOP
        if self.poll() is None:
            os.kill(self.pid, number)

    def poll(self):
        return self.child.exitcode

    def wait(self, timeout=None):
        self.child.join(timeout)
        return self.poll()


class Sidecar:
    """`start` after `kill` comes back on the same port and data, as a GM's would."""

    def __init__(self, data, *flags, within=()):
        self.within, self.holder = within, held_port()
        weakref.finalize(self, self.holder.close)
        self.data, self.flags, self.port = data, flags, self.holder.getsockname()[1]
        self.address = f"http://127.0.0.1:{self.port}"
        self.link = f"{self.address}/#key={KEY}"
        self.start()

    def start(self):
        arguments = ["serve", "--port", str(self.port), "--data", str(self.data), *map(str, self.flags)]
        environment = {**os.environ, "MELEE_SIDECAR_KEY": KEY}
        if self.within:
            command = [*self.within, *COMMAND, *arguments]
            self.process = subprocess.Popen(command, env=environment, stdout=subprocess.PIPE)
        else:
            self.process = Forked(arguments, environment)
        # It prints once it is ready, which is a little after its port opens.
        if not os.read(self.process.stdout.fileno(), 1):
            raise RuntimeError("the sidecar did not start")

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()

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
