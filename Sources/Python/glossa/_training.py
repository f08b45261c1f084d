"""The workflows that make a model. Each returns it, and also writes it to `output` if that is given."""

import os
from typing import Any

from ._errors import GlossaError
from ._model import Model
from ._monitor import warn
from ._rows import Data, Rows, is_in_rows, rows_of
from ._running import paired, run_in
from ._staging import Staging


def train_classifier(data: Data = None, labels: Data = None, **settings: Any) -> Model:
    """Trains a model that gives a whole text a label, or several.

    Give a path or a table, with `text` and `label` to name its columns if they are not plain, or texts and their
    labels. With `label_names`, a list of names or a dictionary of descriptions, no examples are needed.
    """
    if isinstance(data, list) and labels is None and all(isinstance(item, str) for item in data):
        raise GlossaError(
            "There are no labels. Give them after the texts; for several files, give a list of Paths.", "data"
        )
    return _made("train classifier", {"data": paired(data, labels), **settings})


def train_tagger(data: Data, tags: Data = None, **settings: Any) -> Model:
    """Trains a model that tags words and finds spans.

    Give a path or a table; or lists of tokens and their tags; or texts and their spans, each as (start, end, label).
    """
    return _made("train tagger", {"data": _annotated(paired(data, tags)), **settings})


def train_assistant(data: Data, **settings: Any) -> Model:
    """Trains one model that gives an utterance's intent and its slots."""
    return _made("train assistant", {"data": data, **settings})


def train_lemmatizer(data: Data, lemmas: Data = None, **settings: Any) -> Model:
    """Trains a model that gives each word its dictionary form."""
    return _made("train lemmatizer", {"data": paired(data, lemmas), **settings})


def train_gazetteer(terms: Data, /, **settings: Any) -> Model:
    """Makes a model that finds the terms of a list, such as {"planet": ["Mars", "Venus"]}."""
    if isinstance(terms, list) and all(isinstance(term, str) for term in terms):
        raise GlossaError('The terms have no label. Give them as {"label": ["term", ...]}.', "data")
    return _made("train gazetteer", {"data": terms, **settings})


def distill(teacher: Model | str | os.PathLike[str], data: Data, /, **settings: Any) -> Model:
    """Trains a small, fast model to answer as `teacher` does on some texts, which need no labels."""
    return _made("distill", {"model": teacher, "data": data, **settings})


def import_model(source: str | os.PathLike[str], /, **settings: Any) -> Model:
    """Makes a model of a classifier or tagger that was fine-tuned elsewhere, from a Hugging Face name or a folder."""
    return _made("import", {"source": source, **settings})


def edit(model: Model | str | os.PathLike[str], /, **settings: Any) -> Model:
    """A copy of the model with other metadata, or another `threshold`."""
    return _made("edit", {"model": model, **settings})


def _annotated(data: Data) -> Data:
    """Leaves out the rows whose spans are missing. In a file, null says that a text has none; here it says NaN."""
    if not is_in_rows(data):
        return data
    rows = list(rows_of(data))
    columns = {
        key
        for row in rows
        for key, cell in row.items()
        if cell and isinstance(cell, list) and isinstance(cell[0], (list, dict))
    }
    missing = [
        index
        for index, row in enumerate(rows)
        if columns and all(row.get(key, []) is None for key in columns)
    ]
    if missing:
        warn(
            "missing_label",
            f"Left out for missing spans: {len(missing):,} of {len(rows):,} rows, the first data[{missing[0]}]. Give [] for a text that has none.",
        )
    for index in missing:
        rows[index] = None
    return Rows(rows)


def _made(workflow: str, settings: dict[str, Any]) -> Model:
    with Staging() as staging:
        path = settings["output"] = settings.get("output") or staging.path("trained.glossa")
        result = run_in(staging, workflow, settings)
        model = Model(path)
    model.training = result
    # The command prints its verdict. Here nothing is printed unasked, but this much must be heard.
    for warning in result.get("warnings", []):
        if warning["kind"] == "no_better_than_baseline":
            warn(warning["kind"], warning["message"])
    return model
