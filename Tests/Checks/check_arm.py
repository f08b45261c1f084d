"""Builds with Swift 6.0.3 for 64-bit Arm Linux, and runs the result under qemu.

The frozen models must give their answers, and training must give models as good as this machine's, which
this machine then reads. Needs Linux on x86, and root. Usage: check_arm.py GLOSSA
"""

import json
import platform
import subprocess
import sys
import tempfile
from pathlib import Path

import arm_system
from frozen_models import check_frozen_models
from runner import DATASETS

TRAININGS = [
    ("classifier", "reviews.csv", "auto"),
    ("classifier", "news.jsonl", "mlp"),
    ("tagger", "products.txt", "crf"),
]
LARGEST_GAP = 0.02


def accuracy(trainer: list[str], judge: str, kind: str, data: str, algorithm: str) -> float:
    """The accuracy that `judge` finds on held-out examples, for a model that `trainer` trains."""
    with tempfile.TemporaryDirectory() as folder:
        train, test, model = (str(Path(folder, name)) for name in ("train.jsonl", "test.jsonl", "m.glossa"))
        subprocess.check_output([judge, "split", DATASETS / data, "-o", folder, "--quiet"])
        training = ["train", kind, train, "--algorithm", algorithm, "-o", model, "--quiet"]
        subprocess.check_call([*trainer, *training], stdout=subprocess.DEVNULL)
        scores = subprocess.check_output([judge, "evaluate", model, test, "--json", "--quiet"])
        return float(json.loads(scores)["accuracy"])


def main(native: str) -> None:
    if (platform.system(), platform.machine()) != ("Linux", "x86_64"):
        print("Skipped: the cross build needs Linux on x86.")
        return
    emulated = arm_system.build()
    print(f"On Arm, all {check_frozen_models(emulated)} frozen models give their answers.")
    for training in TRAININGS:
        on_arm, here = accuracy(emulated, native, *training), accuracy([native], native, *training)
        print(f"{' '.join(training)}: accuracy {on_arm:.4f} when trained on Arm, and {here:.4f} here.")
        if abs(on_arm - here) > LARGEST_GAP:
            sys.exit(f"They should be within {LARGEST_GAP}.")


if __name__ == "__main__":
    main(sys.argv[1])
