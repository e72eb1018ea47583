"""The client in a real browser, on a plain-HTTP page, with another program between it and the sidecar."""

import json
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from websockets.sync.server import serve

from sidecar.files import MODULE
from tests.chromium import chromium
from tests.process import KEY

CONNECT = """async pairing => {
    const client = new (await import("/client/sidecar-client.js")).SidecarClient(pairing);
    const status = await new Promise(done => {
        client.on("status", status => status !== "connecting" && done(status));
        client.connect();
    });
    client.close();
    return status;
}"""


@contextmanager
def passing_on(sidecar, heard):
    def attend(socket):
        with sidecar.socket() as real:
            for frame in socket:
                heard.append(json.loads(frame)["type"])
                real.send(frame)
                socket.send(real.recv(30))

    with serve(attend, "127.0.0.1", 0) as relay:
        threading.Thread(target=relay.serve_forever, daemon=True).start()
        yield relay.socket.getsockname()[1]


@contextmanager
def plain_page():
    with (
        ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=MODULE)) as site,
        contextmanager(chromium)("--host-resolver-rules=MAP game.test 127.0.0.1") as browser,
    ):
        threading.Thread(target=site.serve_forever, daemon=True).start()
        (page := browser.new_page()).goto(f"http://game.test:{site.server_port}/")
        yield page
        site.shutdown()


def test_only_the_sidecar_itself_is_sent_the_key(sidecar):
    heard = []
    with plain_page() as page, passing_on(sidecar, heard) as other_port:
        assert page.evaluate("crypto.subtle") is None
        for port, status in ((sidecar.port, "online"), (other_port, "offline")):
            assert page.evaluate(CONNECT, {"url": f"ws://127.0.0.1:{port}/ws", "key": KEY}) == status
    assert heard == ["proof.ask"]
