"""What every recipe works with: the corpora, a scratch folder and the glossa executable."""

import gzip
import json
import subprocess
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

Row = dict[str, Any]
Item = TypeVar("Item")


@dataclass(frozen=True)
class Workshop:
    """With `develops`, a part of the development data is held out, and takes the test files' place."""

    glossa: Path
    corpora: Path
    scratch: Path
    develops: bool

    def lines(self, name: str) -> list[str]:
        """The lines of a corpus file, which may be gzipped."""
        for path in (self.corpora / name, self.corpora / f"{name}.gz"):
            if path.exists():
                data = path.read_bytes()
                return (gzip.decompress(data) if path.suffix == ".gz" else data).decode().split("\n")
        raise SystemExit(f"{self.corpora / name} is missing. Datasets/Models/README.md says how to make it.")

    def rows(self, *names: str) -> list[Row]:
        return [json.loads(line) for name in names for line in self.lines(f"{name}.jsonl") if line]

    def divide(self, development: Sequence[Item], test: Sequence[Item]) -> tuple[list[Item], list[Item]]:
        """What to train on and what to measure on. Runs of 50 are held out, so that documents stay together."""
        if not self.develops:
            return list(development), list(test)
        parts: tuple[list[Item], list[Item]] = ([], [])
        for index, item in enumerate(development):
            parts[index // 50 % 2].append(item)
        return parts

    def write(self, name: str, lines: Iterable[str]) -> Path:
        path = self.scratch / name
        path.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")
        return path

    def write_rows(self, name: str, rows: Iterable[Row]) -> Path:
        return self.write(f"{name}.jsonl", (json.dumps(row, ensure_ascii=False) for row in rows))

    def run(self, *arguments: str | Path) -> list[Row]:
        """Runs glossa, and returns the JSON objects that it prints."""
        command = [self.glossa, *arguments, "--json", "--quiet"]
        output = subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout
        return [json.loads(line) for line in output.splitlines()]

    def train(self, kind: str, data: Path, options: str, *more: str | Path) -> Path:
        model = data.with_suffix(".glossa")
        self.run("train", kind, data, "-o", model, *options.split(), *more)
        return model

    def predict(self, model: Path, rows: Iterable[Row]) -> list[Row]:
        return self.run("predict", model, "--input", self.write_rows(f"{model.stem}-questions", rows))

    def ask(self, teacher: str, make: Callable[[Path], object], rows: Sequence[Row]) -> list[Row]:
        """A teacher's answers. They are slow to get, so both they and the teacher stay in the scratch folder."""
        model, store = self.scratch / f"{teacher}.glossa", self.scratch / f"{teacher}.json"
        answers: dict[str, Row] = json.loads(store.read_bytes()) if store.exists() else {}
        if new := {json.dumps(row): row for row in rows if json.dumps(row) not in answers}:
            if not model.exists():
                make(model)
            answers |= zip(new, self.predict(model, new.values()), strict=True)
            store.write_text(json.dumps(answers))
        return [answers[json.dumps(row)] for row in rows]


@dataclass(frozen=True)
class Product:
    """A trained model, and what its file should say of it."""

    model: Path
    description: str
    credits: list[str]
    figures: dict[str, float]
