"""Trains text classifiers and word taggers, measures them, and writes model files that apps can load.

    model = glossa.train_classifier(frame, text="review", label="stars")
    model.predict(["A quiet triumph."])[0].label
    model.save("Stars.glossa")

Each function does what the command of its name does. Its keywords are that command's flags, with underscores:
`max_size="1MB"` for `--max-size 1MB`. Data is a path, lists, a pandas or Polars frame, or a Hugging Face data set.
"""

from ._errors import GateError, GlossaError, GlossaWarning
from ._library import version as _version
from ._model import Model, load
from ._records import Prediction, Record, Result, Span, Token
from ._running import run
from ._servers import Server, label, serve
from ._training import (
    distill,
    edit,
    import_model,
    train_assistant,
    train_classifier,
    train_gazetteer,
    train_lemmatizer,
    train_tagger,
)
from ._workflows import (
    analyze,
    check,
    compare,
    convert,
    discover,
    drift,
    embed,
    evaluate,
    export,
    inspect,
    predict,
    search,
    select,
    split,
    tokenize,
)

__version__ = _version()

__all__ = [
    "GateError",
    "GlossaError",
    "GlossaWarning",
    "Model",
    "Prediction",
    "Record",
    "Result",
    "Server",
    "Span",
    "Token",
    "analyze",
    "check",
    "compare",
    "convert",
    "discover",
    "distill",
    "drift",
    "edit",
    "embed",
    "evaluate",
    "export",
    "import_model",
    "inspect",
    "label",
    "load",
    "predict",
    "run",
    "search",
    "select",
    "serve",
    "split",
    "tokenize",
    "train_assistant",
    "train_classifier",
    "train_gazetteer",
    "train_lemmatizer",
    "train_tagger",
]
