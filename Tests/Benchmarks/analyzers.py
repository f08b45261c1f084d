"""Measures the ready-made analyzers through `glossa analyze`, and times them beside Lingua and spaCy.

Usage: analyzers.py GLOSSA CORPORA [accuracy] [speed]

The speeds need lingua-language-detector, spaCy and en_core_web_sm. Glossa's clock is the whole process, with
reading and JSON output; a peer's leaves out loading, except in the row about one sentence.
"""

import gzip
import importlib
import json
import re
import statistics
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from harness import Run, Workbench, print_header, print_row, run_parts

SENTENCE = "Ms. Keras Smith was truly magnificent."
SIGNS = {"negative": -1, "neutral": 0, "positive": 1}
SAMPLES = Path(__file__).resolve().parents[2] / "Datasets/Models/Samples"
TWIST = re.compile(
    r"\b(not|no|never|nothing|cannot|hardly|without|but|yet|however|though|although|despite)\b|n['’]t\b",
    re.IGNORECASE,
)


def rows_of(path: Path) -> list[Any]:
    return [json.loads(line) for line in path.read_bytes().splitlines()]


def analyze(bench: Workbench, texts: Iterable[str], *options: object, repeats: int = 1) -> Run:
    path = bench.scratch / "texts.jsonl"
    path.write_text("".join(json.dumps({"text": text}) + "\n" for text in texts))
    return bench.run("analyze", "--input", path, "--json", *options, repeats=repeats)


def language_accuracy(bench: Workbench, kind: str) -> float:
    """The mean over the languages, with only those languages as candidates, as Lingua reports it."""
    rows = rows_of(bench.split("lingua", f"test-{kind}"))
    totals = Counter(row["label"] for row in rows)
    run = analyze(bench, (row["text"] for row in rows), "--only", "language", "--languages", ",".join(totals))
    guesses = (answer["language"].split("-")[0] for answer in run.rows)
    right = Counter(guess for row, guess in zip(rows, guesses, strict=True) if guess == row["label"])
    return statistics.mean(right[language] / total for language, total in totals.items())


def sentiment_correlation(bench: Workbench, corpus: str, *options: str) -> float:
    """A text that gets no score counts as neutral."""
    rows = rows_of(bench.split(corpus, "test"))
    run = analyze(bench, (row["text"] for row in rows), "--only", "sentiment", *options)
    truth = [row["score"] if "score" in row else SIGNS[row["label"]] for row in rows]
    return statistics.correlation([answer["sentiment"] or 0 for answer in run.rows], truth)


def written_rows(name: str) -> list[Any]:
    sections = (section.splitlines() for section in (SAMPLES / f"{name}.txt").read_text().split("[")[1:])
    return [{"text": text, "label": label.strip("]")} for label, *texts in sections for text in texts]


def right_signs(bench: Workbench, rows: list[Any], language: str) -> str:
    """Among the texts that are not neutral."""
    rows = [row for row in rows if SIGNS[row["label"]]]
    run = analyze(bench, (row["text"] for row in rows), "--only", "sentiment", "--language", language)
    count = sum(
        answer["sentiment"] * SIGNS[row["label"]] > 0 for row, answer in zip(rows, run.rows, strict=True)
    )
    return f"{100 * count / len(rows):.1f} of {len(rows):,}"


def accuracy(bench: Workbench) -> None:
    def evaluate(model: str, corpus: str, metric: str) -> None:
        scores = bench.run("evaluate", f"builtin:{model}", bench.split(corpus, "test"), "--json").json
        print_row(f"{corpus}, {model}: {metric}", f"{100 * scores[metric]:.2f}")

    print_header("The ready-made analyzers on test files", "Measure", "Figure")
    for kind in ("sentences", "word-pairs", "single-words"):
        print_row(f"lingua, {kind}: accuracy", f"{100 * language_accuracy(bench, kind):.2f}")
    for corpus in ("ud-en-ewt", "ud-es-gsd"):
        evaluate("pos", corpus, "accuracy")
        evaluate("lemma", corpus, "accuracy")
        evaluate("lemma", corpus, "caseless_accuracy")
    evaluate("entities", "uner-en-ewt", "span_f1")
    evaluate("entities-es-pt", "uner-pt", "span_f1")
    for corpus in ("vader-tweets", "vader-amazon", "dynasent-r1", "tweets-es"):
        language = "es" if corpus.endswith("-es") else "en"
        detected, given = (
            sentiment_correlation(bench, corpus, *flags) for flags in ((), ("--language", language))
        )
        print_row(f"{corpus}: Pearson's r", f"{detected:.3f} ({given:.3f} with `--language {language}`)")
    for corpus in ("dynasent-r1", "sst2"):
        rows = [row for row in rows_of(bench.split(corpus, "test")) if TWIST.search(row["text"])]
        print_row(f"{corpus}, with a negation or a contrast: right signs", right_signs(bench, rows, "en"))
    print_row("model-written, likewise", right_signs(bench, written_rows("twists-measured"), "en"))
    print_row("tweets-es: right signs", right_signs(bench, rows_of(bench.split("tweets-es", "test")), "es"))
    print_row(
        "model-written Spanish reviews, likewise", right_signs(bench, written_rows("spanish-measured"), "es")
    )


def seconds_of(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def speed(bench: Workbench) -> None:
    def compare(task: str, count: int, run: Run, copies: int, peer_seconds: float) -> None:
        ours, theirs = count * copies / run.seconds, count / peer_seconds
        per_core = f"{count * copies / run.cpu_seconds:,.0f} a CPU second"
        print_row(task, f"{ours:,.0f} ({per_core})", f"{theirs:,.0f}", f"**{ours / theirs:.0f}×**")

    print_header("Speed", "Task", "Glossa", "Peer", "Ratio")
    # One sentence goes first, while this process is small: a child's peak memory starts from its parent's.
    run = bench.run("analyze", SENTENCE, "--json", repeats=9)
    script = f"import spacy; spacy.load('en_core_web_sm', exclude=['parser'])({SENTENCE!r})"
    theirs = seconds_of(lambda: subprocess.run([sys.executable, "-c", script], check=True))
    ours = f"{1000 * run.seconds:.0f} ms, {run.peak_mb:.0f} MB"
    print_row(
        "One sentence, start to end (spaCy)", ours, f"{theirs:.2f} s", f"**{theirs / run.seconds:.0f}×**"
    )

    texts = [row["text"] for row in rows_of(bench.split("lingua", "test-sentences"))]
    run = analyze(bench, texts * 10, "--only", "language", repeats=3)
    builder = importlib.import_module("lingua").LanguageDetectorBuilder
    detector = builder.from_all_languages().with_preloaded_language_models().build()
    theirs = seconds_of(lambda: [detector.detect_language_of(text) for text in texts])
    compare("Language, sentences a second (Lingua)", len(texts), run, 10, theirs)

    with gzip.open(bench.corpora / "tag/ud-en-ewt/test.conllu.gz", "rt") as treebank:
        texts = [line.removeprefix("# text = ").strip() for line in treebank if line.startswith("# text = ")]
    run = analyze(bench, texts * 10, repeats=3)
    nlp = importlib.import_module("spacy").load("en_core_web_sm", exclude=["parser"])
    theirs = seconds_of(lambda: list(nlp.pipe(texts)))
    compare(
        "All analyzers, words a second (spaCy)", sum(len(text.split()) for text in texts), run, 10, theirs
    )


if __name__ == "__main__":
    run_parts(accuracy, speed)
