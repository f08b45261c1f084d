"""Compares `glossa evaluate` and `glossa compare` with scikit-learn, seqeval and SciPy.

The references score what `glossa predict` prints, so the commands are checked against each other too.
Usage: check_metrics.py GLOSSA
"""

import sys
import tempfile
from pathlib import Path
from typing import Any

import noisy_corpora
import numpy as np
from noisy_corpora import Row
from runner import Runner
from scipy.stats import binomtest
from seqeval import metrics as seqeval
from sklearn import metrics
from sklearn.preprocessing import MultiLabelBinarizer

RATES = ("precision", "recall", "f1")


def expect(name: str, actual: Any, expected: Any, tolerance: float = 1e-9) -> None:
    if np.shape(actual) != np.shape(expected) or not np.allclose(actual, expected, rtol=0, atol=tolerance):
        sys.exit(f"{name} is {actual}, but the reference gives {expected}.")


def measure(glossa: Runner, kind: str, training: list[Row], test: list[Row]) -> tuple[Row, list[Row]]:
    """Trains a model, and returns its evaluation and its predictions."""
    glossa.write("train.jsonl", training)
    glossa.write("test.jsonl", test)
    glossa("train", kind, "train.jsonl", "-o", "model.glossa")
    result = glossa("evaluate", "model.glossa", "test.jsonl", "--precision", "0.9")[0]
    return result, glossa("predict", "model.glossa", "--input", "test.jsonl")


def check_scores(result: Row, truth: Any, answers: Any, averages: tuple[str, ...]) -> None:
    expect("accuracy", result["accuracy"], metrics.accuracy_score(truth, answers))
    by_label = metrics.precision_recall_fscore_support(truth, answers, zero_division=0)
    for key, expected in zip((*RATES, "support"), by_label, strict=True):
        expect(f"{key} by label", [score[key] for score in result["per_label"]], expected)
    for average in averages:
        scores = metrics.precision_recall_fscore_support(truth, answers, average=average, zero_division=0)
        expect(f"the {average} average", [result[f"{average}_{rate}"] for rate in RATES], scores[:3])


def check_confidence(result: Row, probabilities: Any, right: Any) -> None:
    bins = np.minimum((probabilities * 15).astype(int), 14)
    gaps = np.bincount(bins, weights=right - probabilities)
    expect(
        "the calibration error", result["expected_calibration_error"], np.abs(gaps).sum() / len(bins), 1e-3
    )
    point = result["operating_point"]
    kept = probabilities >= point["threshold"]
    expect(
        "the operating point",
        [point["coverage"], point["precision"]],
        [kept.mean(), right[kept].mean()],
        1e-3,
    )


def check_intervals(glossa: Runner, test: list[Row]) -> None:
    """Wilson's interval is for independent rows, and copies of those must not narrow it."""
    # Words of its own keep each of these short texts from being another's near-copy.
    names = [str(number).translate(str.maketrans("0123456789", "bcdfghjklm")) for number in range(len(test))]
    rows = [
        {**row, "text": f"a{name} e{name} {row['text']} i{name}"}
        for row, name in zip(test, names, strict=True)
    ]
    for copies, tolerance in ((1, 1e-9), (3, 1e-4)):
        glossa.write("apart.jsonl", rows * copies)
        result = glossa("evaluate", "model.glossa", "apart.jsonl")[0]
        wilson = binomtest(round(result["accuracy"] * len(rows)), len(rows)).proportion_ci(method="wilson")
        expect("the groups", result["group_count"], len(rows))
        expect("the interval", result["accuracy_interval"], wilson, tolerance)


def check_classifier(glossa: Runner) -> None:
    # The test data has a label that training lacks.
    test = noisy_corpora.texts(3000, 13, seed=2)
    result, predictions = measure(glossa, "classifier", noisy_corpora.texts(1500, 12, seed=1), test)
    truth, answers = [row["label"] for row in test], [row["label"] for row in predictions]
    check_scores(result, truth, answers, ("macro", "weighted"))
    right = np.array(truth) == np.array(answers)
    check_intervals(glossa, test)
    check_confidence(result, np.array([row["probability"] for row in predictions]), right)

    labels = [score["label"] for score in result["per_label"]]
    counts = {(cell["actual"], cell["predicted"]): cell["count"] for cell in result["confusion"]}
    matrix = [[counts.get((row, column), 0) for column in labels] for row in labels]
    expect("the confusion matrix", matrix, metrics.confusion_matrix(truth, answers))

    glossa("train", "classifier", "train.jsonl", "-o", "other.glossa", "--algorithm", "naive-bayes")
    others = [row["label"] for row in glossa("predict", "other.glossa", "--input", "test.jsonl")]
    was_right = np.array(truth) == np.array(others)
    fixed, broken = (right & ~was_right).sum(), (was_right & ~right).sum()
    comparison = glossa("compare", "other.glossa", "model.glossa", "test.jsonl")[0]
    expect("the changes", [comparison["fixed_count"], comparison["broken_count"]], [fixed, broken])
    expect(
        "McNemar's p", comparison["p_value"], binomtest(fixed, fixed + broken).pvalue if fixed + broken else 1
    )


def check_multi_label(glossa: Runner) -> None:
    test = noisy_corpora.multi_label_texts(1000, 9, seed=2)
    result, predictions = measure(
        glossa, "classifier", noisy_corpora.multi_label_texts(1000, 9, seed=1), test
    )
    binarizer = MultiLabelBinarizer()
    truth = binarizer.fit_transform([row["labels"] for row in test])
    answers = binarizer.transform([row["labels"] for row in predictions])
    check_scores(result, truth, answers, ("macro", "weighted", "micro"))
    hits = [prediction["label"] in row["labels"] for row, prediction in zip(test, predictions, strict=True)]
    expect("precision at 1", result["precision_at_1"], np.mean(hits))


def check_tagger(glossa: Runner, scheme: str) -> None:
    test = noisy_corpora.sentences(600, scheme, seed=2)
    result, predictions = measure(glossa, "tagger", noisy_corpora.sentences(300, scheme, seed=1), test)
    truth = [row["tags"] for row in test]
    answers = [[token["tag"] for token in row["tokens"]] for row in predictions]
    check_scores(result, np.concatenate(truth), np.concatenate(answers), ("macro", "weighted"))
    if scheme == "plain":
        return
    report = seqeval.classification_report(truth, answers, output_dict=True, zero_division=0)
    theirs = ("precision", "recall", "f1-score")
    expect(
        "span scores",
        [result[f"span_{rate}"] for rate in RATES],
        [report["micro avg"][key] for key in theirs],
    )
    for score in result["per_span_label"]:
        expect(
            score["label"], [score[rate] for rate in RATES], [report[score["label"]][key] for key in theirs]
        )


def main(executable: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        glossa = Runner(Path(executable).resolve(), Path(folder))
        check_classifier(glossa)
        check_multi_label(glossa)
        for scheme in ("plain", "iob1", "iob2", "bioes"):
            check_tagger(glossa, scheme)
    print("Classifiers' and taggers' metrics agree with scikit-learn, seqeval and SciPy.")


if __name__ == "__main__":
    main(sys.argv[1])
