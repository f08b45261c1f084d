"""Races `glossa serve` against scikit-learn behind FastAPI, and keeps it under mixed load for ten minutes.

Needs Linux and `wrk`. Usage: serving.py GLOSSA CORPORA [race] [soak]
SECONDS_A_RUN and SOAK_SECONDS shorten the two.
"""

import json
import os
import random
import re
import shutil
import socket
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from urllib.request import urlopen

from harness import Workbench, print_header, print_row, run_parts
from peers import read_texts, sklearn_peer

sys.path.append(str(Path(__file__).parents[1] / "Checks"))
from servers import Server, running

WRK_SCRIPT = """
local requests, turn = {}, 0
function init(arguments)
  for body in io.lines(arguments[1]) do
    requests[#requests + 1] = wrk.format("POST", nil, {["Content-Type"] = "application/json"}, body)
  end
end
function request()
  turn = turn % #requests + 1
  return requests[turn]
end
function done(summary, latency)
  local errors = summary.errors
  print(1e6 * summary.requests / summary.duration, latency:percentile(50) / 1000, latency:percentile(99) / 1000,
        errors.connect + errors.read + errors.write + errors.status + errors.timeout)
end
"""


def load(bench: Workbench, port: int, connections: int, seconds: int) -> list[float]:
    """Requests a second, and the median and the 99th percentile of their milliseconds."""
    script = bench.scratch / "requests.lua"
    script.write_text(WRK_SCRIPT)
    options = ["-t1", f"-c{connections}", f"-d{seconds}s", "--timeout=30s", f"-s{script}"]
    command = ["wrk", *options, f"http://127.0.0.1:{port}/v1/predict", "--", str(bench.scratch / "bodies")]
    *figures, failures = map(float, subprocess.check_output(command).splitlines()[-1].split())
    assert figures[0] > 0 and failures == 0, f"{failures:.0f} requests failed."
    return figures


