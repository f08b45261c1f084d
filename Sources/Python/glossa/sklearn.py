"""A scikit-learn estimator that takes raw texts. It needs the extra `glossa[sklearn]`."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.validation import check_consistent_length, check_is_fitted

from ._errors import GlossaError
from ._model import Model
from ._records import Prediction
from ._rows import is_table, items_of, plain, rows_of, text_of
from ._training import train_classifier

__all__ = ["GlossaClassifier"]

# A classifier always gives a label, so a row of zeros needs one of its own.
_NO_LABEL = "none"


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
        class_weight: str | dict[Any, float] | None = None,
        features: str | None = None,
        word_ngrams: tuple[int, int] | str | None = None,
        char_ngrams: tuple[int, int] | str | None = None,
        min_count: int | None = None,
        embedding: str | None = None,
        language: str | None = None,
        max_size: int | str | None = None,
        random_state: int | None = None,
        threads: int | None = None,
        settings: dict[str, Any] | None = None,
    ):
        self.algorithm = algorithm
        self.cost = cost
        self.class_weight = class_weight
        self.features = features
        self.word_ngrams = word_ngrams
        self.char_ngrams = char_ngrams
        self.min_count = min_count
        self.embedding = embedding
        self.language = language
        self.max_size = max_size
        self.random_state = random_state
        self.threads = threads
        self.settings = settings

    def fit(self, X: Any, y: Any) -> "GlossaClassifier":
        columns = _columns(X)
        if is_table(X):
            self.feature_names_in_ = np.array(list(columns), dtype=object)
        elif hasattr(self, "feature_names_in_"):
            del self.feature_names_in_
        settings = self.get_params(deep=False)
        settings |= {"class_weights": settings.pop("class_weight"), "seed": settings.pop("random_state")}
        settings |= {"progress": False, **(settings.pop("settings") or {})}
        label = "label" if "label" not in map(str.lower, columns) else "label of the row"
        check_consistent_length(X, y)
        rows = zip(*columns.values(), self._labels(y))
        self.model_ = train_classifier(
            [dict(zip([*columns, label], row)) for row in rows],
            text=list(columns),
            label=label,
            exact_labels=True,
            **settings,
        )
        if strange := set(self.model_.labels) - {*self._names(), _NO_LABEL}:
            raise GlossaError(
                f"The model has the label {min(strange)!r}, which y lacks. Bin, map or number the labels before fitting.",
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

    def _labels(self, y: Any) -> list[Any]:
        """Finds the classes, and gives each row's label or labels by name."""
        targets = np.asarray(y.toarray() if hasattr(y, "toarray") else y, dtype=object)
        self.is_multilabel_ = targets.ndim == 2 and targets.shape[1] > 1
        cells = list(map(plain, targets.ravel()))
        if any(
            isinstance(cell, list) or (self.is_multilabel_ and cell not in (0, 1, "False", "True"))
            for cell in cells
        ):
            raise GlossaError(
                "y holds lists of labels. Make a matrix of them with MultiLabelBinarizer.", "data"
            )
        if self.is_multilabel_:
            self.classes_ = np.arange(targets.shape[1])
            return [[str(column) for column in np.flatnonzero(row)] or [_NO_LABEL] for row in targets]
        self.classes_ = np.unique(
            [target for target, cell in zip(targets.ravel(), cells) if cell is not None]
        )
        return [None if cell is None else str(cell) for cell in cells]

    def _fitted(self) -> "GlossaClassifier":
        check_is_fitted(self, "model_")
        return self

    def _names(self) -> list[str]:
        return [text_of(label) for label in self.classes_]

    def _answers(self, X: Any, **settings: Any) -> list[Prediction]:
        columns = _columns(X)
        names = (
            self.feature_names_in_ if is_table(X) and hasattr(self, "feature_names_in_") else list(columns)
        )
        if lacking := [name for name in names if name not in columns]:
            raise GlossaError(f"X lacks the column {lacking[0]!r}, which the model learned from.", "data")
        texts = ["\n".join(filter(None, cells)) for cells in zip(*(columns[name] for name in names))]
        return self.model_.predict(texts, progress=False, threads=self.threads, **settings)


def _columns(X: Any) -> dict[str, list[str]]:
    """The texts of each column, by its name."""
    rows = list(rows_of(X)) if is_table(X) else [plain(item) for item in items_of(X)]
    if rows and isinstance(rows[0], list):
        rows = [{f"text_{number}": cell for number, cell in enumerate(row, 1)} for row in rows]
    elif not is_table(X):
        rows = [{"text": cell} for cell in rows]
    if rows and all(isinstance(cell, (int, float)) for row in rows for cell in row.values()):
        raise GlossaError("X holds numbers. Give the texts themselves: Glossa finds their features.", "data")
    return {name: [text_of(row[name]) for row in rows] for name in (rows[0] if rows else [])}
