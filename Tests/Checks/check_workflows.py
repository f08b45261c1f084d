"""Runs `actionlint` on the GitHub Actions workflows. Usage: check_workflows.py

Where it is not installed, it is fetched from conda-forge with `micromamba`.
"""

import shutil
import subprocess
import sys

from runner import CACHE, ROOT


def actionlint() -> str:
    if installed := shutil.which("actionlint"):
        return installed
    prefix = CACHE / "actionlint"
    if not (prefix / "bin/actionlint").exists():
        if not shutil.which("micromamba"):
            sys.exit("Install actionlint, or micromamba to fetch it with.")
        options = ["--quiet", "--yes", "--prefix", str(prefix), "--channel", "conda-forge"]
        subprocess.check_call(["micromamba", "create", *options, "actionlint"])
    return str(prefix / "bin/actionlint")


if __name__ == "__main__":
    subprocess.check_call([actionlint(), *sorted(ROOT.glob(".github/workflows/*.yml"))], cwd=ROOT)
    print("actionlint finds nothing.")