@contextmanager
def peer(model: Path) -> Iterator[int]:
    """The port of uvicorn, with a worker for each core."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        options = [f"--fd={listener.fileno()}", f"--workers={os.cpu_count()}", "--log-level=warning"]
        with subprocess.Popen(
            [sys.executable, "-m", "uvicorn", "serving_peer:app", *options],
            cwd=Path(__file__).parent,
            env=os.environ | {"PEER_MODEL": str(model), "OMP_NUM_THREADS": "1"},
            pass_fds=[listener.fileno()],
        ) as process:
            try:
                yield listener.getsockname()[1]
            finally:
                process.terminate()


def race(bench: Workbench) -> None:
    seconds = int(os.environ.get("SECONDS_A_RUN", "10"))
    train, test = (bench.split("banking77", name) for name in ("train", "test"))
    bench.train("classifier", train)
    sklearn_peer(str(train), str(test), str(bench.scratch / "peer"), characters=False)
    (bench.scratch / "bodies").write_text(
        "".join(json.dumps({"texts": [text]}) + "\n" for text in read_texts(str(test))[0])
    )
    print_header(
        "Single texts of banking77", "Connections", "Server", "Requests a second", "Median", "99th percentile"
    )
    with running(bench.executable, "serve", bench.model) as server, peer(bench.scratch / "peer") as port:
        # The peer's workers take some seconds to load.
        urlopen(f"http://127.0.0.1:{port}/openapi.json", timeout=300).close()
        load(bench, port, 32, seconds)
        for connections in (1, 32):
            theirs = load(bench, port, connections, seconds)
            ours = load(bench, server.port, connections, seconds)
            for name, (rate, median, slow) in (("sklearn", theirs), ("Glossa", ours)):
                ratio = f" (**{ours[0] / theirs[0]:.1f}**)" if name == "Glossa" else ""
                print_row(connections, name, f"{rate:,.0f}{ratio}", f"{median:.2f} ms", f"{slow:.2f} ms")


class Soak:
    """Clients of several kinds, each of which checks what it gets and says what it did."""

    def __init__(self, bench: Workbench, server: Server, versions: list[Path], texts: list[str]) -> None:
        self.server = server
        self.served = bench.scratch / "served.glossa"
        self.versions = versions
        self.texts = texts
        answers = [bench.run("predict", version, *texts, "--json").rows for version in versions]
        self.answers = dict(zip(texts, zip(*answers, strict=True), strict=True))

    def good_client(self, size: int) -> Iterator[str]:
        connection = self.server.connect()
        while True:
            texts = random.sample(self.texts, size)
            connection.request("POST", "/v1/predict", json.dumps({"texts": texts}))
            answers = json.loads(connection.getresponse().read()).get("predictions")
            # One version of the model answers a whole request.
            expected = [
                list(version) for version in zip(*(self.answers[text] for text in texts), strict=True)
            ]
            yield "Good requests answered" if answers in expected else "Failures"

    def bad_client(self) -> Iterator[str]:
        post = b"POST /v1/predict HTTP/1.1\r\nContent-Length: %d\r\n\r\n%s"
        bodies = [
            (b'{"texts": [', 400),
            (b'{"texts": ["\xff"]}', 400),
            (b"[" * 5000, 400),
            (b" " * 1_100_000, 413),
        ]
        cases = [(post % (len(body), body), status) for body, status in bodies] + [(b"\x16\x03\r\n\r\n", 400)]
        while True:
            for request, status in cases:
                with self.server.raw_socket() as client:
                    client.sendall(request)
                    yield "Bad requests refused" if b" %d " % status in client.recv(20) else "Failures"
            with self.server.raw_socket() as client:
                body = json.dumps({"texts": self.texts[:40]}).encode()
                client.sendall(post % (len(body), body))
            yield "Clients that left early"

    def slow_client(self) -> Iterator[str]:
        while True:
            with self.server.raw_socket() as client:
                client.sendall(b"POST /v1/predict HTTP/1.1\r\nContent-Length: 100000\r\n\r\n")
                client.settimeout(0.5)
                for _ in range(60):
                    try:
                        outcome = "Slow clients dropped" if b" 408 " in client.recv(20) else "Failures"
                        break
                    except TimeoutError:
                        client.sendall(b" ")
                else:
                    outcome = "Failures"
            yield outcome

    def replacer(self) -> Iterator[str]:
        while True:
            for version in self.versions:
                os.replace(shutil.copy(version, self.served.with_suffix(".new")), self.served)
                yield "Model files replaced"
            self.served.write_bytes(self.versions[0].read_bytes()[:100_000])
            yield "Model files damaged in place"


def pace(client: Callable[[], Iterator[str]], pause: float, end: float) -> Counter[str]:
    outcomes: Counter[str] = Counter()
    for outcome in client():
        outcomes[outcome] += 1
        if time.monotonic() > end:
            break
        time.sleep(pause)
    return outcomes


def soak(bench: Workbench) -> None:
    seconds = int(os.environ.get("SOAK_SECONDS", "600"))
    train = bench.split("banking77", "train")
    versions = []
    for algorithm in ("auto", "naive-bayes"):
        bench.train("classifier", train, "--algorithm", algorithm)
        versions.append(bench.model.rename(bench.scratch / f"{algorithm}.glossa"))
    served = shutil.copy(versions[0], bench.scratch / "served.glossa")
    with (
        running(bench.executable, "serve", served, "--idle-seconds", 5) as server,
        ThreadPoolExecutor(32) as pool,
    ):
        clients = Soak(bench, server, versions, read_texts(str(train))[0][::50])
        plan: list[tuple[Callable[[], Iterator[str]], float]] = [
            *[(partial(clients.good_client, 1), 0.04)] * 4,
            (partial(clients.good_client, 50), 0.5),
            *[(clients.slow_client, 0.1)] * 10,
            (clients.bad_client, 0.1),
            (clients.replacer, 3),
        ]
        runs = [pool.submit(pace, client, pause, time.monotonic() + seconds) for client, pause in plan]
        memory = []
        for _ in range(10):
            time.sleep(seconds / 10)
            status = Path(f"/proc/{server.process.pid}/status").read_text()
            memory.append(int(re.findall(r"VmRSS:\s*(\d+)", status)[0]) // 1000)
        outcomes: Counter[str] = sum((run.result() for run in runs), Counter())
    print_header(f"{seconds} seconds of mixed load", "", "Count")
    for outcome in sorted({*outcomes, "Failures"}):
        print_row(outcome, f"{outcomes[outcome]:,}")
    print_row("Resident MB after each tenth", ", ".join(map(str, memory)))
    assert not outcomes["Failures"]


if __name__ == "__main__":
    run_parts(race, soak)
