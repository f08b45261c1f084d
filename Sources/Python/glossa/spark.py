"""Glossa on Apache Spark. The executors need this package too.

    model = glossa.spark.train_classifier(reviews, text="review", label="stars")
    glossa.spark.predict(articles, model, text="body").write.parquet("answers")

Training is a series of steps, each a function of the library from some blocks of bytes to others. This module only
carries the blocks between the executors and the driver.
"""

from __future__ import annotations

import itertools
import json
import logging
import os
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import Any

import pyarrow as pa
from pyspark import RDD, Broadcast, StorageLevel, TaskContext
from pyspark.sql import Column, DataFrame, functions, types
from pyspark.sql.pandas.types import from_arrow_schema

from ._errors import GlossaError
from ._library import c, result_of
from ._model import Model
from ._staging import Staging
from ._training import _made

__all__ = ["predict", "train_classifier"]

_log = logging.getLogger("glossa")

# The most blocks that one task, or the driver, adds up.
_FAN_IN = 10

# For each key of a classifier's answer: the column that holds it, and its type.
_COLUMNS = {
    "label": ("predicted_label", pa.string()),
    "probability": ("probability", pa.float64()),
    "labels": ("predicted_labels", pa.list_(pa.string())),
    "score": ("predicted_score", pa.float64()),
}
_PLACE = [("text", pa.string()), ("start", pa.int32()), ("end", pa.int32())]
_SPANS = pa.list_(pa.struct([*_PLACE, ("label", pa.string()), ("probability", pa.float64())]))
_TAGS = pa.list_(pa.struct([*_PLACE, ("tag", pa.string()), ("probability", pa.float64())]))
_LEMMAS = pa.list_(pa.struct([*_PLACE, ("lemma", pa.string())]))


def predict(
    frame: DataFrame,
    model: Model | str | os.PathLike[str],
    /,
    *,
    text: str = "text",
    prefix: str = "",
    threshold: float | None = None,
) -> DataFrame:
    """`frame` with columns added for what the model says of each text. A null text is answered as an empty one.

    A classifier adds `predicted_label` and `probability`, and `predicted_labels` or `predicted_score` if it has
    those. A tagger adds `tokens` and `spans`, and an assistant both kinds. `prefix` goes before each name.
    """
    model = model if isinstance(model, Model) else Model(model)
    _check_texts(frame, text)
    keys, schema = _answer_schema(model, prefix, threshold)
    if taken := sorted({name.lower() for name in schema.names} & {name.lower() for name in frame.columns}):
        raise GlossaError(
            f"The data frame has a column {taken[0]!r} already. Give a `prefix` for the new columns."
        )
    answer = partial(_answer_batches, model, frame.columns.index(text), keys, schema, threshold)
    # mapInArrow takes a dot in a column's name for a path into a struct, so the columns go through it by number.
    numbered = frame.toDF(*(f"_{position}" for position in range(len(frame.columns))))
    answered = numbered.mapInArrow(answer, types.StructType([*numbered.schema, *from_arrow_schema(schema)]))
    return answered.toDF(*frame.columns, *schema.names)


def _answer_schema(model: Model, prefix: str, threshold: float | None) -> tuple[list[str], pa.Schema]:
    """The keys that the model's answers have, and their columns."""
    lists = {
        "tokens": ("tokens", _LEMMAS if model.kind == "lemmatizer" else _TAGS),
        "spans": ("spans", _SPANS),
    }
    sample = model.predict("a", threshold=threshold)
    columns = {key: column for key, column in (_COLUMNS | lists).items() if key in sample}
    return list(columns), pa.schema([(prefix + name, kind) for name, kind in columns.values()])


def _answer_batches(
    model: Model,
    position: int,
    keys: list[str],
    schema: pa.Schema,
    threshold: float | None,
    batches: Iterable[pa.RecordBatch],
) -> Iterator[pa.RecordBatch]:
    # Every label's probability would be most of the work, and no column holds them.
    top = 1 if "label" in keys and "labels" not in keys else None
    for batch in batches:
        texts = batch.column(position).to_pylist()
        answers = model.predict(texts, progress=False, top=top, threshold=threshold, threads=_task_threads())
        added = [pa.array([row.get(key) for row in answers], field.type) for key, field in zip(keys, schema)]
        yield pa.RecordBatch.from_arrays([*batch.columns, *added], names=[*batch.schema.names, *schema.names])


