"""Plays a user who starts with no labels, and who answers with each corpus's true ones.

Usage: unlabeled.py GLOSSA CORPORA [PART...], where the parts are names, chosen, chosen_moods, topics and speed.
Vectors are cached in GLOSSA_CACHE if that is set, and else in the scratch folder.
"""

import json
import math
import os
import random
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from harness import Workbench, headline, print_header, print_row, run_parts

FIRST_ROUND = 200
LATER_ROUNDS = 50
BUDGETS = (300, 500, 1000)


def read(path: Path) -> list[Any]:
    return [json.loads(line) for line in path.read_bytes().splitlines()]


def write(path: Path, rows: Iterable[Any]) -> Path:
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return path


def pile(bench: Workbench, corpus: str) -> tuple[Path, list[Any]]:
    """The training texts with ids and no labels, shuffled as an export would be; and the rows behind the ids."""
    os.environ["GLOSSA_CACHE_MB"] = "1000"
    os.environ.setdefault("GLOSSA_CACHE", str(bench.scratch / "cache"))
    rows = read(bench.split(corpus, "train"))
    random.Random(0).shuffle(rows)
    texts = ({"id": index, "text": row["text"]} for index, row in enumerate(rows))
    return write(bench.scratch / f"{corpus}-pile.jsonl", texts), rows


def accuracy(bench: Workbench, corpus: str, *arguments: object) -> str:
    bench.run("train", "classifier", *arguments, "-o", bench.model)
    return f"{headline(bench.evaluate(bench.split(corpus, 'test'))):.1f}"


def names(bench: Workbench) -> None:
    """The one example of a label is its first in the ten-shot file."""
    print_header("Label names", "Corpus", "Alone", "With the unlabelled texts", "With one example a label")
    for corpus in ("banking77", "clinc150"):
        texts, _ = pile(bench, corpus)
        firsts = {row["label"]: row for row in reversed(read(bench.split(corpus, "train-10-shot")))}
        file = bench.scratch / "names.txt"
        file.write_text("\n".join(sorted(firsts)))
        named = ("--label-names", file)
        print_row(
            corpus,
            accuracy(bench, corpus, *named),
            accuracy(bench, corpus, *named, "--unlabeled", texts) if corpus == "banking77" else "",
            accuracy(bench, corpus, write(bench.scratch / "one.jsonl", firsts.values()), *named),
        )


def play(bench: Workbench, corpus: str, drawing_too: bool) -> None:
    texts, rows = pile(bench, corpus)
    answers = bench.scratch / "answers.jsonl"
    batch = bench.scratch / "batch.jsonl"
    labeled: list[Any] = []
    while len(labeled) < BUDGETS[-1]:
        options = ("--count", LATER_ROUNDS, "--labeled", answers) if labeled else ("--count", FIRST_ROUND)
        bench.run("select", texts, *options, "-o", batch)
        labeled += [rows[row["id"]] for row in read(batch)]
        write(answers, labeled)
    for way, examples in [("chosen", labeled), ("random", rows)][: 2 if drawing_too else 1]:
        scores = [
            accuracy(bench, corpus, write(answers, examples[:budget]), "--algorithm", "transfer")
            for budget in BUDGETS
        ]
        print_row(f"{corpus}, {way}", *scores)


def chosen(bench: Workbench) -> None:
    print_header("Chosen rows", "Corpus", *map(str, BUDGETS))
    play(bench, "banking77", drawing_too=False)


def chosen_moods(bench: Workbench) -> None:
    print_header("Chosen rows beside random ones", "Corpus", *map(str, BUDGETS))
    for corpus in ("tweeteval-emotion", "sst2"):
        play(bench, corpus, drawing_too=True)


def entropy(values: Sequence[object]) -> float:
    return -sum(count / len(values) * math.log(count / len(values)) for count in Counter(values).values())


def normalized_mutual_information(one: Sequence[object], other: Sequence[object]) -> float:
    """Over the arithmetic mean of the two entropies."""
    apart = entropy(one) + entropy(other)
    return 2 * (apart - entropy(list(zip(one, other, strict=True)))) / apart


def topics(bench: Workbench) -> None:
    print_header("Topics of banking77", "Options", "Topics", "Normalized mutual information")
    texts, rows = pile(bench, "banking77")
    output = bench.scratch / "topics.jsonl"
    for options in (("--topics", "77"), ()):
        found = bench.run("discover", texts, *options, "-o", output, "--json").json["topics"]
        score = normalized_mutual_information(
            [row["topic"] for row in read(output)], [row["label"] for row in rows]
        )
        print_row(" ".join(options) or "none", len(found), f"{score:.3f}")


def speed(bench: Workbench) -> None:
    """Times discover with its vectors cached, on texts spliced from halves of banking77's.

    A table of MiniLM's vectors for single words stands in for it, to fill the cache in seconds.
    """
    print_header("Discover, beyond embedding", "Texts", "Seconds", "CPU seconds", "Peak memory")
    _, rows = pile(bench, "banking77")
    texts = [re.findall("[a-z]+", row["text"].lower()) for row in rows]
    words = sorted({word for text in texts for word in text})
    listed = write(bench.scratch / "words.jsonl", ({"text": word} for word in words))
    lines = bench.run("embed", "--input", listed).output.read_text().splitlines()
    table = bench.scratch / "words.vec"
    table.write_text("".join(f"{word} {line}\n" for word, line in zip(words, lines, strict=True)))
    generator = random.Random(0)
    pairs = (generator.sample(texts, 2) for _ in range(100_000))
    spliced = [{"text": " ".join(one[: len(one) // 2] + other[len(other) // 2 :])} for one, other in pairs]
    for count in (10_000, 100_000):
        data = write(bench.scratch / "spliced.jsonl", spliced[:count])
        outputs = ("-o", bench.scratch / "topics.jsonl", "--report", bench.scratch / "topics.html")
        bench.run("select", data, "--embedding", table, "--count", 1, "-o", os.devnull)
        run = bench.run("discover", data, "--embedding", table, *outputs)
        print_row(f"{count:,}", f"{run.seconds:.1f}", f"{run.cpu_seconds:.1f}", f"{run.peak_mb:.0f} MB")


if __name__ == "__main__":
    run_parts(names, chosen, chosen_moods, topics, speed)
