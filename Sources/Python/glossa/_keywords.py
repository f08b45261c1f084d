"""Turns Python's keywords into a request's keys and values."""

import os
from collections.abc import Mapping
from typing import Any

from ._errors import GlossaError
from ._rows import plain, text_of

# `labels` is taken by the labels that come beside texts, and `for` by Python.
_KEYS = {"text": "text_column", "label": "label_column", "keep_labels": "labels", "for_": "for"}
_SCIKIT_LEARN_NAMES = {
    "test_size": "test_fraction",
    "random_state": "seed",
    "n_jobs": "threads",
    "cv": "folds",
}


def by_key(keywords: Mapping[str, Any]) -> dict[str, Any]:
    """The keywords that were given, under the keys that a request has for them."""
    given = {}
    for keyword, value in keywords.items():
        if keyword in _SCIKIT_LEARN_NAMES:
            raise GlossaError(
                f"There is no setting `{keyword}`. Did you mean `{_SCIKIT_LEARN_NAMES[keyword]}`?"
            )
        key = _KEYS.get(keyword, keyword)
        if key.endswith("_column") and hasattr(value, "dtype") and hasattr(value, "name"):
            raise GlossaError(
                f"`{keyword}` takes a column's name, such as {value.name!r}, and not its values."
            )
        if value is not None:
            given[key] = value
    return given


def setting(value: Any) -> Any:
    """A keyword's value as JSON can hold it."""
    if isinstance(value, os.PathLike):
        return os.path.expanduser(value)
    if isinstance(value, Mapping):
        return {text_of(key): setting(item) for key, item in value.items()}
    if hasattr(value, "tolist"):
        return setting(value.tolist())
    if isinstance(value, (list, tuple, range)):
        return [setting(item) for item in value]
    if isinstance(value, bool):
        return value
    # A NaN is refused by name, and not taken for a setting that was left out.
    return str(value) if plain(value) is None else plain(value)
