"""Builds and runs the package that swift.md spells out, outside the checkout.

It depends on a tagged git repository that holds this checkout's files. Usage: check_package.py
"""

import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
GUIDE = ROOT / "Notebooks-free-docs/swift.md"
GUIDE_URL = "https://example.com/glossa.git"


def publish(repository: Path) -> None:
    repository.mkdir()
    shutil.copy(ROOT / "Package.swift", repository)
    for name in ("Sources", "Tests"):
        shutil.copytree(ROOT / name, repository / name)
    git = [
        "git",
        "-c",
        "user.name=check",
        "-c",
        "user.email=check@example.com",
        "-c",
        "init.defaultBranch=main",
    ]
    for words in ("init -q", "add .", "commit -q --no-gpg-sign -m Release", "tag --no-sign 1.1.0"):
        subprocess.check_call(git + words.split(), cwd=repository)


def write_package(package: Path, url: str) -> None:
    """Joins the guide's blocks of Swift into the files that their titles name."""
    page = GUIDE.read_text()
    for title, code in re.findall(r'^```swift title="(.+?)"\n(.*?)^```', page, re.DOTALL | re.MULTILINE):
        path = package / title
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("a") as file:
            file.write(code.replace(GUIDE_URL, url))
    shutil.copytree(ROOT / "Datasets", package / "Datasets")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        repository, package = Path(folder, "glossa.git"), Path(folder, "Reviews")
        publish(repository)
        write_package(package, repository.as_uri())
        for program, expected in [("Train", "error rate"), ("Predict", "positive"), ("Jobs", "fit to ship")]:
            command = ["swift", "run", "--quiet", "-debug-info-format", "none", program]
            output = subprocess.check_output(command, cwd=package, text=True)
            print(output, end="")
            if expected not in output:
                sys.exit(f"{program} should have printed {expected!r}.")

        symbols = subprocess.check_output(["nm", package / ".build/debug/Predict"], text=True)
        if modules := set(re.findall(r"\$s\d+(Glossa(?:Corpora|Evaluation|Training|Analyzers))", symbols)):
            sys.exit(f"Linking Glossa alone brought in {sorted(modules)}.")
    print("An outside package trains, evaluates and predicts, and Glossa alone brings no other module.")


if __name__ == "__main__":
    main()
