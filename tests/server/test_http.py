import http.client
import io
import json
import re
import shutil
import socket
import ssl
import subprocess
import time
import zipfile

import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from sidecar import __version__
from sidecar.files import PACKAGE
from tests.process import COMMAND, KEY, Sidecar, free_port

HELLO = json.dumps({"type": "hello", "id": "1", "protocol": 1, "key": KEY})


def fetch(port, path, method="GET", tls=None, **headers):
    secure = {"context": tls} if tls else {}
    connection = (http.client.HTTPSConnection if tls else http.client.HTTPConnection)("localhost", port, **secure)
    connection.request(method, path, headers=headers)
    with connection.getresponse() as response:
        return response.status, response.headers, response.read()


def says_hello(url, **options):
    with connect(url, proxy=None, **options) as connection:
        connection.send(HELLO)
        return json.loads(connection.recv(timeout=30))["role"] == "gm"


@pytest.fixture
def started(tmp_path):
    running = []
    yield lambda *flags: running.append(Sidecar(tmp_path / "data", *map(str, flags))) or running[-1]
    for sidecar in running:
        sidecar.kill()


@pytest.fixture
def certificate(tmp_path):
    cert, key = tmp_path / "cert.pem", tmp_path / "key.pem"
    request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=localhost"
    names = ["-addext", "subjectAltName=DNS:localhost"]
    subprocess.run(["openssl", *request.split(), *names, "-out", cert, "-keyout", key], check=True, capture_output=True)
    return cert, key, ssl.create_default_context(cafile=cert)


def test_only_the_fixed_list_is_served(sidecar):
    status, headers, body = fetch(sidecar.port, "/?from=chat")
    assert status == 200 and b"<html" in body and "default-src 'none'" in headers["Content-Security-Policy"]
    assert fetch(sidecar.port, "/client/sidecar-client.js")[1]["Content-Type"].startswith("text/javascript")
    for path in [
        "/table/../files.py",
        "/table/%2e%2e/files.py",
        "//etc/passwd",
        "/key",
        "/table/",
        "/client/protocol.d.ts",
    ]:
        assert fetch(sidecar.port, path)[0] == 404
    assert fetch(sidecar.port, "/", "DELETE")[0] == 405


def test_health_can_be_read_from_any_page(sidecar):
    status, headers, body = fetch(sidecar.port, "/health", Origin="https://game.example")
    assert (status, headers["Access-Control-Allow-Origin"], json.loads(body)["version"]) == (200, "*", __version__)
    assert fetch(sidecar.port, "/health", "OPTIONS")[1]["Access-Control-Allow-Private-Network"] == "true"
    assert fetch(sidecar.port, "/health", "HEAD")[::2] == (200, b"")


def test_the_manifest_names_a_zip_that_holds_the_module(sidecar):
    manifest = json.loads(fetch(sidecar.port, "/module.json")[2])
    assert (manifest["id"], manifest["version"]) == ("melee-sidecar", __version__)
    assert manifest["download"] == f"http://localhost:{sidecar.port}/module.zip"
    archive = zipfile.ZipFile(io.BytesIO(fetch(sidecar.port, "/module.zip")[2]))
    assert json.loads(archive.read("module.json")) == manifest
    needed = [*manifest["esmodules"], *manifest["styles"], *(language["path"] for language in manifest["languages"])]
    assert set(needed) <= set(archive.namelist())


def test_allowed_origins(started):
    sidecar = started("--origin", "https://Game.example/join")
    url = f"ws://127.0.0.1:{sidecar.port}/ws"
    assert all(says_hello(url, origin=origin) for origin in ("https://game.example", sidecar.address, None))
    with pytest.raises(InvalidStatus, match="403"):
        says_hello(url, origin="https://other.example")


def test_tls_and_the_command_line_beside_it(started, certificate):
    cert, key, trust = certificate
    sidecar = started("--tls-cert", cert, "--tls-key", key)
    assert says_hello(f"wss://localhost:{sidecar.port}/ws", ssl=trust)
    assert json.loads(fetch(sidecar.port, "/module.json", tls=trust)[2])["download"].startswith("https://")
    assert "No fights" in subprocess.check_output([*COMMAND, "fights", "--data", sidecar.data], text=True)


def test_the_documented_nginx_recipe(started, certificate, tmp_path):
    cert, key, trust = certificate
    port = free_port()
    sidecar = started("--public-url", f"https://localhost:{port}/melee/")
    manual = (PACKAGE.parent / "docs" / "hosting.md").read_text("utf-8")
    recipe = re.search(r"```nginx\n(.*?)```", manual, re.DOTALL)[1].replace("8765", str(sidecar.port))
    scratch = "".join(f"{kind}_temp_path {tmp_path};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
    (tmp_path / "nginx.conf").write_text(
        f"daemon off; master_process off; pid {tmp_path}/pid; events {{}} http {{ access_log off; {scratch}"
        f"server {{ listen 127.0.0.1:{port} ssl; ssl_certificate {cert}; ssl_certificate_key {key}; {recipe} }} }}"
    )
    nginx = shutil.which("nginx") or "/usr/sbin/nginx"
    with subprocess.Popen([nginx, "-e", "stderr", "-c", tmp_path / "nginx.conf"]) as proxy:
        try:
            while proxy.poll() is None and not listens(port):
                time.sleep(0.02)
            assert says_hello(f"wss://localhost:{port}/melee/ws", ssl=trust)
            assert b"<html" in fetch(port, "/melee/", tls=trust)[2]
            download = json.loads(fetch(port, "/melee/module.json", tls=trust)[2])["download"]
            assert download == f"https://localhost:{port}/melee/module.zip"
            assert zipfile.is_zipfile(io.BytesIO(fetch(port, "/melee/module.zip", tls=trust)[2]))
        finally:
            proxy.terminate()


def listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
