"""Runs `glossa` in a folder, for the checks."""

import json
import os
import subprocess
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
DATASETS = ROOT / "Datasets"
# What is slow to make, and the same for every checkout.
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "glossa-checks"


def compiled(checkout: Path, names: list[str]) -> list[Path]:
    """Brings some of the files that .ci/programs.mk makes up to date, and returns their paths."""
    targets = [f".build/programs/{name}" for name in names]
    rules = ["--file", str(ROOT / ".ci/programs.mk"), f"--jobs={os.cpu_count()}"]
    subprocess.check_call(["make", *rules, *targets], cwd=checkout)
    return [checkout / target for target in targets]


@dataclass(frozen=True)
class Runner:
    executable: Path
    folder: Path

    def __call__(self, *arguments: str) -> list[Any]:
        """Returns the JSON objects that a command prints."""
        command = [str(self.executable), *arguments, "--json", "--quiet"]
        return [json.loads(line) for line in subprocess.check_output(command, cwd=self.folder).splitlines()]

    def write(self, name: str, rows: list[dict[str, Any]]) -> None:
        """Writes rows as JSON Lines."""
        (self.folder / name).write_text("".join(json.dumps(row) + "\n" for row in rows))