def train_classifier(
    frame: DataFrame,
    /,
    *,
    text: str = "text",
    label: str = "label",
    group: str | None = None,
    partitions: int | None = None,
    progress: Callable[[str], object] | None = None,
    **settings: Any,
) -> Model:
    """Trains a linear SVM on the executors. No text comes to the driver.

    `label` names a column of labels, or of arrays of them. Rows with one value of `group` are held out together.
    The rows are dealt into `partitions` parts, by default as many as `frame` has; the same rows in as many parts give
    the same model. `progress` is told of each stage as it starts. The other keywords are `glossa.train_classifier`'s.
    """
    _check_texts(frame, text)
    lines = frame.select(_json_rows(frame, text, label, group)).rdd
    count = max(1, lines.getNumPartitions()) if partitions is None else partitions
    settings |= {"partitions": count, "text_column": text, "label_column": label}
    with Staging() as staging, ExitStack() as cleanup:
        (plan,) = _step("start", [], **staging.request("_partition_step", settings))
        blocks = _Training(lines, count, cleanup, progress).run(plan)
        return _made("_partition_step", {**settings, "step": "finish", "inputs": _written(blocks, staging)})


def _json_rows(frame: DataFrame, text: str, label: str, group: str | None) -> Column:
    def strings(name: str, setting: str, *, as_array: bool = False) -> Column:
        kind = _field(frame, name, setting).dataType
        column = functions.col("`" + name.replace("`", "``") + "`")
        if as_array and isinstance(kind, types.ArrayType):
            return column.cast("array<string>")
        if isinstance(kind, (types.ArrayType, types.MapType, types.StructType)):
            raise GlossaError(
                f"The column {name!r} holds {kind.simpleString()}. Give `{setting}` one of strings."
            )
        if isinstance(kind, (types.FloatType, types.DoubleType)):
            column = functions.when(~functions.isnan(column), column)
        return functions.array(column.cast("string")) if as_array else column.cast("string")

    fields = [strings(text, "text").alias("text"), strings(label, "label", as_array=True).alias("labels")]
    if group is not None:
        fields.append(strings(group, "group").alias("group"))
    return functions.to_json(functions.struct(*fields))


def _field(frame: DataFrame, name: str, setting: str) -> types.StructField:
    if not isinstance(name, str):
        raise GlossaError(f"`{setting}` takes a column's name. Add any other column with `withColumn` first.")
    if name not in frame.columns:
        nested = " Add a nested field with `withColumn` first." if "." in name else ""
        raise GlossaError(
            f"The data frame has no column {name!r}. Give `{setting}` one of {', '.join(frame.columns)}.{nested}"
        )
    return frame.schema[name]


def _check_texts(frame: DataFrame, name: str) -> None:
    kind = _field(frame, name, "text").dataType
    if not isinstance(kind, (types.StringType, types.CharType, types.VarcharType, types.NullType)):
        raise GlossaError(
            f"The column {name!r} holds {kind.simpleString()}. Give `text` one of strings, or cast it to one."
        )


