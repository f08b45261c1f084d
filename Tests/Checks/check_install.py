"""Unpacks the archive of `make dist` outside the checkout, and uses all of it with .build moved away.

The archive is what `make install` installs. Usage: check_install.py GLOSSA
"""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from servers import running

ROOT = Path(__file__).resolve().parents[2]
SYSTEM_LIBRARIES = re.compile(r"linux-vdso|ld-linux|lib(c|m|dl|rt|util|pthread|gcc_s|stdc\+\+|z)\.so")

# Types a line and a tab into an interactive zsh, and prints what the line has become.
ZSH_SESSION = r"""
zmodload zsh/zpty
zpty shell zsh -f -i
zpty -w shell "fpath=($1 \$fpath); autoload compinit; compinit -u -D; bindkey -e"
zpty -w shell 'show() { print -r -- "<<$BUFFER>>"; exit }; zle -N show; bindkey ^T show; print READ${:-Y}'
zpty -r shell output '*READY*'
zpty -w -n shell "$2"$'\t\C-t'
zpty -r shell output '*<<glossa*>>*'
print -r -- ${${output##*<<}%%>>*}
"""

COMPLETIONS = {
    "glossa pre": "predict",
    "glossa train cl": "classifier",
    "glossa train classifier reviews.csv --algo": "--algorithm",
    "glossa train classifier reviews.csv --algorithm na": "naive-bayes",
    "glossa train classifier rev": "reviews.csv",
    "glossa predict m.glossa --input rev": "reviews.csv",
    "glossa completions z": "zsh",
}


def expect(holds: bool, problem: str) -> None:
    if not holds:
        sys.exit(problem)


def run(prefix: Path, *command: str | Path) -> str:
    """Runs a command beside the unpacked folder, with nothing of Swift's in its environment."""
    variables = {"PATH": f"{prefix}/bin:/usr/bin:/bin", "HOME": str(prefix.parent), "TERM": "xterm"}
    return subprocess.check_output(command, cwd=prefix.parent, env=variables, text=True, timeout=300)


@contextmanager
def build_moved_away() -> Iterator[None]:
    hidden = (ROOT / ".build").rename(ROOT / f".build-{os.getpid()}")
    try:
        yield
    finally:
        hidden.rename(ROOT / ".build")


def check_executable(prefix: Path) -> None:
    if sys.platform == "linux":
        lines = run(prefix, "ldd", prefix / "bin/glossa").splitlines()
        others = [line.strip() for line in lines if not SYSTEM_LIBRARIES.search(line)]
        expect(not others, f"The executable needs more than the system's libraries: {others}")
    run(prefix, "glossa", "train", "classifier", "reviews.csv", "-o", "m.glossa", "--quiet")
    scores = json.loads(run(prefix, "glossa", "evaluate", "m.glossa", "reviews.csv", "--json", "--quiet"))
    expect(scores["accuracy"] > 0.9, f"The model has not learned its own examples: {scores['accuracy']}")
    analysis = json.loads(run(prefix, "glossa", "analyze", "We had a wonderful week in Paris.", "--json"))
    expect(analysis["language"] == "en", f"The ready-made models gave {analysis}")
    with running(prefix / "bin/glossa", "serve", "builtin:pos", env={}) as server:
        expect("paths" in server.ask("/openapi.json"), "The server lacks its files.")


def check_man_page(prefix: Path) -> None:
    page = prefix / "share/man/man1/glossa.1"
    lint = subprocess.run(
        ["mandoc", "-Tlint", "-Wwarning", page], capture_output=True, text=True, check=False
    )
    # The page has no date, so that one version always gives the same bytes.
    warnings = [line for line in lint.stdout.splitlines() if "missing date" not in line]
    expect(not warnings, f"The man page is faulty: {warnings}")
    text = re.sub(".\b", "", run(prefix, "mandoc", "-T", "ascii", page))
    expect("glossa train classifier" in text and "--text-column" in text, "The man page lacks its commands.")


def check_completions(prefix: Path) -> None:
    share = prefix / "share"
    run(prefix, "bash", "-e", "-c", f"source {share}/bash-completion/completions/glossa; complete -p glossa")
    for line, word in COMPLETIONS.items():
        script = f"source {share}/fish/vendor_completions.d/glossa.fish; complete -C '{line}'"
        offers = [
            offer.split("\t")[0] for offer in run(prefix, "fish", "--no-config", "-c", script).splitlines()
        ]
        expect(offers == [word], f"After `{line}`, fish offers {offers}.")
        completed = run(prefix, "zsh", "-f", "-c", ZSH_SESSION, "zsh", share / "zsh/site-functions", line)
        expect(completed.split()[-1].rstrip("=") == word, f"zsh makes `{completed.strip()}` of `{line}`.")


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        # The executable under test is built already.
        subprocess.check_output(["make", "--old-file=library", "dist", f"DIST={folder}"], cwd=ROOT)
        (archive,) = folder.glob("*.tar.gz")
        subprocess.check_call(["tar", "-xzf", archive], cwd=folder)
        prefix = folder / archive.name.removesuffix(".tar.gz")
        shutil.copy(ROOT / "Datasets/reviews.csv", folder)
        with build_moved_away():
            check_executable(prefix)
        check_man_page(prefix)
        check_completions(prefix)
        print(
            f"{archive.name} ({archive.stat().st_size / 1e6:.0f} MB) works alone, with its manual and completions."
        )


if __name__ == "__main__":
    main()
