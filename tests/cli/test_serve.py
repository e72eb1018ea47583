import os
import re
import signal
import socket
import subprocess
import sys
from contextlib import contextmanager

import pytest

from sidecar.files import PACKAGE
from tests.process import COMMAND, KEY

NO_KEY = {name: value for name, value in os.environ.items() if name != "MELEE_SIDECAR_KEY"}


@contextmanager
def serving(data, environment=NO_KEY):
    """Yields what it printed on starting, and checks that Ctrl-C ends it cleanly."""
    command = [*COMMAND, "serve", "--port", "0", "--data", data]
    with subprocess.Popen(
        command, env=environment, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    ) as server:
        try:
            yield "".join(server.stdout.readline() for _ in range(6))
        finally:
            server.send_signal(signal.SIGINT)
        assert server.communicate(timeout=30) == ("", "") and server.returncode == 0


def key_in(printed):
    return re.search(r"http://127\.0\.0\.1:\d+/#key=(\S+)", printed)[1]


def fails(*flags):
    done = subprocess.run([*COMMAND, "serve", *map(str, flags)], capture_output=True, text=True, timeout=60)
    assert done.returncode == 1 and done.stdout == ""
    [line] = done.stderr.splitlines()
    return line


def test_the_key_is_made_once_and_kept_private(tmp_path):
    with serving(tmp_path) as printed:
        assert {path.stat().st_mode & 0o077 for path in tmp_path.iterdir()} == {0}
    with serving(tmp_path) as again:
        assert key_in(again) == key_in(printed) == (tmp_path / "key").read_text().strip()
    assert sorted(path.name for path in tmp_path.iterdir()) == ["journal.sqlite", "key", "lock", "spare"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_key_file_saved_by_notepad(tmp_path, encoding):
    (tmp_path / "key").write_bytes(f" {KEY} \r\n".encode(encoding))
    with serving(tmp_path) as printed:
        assert key_in(printed) == KEY


def test_the_documented_client_runs_and_a_services_key_is_never_printed(tmp_path):
    manual = (PACKAGE.parent / "docs" / "protocol.md").read_text("utf-8")
    client = re.search(r"```python\n(.*?)```", manual, re.DOTALL)[1]
    with serving(tmp_path, NO_KEY | {"MELEE_SIDECAR_KEY": KEY}) as printed:
        assert KEY not in printed
        said = subprocess.check_output(
            [sys.executable, "-c", client, re.search(r"ws://\S+", printed)[0], KEY], text=True
        )
    assert said.splitlines()[-1] == "+2: Ogre counts 2 and Wolf 1 against a Medium target"


def test_a_port_in_use(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"Port {port} is in use" in fails("--port", port, "--data", tmp_path)


def test_a_data_folder_that_cannot_be_written(tmp_path):
    (tmp_path / "file").touch()
    assert "Cannot write to the data folder" in fails("--port", 0, "--data", tmp_path / "file" / "data")


def test_a_second_server_on_the_same_folder_leaves_the_first_alone(sidecar):
    assert "in use by another program" in fails("--port", 0, "--data", sidecar.data)
    assert "No fights" in subprocess.check_output([*COMMAND, "fights", "--data", sidecar.data], text=True)


def test_a_certificate_that_is_none(tmp_path):
    (tmp_path / "cert.pem").write_text("no")
    assert "Cannot use the certificate" in fails("--port", 0, "--data", tmp_path, "--tls-cert", tmp_path / "cert.pem")
