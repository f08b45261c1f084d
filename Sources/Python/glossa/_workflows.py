"""The workflows that measure models, look at data and answer texts."""

import json
import os
from collections.abc import Mapping
from typing import Any, TypeAlias

from ._model import Model
from ._records import Prediction, Record, Result
from ._rows import Data, Rows, is_in_rows, is_table, items_of, rows_of, text_of
from ._running import paired, run, run_in
from ._staging import Staging

Path: TypeAlias = str | os.PathLike[str]


def evaluate(model: Model | Path, data: Data, labels: Data = None, **settings: Any) -> Result:
    """Measures a model on examples that it did not learn from. A missed `require` raises `GateError`."""
    return run("evaluate", model=model, data=paired(data, labels), **settings)


def compare(old: Model | Path, new: Model | Path, data: Data, labels: Data = None, **settings: Any) -> Result:
    """Tells whether a new model is better than an old one, on examples that neither learned from."""
    return run("compare", old=old, new=new, data=paired(data, labels), **settings)


def drift(model: Model | Path, data: Data, /, **settings: Any) -> Result:
    """Tells whether new texts, which need no labels, have changed from those that a model learned from."""
    return run("drift", model=model, data=data, **settings)


def inspect(model: Model | Path, /, **settings: Any) -> Result:
    """Tells what a model is, how it was made and how well it did."""
    return run("inspect", model=model, **settings)


def export(model: Model | Path, output: Path, **settings: Any) -> Result:
    """Writes a classifier as a Core ML model."""
    return run("export", model=model, output=output, **settings)


def check(data: Data, labels: Data = None, **settings: Any) -> Result:
    """Tells what data holds, and what is amiss in it."""
    return run("check", data=paired(data, labels), **settings)


def convert(data: Data, output: Path, **settings: Any) -> Result:
    """Writes data in the format that the output's name suggests."""
    return run("convert", data=data, output=output, **settings)


def split(data: Data, output: Path, **settings: Any) -> Result:
    """Writes the training and test parts that training would make, into the folder `output`."""
    return run("split", data=data, output=output, **settings)


def discover(data: Data, /, **settings: Any) -> Result:
    """Groups unlabelled texts into `topics`. Without `output`, the result's `rows` are all, each with its `topic`."""
    return _with_rows("discover", {"data": data, **settings})


def select(data: Data, count: int, **settings: Any) -> Result:
    """Chooses the rows most worth labelling. Without `output`, they are the result's `rows`.

    Rows that come from memory get their `index` there, unless they have such a column.
    """
    if is_in_rows(data):
        data = Rows([{"index": index, **row} for index, row in enumerate(rows_of(data))])
    return _with_rows("select", {"data": data, "count": count, **settings})


def predict(model: Model | Path, texts: Data, /, **settings: Any) -> list[Prediction]:
    """Answers texts, a table or the file at a `Path`. With `output`, the answers go there instead, in any number."""
    return list(map(Prediction, _answers("predict", texts, {"model": model, **settings})))


def analyze(texts: Data, /, **settings: Any) -> list[Record]:
    """Finds each text's language, sentiment, names, lemmas and parts of speech, or their groups with `group_by`."""
    answers = _answers("analyze", texts, settings)
    return list(answers[0].groups) if answers and settings.get("group_by") else answers


def search(query: str, texts: Data, /, **settings: Any) -> list[Record]:
    """Finds the texts that have any form of some words, the best first, each with its `index` among them."""
    return [
        Record(hit, index=hit["row"] - 1) for hit in _answers("search", texts, {"query": query, **settings})
    ]


def tokenize(texts: Data, /, **settings: Any) -> list[Record]:
    """Cuts each text into words, or into the sentences or paragraphs that `unit` asks for."""
    return _answers("tokenize", texts, settings)


def embed(texts: Data, /, **settings: Any) -> list[Record]:
    """Gives each text's `vector`, from a pretrained encoder."""
    return _answers("embed", texts, settings)


def _answers(workflow: str, texts: Data, settings: dict[str, Any]) -> list[Record]:
    """Here a string is a text, and only a `Path` names a file."""
    items = None
    if not (isinstance(texts, (os.PathLike, Mapping)) or is_table(texts)):
        items = [texts] if isinstance(texts, str) else items_of(texts)
    if items is None or any(isinstance(item, Mapping) for item in items):
        result = run(workflow, input=texts if items is None else items, **settings)
    else:
        result = run(workflow, texts=list(map(text_of, items)), **settings)
    return list(map(Record, result["rows"]))


def _with_rows(workflow: str, settings: dict[str, Any]) -> Result:
    if settings.get("output") is not None:
        return run(workflow, **settings)
    with Staging() as staging:
        path = settings["output"] = staging.path("rows.jsonl")
        result = run_in(staging, workflow, settings)
        with open(path, "rb") as file:
            result["rows"] = list(map(json.loads, file))
    return result
