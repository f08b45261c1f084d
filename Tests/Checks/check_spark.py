"""Runs the Spark guide's code and its script on two local executors, and compares them with one process.

It also kills an executor in mid-training, which must not change the model.

Usage: check_spark.py GLOSSA
"""

import json
import os
import re
import signal
import subprocess
import sys
import tempfile
import threading
import warnings
from collections.abc import Callable
from pathlib import Path
from typing import Any

import pyspark
from pyspark.sql import SparkSession
from runner import DATASETS, Runner
from varied_texts import varied_texts

import glossa as package
from glossa.spark import predict, train_classifier

SCRIPT = DATASETS.parent / "Notebooks-free-docs/label_with_spark.py"
PARTITION_COUNT = 6
HOME = Path(pyspark.__file__).parent
MASTER = "local-cluster[2,1,1024]"
VARIABLES = {"SPARK_HOME": str(HOME), "SPARK_SCALA_VERSION": "2.13", "PYSPARK_PYTHON": sys.executable}
VARIABLES |= {"SPARK_LOCAL_IP": "127.0.0.1", "SPARK_LOCAL_HOSTNAME": "localhost"}
SETTINGS = {
    "spark.ui.enabled": "false",
    "spark.driver.bindAddress": "127.0.0.1",
    "spark.sql.shuffle.partitions": "2",
}
SETTINGS |= {"spark.scheduler.minRegisteredResourcesRatio": "1", "spark.sql.files.maxPartitionBytes": "1m"}


def expect(condition: object, failure: str) -> None:
    if not condition:
        sys.exit(failure)


def submit(glossa: Runner) -> str:
    """Returns the driver's log."""
    settings = [f"{key}={value}" for key, value in (SETTINGS | {"spark.log.level": "INFO"}).items()]
    command = [str(HOME / "bin/spark-submit"), "--master", MASTER]
    command += [word for setting in settings for word in ("--conf", setting)]
    command += [
        str(SCRIPT),
        "m.glossa",
        "rows",
        "answers",
        "--format",
        "json",
        "--glossa",
        str(glossa.executable),
    ]
    run = subprocess.run(command, cwd=glossa.folder, capture_output=True, text=True, check=False)
    if run.returncode != 0:
        sys.exit(f"spark-submit failed:\n{run.stdout[-3000:]}\n{run.stderr[-3000:]}")
    return run.stderr


def check_script(glossa: Runner) -> None:
    glossa("train", "classifier", str(DATASETS / "news.jsonl"), "-o", "m.glossa")
    texts = [*varied_texts(3000), "", "two\nlines", 'a "quote", a\ttab and a \u2028 separator']
    rows = [{"id": 7 * index, "text": text} for index, text in enumerate(texts)]
    (glossa.folder / "rows").mkdir()
    for part in range(PARTITION_COUNT):
        glossa.write(f"rows/{part}.json", rows[part::PARTITION_COUNT])
    glossa.write("all.jsonl", rows)
    alone = glossa("predict", "m.glossa", "--input", "all.jsonl")
    expected = [(int(row["id"]), row["label"], row["probability"]) for row in alone]

    log = submit(glossa)
    files = (glossa.folder / "answers").glob("part-*")
    answers = [json.loads(line) for file in files for line in file.read_bytes().splitlines()]
    actual = sorted((row["id"], row["predicted_label"], row["probability"]) for row in answers)
    executors = set(re.findall(r"Finished task .* \(executor (\d+)\)", log))
    if len(expected) != len(rows) or actual != expected:
        sys.exit(f"Spark's {len(actual)} answers differ from one process's {len(expected)}.")
    if len(executors) != 2:
        sys.exit(f"The tasks ran on the executors {sorted(executors)}, not on two.")
    print(f"Two executors gave one process's ids, labels and probabilities for {len(rows):,} rows.")


def check_guide(spark: SparkSession, glossa: Runner) -> None:
    """Only this process is told where the script is, so the executors cannot import it."""
    (glossa.folder / "Datasets").symlink_to(DATASETS)
    (glossa.folder / "bin").mkdir()
    (glossa.folder / "bin/glossa").symlink_to(glossa.executable)
    sys.path.append(str(SCRIPT.parent))
    names: dict[str, Any] = {"spark": spark}
    for code in re.findall(r"```python\n(.*?)```", SCRIPT.with_name("spark.md").read_text(), re.DOTALL):
        exec(code, names)  # noqa: S102
    from_script = {row["id"]: row["predicted_label"] for row in names["answers"].collect()}
    from_package = {row["id"]: row["predicted_label"] for row in names["labelled"].collect()}
    expect(from_script and from_script == from_package, "The imported script and the package disagree.")
    alone = package.train_classifier(DATASETS / "news.jsonl").description
    trained = names["model"].description
    expect(trained["labels"] == alone["labels"], "Spark's model has other labels than one process's.")
    expect(names["model"].training.validation.accuracy > 0.5, "Spark's model has learned little.")
    print("The guide's code ran.")


