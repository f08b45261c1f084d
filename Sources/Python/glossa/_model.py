"""A loaded model."""

import json
import os
from array import array
from collections.abc import Iterable
from ctypes import c_char_p, c_size_t
from functools import cached_property
from pathlib import Path
from typing import Any, overload

from ._library import Handle, c, c_path, call, result_of
from ._monitor import Progress, monitored
from ._records import Prediction, Record, Result
from ._rows import Data, is_table, items_of, plain, text_of
from ._running import paired, run
from ._staging import Staging

# So few texts are answered at once, with no thread to watch over them.
_FEW_TEXTS = 8


class Model:
    """A classifier, tagger, assistant, lemmatizer or gazetteer. Any number of threads may use one, and it pickles."""

    def __init__(self, source: str | os.PathLike[str] | bytes):
        if isinstance(source, (bytes, bytearray, memoryview)):
            content = bytes(source)
            address = call(c.glossa_model_load_bytes, content, len(content))
        else:
            address = call(c.glossa_model_load, c_path(source))
        self._handle = Handle(address, c.glossa_model_free)

    @cached_property
    def description(self) -> Result:
        """What it is, how it was made and how well it did."""
        objects, summary = result_of(c.glossa_model_describe, self._handle)
        result = Result(json.loads(objects)[0])
        result.summary = summary
        return result

    @cached_property
    def training(self) -> Result:
        """How good it is: all that training found, or for a loaded model the scores that its file keeps."""
        return self.description

    @property
    def kind(self) -> str:
        return str(self.description["kind"])

    @property
    def labels(self) -> list[str]:
        return list(self.description["labels"])

    @property
    def fingerprint(self) -> str:
        """Equal for models that predict alike, whichever front end trained them."""
        return str(self.description["fingerprint"])

    @property
    def metadata(self) -> Record:
        return Record(self.description["metadata"])

    @overload
    def predict(self, texts: str, *, progress: Progress = None, **settings: Any) -> Prediction: ...

    @overload
    def predict(
        self, texts: Iterable[Any] | os.PathLike[str], *, progress: Progress = None, **settings: Any
    ) -> list[Prediction]: ...

    def predict(
        self, texts: Data, *, progress: Progress = None, **settings: Any
    ) -> Prediction | list[Prediction]:
        """Answers one text, or each of a list, a column, a table or the file at a `Path`, in order.

        A missing text is answered as an empty one, and a list of tokens as it is cut. Takes `top`, `threshold`, `explain` and the other settings of the
        command.
        """
        if isinstance(texts, str):
            return self.predict([texts], progress=progress, **settings)[0]
        if not isinstance(texts, os.PathLike) and not is_table(texts):
            texts = items_of(texts)
            if not texts or not isinstance(first := plain(texts[0]), (list, dict)):
                return list(map(Prediction, self._answers(texts, progress, settings)))
            if isinstance(first, list):
                texts = [{"tokens": tokens} for tokens in texts]
        return list(
            map(Prediction, run("predict", model=self, input=texts, progress=progress, **settings)["rows"])
        )

    def evaluate(self, data: Data, labels: Data = None, **settings: Any) -> Result:
        """Measures the model on examples that it did not learn from."""
        return run("evaluate", model=self, data=paired(data, labels), **settings)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes the model's file, whole or not at all. It replaces only another model."""
        call(c.glossa_model_save, self._handle, c_path(path))

    def to_bytes(self) -> bytes:
        """The model's file, which `load` takes too."""
        with Staging() as staging:
            self.save(path := staging.path("model.glossa"))
            return Path(path).read_bytes()

    def _answers(self, texts: list[Any], progress: Progress, settings: dict[str, Any]) -> Any:
        # Half of a surrogate pair becomes one character, so that offsets stay those of the Python string.
        encoded: list[Any] = [text_of(text).encode(errors="replace") for text in texts]
        count = len(encoded)
        pointers = (c_char_p * count)()
        pointers[:] = encoded
        sizes = (c_size_t * count).from_buffer(array("L", map(len, encoded))) if count else None
        with Staging() as staging:
            options = json.dumps(staging.request("predict", settings)).encode() if settings else None

            def work(monitor: Handle | None) -> str:
                return result_of(
                    c.glossa_predict_batch, self._handle, pointers, sizes, count, options, monitor
                )[0]

            is_quick = count <= _FEW_TEXTS and "gazetteer" not in settings
            return json.loads(work(None) if is_quick else monitored(work, progress, staging.reworded))

    def __reduce__(self) -> tuple[Any, ...]:
        return Model, (self.to_bytes(),), {"training": self.training}

    def __repr__(self) -> str:
        return f"<glossa.Model: {self.kind}, {len(self.labels):,} labels, fingerprint {self.fingerprint}>"

    def _repr_html_(self) -> str | None:
        return self.training._repr_html_()


def load(source: str | os.PathLike[str] | bytes) -> Model:
    """Loads a model of any kind from a path or from its file's bytes, or a ready-made one such as "builtin:pos"."""
    return Model(source)