class _Training:
    """The driver's side of one run.

    Each cached partition is one pair: what it keeps, and what it sends. A task is a function of its parent's pair and
    of broadcasts, which all last until the end, so Spark can rebuild whatever a lost executor held.
    """

    def __init__(
        self, lines: RDD[Any], count: int, cleanup: ExitStack, progress: Callable[[str], object] | None
    ):
        self._parts = lines
        self._count = count
        self._cleanup = cleanup
        self._progress = progress
        self._broadcast_size = 0
        cleanup.callback(lambda: self._parts.unpersist())

    def run(self, plan: bytes) -> list[bytes]:
        """Returns the blocks that the last step takes."""
        self._parts = self._parts.mapPartitions(partial(_deal, plan)).partitionBy(self._count, int)
        surveys = self._stage("Sorting the rows", partial(_survey, plan), None)
        (plan,) = _step("plan", [plan, *surveys])
        terms = self._stage("Finding terms", partial(_count, plan), "merge", keeps=False)
        (vocabulary,) = _step("vocabulary", [plan, *terms])
        sums = self._stage("Counting terms", partial(_encode, plan, self._broadcast(vocabulary)), "add")
        totals, message, state = _step("begin", [plan, *sums])
        improve = partial(_improve, plan, self._broadcast(totals))
        for number in itertools.count(1):
            sums = self._stage(f"Round {number}", partial(improve, self._broadcast(message)), "add")
            state, *following = _step("advance", [plan, totals, state, *sums])
            if not following:
                break
            (message,) = following
        return [plan, totals, state, vocabulary]

    def _broadcast(self, block: bytes) -> Broadcast[bytes]:
        broadcast = self._parts.context.broadcast(block)
        self._cleanup.callback(broadcast.destroy)
        self._broadcast_size += len(block)
        return broadcast

    def _stage(
        self, name: str, task: Callable[[int, Any], Any], combining: str | None, *, keeps: bool = True
    ) -> list[bytes]:
        """Runs `task` on each partition. Returns what they send, in order, combined until it is a few blocks."""
        if self._progress:
            self._progress(name)
        start = time.monotonic()
        earlier = self._parts
        if keeps:
            self._parts = earlier.mapPartitionsWithIndex(task).persist(StorageLevel.MEMORY_AND_DISK)
            sent = self._parts.mapPartitionsWithIndex(_sent)
        else:
            sent = earlier.mapPartitionsWithIndex(task).mapPartitionsWithIndex(_sent)
        count = self._count
        while combining and count > _FAN_IN:
            count = -(-count // _FAN_IN)
            sent = sent.partitionBy(count, _parent).mapPartitionsWithIndex(partial(_combine, combining))
        try:
            blocks = [block for _, block in sent.collect()]
        finally:
            if keeps:
                earlier.unpersist()
        sizes = (self._broadcast_size, sum(map(len, blocks)))
        _log.info(
            "%s: %d bytes broadcast, %d bytes collected, %.1f s", name, *sizes, time.monotonic() - start
        )
        self._broadcast_size = 0
        return blocks


# The executors' tasks.

_Pair = tuple[list[bytes], bytes]


def _deal(plan: bytes, rows: Iterable[tuple[str]]) -> Iterator[tuple[int, bytes]]:
    lines = b"".join(line.encode(errors="replace") + b"\n" for (line,) in rows)
    return ((index, part) for index, part in enumerate(_step("deal", [plan, lines])) if part)


def _survey(plan: bytes, index: int, parts: Iterable[tuple[int, bytes]]) -> Iterator[_Pair]:
    rows, survey = _step("survey", [plan, b"".join(part for _, part in parts)], partition=index)
    yield [rows], survey


def _count(plan: bytes, _index: int, pairs: Iterable[_Pair]) -> Iterator[_Pair]:
    for kept, _ in pairs:
        yield [], _step("count", [plan, *kept])[0]


def _encode(plan: bytes, vocabulary: Broadcast[bytes], index: int, pairs: Iterable[_Pair]) -> Iterator[_Pair]:
    for kept, _ in pairs:
        blocks, sums = _step("encode", [plan, vocabulary.value, *kept], partition=index)
        yield [blocks], sums


def _improve(
    plan: bytes, totals: Broadcast[bytes], message: Broadcast[bytes], index: int, pairs: Iterable[_Pair]
) -> Iterator[_Pair]:
    for kept, _ in pairs:
        duals, sums = _step("improve", [plan, totals.value, message.value, *kept], partition=index)
        yield [kept[0], duals], sums


def _sent(index: int, pairs: Iterable[_Pair]) -> Iterator[tuple[int, bytes]]:
    return ((index, sent) for _, sent in pairs)


def _parent(index: int) -> int:
    return index // _FAN_IN


def _combine(step: str, index: int, blocks: Iterable[tuple[int, bytes]]) -> Iterator[tuple[int, bytes]]:
    # A shuffle gives the blocks in any order, and a sum of floats depends on it.
    yield index, _step(step, [block for _, block in sorted(blocks)])[0]


def _step(name: str, blocks: list[bytes], **settings: Any) -> list[bytes]:
    with Staging() as staging:
        os.mkdir(folder := staging.path("outputs"))
        settings |= {"inputs": _written(blocks, staging), "folder": folder, "threads": _task_threads()}
        request = {"workflow": "_partition_step", "step": name, **settings}
        (result,) = json.loads(result_of(c.glossa_run, json.dumps(request).encode(), None)[0])
        return [Path(folder, str(index)).read_bytes() for index in range(result["output_count"])]


def _written(blocks: list[bytes], staging: Staging) -> list[str]:
    paths = [staging.path(f"input{index}") for index in range(len(blocks))]
    for path, block in zip(paths, blocks):
        Path(path).write_bytes(block)
    return paths


def _task_threads() -> int | None:
    """The cores that Spark has given this task. The driver has no limit."""
    task = TaskContext.get()
    return max(1, int(task.cpus())) if task else None
