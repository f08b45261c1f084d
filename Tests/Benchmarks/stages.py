"""Times each stage of default training on IMDb, beside the machine's limits.

Usage: stages.py GLOSSA CORPORA

A stage's floor is the time that copying would take for the fewest bytes that it must read and write. The two fits
are allowed one pass over the features each, though they make several.
"""

import json
import os
import statistics
import subprocess
import timeit
from concurrent.futures import ThreadPoolExecutor

import numpy as np
from harness import Workbench, print_header, print_row, workbench


def memory_bandwidth() -> float:
    """The bytes that all cores read and write in a second."""
    pairs = [(np.ones(1 << 25), np.ones(1 << 25)) for _ in range(os.cpu_count() or 1)]
    with ThreadPoolExecutor(len(pairs)) as pool:
        times = timeit.repeat(lambda: list(pool.map(lambda pair: np.copyto(*pair), pairs)), number=1)
    return 2 * sum(pair[0].nbytes for pair in pairs) / min(times)


def sgemm_peak() -> float:
    """Floating-point operations a second."""
    matrix = np.ones((3000, 3000), dtype=np.float32)
    return 2 * 3000**3 / min(timeit.repeat(lambda: matrix @ matrix, number=1))


def main(bench: Workbench) -> None:
    data = bench.split("imdb", "train")
    command = [str(word) for word in (bench.executable.with_name("Throughput"), "stages", data, bench.model)]
    runs = [json.loads(subprocess.check_output(command)) for _ in range(5)]
    text, words, entries = data.stat().st_size, runs[0]["words"], runs[0]["entries"]
    # A word's number takes 4 bytes, and an entry of the matrix 4 for its term, 2 for its count and 4 for its value.
    traffic = {
        "Reading the file": 2 * text,
        "Checking and splitting": text,
        "Reading words": text + 4 * words,
        "Finding terms": 4 * 4 * words,
        "Counting terms": 4 * words + 10 * entries,
        "Choosing a recipe": 2 * 8 * entries,
        "Fitting the model": 8 * entries,
        "Writing": 2 * bench.model.stat().st_size,
    }
    bandwidth = memory_bandwidth()
    print_header("Where the time goes, on IMDb", "Stage", "Time", "Least traffic", "Floor", "Times the floor")
    for stage, size in traffic.items():
        seconds, floor = statistics.median(run["seconds"][stage] for run in runs), size / bandwidth
        cells = f"{1000 * seconds:.0f} ms", f"{size / 1e6:.0f} MB", f"{1000 * floor:.1f} ms"
        print_row(stage, *cells, f"{seconds / floor:.0f}×")
    print(f"\nMemory moves {bandwidth / 1e9:.0f} GB/s, and sgemm peaks at {sgemm_peak() / 1e9:.0f} GFLOP/s.")


if __name__ == "__main__":
    with workbench() as opened:
        main(opened)
