"""A scikit-learn estimator that takes raw texts. It needs the extra `glossa[sklearn]`."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.validation import check_is_fitted

from ._errors import GlossaError
from ._model import Model
from ._records import Prediction
from ._rows import is_table, items_of, plain, rows_of, text_of
from ._training import train_classifier

__all__ = ["GlossaClassifier"]


class GlossaClassifier(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """`glossa.train_classifier` for `Pipeline`, `cross_val_score` and `GridSearchCV`.

    X is texts, or a table whose columns are joined into one text a row. y is a label for each, of any type, or a matrix
    of 0 and 1 with a column for each label. A parameter that is None is chosen on held-out examples, and `settings`
    takes any other keyword of `train_classifier`. Once fitted, `model_` is the `glossa.Model`.
    """

    model_: Model
    classes_: NDArray[Any]

    def __init__(
        self,
        algorithm: str | None = None,
        *,
        cost: float | None = None,
        class_weights: str | dict[Any, float] | None = None,
        features: str | None = None,
        word_ngrams: tuple[int, int] | str | None = None,
        char_ngrams: tuple[int, int] | str | None = None,
        min_count: int | None = None,
        embedding: str | None = None,
        language: str | None = None,
        max_size: int | str | None = None,
        seed: int | None = None,
        threads: int | None = None,
        settings: dict[str, Any] | None = None,
    ):
        self.algorithm = algorithm
        self.cost = cost
        self.class_weights = class_weights
        self.features = features
        self.word_ngrams = word_ngrams
        self.char_ngrams = char_ngrams
        self.min_count = min_count
        self.embedding = embedding
        self.language = language
        self.max_size = max_size
        self.seed = seed
        self.threads = threads
        self.settings = settings

    def fit(self, X: Any, y: Any) -> "GlossaClassifier":
        targets = np.asarray(y, dtype=object)
        self.is_multilabel_ = targets.ndim == 2 and targets.shape[1] > 1
        labels: list[Any]
        if self.is_multilabel_:
            self.classes_ = np.arange(targets.shape[1])
            labels = [[str(column) for column in np.flatnonzero(row)] or ["none"] for row in targets]
        else:
            labels = [None if plain(target) is None else text_of(target) for target in targets.ravel()]
            self.classes_ = np.unique(
                [target for target, name in zip(targets.ravel(), labels) if name is not None]
            )
        settings = self.get_params(deep=False)
        settings |= settings.pop("settings") or {}
        columns = {"text": "text", "label": "label", "exact_labels": True}
        self.model_ = train_classifier(_texts(X), labels, **{"progress": False, **settings, **columns})
        if (
            strange := set(self.model_.labels)
            - set(self._names())
            - ({"none"} if self.is_multilabel_ else set())
        ):
            raise GlossaError(
                f"The labels were read as others, such as {min(strange)!r}. Number them with LabelEncoder.",
                "data",
            )
        return self

    def predict(self, X: Any) -> NDArray[Any]:
        if self._fitted().is_multilabel_:
            given = [set(answer.labels) for answer in self._answers(X, top=1)]
            marks = [[name in labels for name in self._names()] for labels in given]
            return np.array(marks, dtype=int).reshape(-1, len(self.classes_))
        positions = {name: position for position, name in enumerate(self._names())}
        # Here every text gets a label, even from a model that would abstain.
        return self.classes_[
            [positions[str(answer.label)] for answer in self._answers(X, top=1, threshold=0)]
        ]

    def predict_proba(self, X: Any) -> NDArray[np.float64]:
        """Calibrated probabilities, with a column for each of `classes_`."""
        names = self._fitted()._names()
        rows = [[answer["probabilities"].get(name, 0.0) for name in names] for answer in self._answers(X)]
        matrix = np.array(rows, dtype=np.float64).reshape(-1, len(names))
        # The model works in single precision, and scikit-learn checks the sums in double.
        return matrix if self.is_multilabel_ else np.asarray(matrix / matrix.sum(axis=1, keepdims=True))

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.string = tags.input_tags.one_d_array = tags.input_tags.allow_nan = True
        tags.classifier_tags.multi_label = True
        return tags

    def _fitted(self) -> "GlossaClassifier":
        check_is_fitted(self, "model_")
        return self

    def _names(self) -> list[str]:
        return [text_of(label) for label in self.classes_]

    def _answers(self, X: Any, **settings: Any) -> list[Prediction]:
        return self.model_.predict(_texts(X), progress=False, threads=self.threads, **settings)


def _texts(X: Any) -> list[str]:
    rows = [list(row.values()) for row in rows_of(X)] if is_table(X) else items_of(X)
    texts = [row if isinstance(row, list) else [row] for row in rows]
    if texts and not any(
        isinstance(cell, (str, bytes)) or plain(cell) is None for cells in texts for cell in cells
    ):
        raise GlossaError("X holds numbers. Give the texts themselves: Glossa finds their features.", "data")
    return ["\n".join(filter(None, map(text_of, cells))) for cells in texts]
