"""Runs the manual's Spark script on two local executors, and compares its answers with one process's.

Usage: check_spark.py GLOSSA
"""

import json
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

import pyspark
from runner import DATASETS, Runner
from varied_texts import varied_texts

SCRIPT = DATASETS.parent / "Notebooks-free-docs/label_with_spark.py"
PARTITION_COUNT = 6


def submit(glossa: Runner) -> str:
    """Returns the driver's log."""
    home = Path(pyspark.__file__).parent
    variables = {"SPARK_HOME": str(home), "SPARK_SCALA_VERSION": "2.13", "PYSPARK_PYTHON": sys.executable}
    variables |= {"SPARK_LOCAL_IP": "127.0.0.1", "SPARK_LOCAL_HOSTNAME": "localhost"}
    settings = ["spark.ui.enabled=false", "spark.driver.bindAddress=127.0.0.1", "spark.log.level=INFO"]
    settings += ["spark.scheduler.minRegisteredResourcesRatio=1", "spark.sql.files.maxPartitionBytes=1m"]
    command = [str(home / "bin/spark-submit"), "--master", "local-cluster[2,1,1024]"]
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
    run = subprocess.run(
        command, cwd=glossa.folder, env=os.environ | variables, capture_output=True, text=True, check=False
    )
    if run.returncode != 0:
        sys.exit(f"spark-submit failed:\n{run.stdout[-3000:]}\n{run.stderr[-3000:]}")
    return run.stderr


def main(glossa: Runner) -> None:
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


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Runner(Path(sys.argv[1]).resolve(), Path(folder)))
