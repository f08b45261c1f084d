"""Measures the dense network, transfer learning and fine-tuning on public corpora. It downloads the encoders.

Usage: neural.py GLOSSA CORPORA [classifiers] [taggers] [finetune] [race] [larger] [languages] [imported]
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
    print_header("Fine-tuning", "Task", "Accuracy or span F1", "Training", "File")
    for encoder in ("all-MiniLM-L6-v2", "paraphrase-multilingual-MiniLM-L12-v2", "distilroberta-base"):
        bench.run("embed", "--embedding", encoder, "The download is not timed.")
    tasks = [("classifier", corpus, "train") for corpus in ("trec6", "sst2", "tweets-es")]
    for corpus in ("banking77", "clinc150"):
        tasks += [("classifier", corpus, split) for split in ("train-10-shot", "train")]
    tasks += [("tagger", corpus, "train") for corpus in ("wnut17", "conll2003", "uner-pt")]
    for kind, corpus, split in [*tasks, ("assistant", "snips", "train")]:
        print_row(f"{corpus}, {split}", *measure(bench, kind, corpus, split, "--algorithm", "finetune")[0])


def race(bench: Workbench) -> None:
    print_header("Fine-tuning beside PyTorch", "Task", "Accuracy", "Training", "File", "PyTorch")
    bench.run("embed", "The download is not timed.")
    corpus = "tweeteval-emotion"
    cells, seconds = measure(bench, "classifier", corpus, "train", "--algorithm", "finetune")
    print_row(corpus, *cells, against(pytorch(*splits(bench, corpus)), "train_s", seconds))


def larger(bench: Workbench) -> None:
    """Each kind of model with the other's default encoder."""
    print_header("Fine-tuning other encoders", "Task", "Accuracy or span F1", "Training", "File")
    for kind, corpus, encoder in (
        ("classifier", "sst2", "distilroberta-base"),
        ("tagger", "wnut17", "all-MiniLM-L6-v2"),
    ):
        cells, _ = measure(bench, kind, corpus, "train", "--algorithm", "finetune", "--embedding", encoder)
        print_row(f"{corpus}, {encoder}", *cells)


def languages(bench: Workbench) -> None:
    print_header("Transfer from the first 210 rows", "Task", "Accuracy")
    for corpus in ("tweets-de", "tweets-es"):
        first = bench.scratch / "first.jsonl"
        first.write_bytes(b"".join(bench.split(corpus, "train").read_bytes().splitlines(keepends=True)[:210]))
        bench.train("classifier", first, "--algorithm", "transfer")
        print_row(corpus, f"{headline(bench.evaluate(bench.split(corpus, 'test'))):.2f}")


def imported(bench: Workbench) -> None:
    print_header("An imported tagger on conll2003", "Model", "Span F1")
    name = "dslim/bert-base-NER"
    bench.run("import", name, "-o", bench.model)
    print_row(name, f"{headline(bench.evaluate(bench.split('conll2003', 'test'))):.2f}")


if __name__ == "__main__":
    run_parts(classifiers, taggers, finetune, race, larger, languages, imported)
