"""Programs that the checks take from conda-forge, with `micromamba`. Each is fetched once."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from runner import CACHE


def environment(name: str, packages: list[str], from_pypi: list[str]) -> Path:
    """The folder of programs of an environment that has these packages."""
    prefix = CACHE / name
    stamp = prefix / "ready"
    wanted = " ".join(packages + from_pypi)
    if not stamp.exists() or stamp.read_text() != wanted:
        if not shutil.which("micromamba"):
            sys.exit("Install micromamba first: https://mamba.readthedocs.io")
        options = ["--quiet", "--yes", "--prefix", str(prefix), "--channel", "conda-forge"]
        subprocess.check_call(["micromamba", "create", *options, *packages])
        if from_pypi:
            subprocess.check_call([prefix / "bin/pip", "install", "--quiet", *from_pypi])
        stamp.write_text(wanted)
    return prefix / "bin"


def torch_python() -> Path:
    """A Python that has PyTorch and transformers. PyPI's PyTorch would bring gigabytes of CUDA libraries."""
    return (
        environment("torch", ["pytorch-cpu=2", "pip"], ["transformers==5.27.1", "seqeval==1.2.2"]) / "python"
    )


def restart_with_torch() -> None:
    """Runs this script again under that Python, unless it is running there."""
    python = torch_python()
    if Path(sys.prefix).resolve() != python.parents[1].resolve():
        os.execv(python, [str(python), *sys.argv])
