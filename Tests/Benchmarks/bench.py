"""Times Glossa beside its peers, in one run, and prints the ratios as Markdown.

Usage: bench.py GLOSSA CORPORA [classifiers] [imdb] [threads] [taggers] [reading] [vowpal] [perceptron] [crf]

Glossa's clock is the whole process, from uncompressed text, and the median of three runs. The peers' clocks
are those of peers.py, from one run each. All the parts take about twenty minutes.

The last three run only when they are named. `vowpal` and `perceptron` race just the quickest peers, in a few minutes:
the two sides take turns, three times, and each has its median. `crf` is the other half of `taggers`.
"""

import csv
import functools
import json
import statistics
import subprocess
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from folders import lay_out
from harness import THE_NINE, Run, Workbench, headline, print_header, print_row, run_parts


def run_peer(name: str, train: Path, test: Path) -> Any:
    script = Path(__file__).with_name("peers.py")
    return json.loads(subprocess.check_output([sys.executable, script, name, train, test]).splitlines()[-1])


peer = functools.cache(run_peer)


def median_run(runs: list[Run]) -> Run:
    return sorted(runs, key=lambda run: run.seconds)[len(runs) // 2]


def median_figures(runs: list[Any]) -> Any:
    return {key: statistics.median(run[key] for run in runs) for key in runs[0] if key != "peer"}


def ours(run: Run) -> str:
    return f"{run.seconds:.2f} s ({run.cpu_seconds:.2f} CPU), {run.peak_mb:.0f} MB"


def against(figures: Any, clock: str, seconds: float) -> str:
    score = figures.get("span_f1", figures["accuracy"])
    return f"{score:.1f}, {figures[clock]:.2f} s: **{figures[clock] / seconds:.1f}×**"


def throughput(bench: Workbench, *arguments: object) -> float:
    """The seconds that one of the library's loops takes."""
    return float(subprocess.check_output([bench.executable.with_name("Throughput"), *map(str, arguments)]))


def splits(bench: Workbench, corpus: str) -> tuple[Path, Path]:
    return bench.split(corpus, "train"), bench.split(corpus, "test")


def classifiers(bench: Workbench) -> None:
    ratios: dict[str, list[float]] = {"sklearn-chars": [], "fasttext": [], "vowpal-wabbit": []}
    print_header("Default training: test accuracy and time", "Corpus", "Glossa", *ratios)
    for corpus in THE_NINE:
        train, test = splits(bench, corpus)
        run = bench.train("classifier", train, repeats=3)
        for name, column in ratios.items():
            column.append(peer(name, train, test)["train_s"] / run.seconds)
        cells = [against(peer(name, train, test), "train_s", run.seconds) for name in ratios]
        print_row(corpus, f"{headline(bench.evaluate(test)):.1f}, {ours(run)}", *cells)
    print_row("geometric mean", "", *(f"**{statistics.geometric_mean(r):.1f}×**" for r in ratios.values()))


def imdb(bench: Workbench) -> None:
    def compare(task: str, run: Run, name: str, corpus: str = "imdb", clock: str = "train_s") -> None:
        score = headline(bench.evaluate(bench.split(corpus, "test")))
        theirs = against(peer(name, *splits(bench, corpus)), clock, run.seconds)
        print_row(task, f"{score:.1f}, {ours(run)}", name, theirs)

    train, test = splits(bench, "imdb")
    print_header("Other work", "Task", "Glossa", "Peer", "Peer's accuracy and time")
    for corpus in ("imdb", "20news"):
        fixed = ("--algorithm", "svm", "--features", "tfidf")
        run = bench.train("classifier", bench.split(corpus, "train"), *fixed, repeats=3)
        compare(f"One fixed recipe, {corpus}", run, "vowpal-wabbit", corpus)
    lay_out(bench.corpora / "classify/imdb", bench.scratch / "folders")
    compare(
        "Training on IMDb's 25,000 files",
        bench.train("classifier", bench.scratch / "folders/train", repeats=3),
        "sklearn",
    )
    training = bench.train("classifier", train, repeats=3)
    compare("Training on IMDb", training, "sklearn")
    predicting = bench.run("predict", bench.model, "--input", test, repeats=3)
    for name in ("fasttext-quick", "vowpal-wabbit"):
        compare("Predicting IMDb's test file", predicting, name, clock="predict_s")


def threads(bench: Workbench) -> None:
    """Runs take turns, since a shared machine's speed drifts. Two processes at once show what its cores can give."""
    train, test = splits(bench, "imdb")
    twin = Workbench(bench.executable, bench.corpora, bench.scratch / "twin")
    twin.scratch.mkdir()
    tasks: dict[str, Callable[[Workbench, int], Run]] = {
        "Training": lambda place, count: place.train("classifier", train, "--threads", count),
        "Predicting": lambda place, count: place.run(
            "predict", place.model, "--input", test, "--threads", count
        ),
    }
    print_header("Threads, on IMDb", "Task", "One thread", "Two", "Gain", "Gain from two processes")
    with ThreadPoolExecutor(2) as pool:
        for name, task in tasks.items():
            rounds = [
                (
                    task(bench, 1),
                    task(bench, 2),
                    max(pool.map(task, (bench, twin), (1, 1)), key=lambda run: run.seconds),
                )
                for _ in range(9)
            ]
            one, two, pair = (statistics.median(run.seconds for run in runs) for runs in zip(*rounds))
            print_row(name, f"{one:.2f} s", f"{two:.2f} s", f"**{one / two:.2f}×**", f"{2 * one / pair:.2f}×")


def taggers(bench: Workbench) -> None:
    print_header("Taggers: test score and time", "Task", "Glossa", "CRFsuite's solver")
    for corpus in ("conll2003", "snips", "ud-en-ewt"):
        train, test = splits(bench, corpus)
        for algorithm in ("crf", "perceptron"):
            run = bench.train("tagger", train, "--algorithm", algorithm, repeats=3)
            theirs = against(peer(f"crfsuite-{algorithm}", train, test), "solver_s", run.seconds)
            print_row(f"{corpus}, {algorithm}", f"{headline(bench.evaluate(test)):.1f}, {ours(run)}", theirs)
    repeated = bench.scratch / "repeated.conllu"
    repeated.write_bytes(test.read_bytes() * 40)
    seconds = throughput(bench, "tag", repeated, bench.model)
    theirs = against(peer("crfsuite-perceptron", train, repeated), "decode_s", seconds)
    print_row("Best tags for ud-en-ewt's test file, 40 times", f"{seconds:.2f} s", theirs)


def vowpal(bench: Workbench) -> None:
    print_header("Beside Vowpal Wabbit: test accuracy and time", "Task", "Glossa", "vowpal-wabbit")
    ratios = []
    for corpus in THE_NINE:
        train, test = splits(bench, corpus)
        trainings, predictions, figures = [], [], []
        for _ in range(3):
            figures.append(run_peer("vowpal-wabbit", train, test))
            trainings.append(bench.train("classifier", train))
            if corpus == "imdb":
                predictions.append(bench.run("predict", bench.model, "--input", test))
        score, theirs = headline(bench.evaluate(test)), median_figures(figures)
        for task, runs, clock in (
            ("Training on", trainings, "train_s"),
            ("Predicting", predictions, "predict_s"),
        ):
            if runs:
                run = median_run(runs)
                print_row(
                    f"{task} {corpus}", f"{score:.1f}, {ours(run)}", against(theirs, clock, run.seconds)
                )
        ratios.append(theirs["train_s"] / median_run(trainings).seconds)
    print_row("Training: geometric mean", "", f"**{statistics.geometric_mean(ratios):.2f}×**")
    print_row("Training: the worst corpus", "", f"**{min(ratios):.2f}×**")


def race_crfsuite(bench: Workbench, algorithm: str, rounds: int) -> None:
    print_header(f"Taggers, {algorithm}: test score and time", "Corpus", "Glossa", "CRFsuite's solver")
    for corpus in ("ud-en-ewt", "conll2003", "snips"):
        train, test = splits(bench, corpus)
        runs, figures = [], []
        for turn in range(3):
            runs.append(bench.train("tagger", train, "--algorithm", algorithm))
            if turn < rounds:
                figures.append(run_peer(f"crfsuite-{algorithm}", train, test))
        run = median_run(runs)
        theirs = against(median_figures(figures), "solver_s", run.seconds)
        print_row(corpus, f"{headline(bench.evaluate(test)):.1f}, {ours(run)}", theirs)


def perceptron(bench: Workbench) -> None:
    race_crfsuite(bench, "perceptron", rounds=3)


def crf(bench: Workbench) -> None:
    race_crfsuite(bench, "crf", rounds=1)


def reading(bench: Workbench) -> None:
    lines, table = bench.split("imdb", "train"), bench.scratch / "imdb.csv"
    with table.open("w", newline="", encoding="utf-8") as file, lines.open("rb") as rows:
        csv.writer(file).writerows(
            [("text", "label"), *((r["text"], r["label"]) for r in map(json.loads, rows))]
        )
    print_header("Reading IMDb's training texts", "Reader", "MB/s")
    for name, mode, path in (
        ("JSON Lines", "read", lines),
        ("CSV", "read", table),
        ("JSONDecoder", "decode", lines),
    ):
        print_row(name, f"{path.stat().st_size / 1e6 / throughput(bench, mode, path):.0f}")


if __name__ == "__main__":
    run_parts(classifiers, imdb, threads, taggers, reading, on_request=(vowpal, perceptron, crf))
