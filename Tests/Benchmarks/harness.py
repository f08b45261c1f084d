"""What the benchmarks share: running Glossa under a clock, unpacking corpora, and printing tables."""

import gzip
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

THE_NINE = [
    *("imdb", "20news", "bbc", "sst2", "trec6"),
    *("tweeteval-emotion", "banking77", "clinc150", "chnsenticorp"),
]
TAGGED = ["ud-en-ewt", "createml-pos", "conll2003", "snips", "wnut17"]

# Vectors that an earlier run left would flatter the clock.
os.environ.setdefault("GLOSSA_CACHE_MB", "0")


@dataclass
class Run:
    """One whole process."""

    seconds: float
    cpu_seconds: float
    peak_mb: float
    output: Path

    @property
    def json(self) -> Any:
        return json.loads(self.output.read_bytes())

    @property
    def rows(self) -> list[Any]:
        return [json.loads(line) for line in self.output.read_bytes().splitlines()]


@dataclass
class Workbench:
    """An executable, a folder of corpora, and a scratch folder."""

    executable: Path
    corpora: Path
    scratch: Path

    @property
    def model(self) -> Path:
        """Where `train` writes."""
        return self.scratch / "model.glossa"

    def split(self, corpus: str, name: str) -> Path:
        """One split of a corpus, uncompressed."""
        packed = next(self.corpora.glob(f"*/{corpus}/{name}.*.gz"))
        plain = self.scratch / f"{corpus}-{packed.stem}"
        if not plain.exists():
            with gzip.open(packed) as source, plain.open("wb") as target:
                shutil.copyfileobj(source, target)
        return plain

    def run(self, *arguments: object, repeats: int = 1) -> Run:
        """The median of `repeats` runs. The output lasts until the next call."""
        runs = sorted((self._run_once(arguments) for _ in range(repeats)), key=lambda run: run.seconds)
        return runs[repeats // 2]

    def train(self, kind: str, data: Path, *options: object, repeats: int = 1) -> Run:
        return self.run("train", kind, data, "-o", self.model, *options, repeats=repeats)

    def evaluate(self, data: Path) -> Any:
        return self.run("evaluate", self.model, data, "--json").json

    def _run_once(self, arguments: Sequence[object]) -> Run:
        output = self.scratch / "output"
        command = [str(word) for word in (self.executable, *arguments, "--quiet")]
        with output.open("wb") as file:
            start = time.perf_counter()
            process = subprocess.Popen(command, stdout=file)
            _, status, usage = os.wait4(process.pid, 0)
            seconds = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode != 0:
            raise subprocess.CalledProcessError(process.returncode, command)
        # The peak is never below this script's own size, which a child starts with.
        peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
        return Run(seconds, usage.ru_utime + usage.ru_stime, peak / 1e6, output)


@contextmanager
def workbench() -> Iterator[Workbench]:
    """The workbench that the command line names: GLOSSA CORPORA."""
    if len(sys.argv) < 3 or not Path(sys.argv[2], "classify").is_dir():
        sys.exit(f"Usage: {sys.argv[0]} GLOSSA CORPORA, where CORPORA holds classify/ and tag/")
    with tempfile.TemporaryDirectory() as scratch:
        yield Workbench(Path(sys.argv[1]), Path(sys.argv[2]), Path(scratch))


def run_parts(
    *parts: Callable[[Workbench], None], on_request: Sequence[Callable[[Workbench], None]] = ()
) -> None:
    """Runs the parts that the command line names after GLOSSA CORPORA, or else all but those `on_request`."""
    with workbench() as bench:
        for part in (*parts, *on_request):
            if part.__name__ in sys.argv[3:] or (len(sys.argv) == 3 and part in parts):
                part(bench)


def headline(scores: Any) -> float:
    """An assistant's exact match, span F1 where tags mark spans, and otherwise accuracy, in percent."""
    key = next(key for key in ("exact_match", "span_f1", "accuracy") if scores.get(key) is not None)
    return float(100 * scores[key])


def print_header(title: str, *columns: str) -> None:
    """Starts a Markdown table."""
    print(f"\n## {title}\n")
    print_row(*columns)
    print("|" + "---|" * len(columns))


def print_row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)
