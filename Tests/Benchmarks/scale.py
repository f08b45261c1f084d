"""Measures how time and memory grow when an input is ten times its usual size.

Usage: scale.py GLOSSA CORPORA [reviews] [files] [tokens] [labels] [text] [shapes] [line] [memory]

The large inputs are altered copies of public corpora. In each copy some rare words are respelled, so that the
vocabulary grows about as the square root of the size, as that of real text does (Heaps's law).
"""

import json
import random
import re
import string
import zlib
from collections import Counter
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from harness import Run, Workbench, print_header, print_row, run_parts

WORD = re.compile(r"[A-Za-z]{4,}")


def read_rows(path: Path) -> Iterable[Any]:
    with path.open("rb") as file:
        yield from map(json.loads, file)


def respeller(texts: Iterable[str]) -> Callable[[str, int], str]:
    """Gives each copy its own spelling of a third of the rare words, and swaps some neighbours."""
    counts = Counter(word for text in texts for word in WORD.findall(text))

    def respell(text: str, copy: int) -> str:
        def change(match: re.Match[str]) -> str:
            is_new = counts[match[0]] < 20 and zlib.crc32(f"{match[0]}{copy}".encode()) % 3 == 0
            return match[0] + string.ascii_lowercase[copy] if is_new else match[0]

        words, generator = WORD.sub(change, text).split(" "), random.Random(len(text) + copy)
        for place in generator.sample(range(len(words) - 1), (len(words) - 1) // 10):
            words[place], words[place + 1] = words[place + 1], words[place]
        return " ".join(words) if copy else text

    return respell


def multiplied(bench: Workbench, source: Path, copy_row: Callable[[Any, int], Any], times: int = 10) -> Path:
    target = bench.scratch / f"{times}-{source.name}"
    if not target.exists():
        with target.open("w") as file:
            for copy in range(times):
                file.writelines(json.dumps(copy_row(row, copy)) + "\n" for row in read_rows(source))
    return target


def compare(name: str, usual: Run, large: Run) -> None:
    cells = [f"{run.seconds:.2f} s, {run.peak_mb:.0f} MB" for run in (usual, large)]
    print_row(name, *cells, f"{large.seconds / usual.seconds:.1f}×")


def many_texts(bench: Workbench, corpus: str, times: int) -> Path:
    usual = bench.split(corpus, "train")
    respell = respeller(row["text"] for row in read_rows(usual))
    return multiplied(bench, usual, lambda row, copy: {**row, "text": respell(row["text"], copy)}, times)


def many_reviews(bench: Workbench) -> tuple[Path, Path]:
    return bench.split("imdb", "train"), many_texts(bench, "imdb", 10)


def reviews(bench: Workbench) -> None:
    usual, large = many_reviews(bench)
    big = bench.train("classifier", large)
    compare("Training on 250,000 reviews", bench.train("classifier", usual, repeats=3), big)
    for command in (
        ["predict", bench.model, "--input"],
        ["evaluate", bench.model],
        ["analyze", "--only", "sentiment", "--input"],
    ):
        compare(f"`{command[0]}` on them", bench.run(*command, usual), bench.run(*command, large))


def files(bench: Workbench) -> None:
    runs = []
    for source in many_reviews(bench):
        root = source.with_suffix("")
        for number, row in enumerate(read_rows(source)):
            (root / row["label"]).mkdir(parents=True, exist_ok=True)
            (root / row["label"] / f"{number}.txt").write_text(row["text"], encoding="utf-8")
        # The median of three leaves out a run that had to wait for the disk.
        runs.append(bench.train("classifier", root, repeats=3))
    compare("Training on 250,000 small files", *runs)


def tokens(bench: Workbench) -> None:
    usual = bench.split("conll2003", "train")
    respell = respeller(" ".join(row["tokens"]) for row in read_rows(usual))
    large = multiplied(
        bench, usual, lambda row, copy: {**row, "tokens": [respell(t, copy) for t in row["tokens"]]}
    )
    compare("Training on 2 million tagged tokens", bench.train("tagger", usual), bench.train("tagger", large))


def labels(bench: Workbench) -> None:
    """The same 15,000 texts, with each label parted in ten by a word that is added to the text."""
    usual, large = bench.split("clinc150", "train"), bench.scratch / "labels.jsonl"
    with large.open("w") as file:
        for number, row in enumerate(read_rows(usual)):
            part = {"text": f"{row['text']} kind{number % 10}", "label": f"{row['label']}-{number % 10}"}
            file.write(json.dumps(part) + "\n")
    compare("Training with 1,500 labels", bench.train("classifier", usual), bench.train("classifier", large))


def text(bench: Workbench) -> None:
    source = bench.split("imdb", "train")
    bench.train("classifier", source)
    whole, runs = " ".join(row["text"] for row in read_rows(source)), []
    for size in (10**6, 10**7):
        (bench.scratch / "text.jsonl").write_text(json.dumps({"text": whole[:size]}) + "\n")
        runs.append(bench.run("predict", bench.model, "--input", bench.scratch / "text.jsonl", repeats=3))
    compare("Predicting one text of 10 MB", *runs)


def line(bench: Workbench) -> None:
    """One line of nearly the greatest length that is read: prose, and words that never end a sentence."""
    reviews = (row["text"] for part in ("train", "test") for row in read_rows(bench.split("imdb", part)))
    prose = " ".join(" ".join(reviews).split())
    bench.train("tagger", bench.split("snips", "train"))

    def measure(name: str, text: str, *command: object) -> None:
        runs = []
        for size in (5_800_000, 58_000_000):
            (bench.scratch / "line.txt").write_text(text[:size] + "\n", encoding="utf-8")
            runs.append(bench.run(*command, "--input", bench.scratch / "line.txt", "--format", "lines"))
        compare(name, *runs)

    measure("Tagging one line of 58 MB", prose, "predict", bench.model, "--json")
    measure("Tagging it when it is one sentence", "play some jazz " * 4_000_000, "predict", bench.model)
    measure("`analyze` on that line", prose, "analyze", "--json")


# Files of a size that could take a reader more than its share of time.
SHAPES: dict[str, tuple[str, int, Callable[[int], str]]] = {
    "runs of 1 million combining marks": (
        "a.csv",
        500_000,
        lambda n: "text,label\n" + "".join(c + "\u0301\u0323" * n + f",{c}\n" for c in "ab"),
    ),
    "16,000 columns of 0 and 1": (
        "a.csv",
        16_000,
        lambda n: (
            ",".join(["text", *(f"c{i}" for i in range(n))])
            + "".join(f"\nrow {r} here" + "".join(f",{(r + i) % 2}" for i in range(n)) for r in range(20))
        ),
    ),
    "200,000 rows, each with a new key": (
        "a.jsonl",
        200_000,
        lambda n: "".join(f'{{"text": "row {i}", "label": {i % 2}, "k{i}": 1}}\n' for i in range(n)),
    ),
    "500,000 rows before the first label": (
        "a.jsonl",
        500_000,
        lambda n: '{"text": "some row"}\n' * n + '{"text": "the last", "label": "a"}\n',
    ),
    "a cell that lists 1 million labels": (
        "a.csv",
        1_000_000,
        lambda n: "text,labels\nsome row,[" + "'a' 'b' " * (n // 2) + "]\n",
    ),
    "200,000 rows of XML": (
        "a.xml",
        200_000,
        lambda n: "<d>" + "".join(f"<r label='{i % 2}'>row {i} &amp;</r>" for i in range(n)) + "</d>",
    ),
}


def shapes(bench: Workbench) -> None:
    for title, (name, size, make) in SHAPES.items():
        runs = []
        for part in (size // 10, size):
            (bench.scratch / name).write_text(make(part), encoding="utf-8")
            runs.append(bench.run("check", bench.scratch / name))
        compare(f"`check` on {title}", *runs)


# A corpus, how many times over, the budgets in MB, and any options.
BUDGETS: list[tuple[str, int, list[int], list[str]]] = [
    ("imdb", 12, [600, 150], []),
    ("imdb", 1, [60], []),
    ("20news", 1, [150], []),
    ("clinc150", 10, [200], []),
    ("goemotions", 1, [100], []),
    ("imdb", 1, [100], ["--algorithm", "naive-bayes"]),
    ("imdb", 1, [100], ["--algorithm", "maxent"]),
]


def memory(bench: Workbench) -> None:
    print_header("Within a budget of memory", "Training on", "`--max-memory`", "Peak", "Test score", "Time")
    for corpus, times, budgets, options in BUDGETS:
        data = many_texts(bench, corpus, times)
        name = " ".join([f"{sum(1 for _ in read_rows(data)):,} texts of {corpus}", *options[1:]])
        unbounded = None
        for budget in [None, *budgets]:
            run = bench.train(
                "classifier", data, *options, *(["--max-memory", f"{budget}MB"] if budget else [])
            )
            scores = bench.evaluate(bench.split(corpus, "test"))
            unbounded = unbounded or run.seconds
            cells = [f"{run.peak_mb:.0f} MB", f"{100 * (scores.get('micro_f1') or scores['accuracy']):.2f}"]
            ratio = f": {run.seconds / unbounded:.1f}×" if budget else ""
            print_row(name, f"{budget} MB" if budget else "none", *cells, f"{run.seconds:.1f} s{ratio}")


if __name__ == "__main__":
    print_header("Ten times the size", "Task", "A tenth of it", "Full size", "Growth in time")
    run_parts(reviews, files, tokens, labels, text, line, shapes, memory)
