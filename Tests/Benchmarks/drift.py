"""Measures how often `drift` raises a false alarm, finds foreign texts, and estimates the accuracy well.

Usage: drift.py GLOSSA CORPORA [held_out] [test_files]

Each corpus's default model is given draws of 800 texts that it has not learned from: as they are, and with a
tenth from another corpus, which count as wrong. `held_out` draws from rows that were set aside from the training
file. `test_files` draws from the corpus's test file, which its makers may have gathered in another way.
"""

import json
import random
import statistics
from dataclasses import dataclass, field
from typing import Any

from harness import THE_NINE, Workbench, print_header, print_row, run_parts

SIZE = 800
POOL_SIZE = 1600
DRAWS = 25
# bbc has too few rows to spare a pool, and so only lends foreign texts.
HOMES = [corpus for corpus in THE_NINE if corpus != "bbc"]


@dataclass
class Tally:
    false_alarms: list[bool] = field(default_factory=list)
    found: list[bool] = field(default_factory=list)
    errors: list[float] = field(default_factory=list)

    def cells(self) -> list[str]:
        near = [abs(error) <= 5 for error in self.errors]
        shares = [f"{100 * statistics.mean(flags):.1f}%" for flags in (self.false_alarms, self.found, near)]
        return [str(len(self.found)), *shares, f"{statistics.mean(map(abs, self.errors)):.1f}"]


def shuffled(bench: Workbench, corpus: str, split: str) -> list[bytes]:
    lines = bench.split(corpus, split).read_bytes().splitlines(keepends=True)
    random.Random(1).shuffle(lines)
    return lines


def drift(bench: Workbench, lines: list[bytes]) -> Any:
    path = bench.scratch / "draw.jsonl"
    path.write_bytes(b"".join(lines))
    return bench.run("drift", bench.model, path, "--json").json


def are_right(bench: Workbench, lines: list[bytes]) -> list[bool]:
    path = bench.scratch / "pool.jsonl"
    path.write_bytes(b"".join(lines))
    answers = bench.run("predict", bench.model, "--input", path, "--json", "--top", "1").rows
    return [row["label"] == str(json.loads(line)["label"]) for row, line in zip(answers, lines, strict=True)]


def measure(bench: Workbench, title: str, split: str) -> None:
    columns = ("Draws", "False alarms", "Mixtures found", "Estimates within 5 points", "Mean error")
    print_header(title, "Corpus", *columns)
    pools = {corpus: shuffled(bench, corpus, split)[:POOL_SIZE] for corpus in THE_NINE}
    generator = random.Random(2)
    total = Tally()
    for corpus in HOMES:
        training = bench.scratch / "training.jsonl"
        training.write_bytes(b"".join(shuffled(bench, corpus, "train")[POOL_SIZE * (split == "train") :]))
        bench.train("classifier", training)
        pool = pools[corpus]
        right = are_right(bench, pool)
        others = [other for other in THE_NINE if other != corpus]
        size = min(SIZE, len(pool))
        own = Tally()
        for draw in range(DRAWS):
            alarm = drift(bench, generator.sample(pool, size))["drifted"]
            rows = generator.sample(range(len(pool)), size - size // 10)
            foreign = generator.sample(pools[others[draw % len(others)]], size // 10)
            mixed = drift(bench, [pool[row] for row in rows] + foreign)
            for tally in (own, total):
                tally.false_alarms.append(alarm)
                tally.found.append(mixed["drifted"])
                tally.errors.append(
                    100 * (mixed["estimated_accuracy"] - sum(right[row] for row in rows) / size)
                )
        print_row(corpus, *own.cells())
    print_row("All", *total.cells())


def held_out(bench: Workbench) -> None:
    measure(bench, "Drift, on rows held out from the training files", "train")


def test_files(bench: Workbench) -> None:
    measure(bench, "Drift, on the test files", "test")


if __name__ == "__main__":
    run_parts(held_out, test_files)
