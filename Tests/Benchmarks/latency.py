"""Times single predictions beside fastText: from a cold start of the executable, and through the library.

Usage: latency.py GLOSSA CORPORA

It needs the `fasttext` program, GNU time, and Throughput beside GLOSSA; `make latency` sees to them.
"""

import statistics
import subprocess
import time
import timeit

import fasttext
from harness import Workbench, print_header, print_row, workbench
from peers import CLASSIFIERS, tokenized


def train_both(bench: Workbench, corpus: str) -> tuple[str, str]:
    """The paths of Glossa's default model and of `fasttext-quick`'s."""
    theirs = str(bench.scratch / "model.bin")
    bench.train("classifier", bench.split(corpus, "train"))
    CLASSIFIERS["fasttext-quick"](str(bench.split(corpus, "train")), str(bench.split(corpus, "test")), theirs)
    return str(bench.model), theirs


def one_shot(*command: str) -> tuple[float, float]:
    """The median milliseconds and the peak megabytes of a process that answers one text."""
    line = b"a quiet triumph .\n"
    times = timeit.repeat(lambda: subprocess.check_output(command, input=line), number=1, repeat=31)
    # A child's peak memory starts at its parent's size, so a small program must be the parent.
    measured = subprocess.run(["time", "-f", "%M", *command], input=line, capture_output=True, check=True)
    return 1000 * statistics.median(times), int(measured.stderr.split()[-1]) * 1024 / 1e6


def cold_start(bench: Workbench) -> None:
    our_model, their_model = train_both(bench, "imdb")
    ours = one_shot(str(bench.executable), "predict", our_model, "A quiet triumph.")
    theirs = one_shot("fasttext", "predict", their_model, "-")
    print_header("One prediction from a cold start", "Model", "Glossa", "fasttext predict", "Ratio")
    print_row(
        "imdb", *(f"{ms:.1f} ms, {mb:.0f} MB" for ms, mb in (ours, theirs)), f"{theirs[0] / ours[0]:.1f}"
    )


def fasttext_pass(model: str, texts: list[str]) -> float:
    """The median seconds, over five passes, of one call for each text."""
    loaded = fasttext.load_model(model)
    passes = []
    for _ in range(5):
        start = time.perf_counter()
        for text in texts:
            # The form that takes a bare string fails with NumPy 2.
            loaded.predict([text])
        passes.append(time.perf_counter() - start)
    return statistics.median(passes)


def short_texts(bench: Workbench) -> None:
    print_header("One short text through the library", "Corpus", "Glossa", "fastText's Python call", "Ratio")
    for corpus in ("sst2", "trec6", "banking77", "clinc150"):
        our_model, their_model = train_both(bench, corpus)
        test = str(bench.split(corpus, "test"))
        texts = [text for text, _ in tokenized(test)]
        ours = float(
            subprocess.check_output([bench.executable.with_name("Throughput"), "classify", test, our_model])
        )
        theirs = fasttext_pass(their_model, texts)
        print_row(
            corpus, *(f"{1e6 * each / len(texts):.1f} µs" for each in (ours, theirs)), f"{theirs / ours:.1f}"
        )


if __name__ == "__main__":
    with workbench() as opened:
        cold_start(opened)
        short_texts(opened)
