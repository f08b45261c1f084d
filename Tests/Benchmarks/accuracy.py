"""Trains with default settings on public corpora, and checks the test figures against their targets.

Usage: accuracy.py GLOSSA CORPORA

It ends with status 1 if a target is missed. It needs only Python's standard library.
"""

import bisect
import json
import random
import statistics
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from harness import TAGGED, THE_NINE, Workbench, headline, print_header, print_row, workbench

# The best peer's test accuracy less 0.7, or less 1.4 on trec6's 500 rows; on IMDb, more than any peer.
CLASSIFIER_TARGETS = dict(zip(THE_NINE, (91.5, 86.8, 97.5, 82.8, 89.4, 70.6, 90.6, 92.0, 92.6)))
TAGGER_TARGETS = {
    "perceptron": dict(zip(TAGGED, (95.0, 94.1, 83.5, 93.0, 18.0))),
    "crf": dict(zip(TAGGED, (95.2, 94.4, 84.5, 93.5, 18.0))),
}


class Scoreboard:
    def __init__(self, bench: Workbench) -> None:
        self.bench = bench
        self.misses: list[str] = []

    def check(self, name: str, value: float, target: float, at_most: bool = False) -> None:
        is_met = value <= target if at_most else value >= target
        print_row(name, f"{value:.2f}", f"{'≤' if at_most else '≥'} {target:g}", "" if is_met else "missed")
        if not is_met:
            self.misses.append(name)

    def classifiers(self) -> None:
        bench, accuracies, sizes = self.bench, {}, []
        for corpus in THE_NINE:
            bench.train("classifier", bench.split(corpus, "train"))
            scores = bench.evaluate(bench.split(corpus, "test"))
            accuracies[corpus] = headline(scores)
            sizes.append(bench.model.stat().st_size / 1e6)
            self.check(f"{corpus}: accuracy", accuracies[corpus], CLASSIFIER_TARGETS[corpus])
            if corpus in ("imdb", "banking77", "clinc150"):
                error = 100 * scores["expected_calibration_error"]
                self.check(f"{corpus}: calibration error", error, 3, at_most=True)
            if corpus == "clinc150":
                self.check("clinc150: out of scope, area under the ROC curve", self.out_of_scope(), 94)
        self.check("the nine: mean accuracy", statistics.mean(accuracies.values()), 89)
        self.check("the nine: largest model, MB", max(sizes), 20, at_most=True)
        for corpus in ("imdb", "banking77"):
            bench.train("classifier", bench.split(corpus, "train"), "--max-size", "1MB")
            self.check(f"{corpus} in 1 MB: size", bench.model.stat().st_size / 1e6, 1, at_most=True)
            lost = accuracies[corpus] - headline(bench.evaluate(bench.split(corpus, "test")))
            self.check(f"{corpus} in 1 MB: accuracy lost", lost, 0.7, at_most=True)

    def out_of_scope(self) -> float:
        def confidences(split: str) -> list[float]:
            data = self.bench.split("clinc150", split)
            run = self.bench.run("predict", self.bench.model, "--input", data, "--json", "--top", 1)
            return sorted(row["probability"] for row in run.rows)

        inside, outside = confidences("test"), confidences("oos-test")
        below = sum(bisect.bisect_left(outside, p) + bisect.bisect_right(outside, p) for p in inside) / 2
        return 100 * below / len(inside) / len(outside)

    def several_labels(self) -> None:
        bench = self.bench
        bench.train("classifier", bench.split("goemotions", "train"))
        scores = bench.evaluate(bench.split("goemotions", "test"))
        self.check("goemotions: macro F1", 100 * scores["macro_f1"], 49)
        self.check("goemotions: micro F1", 100 * scores["micro_f1"], 56)
        cooking = bench.corpora.parent / "formats/fasttext"
        if cooking.is_dir():
            self.check(
                "cooking: memory, MB",
                bench.train("classifier", cooking / "cooking.train").peak_mb,
                1000,
                True,
            )
            self.check("cooking: model, MB", bench.model.stat().st_size / 1e6, 30, at_most=True)
            self.check(
                "cooking: precision at 1",
                100 * bench.evaluate(cooking / "cooking.valid")["precision_at_1"],
                74,
            )

    def suspects(self) -> None:
        rows = [json.loads(line) for line in self.bench.split("banking77", "train").read_bytes().splitlines()]
        generator, labels = random.Random(1), sorted({row["label"] for row in rows})
        swapped = set(generator.sample(range(len(rows)), len(rows) // 20))
        for index in sorted(swapped):
            rows[index]["label"] = generator.choice(
                [label for label in labels if label != rows[index]["label"]]
            )
        noisy = self.write("noisy", rows)
        found = self.bench.run("check", noisy, "--suspects", "--json").json["suspects"][:300]
        share = sum(suspect["index"] in swapped for suspect in found) / 3
        self.check("banking77, 5% swapped: swapped rows among the top 300 suspects", share, 85)

    def taggers(self) -> None:
        for algorithm, targets in TAGGER_TARGETS.items():
            for corpus, target in targets.items():
                self.bench.train("tagger", self.bench.split(corpus, "train"), "--algorithm", algorithm)
                scores = self.bench.evaluate(self.bench.split(corpus, "test"))
                metric = "accuracy" if scores.get("span_f1") is None else "span F1"
                self.check(f"{corpus}, {algorithm}: {metric}", headline(scores), target)

    def assistants(self) -> None:
        bench = self.bench
        train, test = bench.split("snips", "train"), bench.split("snips", "test")

        def answers(kind: str) -> list[Any]:
            bench.train(kind, train)
            return bench.run("predict", bench.model, "--input", test, "--json").rows

        truth = [json.loads(line) for line in test.read_bytes().splitlines()]
        apart = statistics.mean(
            intent["label"] == row["label"] and [token["tag"] for token in slots["tokens"]] == row["tags"]
            for row, intent, slots in zip(truth, answers("classifier"), answers("tagger"))
        )
        bench.train("assistant", train)
        together = bench.evaluate(test)["exact_match"]
        name = f"snips, exact match of {100 * together:.2f}: gain over two models"
        self.check(name, 100 * (together - apart), 0.5)

    def typed_text(self) -> None:
        bench = self.bench

        def score(corpus: str, retype: Callable[[str], str], ending: list[str]) -> float:
            rows = [json.loads(line) for line in bench.split(corpus, "test").read_bytes().splitlines()]
            typed = [
                {"tokens": [*map(retype, row["tokens"]), *ending], "tags": row["tags"] + ["O"] * len(ending)}
                for row in rows
            ]
            return headline(bench.evaluate(self.write("typed", typed)))

        bench.train("tagger", bench.split("snips", "train"))
        lost = score("snips", str, []) - score("snips", str.title, ["."])
        self.check("snips with capitals and full stops: span F1 lost", lost, 1, at_most=True)
        bench.train("tagger", bench.split("conll2003", "train"))
        self.check("conll2003 in lower case: span F1", score("conll2003", str.lower, []), 70)

    def ratings(self) -> None:
        """People's mean ratings, as one to five stars, in five folds."""
        for corpus in ("vader-amazon", "vader-tweets"):
            rows = [json.loads(line) for line in self.bench.split(corpus, "test").read_bytes().splitlines()]
            stars = [
                {"text": row["text"], "label": max(1, min(5, round(row["score"] / 1.3) + 3))} for row in rows
            ]
            options = (self.write("stars", stars), "--folds", 5, "--json")
            cells = self.bench.train("classifier", *options).json["cross_validation"]["confusion"]
            distances = (cell["count"] * abs(int(cell["actual"]) - int(cell["predicted"])) for cell in cells)
            plain = round(sum(distances) / len(stars), 3)
            ordered = self.bench.train("classifier", *options, "--ordered").json["cross_validation"]
            error = ordered["mean_absolute_error"]
            self.check(
                f"{corpus}: the score's mean error, against the plain label's", error, plain, at_most=True
            )

    def write(self, name: str, rows: Sequence[object]) -> Path:
        path = self.bench.scratch / f"{name}.jsonl"
        path.write_text("".join(json.dumps(row) + "\n" for row in rows))
        return path


def main(bench: Workbench) -> None:
    board = Scoreboard(bench)
    print_header("Accuracy, in percent", "Figure", "Measured", "Target", "")
    classifiers = (board.classifiers, board.several_labels, board.suspects, board.ratings)
    for part in (*classifiers, board.taggers, board.assistants, board.typed_text):
        part()
    if board.misses:
        sys.exit("Missed: " + "; ".join(board.misses))


if __name__ == "__main__":
    with workbench() as opened:
        main(opened)
