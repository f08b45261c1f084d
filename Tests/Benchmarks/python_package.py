"""Times the Python package beside the command and scikit-learn. Usage: python_package.py GLOSSA CORPORA [PART...]"""

import statistics
import subprocess
import sys
import time
import warnings
from collections.abc import Callable
from pathlib import Path

import pandas as pd
from harness import Workbench, print_header, print_row, run_parts
from peers import sklearn_peer

import glossa

ROUNDS = 7


def medians(*jobs: Callable[[], object]) -> list[float]:
    """Each job's seconds, in rounds that take turns."""
    times: list[list[float]] = [[] for _ in jobs]
    for _ in range(ROUNDS):
        for job, seconds in zip(jobs, times):
            start = time.perf_counter()
            job()
            seconds.append(time.perf_counter() - start)
    return list(map(statistics.median, times))


def python(code: str) -> Callable[[], object]:
    return lambda: subprocess.check_call([sys.executable, "-c", code])


def imdb(bench: Workbench) -> None:
    train, test = bench.split("imdb", "train"), bench.split("imdb", "test")
    frame, texts = pd.read_json(train, lines=True), pd.read_json(test, lines=True)["text"]
    warnings.simplefilter("ignore")
    peer_model = Path(bench.scratch, "peer.pickle")
    peer = sklearn_peer(str(train), str(test), str(peer_model), characters=False)

    print_header("Python", "Task", "Python", "The command", "Times as long", "sklearn")
    training = medians(lambda: glossa.train_classifier(frame), lambda: bench.train("classifier", train))
    assert glossa.train_classifier(frame).fingerprint == glossa.load(bench.model).fingerprint
    predicting = medians(
        lambda: [answer.label for answer in glossa.load(bench.model).predict(texts)],
        lambda: bench.run("predict", bench.model, "--input", test, "--json"),
    )
    for task, (ours, command), theirs in [
        ("Training on IMDb from a pandas frame", training, peer["train_s"]),
        ("Loading the model, and predicting the test texts", predicting, peer["predict_s"]),
    ]:
        ratio = f"{theirs:.2f} s: **{theirs / ours:.1f}×**"
        print_row(task, f"{ours:.2f} s", f"{command:.2f} s", f"{ours / command:.2f}", ratio)

    ours, theirs = medians(
        python(f"import glossa; glossa.load({str(bench.model)!r}).predict(['A quiet triumph.'])"),
        python(f"import pickle; pickle.load(open({str(peer_model)!r}, 'rb')).predict(['A quiet triumph.'])"),
    )
    ratio = f"{theirs:.2f} s: **{theirs / ours:.1f}×**"
    print_row("Starting Python, importing, loading and one prediction", f"{ours:.3f} s", "", "", ratio)


if __name__ == "__main__":
    run_parts(imdb)
