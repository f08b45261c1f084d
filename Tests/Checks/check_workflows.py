"""Runs `actionlint` on the GitHub Actions workflows. Usage: check_workflows.py"""

import shutil
import subprocess

from conda_forge import environment
from runner import ROOT

if __name__ == "__main__":
    actionlint = shutil.which("actionlint") or environment("actionlint", ["actionlint"], []) / "actionlint"
    subprocess.check_call([actionlint, *sorted(ROOT.glob(".github/workflows/*.yml"))], cwd=ROOT)
    print("actionlint finds nothing.")
