"""Builds and runs the server, and talks to it. The profile is `dist`, or INAROW_PROFILE.

INAROW_BINARY names a server to run instead of building one, such as an earlier release.
"""

import http.client
import json
import os
import socket
import subprocess
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
PROFILE = os.environ.get("INAROW_PROFILE", "dist")
BUILT = ROOT / os.environ.get("CARGO_TARGET_DIR", "target") / PROFILE


@cache
def build(example: str | None = None) -> Path:
    """Builds the server, or one of the examples, and gives its path."""
    if not example and (binary := os.environ.get("INAROW_BINARY")):
        return Path(binary).resolve()
    # With an example among the targets, the server gets the same features whichever is asked for.
    targets = ["--bins", "--example", example or "baseline"]
    subprocess.run(["cargo", "build", "--quiet", "--profile", PROFILE, *targets], cwd=ROOT, check=True)
    return BUILT / "examples" / example if example else BUILT / "inarow"


def cpu_seconds(pid: int) -> float:
    """User and system time, over all threads."""
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


class Server:
    def __init__(self, pid: int, address: str, folder: Path) -> None:
        self.pid, self.address, self.folder = pid, address, folder

    def send(self, method: str, path: str, body: bytes = b"", bearer: str = "") -> tuple[int, bytes]:
        connection = http.client.HTTPConnection(self.address, timeout=60)
        try:
            connection.request(method, path, body, {"Authorization": f"Bearer {bearer}"} if bearer else {})
            response = connection.getresponse()
            return response.status, response.read()
        finally:
            connection.close()

    def connect(self, request: str, headers: str = "", body: bytes = b"") -> socket.socket:
        """Sends a request, and leaves reading to the caller."""
        host, port = self.address.split(":")
        connection = socket.create_connection((host, int(port)), timeout=60)
        connection.sendall(f"{request} HTTP/1.1\r\nHost: x\r\n{headers}\r\n".encode() + body)
        return connection

    def cpu_seconds(self) -> float:
        return cpu_seconds(self.pid)

    def memory(self, measure: str = "VmRSS") -> int:
        """Resident bytes now, or with `VmHWM` at their peak."""
        return int(Path(f"/proc/{self.pid}/status").read_text().split(f"{measure}:")[1].split()[0]) * 1024

    def get(self, path: str, bearer: str = "") -> dict[str, Any]:
        status, answer = self.send("GET", path, bearer=bearer)
        if status >= 300:
            raise RuntimeError(f"{path}: {answer.decode()}")
        return dict(json.loads(answer))

    def post(self, path: str, body: object, bearer: str = "") -> dict[str, Any]:
        status, answer = self.send("POST", path, json.dumps(body).encode(), bearer)
        if status >= 300:
            raise RuntimeError(f"{path}: {answer.decode()}")
        return dict(json.loads(answer))


@contextmanager
def serving(command: Sequence[str | Path]) -> Iterator[Server]:
    """Runs a server in an empty folder. It must log the address that it listens on."""
    with tempfile.TemporaryDirectory() as name:
        log = Path(name) / "log"
        environment = {**os.environ, "INAROW_LISTEN": "127.0.0.1:0"}
        with log.open("w") as output:
            process = subprocess.Popen(command, cwd=name, env=environment, stdout=output)
        try:
            deadline = time.monotonic() + 30
            while "http://" not in log.read_text():
                if process.poll() is not None or time.monotonic() > deadline:
                    raise RuntimeError("the server did not start")
                time.sleep(0.02)
            yield Server(process.pid, log.read_text().split("http://")[1].split()[0], Path(name))
        finally:
            process.kill()
            process.wait()


def read_until(connection: socket.socket, wanted: bytes) -> None:
    received = b""
    while wanted not in received:
        received += (more := connection.recv(4096))
        assert more, "the stream ended"
