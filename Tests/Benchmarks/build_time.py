"""Times `make build` in fresh copies of an earlier commit and of this checkout. Usage: build_time.py COMMIT"""

import resource
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from harness import print_header, print_row

ROOT = Path(__file__).resolve().parents[2]


def copy_commit(commit: str, folder: Path) -> None:
    archive = subprocess.check_output(["git", "archive", commit], cwd=ROOT)
    subprocess.run(["tar", "-x"], input=archive, cwd=folder, check=True)


def copy_checkout(folder: Path) -> None:
    shutil.copytree(
        ROOT, folder, ignore=shutil.ignore_patterns(".build", ".git", ".venv"), dirs_exist_ok=True
    )


def cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def time_build(name: str, folder: Path) -> float:
    """Prints a row for a build in `folder`, and returns its seconds."""
    lines = sum(len(path.read_bytes().splitlines()) for path in folder.glob("Sources/**/*.swift"))
    start, cpu_start = time.perf_counter(), cpu_seconds()
    subprocess.check_call(["make", "build"], cwd=folder, stdout=subprocess.DEVNULL)
    seconds = time.perf_counter() - start
    print_row(name, f"{lines:,}", f"{seconds:.0f}", f"{cpu_seconds() - cpu_start:.0f}")
    return seconds


def main(commit: str) -> None:
    print_header("A clean build", "Source", "Lines of Swift", "Seconds", "CPU seconds")
    with tempfile.TemporaryDirectory() as earlier, tempfile.TemporaryDirectory() as current:
        copy_commit(commit, Path(earlier))
        copy_checkout(Path(current))
        before = time_build(commit, Path(earlier))
        now = time_build("This checkout", Path(current))
    print(f"\nThis checkout takes {now / before:.2f} of the time.")


if __name__ == "__main__":
    main(sys.argv[1])
