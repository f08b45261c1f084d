"""Runs Glossa on each of Debian's three builds of OpenBLAS, which it unpacks without installing them.

The frozen models must give their answers, and training must give the same model with every build and any number
of threads. Usage: check_openblas.py
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from frozen_models import check_frozen_models
from runner import CACHE, DATASETS, ROOT, compiled

BUILDS = ["pthread", "OpenMP", "serial"]
# Products this large are ones that OpenBLAS would share among threads.
TRAININGS = [["--algorithm", "mlp", "--hidden-layers", "700,700", "--epochs", "2"], ["--algorithm", "maxent"]]


def library_folder(build: str) -> Path:
    package = f"libopenblas0-{build.lower()}"
    folder = CACHE / package
    if not any(folder.rglob("libopenblas.so.0")):
        folder.mkdir(parents=True, exist_ok=True)
        subprocess.check_call(["apt-get", "download", "-qq", package], cwd=folder)
        subprocess.check_call(["dpkg-deb", "-x", next(folder.glob("*.deb")), folder])
    return next(folder.rglob("libopenblas.so.0")).parent


def fingerprint(glossa: str, options: list[str], environment: dict[str, str]) -> str:
    with tempfile.TemporaryDirectory() as folder:
        training = [
            "train",
            "classifier",
            str(DATASETS / "reviews.csv"),
            "-o",
            "m.glossa",
            "--quiet",
            *options,
        ]
        subprocess.check_output([glossa, *training], cwd=folder, env=environment)
        description = subprocess.check_output([glossa, "inspect", "m.glossa", "--json"], cwd=folder)
        return str(json.loads(description)["fingerprint"])


def main() -> None:
    if not shutil.which("apt-get"):
        print("Skipped: the builds are taken from Debian's packages.")
        return
    subprocess.check_call([ROOT / ".ci/provide", "libgomp1"])
    glossa = str(compiled(ROOT, ["glossa-dynamic"])[0])
    results = set()
    for build in BUILDS:
        environment = {**os.environ, "LD_LIBRARY_PATH": str(library_folder(build)), "OMP_NUM_THREADS": "3"}
        if build not in subprocess.check_output(
            [glossa, "--version", "--verbose"], env=environment, text=True
        ):
            sys.exit(f"The {build} build was not the one loaded.")
        check_frozen_models([glossa], environment)
        for threads in ("1", "4"):
            prints = [
                fingerprint(glossa, [*options, "--threads", threads], environment) for options in TRAININGS
            ]
            print(f"{build}, with {threads} threads:", *prints)
            results.add(tuple(prints))
    if len(results) > 1:
        sys.exit("Each column should hold one fingerprint.")


if __name__ == "__main__":
    main()
