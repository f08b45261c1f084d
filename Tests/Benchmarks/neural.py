"""Measures the dense network and transfer learning on public corpora. It downloads the encoders.

Usage: neural.py GLOSSA CORPORA [classifiers] [taggers]
"""

from bench import against, ours, peer, splits
from harness import Workbench, headline, print_header, print_row, run_parts


def measure(bench: Workbench, kind: str, corpus: str, split: str, *options: str) -> tuple[list[str], float]:
    """The cells of a row, and the seconds that training took."""
    run = bench.train(kind, bench.split(corpus, split), *options)
    score = headline(bench.evaluate(bench.split(corpus, "test")))
    return [f"{score:.2f}", ours(run), f"{bench.model.stat().st_size / 1e6:.0f} MB"], run.seconds


def classifiers(bench: Workbench) -> None:
    print_header("Neural classifiers", "Task", "Accuracy", "Training", "File", "sklearn-chars")
    for corpus in ("banking77", "clinc150"):
        for split in ("train-10-shot", "train"):
            cells, _ = measure(bench, "classifier", corpus, split, "--algorithm", "transfer")
            print_row(f"{corpus}, {split}, transfer", *cells, "")
        cells, seconds = measure(bench, "classifier", corpus, "train", "--algorithm", "mlp")
        theirs = against(peer("sklearn-chars", *splits(bench, corpus)), "train_s", seconds)
        print_row(f"{corpus}, train, mlp", *cells, theirs)


def taggers(bench: Workbench) -> None:
    print_header("Transfer taggers", "Task", "Span F1", "Training", "File")
    for encoder in ("sentence-transformers/all-MiniLM-L6-v2", "google-bert/bert-base-cased"):
        bench.run("embed", "--embedding", encoder, "The download is not timed.")
        for corpus in ("wnut17", "conll2003"):
            cells, _ = measure(
                bench, "tagger", corpus, "train", "--algorithm", "transfer", "--embedding", encoder
            )
            print_row(f"{corpus}, {encoder.split('/')[1]}", *cells)


if __name__ == "__main__":
    run_parts(classifiers, taggers)
