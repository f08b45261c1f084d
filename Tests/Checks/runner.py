"""Runs `glossa` in a folder, for the checks."""

import json
import subprocess
from dataclasses import dataclass
from pathlib import Path
from typing import Any

DATASETS = Path(__file__).resolve().parents[2] / "Datasets"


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
