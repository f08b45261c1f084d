"""Measures the dense network, transfer learning and fine-tuning on public corpora. It downloads the encoders.

Usage: neural.py GLOSSA CORPORA [classifiers] [taggers] [finetune]
"""

import json
import subprocess
import sys
from pathlib import Path
from typing import Any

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


def pytorch(train: Path, test: Path) -> Any:
    """The figures of finetune_peer.py, under the Python that the checks keep PyTorch in."""
    here = Path(__file__).resolve().parent
    ask = [sys.executable, "-c", "import conda_forge; print(conda_forge.torch_python())"]
    python = subprocess.check_output(ask, cwd=here.parent / "Checks", text=True).splitlines()[-1]
    return json.loads(
        subprocess.check_output([python, here / "finetune_peer.py", train, test]).splitlines()[-1]
    )


def finetune(bench: Workbench) -> None:
    print_header("Fine-tuning", "Task", "Accuracy or span F1", "Training", "File", "PyTorch")
    bench.run("embed", "The download is not timed.")
    tasks = [
        ("classifier", corpus, "train") for corpus in ("tweeteval-emotion", "trec6", "sst2", "tweets-es")
    ]
    for corpus in ("banking77", "clinc150"):
        tasks += [("classifier", corpus, split) for split in ("train-10-shot", "train")]
    tasks += [("tagger", corpus, "train") for corpus in ("wnut17", "conll2003", "uner-pt")]
    for kind, corpus, split in tasks:
        cells, seconds = measure(bench, kind, corpus, split, "--algorithm", "finetune")
        is_raced = corpus == "tweeteval-emotion"
        theirs = against(pytorch(*splits(bench, corpus)), "train_s", seconds) if is_raced else ""
        print_row(f"{corpus}, {split}", *cells, theirs)


if __name__ == "__main__":
    run_parts(classifiers, taggers, finetune)
