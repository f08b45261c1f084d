"""The two servers, which are the `glossa` command in a process of its own."""

import atexit
import html
import os
from typing import Any

from ._errors import GlossaError
from ._model import Model
from ._rows import Data
from ._staging import Staging


class Server:
    """A running server. It stops at `stop`, at the end of a `with` block, or when Python exits."""

    url: str

    def __init__(self, staging: Staging, command: str, arguments: list[str], settings: dict[str, Any]):
        # These two take longer to import than all the rest of the package.
        import subprocess
        from importlib import metadata

        executable = next(
            file.locate() for file in metadata.files("glossa") or [] if file.match("bin/glossa")
        )
        self._staging = staging
        self._log = staging.path("log")
        with open(self._log, "wb") as log:
            words = [str(executable), command, *_flags(settings), "--", *arguments]
            self._process = subprocess.Popen(
                words, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=log, text=True
            )
        atexit.register(self.stop)
        try:
            self.url = self._process.stdout.readline().strip() if self._process.stdout else ""
            if not self.url:
                kind = "option" if self._process.wait() == 2 else "system"
                raise GlossaError(self.log.rpartition("error: ")[2].strip(), kind)
        except BaseException:
            self.stop()
            raise

    @property
    def log(self) -> str:
        """Its notes and warnings so far."""
        with open(self._log, encoding="utf-8") as file:
            return self._staging.reworded(file.read())

    def wait(self) -> None:
        """Serves until Ctrl-C."""
        self._process.wait()

    def stop(self) -> None:
        """Finishes the requests in hand, and ends the server."""
        atexit.unregister(self.stop)
        with self._process:
            self._process.terminate()
        self._staging.remove()

    def __enter__(self) -> "Server":  # noqa: PYI034 (Python 3.10 has no Self)
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    def __repr__(self) -> str:
        return f"<glossa.Server at {self.url}>"

    def _repr_html_(self) -> str:
        return '<a href="{0}" target="_blank">{0}</a>'.format(html.escape(self.url))


def serve(models: Model | str | os.PathLike[str] | dict[str, Any], /, **settings: Any) -> Server:
    """Answers texts over HTTP with one model, or with several by name."""
    staging = Staging()
    named = models if isinstance(models, dict) else {"": models}
    arguments = []
    for number, (name, model) in enumerate(named.items()):
        path = staging.staged(f"model{number or ''}", model)
        arguments.append(f"{name}={path}" if name else str(path))
    return Server(staging, "serve", arguments, staging.request("serve", settings))


def label(data: Data, output: str | os.PathLike[str], **settings: Any) -> Server:
    """Serves a page on which to label the texts that teach a model most. Each answer is added to `output`."""
    staging = Staging()
    request = staging.request("label", {"data": data, "output": output, **settings})
    paths = request.pop("data")
    return Server(staging, "label", paths if isinstance(paths, list) else [paths], request)


def _flags(settings: dict[str, Any]) -> list[str]:
    flags = []
    for key, value in settings.items():
        flag = "--" + key.replace("_", "-")
        if key == "header":
            value = "yes" if value else "no"
        if isinstance(value, bool):
            flags += [flag] * value
        elif isinstance(value, dict):
            flags += [f"{flag}={old}={new}" for old, new in value.items()]
        else:
            flags += [f"{flag}={item}" for item in (value if isinstance(value, list) else [value])]
    return flags
