"""Labels a partitioned data set with a Glossa classifier, one `glossa predict` process a partition."""

import argparse
import json
import shutil
import subprocess
import tempfile
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from pyspark import SparkFiles
from pyspark.sql import DataFrame, SparkSession
from pyspark.sql.types import StructType


def label(rows: DataFrame, glossa: Path, model: Path, id_column: str, text_column: str) -> DataFrame:
    """One row for each of `rows`: its id, its label, that label's probability, and any error."""
    for path in (glossa, model):
        rows.sparkSession.sparkContext.addFile(str(path.resolve()))
    names = (glossa.resolve().name, model.resolve().name)

    # Spark sends an inner function whole. Of one at the top of a file it sends the name, for the executors to import.
    def label_partition(pairs: Iterable[Any]) -> Iterator[tuple[Any, ...]]:
        # Glossa answers every row once and in order, so the ids need not leave Python or change type.
        ids = []
        with tempfile.NamedTemporaryFile("w", suffix=".jsonl") as texts:
            for row_id, text in pairs:
                ids.append(row_id)
                texts.write(json.dumps({"text": text or ""}) + "\n")
            texts.flush()
            if not ids:
                return
            command = [SparkFiles.get(names[0]), "predict", SparkFiles.get(names[1]), "--input", texts.name]
            command += [
                "--text-column",
                "text",
                "--skip-bad-rows",
                "--top",
                "1",
                "--threads",
                "1",
                "--json",
                "--quiet",
            ]
            with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
                for row_id, answer in zip(ids, map(json.loads, process.stdout or []), strict=True):
                    yield row_id, answer.get("label"), answer.get("probability"), answer.get("error")
        if process.returncode != 0:
            raise subprocess.CalledProcessError(process.returncode, command)

    schema = StructType([rows.schema[id_column]])
    schema = schema.add("predicted_label", "string").add("probability", "double").add("error", "string")
    pairs = rows.select(rows[id_column], rows[text_column].cast("string")).rdd
    answers = pairs.mapPartitions(label_partition)
    return rows.sparkSession.createDataFrame(answers, schema)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", type=Path)
    parser.add_argument("input", help="a path that Spark can read")
    parser.add_argument("output", help="where to write the answers; it must not exist")
    parser.add_argument("--format", default="parquet", help="of input and output: parquet, json, orc...")
    parser.add_argument("--id-column", default="id")
    parser.add_argument("--text-column", default="text")
    parser.add_argument(
        "--glossa", type=Path, default=shutil.which("glossa"), help="the executable to send out"
    )
    options = parser.parse_args()
    if options.glossa is None:
        parser.error("glossa is not on PATH; give --glossa")

    spark = SparkSession.builder.appName("glossa").getOrCreate()
    rows = spark.read.load(options.input, format=options.format)
    answers = label(rows, options.glossa, options.model, options.id_column, options.text_column)
    answers.write.save(options.output, format=options.format)
    spark.stop()


if __name__ == "__main__":
    main()
