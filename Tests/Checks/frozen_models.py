"""Holds a build of `glossa` to the answers of the frozen models."""

import json
import subprocess
import sys
from collections.abc import Mapping
from typing import Any

from runner import ROOT

FROZEN = ROOT / "Tests/GlossaTests/Frozen"


def agrees(found: Any, expected: Any) -> bool:
    """Later versions may add keys, and other processors may round differently."""
    if isinstance(expected, dict):
        return isinstance(found, dict) and all(agrees(found.get(key), expected[key]) for key in expected)
    if isinstance(expected, list):
        return isinstance(found, list) and len(found) == len(expected) and all(map(agrees, found, expected))
    if isinstance(expected, float):
        return isinstance(found, int | float) and abs(found - expected) <= 1e-4
    return bool(found == expected)


def check_frozen_models(glossa: list[str], environment: Mapping[str, str] | None = None) -> int:
    """Exits if a model's answers have changed, and otherwise returns how many models were tried."""
    models = sorted(FROZEN.glob("*.glossa"))
    for model in models:
        command = [*glossa, "predict", str(model), "--json", "--quiet", "--input", str(FROZEN / "texts.txt")]
        found = subprocess.check_output(command, env=environment).splitlines()
        expected = model.with_suffix(".jsonl").read_bytes().splitlines()
        if not agrees([json.loads(line) for line in found], [json.loads(line) for line in expected]):
            sys.exit(f"{model.name} no longer gives the answers in {model.stem}.jsonl.")
    return len(models)
