"""Starts `glossa serve` or `glossa label` on a free port of this machine, and talks to it."""

import json
import socket
import subprocess
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from http.client import HTTPConnection
from pathlib import Path
from typing import Any
from urllib.parse import parse_qs, urlsplit


@dataclass(frozen=True)
class Server:
    process: subprocess.Popen[str]
    url: str

    @property
    def port(self) -> int:
        return urlsplit(self.url).port or 80

    def connect(self) -> HTTPConnection:
        return HTTPConnection("127.0.0.1", self.port, timeout=120)

    def raw_socket(self) -> socket.socket:
        return socket.create_connection(("127.0.0.1", self.port), timeout=120)

    def ask(self, path: str, body: Any = None) -> Any:
        """The JSON of a GET, or of a POST if there is a body. It sends the token of the server's address."""
        tokens = parse_qs(urlsplit(self.url).query).get("token")
        headers = {"Authorization": f"Bearer {tokens[0]}"} if tokens else {}
        with closing(self.connect()) as connection:
            connection.request("GET" if body is None else "POST", path, body and json.dumps(body), headers)
            response = connection.getresponse()
            text = response.read()
        assert response.status == 200, f"{path}: {response.status} {text!r}"
        return json.loads(text)


@contextmanager
def running(glossa: Path, *arguments: object, env: dict[str, str] | None = None) -> Iterator[Server]:
    """A server that must end with status 0 when it is asked to, unless it has been killed."""
    command = [str(word) for word in (glossa, *arguments, "--port", 0, "--quiet")]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=env) as process:
        try:
            url = process.stdout.readline().strip() if process.stdout else ""
            assert url.startswith("http://127.0.0.1:"), f"{command} printed no address."
            yield Server(process, url)
        finally:
            process.terminate()
        assert process.wait(timeout=120) in (0, -9), f"{command} ended with status {process.returncode}."
