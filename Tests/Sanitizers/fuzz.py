"""Runs libFuzzer on each target, one to a core, and fails if any of them finds a fault.

What a run learns stays in the folder `corpus` beside FUZZER, for the next run to start from.
"""

import argparse
import os
import re
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from seeds import seeds

DICTIONARY = Path(__file__).with_name("words.dict")
# Inputs are a few kilobytes, and the readers let an archive expand to 256 MB.
LIMITS = ["-timeout=30", "-rss_limit_mb=3000", "-malloc_limit_mb=1000", "-detect_leaks=0"]
# The targets whose first options choose the kind of model or of file, so that each needs a seed.
KIND_COUNTS = {"finetune": 3, "labeling": 2, "names": 2}


def fuzz(fuzzer: Path, target: str, inputs: list[bytes], seconds: int) -> bool:
    """Returns whether the target ran clean."""
    corpus, findings, log = (
        fuzzer.parent / name for name in (f"corpus/{target}", "findings", f"{target}.log")
    )
    for folder in (corpus, findings):
        folder.mkdir(parents=True, exist_ok=True)
    for index, seed in enumerate(inputs):
        # The last byte chooses options, and a line break chooses none.
        for variant in range(KIND_COUNTS.get(target, 1)):
            (corpus / f"seed-{index}-{variant}").write_bytes(seed + bytes([ord("\n") ^ variant]))

    longest = max(4096, 2 * max(map(len, inputs)))
    command = [str(fuzzer), str(corpus), f"-max_total_time={seconds}", f"-max_len={longest}", *LIMITS]
    command += [f"-dict={DICTIONARY}", "-print_funcs=0", f"-artifact_prefix={findings}/{target}-"]
    with tempfile.TemporaryDirectory() as scratch, log.open("w") as output:
        variables = {
            "FUZZ_TARGET": target,
            "TMPDIR": scratch,
            "HF_HUB_OFFLINE": "1",
            "ASAN_OPTIONS": "detect_leaks=0:handle_sigill=1",
        }
        status = subprocess.call(command, env=os.environ | variables, stderr=output)

    text = log.read_text(errors="replace")
    if status == 0:
        runs, edges = re.findall(r"#(\d+)\s+DONE\s+cov: (\d+)", text)[-1]
        print(f"{target:12} clean: {int(runs):,} inputs, {int(edges):,} edges", flush=True)
    else:
        found = re.findall(r"Test unit written to (.*)", text)
        print(f"{target:12} FAILED: see {log}", *found, sep="\n  ", flush=True)
    return status == 0


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("glossa", type=Path, help="the executable, which trains the seed models")
    parser.add_argument("fuzzer", type=Path)
    parser.add_argument("seconds", type=int, help="how long to run each target")
    parser.add_argument("targets", nargs="*", help="by default, all")
    arguments = parser.parse_args()

    inputs = seeds(arguments.glossa.resolve())
    if unknown := set(arguments.targets) - set(inputs):
        parser.error(f"there is no target {min(unknown)}; choose from {', '.join(inputs)}")
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        runs = [
            pool.submit(fuzz, arguments.fuzzer, target, inputs[target], arguments.seconds)
            for target in arguments.targets or inputs
        ]
    sys.exit(0 if all(run.result() for run in runs) else 1)


if __name__ == "__main__":
    main()
