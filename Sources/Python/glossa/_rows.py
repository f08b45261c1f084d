"""Turns lists, frames and data sets into rows of plain values, and imports none of their libraries."""

import math
import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, NamedTuple, TypeAlias

from ._errors import GlossaError

# A path, or a list of `Path`s; texts, or rows as dictionaries or pairs; a dictionary in any of the shapes of JSON data;
# a pandas or Polars frame; an Arrow table; a Hugging Face data set; or a dictionary of a split's parts.
Data: TypeAlias = Any
Row: TypeAlias = dict[str, Any]


class Paired(NamedTuple):
    """Texts or lists of tokens, and the label, labels, tags or spans of each."""

    texts: Data
    answers: Data


class Rows(NamedTuple):
    """Rows that are plain already. None stands for one that is left out."""

    rows: list[Row | None]


def plain(value: Any) -> Any:
    """A cell as JSON can hold it, where NaN, NA and NaT are missing."""
    if value is None or isinstance(value, str):
        return value
    if isinstance(value, bool):
        # As a frame writes it to a file, and as `str` gives it back.
        return str(value)
    if isinstance(value, int):
        return value
    if isinstance(value, float):
        # pandas holds whole numbers as floats once one is missing.
        return int(value) if value.is_integer() else value if math.isfinite(value) else None
    if isinstance(value, bytes):
        return value.decode(errors="replace")
    if isinstance(value, Mapping):
        return {str(plain(key)): plain(item) for key, item in value.items()}
    if isinstance(value, (set, frozenset)):
        return sorted(map(plain, value), key=str)
    if isinstance(value, (list, tuple)):
        return [plain(item) for item in value]
    if type(value).__name__ in ("NAType", "NaTType"):
        return None
    for method in ("tolist", "to_list", "to_pylist", "as_py"):
        if hasattr(value, method):
            return plain(getattr(value, method)())
    return str(value)


def text_of(value: Any) -> str:
    """A missing text is an empty one, so that every row still gets its answer."""
    if type(value) is str:
        return value
    cell = plain(value)
    if isinstance(cell, (list, dict)):
        raise GlossaError(
            f"{str(cell)[:60]} is not a text. Give strings.",
            "data",
        )
    return "" if cell is None else str(cell)


def is_path(data: Data) -> bool:
    return isinstance(data, (str, os.PathLike))


def are_paths(data: Data) -> bool:
    return isinstance(data, list) and bool(data) and all(isinstance(item, os.PathLike) for item in data)


def is_in_rows(data: Data) -> bool:
    """Whether `rows_of` reads it. Files and the shapes of JSON are left to the library."""
    return not (is_path(data) or are_paths(data) or isinstance(data, Mapping))


def is_table(data: Data) -> bool:
    return any(hasattr(type(data), name) for name in ("columns", "features", "collect_schema"))


def items_of(data: Data) -> list[Any]:
    """The items of a list, an array, a series or any other iterable."""
    if isinstance(data, (str, bytes, Mapping)) or not isinstance(data, Iterable):
        raise GlossaError(
            f"{repr(data)[:60]} is not a list. Give a list, an array or a column's values.", "data"
        )
    if hasattr(data, "ravel") and getattr(data, "shape", ())[1:] == (1,):
        return items_of(data.ravel())
    if hasattr(data, "tolist"):
        return list(data.tolist())
    return list(data)


def rows_of(data: Data, wanted: Iterable[str] = ()) -> Iterator[Any]:
    """The rows of a table or a list. If a table has all the columns in `wanted`, the others are left out."""
    if (
        type(data) is tuple
        and len(data) == 2
        and not any(isinstance(part, (str, Mapping, tuple)) for part in data)
    ):
        data = Paired(*data)
    if isinstance(data, Rows):
        yield from data.rows
    elif isinstance(data, Paired):
        yield from _paired_rows(data)
    elif is_table(data):
        for columns in _batches(data, set(wanted)):
            for cells in zip(*columns.values(), strict=True):
                yield dict(zip(columns, map(plain, cells), strict=True))
    else:
        for item in map(plain, items_of(data)):
            yield item if isinstance(item, dict) else _row(item)


def hides_labels(table: Data) -> bool:
    """Whether a Hugging Face data set has -1 for every label, as the test parts of benchmarks do."""
    features = table.features if hasattr(type(table), "features") else None
    names = [name for name, feature in (features or {}).items() if hasattr(feature, "int2str")]
    return bool(names) and all(number == -1 for name in names for number in table[name])


def _row(item: Any) -> Row:
    if not isinstance(item, list):
        return {"text": text_of(item)}
    if len(item) != 2:
        raise GlossaError(
            f"{str(item)[:60]} is no row. Give texts, pairs of a text and its label, or dicts.", "data"
        )
    return _pair(*item)


def _pair(text: Any, answer: Any) -> Row:
    if isinstance(text, list):
        return {"tokens": text, "tags": answer}
    if isinstance(answer, dict):
        return {"text": text, **answer}
    return {"text": None if text is None else str(text), "label": answer}


def _paired_rows(data: Paired) -> Iterator[Row]:
    texts = list(rows_of(data.texts)) if is_table(data.texts) else items_of(data.texts)
    answers = list(rows_of(data.answers)) if is_table(data.answers) else items_of(data.answers)
    if len(texts) != len(answers):
        raise GlossaError(
            f"There are {len(texts):,} texts but {len(answers):,} labels. Give one for each.", "data"
        )
    for text, answer in zip(map(plain, texts), map(plain, answers), strict=True):
        if isinstance(text, dict):
            yield {**text, **(answer if isinstance(answer, dict) else {"label": answer})}
        else:
            yield _pair(text, answer)


def _batches(table: Data, wanted: set[str]) -> Iterator[dict[str, list[Any]]]:
    """A table's columns by name, whole or a part at a time."""

    def kept(names: Iterable[Any]) -> list[Any]:
        names = list(names)
        if len(set(map(str, names))) < len(names):
            raise GlossaError("Two columns have the same name. Rename or drop one.", "data")
        return (
            [name for name in names if str(name) in wanted]
            if {*map(str, names)} >= wanted != set()
            else names
        )

    if hasattr(type(table), "features"):
        namers = {name: _namer(feature) for name, feature in (table.features or {}).items()}
        for batch in table.with_format(None).iter(batch_size=4096):
            yield {name: list(map(namers.get(name, plain), batch[name])) for name in kept(batch)}
    elif hasattr(type(table), "column_names"):
        yield {name: table[name].to_pylist() for name in kept(table.column_names)}
    elif hasattr(type(table), "collect_schema"):
        yield table.lazy().select(kept(table.collect_schema().names())).collect().to_dict(as_series=False)
    elif hasattr(type(table), "iloc"):
        yield {str(name): table[name].tolist() for name in kept(table.columns)}
    else:
        raise GlossaError(
            f"This {type(table).__module__}.{type(table).__name__} cannot be read. Give a pandas or Polars frame, "
            "or use glossa.spark.",
            "data",
        )


def _namer(feature: Any) -> Callable[[Any], Any]:
    """Gives a Hugging Face column's numbered labels their names. It marks a missing one with -1."""
    if hasattr(feature, "int2str"):
        return lambda number: None if number is None or number < 0 else feature.names[number]
    if hasattr(feature, "feature"):
        name = _namer(feature.feature)
        return lambda numbers: [name(number) for number in numbers] if isinstance(numbers, list) else numbers
    return lambda value: value
