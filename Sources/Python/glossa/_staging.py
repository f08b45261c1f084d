"""Workflows read and write files, so what is in memory passes through a private folder for the length of a call."""

import json
import os
import re
import tempfile
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from ._keywords import by_key, setting
from ._monitor import warn
from ._rows import Data, are_paths, hides_labels, is_path, is_table, plain, rows_of, text_of

# The settings that name examples or texts, and those that name a model.
_DATA = {"data", "input", "test", "validation", "unlabeled", "labeled", "reference", "texts"}
_MODELS = {
    "model",
    "old",
    "new",
    "like",
    "include",
    "classifier",
    "tagger",
    "lemmatizer",
    "gazetteer",
    "embedding",
}
_PARTS = ("train", "validation", "dev", "test")


class Staging:
    """A folder that only this user can read, which is made when it is first needed."""

    def __init__(self) -> None:
        self._folder: tempfile.TemporaryDirectory[str] | None = None

    def __enter__(self) -> "Staging":  # noqa: PYI034 (Python 3.10 has no Self)
        return self

    def __exit__(self, *_: object) -> None:
        self.remove()

    def remove(self) -> None:
        if self._folder:
            self._folder.cleanup()

    def path(self, name: str) -> str:
        self._folder = self._folder or tempfile.TemporaryDirectory(
            prefix="glossa-", ignore_cleanup_errors=True
        )
        return os.path.join(self._folder.name, name)

    def holds(self, path: str | None) -> bool:
        return bool(self._folder and path and path.startswith(self._folder.name))

    def reworded(self, text: str) -> str:
        """Calls each staged file by its setting's name, and a line of it by the row's position: `data[16]`."""
        if not self._folder or os.path.basename(self._folder.name) not in text:
            return text
        # A report shortens paths to their last two parts.
        parent, name = map(re.escape, os.path.split(self._folder.name))
        place = f"(?:{parent}/)?{name}" + r"/(\w+(?:/\w+)?)(?:\.(\w+))?(?::(\d+))?"
        return re.sub(
            place, lambda at: f"{at[1]}[{int(at[3]) - 1}]" if at[2] == "jsonl" and at[3] else at[1], text
        )

    def reword_file(self, path: str) -> None:
        """The same in a file that a workflow has written."""
        if self._folder and os.path.isfile(path):
            text = Path(path).read_bytes().decode()
            if (reworded := self.reworded(text)) != text:
                Path(path).write_bytes(reworded.encode())

    def request(self, workflow: str, keywords: Mapping[str, Any]) -> dict[str, Any]:
        """The keywords as a JSON request has them, with a path for each model and each piece of data."""
        given = by_key(keywords)
        request = {key: setting(value) for key, value in given.items() if not self._is_staged(workflow, key)}
        wanted = self._columns(request) if workflow == "train classifier" else []
        for key in given.keys() - request.keys():
            request[key] = self.staged(key, given[key], wanted)
        return request

    @staticmethod
    def _is_staged(workflow: str, key: str) -> bool:
        if key == "texts":
            return workflow == "import"
        return key in _DATA or key in _MODELS or key in ("label_names", "output", "report")

    @staticmethod
    def _columns(request: dict[str, Any]) -> list[str]:
        """The only columns that training reads, if it is told both the text's and the label's."""
        if not {"text_column", "label_column"} <= request.keys():
            return []
        values = [request.get(f"{name}_column", []) for name in ("text", "label", "id", "group")]
        return [str(name) for value in values for name in (value if isinstance(value, list) else [value])]

    def staged(self, key: str, value: Any, wanted: Iterable[str] = ()) -> str | list[str]:
        """The path of a model or of some data, which is written under the name `key` if it is in memory."""
        if is_path(value):
            return str(os.path.expanduser(value))
        if are_paths(value):
            return [os.path.expanduser(item) for item in value]
        if hasattr(type(value), "save"):
            value.save(path := self.path(f"{key}.glossa"))
            return path
        if key == "label_names":
            pairs = value.items() if isinstance(value, Mapping) else ((name, "") for name in value)
            lines = ("\t".join(" ".join(text_of(cell).split()) for cell in pair).rstrip() for pair in pairs)
            return self._written(f"{key}.txt", lines)
        return self._data(key, value, wanted)

    def _data(self, name: str, data: Data, wanted: Iterable[str]) -> str:
        if isinstance(data, Mapping) and "train" in data and is_table(data["train"]):
            os.mkdir(folder := self.path(name))
            for part in _PARTS:
                if part in data and part != "train" and hides_labels(data[part]):
                    warn("missing_label", f"{name}/{part} has no labels, so it is left out.")
                elif part in data:
                    self._data(f"{name}/{part}", data[part], wanted)
            return folder
        if isinstance(data, Mapping):
            return self._written(f"{name}.json", [json.dumps(plain(data))])
        # A row that is left out keeps its line, so that the later ones keep their numbers.
        encode = json.JSONEncoder().encode
        lines = ("" if row is None else encode(row) for row in rows_of(data, wanted))
        return self._written(f"{name}.jsonl", lines)

    def _written(self, name: str, lines: Iterable[str]) -> str:
        with open(
            path := self.path(name), "w", encoding="utf-8", errors="replace", buffering=1 << 20
        ) as file:
            file.writelines(line + "\n" for line in lines)
        return path