def check_answers(spark: SparkSession) -> None:
    texts = [*varied_texts(200), "", None, "🙂 Ada Lovelace met Charles Babbage in London."]
    frame = spark.createDataFrame(list(enumerate(texts)), "id long, `the.text` string").repartition(3)
    several = package.train_classifier(
        ["red ball", "red", "ball", "blue ball"] * 3, [["r", "b"], ["r"], ["b"], ["b"]] * 3
    )
    models = [package.load(name) for name in ("m.glossa", "builtin:entities", "builtin:lemma")]
    for model in [*models, several]:
        rows = sorted(
            predict(frame, model, text="the.text", prefix="x_").collect(), key=lambda row: row["id"]
        )
        for row, text, answer in zip(rows, texts, model.predict(texts), strict=True):
            added = row.asDict(recursive=True)
            expect(added.pop("the.text") == text and len(added) > 1, "A row lost its text, or has no answer.")
            for name in added.keys() - {"id"}:
                key = name.removeprefix("x_").removeprefix("predicted_")
                expect(
                    is_part(added[name], answer[key]),
                    f"{name} of {text!r} is {added[name]}, not {answer[key]}.",
                )
    print("Classifiers, a tagger and a lemmatizer gave one process's answers.")


def is_part(column: Any, answer: Any) -> bool:
    """Whether a column's value is an answer's, which may have more fields."""
    if isinstance(column, list):
        return len(column) == len(answer) and all(map(is_part, column, answer))
    return (
        all(answer[key] == column[key] for key in column)
        if isinstance(column, dict)
        else bool(column == answer)
    )


def check_refusals(spark: SparkSession) -> None:
    rows = [("good film", 1.0), ("bad film", 0.0), ("no label", float("nan")), (None, 1.0), ("none", None)]
    frame = spark.createDataFrame(rows, "text string, label double").coalesce(1)
    calls: dict[str, Callable[[], object]] = {
        "no column 'body'": lambda: train_classifier(frame, text="body"),
        "'label' holds double": lambda: predict(frame, "m.glossa", text="label"),
        "takes a column's name": lambda: train_classifier(frame, text=frame["text"]),
        "2 a label": lambda: train_classifier(frame.where("label is null or isnan(label)")),
        "does not apply": lambda: train_classifier(frame, algorithm="maxent"),
        "Did you mean `cost`": lambda: train_classifier(frame, cots=1),
        "two labels": lambda: train_classifier(frame.where("label = 1 and text is not null")),
        "`prefix`": lambda: predict(predict(frame, "m.glossa"), "m.glossa"),
    }
    for words, call in calls.items():
        try:
            call()
        except package.GlossaError as error:
            expect(words in str(error), f"An error lacks {words!r}: {error}")
        else:
            sys.exit(f"There was no error with {words!r}.")
    with warnings.catch_warnings(record=True, action="always") as given:
        expect(train_classifier(frame).labels == ["0.0", "1.0"], "A missing label was learned.")
    expected = {"1 row with no text left out", "2 rows with no label left out"}
    expect(expected <= {str(warning.message) for warning in given}, "Rows were left out in silence.")
    print("Bad settings and missing values were reported.")


def executor_of_task(_: object) -> int:
    """A task's Python process is a child of a daemon, which is a child of the executor."""
    return int(subprocess.check_output(["ps", "-o", "ppid=", "-p", str(os.getppid())]))


def check_killed_executor(spark: SparkSession) -> None:
    """There are partitions enough for sums to be combined on the executors."""
    frame = spark.read.json(str(DATASETS / "news.jsonl"))

    def executors() -> set[int]:
        return set(spark.sparkContext.parallelize(range(8), 8).map(executor_of_task).collect())

    undisturbed = train_classifier(frame, partitions=11)
    victim = min(executors())

    def kill_in_third_round(stage: str) -> None:
        if stage == "Round 3":
            threading.Timer(0.3, os.kill, (victim, signal.SIGKILL)).start()

    disturbed = train_classifier(frame.repartition(3), partitions=11, progress=kill_in_third_round)
    expect(victim not in executors(), "No executor was killed.")
    expect(disturbed.fingerprint == undisturbed.fingerprint, "Killing an executor changed the model.")
    print("An executor was killed in the third round, and the model was the same.")


def main(glossa: Runner) -> None:
    os.environ |= VARIABLES
    os.chdir(glossa.folder)
    check_script(glossa)
    settings = SETTINGS | {"spark.log.level": "FATAL", "spark.ui.showConsoleProgress": "false"}
    with SparkSession.builder.master(MASTER).config(map={**settings}).getOrCreate() as spark:
        check_guide(spark, glossa)
        check_answers(spark)
        check_refusals(spark)
        check_killed_executor(spark)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Runner(Path(sys.argv[1]).resolve(), Path(folder)))
