"""Measures students beside their teachers on public corpora. It downloads the default encoder.

Usage: distill.py GLOSSA CORPORA [classifiers] [taggers] [steps]

If TEACHERS names a folder, the teachers are kept there between runs.
"""

import json
import os
import random
from pathlib import Path
from typing import Any

from harness import Workbench, headline, print_header, print_row, run_parts

COLUMNS = ("Teacher", "Student", "Agreement", "Calibration error", "Size", "Time a text")


def teacher(bench: Workbench, name: str, kind: str, data: Path) -> Path:
    path = Path(os.environ.get("TEACHERS", bench.scratch), f"{name}-transfer.glossa")
    if not path.exists():
        bench.run("train", kind, data, "--algorithm", "transfer", "-o", path)
    return path


def write(path: Path, rows: list[Any], *keys: str) -> Path:
    path.write_text("".join(json.dumps({key: row[key] for key in keys}) + "\n" for row in rows))
    return path


def read(path: Path) -> list[Any]:
    return [json.loads(line) for line in path.read_bytes().splitlines()]


def distill(bench: Workbench, model: Path, data: list[Path], test: Path) -> list[str]:
    """The cells of a row."""
    options = ("--max-size", "2MB", "--test", test, "-o", bench.model, "--json")
    small = bench.run("distill", model, *data, *options).json
    large = small["teacher"]
    seconds = (large["seconds_per_text"], small["seconds_per_text"])
    return [
        f"{headline(large['test']):.1f}",
        f"{headline(small['test']):.1f}",
        f"{100 * small['agreement']:.1f}",
        " to ".join(f"{side['test']['expected_calibration_error']:.3f}" for side in (large, small)),
        f"{large['byte_count'] / 1e6:.0f} to {small['byte_count'] / 1e6:.1f} MB",
        f"{1e3 * seconds[0]:.1f} ms to {1e6 * seconds[1]:.0f} µs: **{seconds[0] / seconds[1]:.0f}×**",
    ]


def classifiers(bench: Workbench) -> None:
    print_header("Ten-shot transfer teachers", "Corpus", "Without an encoder", *COLUMNS)
    for corpus in ("banking77", "clinc150"):
        shots, test = bench.split(corpus, "train-10-shot"), bench.split(corpus, "test")
        texts = write(bench.scratch / "texts.jsonl", read(bench.split(corpus, "train")), "text")
        bench.train("classifier", shots)
        alone = f"{headline(bench.evaluate(test)):.1f}"
        model = teacher(bench, corpus, "classifier", shots)
        print_row(corpus, alone, *distill(bench, model, [texts], test))


def taggers(bench: Workbench) -> None:
    print_header("A transfer teacher from 1,000 sentences", "Corpus", "Without an encoder", *COLUMNS)
    rows, test = read(bench.split("conll2003", "train")), bench.split("conll2003", "test")
    random.Random(0).shuffle(rows)
    tagged = write(bench.scratch / "tagged.jsonl", rows[:1000], "tokens", "tags")
    rest = write(bench.scratch / "rest.jsonl", rows[1000:], "tokens")
    bench.train("tagger", tagged, "--algorithm", "crf")
    alone = f"{headline(bench.evaluate(test)):.1f}"
    model = teacher(bench, "conll2003", "tagger", tagged)
    print_row("conll2003", alone, *distill(bench, model, [tagged, rest], test))


def steps(bench: Workbench) -> None:
    """The guide's other models, which `distill` measures as teachers of a few texts."""
    print_header("Ten shots of banking77", "Options", "Accuracy", "Size", "Time a text")
    shots, test = bench.split("banking77", "train-10-shot"), bench.split("banking77", "test")
    texts = write(bench.scratch / "texts.jsonl", read(bench.split("banking77", "train"))[::51], "text")
    for options in ([], ["--algorithm", "transfer", "--max-size", "25MB"]):
        bench.train("classifier", shots, *options)
        student = bench.scratch / "student.glossa"
        model = bench.run("distill", bench.model, texts, "--test", test, "-o", student, "--json").json[
            "teacher"
        ]
        size, time = f"{model['byte_count'] / 1e6:.1f} MB", f"{1e6 * model['seconds_per_text']:,.0f} µs"
        print_row(" ".join(options), f"{headline(model['test']):.1f}", size, time)


if __name__ == "__main__":
    run_parts(classifiers, taggers, steps)
