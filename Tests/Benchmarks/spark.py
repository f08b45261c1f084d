"""Races training on Spark against MLlib, on two local executors with eight partitions.

Usage: spark.py GLOSSA CORPORA [imdb] [clinc150]

Both start from one cached data frame, and the clock stops when the model is at the driver. Each has first trained
on a few rows, so that neither pays for starting the JVM's compiler or Python's workers.
"""

import logging
import os
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TypeVar

import pyspark
from harness import Workbench, print_header, print_row, workbench
from pyspark.ml import Pipeline
from pyspark.ml.classification import LogisticRegression
from pyspark.ml.feature import IDF, CountVectorizer, RegexTokenizer, StringIndexer
from pyspark.sql import DataFrame, SparkSession

import glossa.spark

Value = TypeVar("Value")

PARTITION_COUNT = 8
# MLlib's regularization. With none, its default, it overfits.
PENALTIES = {"imdb": 0.3, "clinc150": 0.01}


def session() -> SparkSession:
    os.environ |= {"SPARK_HOME": str(Path(pyspark.__file__).parent), "SPARK_SCALA_VERSION": "2.13"}
    os.environ |= {
        "PYSPARK_PYTHON": sys.executable,
        "SPARK_LOCAL_IP": "127.0.0.1",
        "SPARK_LOCAL_HOSTNAME": "localhost",
    }
    settings = {
        "spark.ui.enabled": "false",
        "spark.ui.showConsoleProgress": "false",
        "spark.log.level": "ERROR",
    }
    settings |= {
        "spark.driver.bindAddress": "127.0.0.1",
        "spark.driver.memory": "2g",
        "spark.executor.memory": "2g",
    }
    settings |= {"spark.scheduler.minRegisteredResourcesRatio": "1"}
    return SparkSession.builder.master("local-cluster[2,1,2048]").config(map={**settings}).getOrCreate()


def mllib(penalty: float, iterations: int = 100) -> Pipeline:
    """A vocabulary rather than hashing, whose 262,144 columns for each of 150 labels would be far slower."""
    return Pipeline(
        stages=[
            RegexTokenizer(inputCol="text", outputCol="words", pattern=r"\W+"),
            CountVectorizer(inputCol="words", outputCol="counts"),
            IDF(inputCol="counts", outputCol="features"),
            StringIndexer(inputCol="label", outputCol="target"),
            LogisticRegression(labelCol="target", regParam=penalty, maxIter=iterations),
        ]
    )


def timed(work: Callable[[], Value]) -> tuple[Value, float]:
    start = time.perf_counter()
    return work(), time.perf_counter() - start


class StageLog(logging.Handler):
    """Keeps each stage's name, bytes broadcast, bytes collected and seconds."""

    def __init__(self) -> None:
        super().__init__()
        self.stages: list[tuple[object, ...]] = []

    def emit(self, record: logging.LogRecord) -> None:
        if isinstance(record.args, tuple) and len(record.args) == 4:
            self.stages.append(record.args)


def race(bench: Workbench, spark: SparkSession, corpus: str) -> None:
    def frame(part: str) -> DataFrame:
        rows = spark.read.schema("text string, label string").json(str(bench.split(corpus, part)))
        # Ranges of labels, so that no partition is a fair sample, as in data that was stored sorted.
        return rows.repartitionByRange(PARTITION_COUNT, "label", "text").cache()

    training, test = frame("train"), frame("test")
    training.count()
    few = training.sample(0.02, seed=0).coalesce(2)
    glossa.spark.train_classifier(few)
    mllib(PENALTIES[corpus], iterations=5).fit(few)

    print_header(corpus, "Trained by", "Accuracy", "Time")
    alone = bench.train("classifier", bench.split(corpus, "train"))
    accuracy = bench.evaluate(bench.split(corpus, "test"))["accuracy"]
    print_row("Glossa, one process", f"{100 * accuracy:.2f}", f"{alone.seconds:.1f} s")

    logging.getLogger("glossa").addHandler(log := StageLog())
    model, seconds = timed(partial(glossa.spark.train_classifier, training))
    logging.getLogger("glossa").removeHandler(log)
    right = glossa.spark.predict(test, model).where("predicted_label = label").count()
    print_row("Glossa on Spark", f"{100 * right / test.count():.2f}", f"{seconds:.1f} s")

    peer, seconds = timed(partial(mllib(PENALTIES[corpus]).fit, training))
    right = peer.transform(test).where("prediction = target").count()
    print_row("MLlib", f"{100 * right / test.count():.2f}", f"{seconds:.1f} s")

    print_header(f"{corpus}, by stage", "Stage", "Bytes broadcast", "Bytes collected", "Time")
    for name, broadcast, collected, spent in log.stages:
        print_row(name, f"{broadcast:,}", f"{collected:,}", f"{spent:.1f} s")


if __name__ == "__main__":
    logging.getLogger("glossa").setLevel(logging.INFO)
    with workbench() as scratch, session() as cluster:
        for chosen in sys.argv[3:] or PENALTIES:
            race(scratch, cluster, chosen)
