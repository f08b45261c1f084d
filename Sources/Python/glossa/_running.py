"""Runs a workflow on keywords."""

import json
from pathlib import Path
from typing import Any

from ._errors import GlossaError
from ._library import c, result_of
from ._monitor import Progress, monitored
from ._records import Result
from ._rows import Data, Paired, is_path
from ._staging import Staging

_WITH_ROWS = {"predict", "analyze", "search", "tokenize", "embed"}
_WITH_REPORTS = {"train", "evaluate", "compare", "drift", "discover"}


def run(workflow: str, /, **settings: Any) -> Result:
    """Runs any workflow by its command's name, such as "train classifier".

    The result is the JSON that the command prints. One that answers texts has them under `rows`.
    """
    with Staging() as staging:
        return run_in(staging, workflow, settings)


def run_in(staging: Staging, workflow: str, settings: dict[str, Any]) -> Result:
    progress: Progress = settings.pop("progress", None)
    request = staging.request(workflow, settings)
    if workflow.partition(" ")[0] in _WITH_REPORTS:
        request.setdefault("report", staging.path("report.html"))
    text = json.dumps({**request, "workflow": workflow}).encode()
    try:
        array, summary = monitored(
            lambda monitor: result_of(c.glossa_run, text, monitor), progress, staging.reworded
        )
    except GlossaError as error:
        error.args = (staging.reworded(str(error)),)
        if staging.holds(error.file):
            error.file = error.line = None
        raise error.with_traceback(None) from None
    finally:
        for key in request.keys() & {"report", "errors", "changes"}:
            staging.reword_file(str(request[key]))
    objects = json.loads(staging.reworded(array))
    result = Result({"rows": objects} if workflow in _WITH_ROWS else objects[0])
    result.summary = staging.reworded(summary)
    if (report := Path(request.get("report", ""))).suffix.lower() == ".html" and report.is_file():
        result.html = report.read_text(encoding="utf-8")
    return result


def paired(data: Data, answers: Data) -> Data:
    """`data` with the labels or tags that came beside it, if any did."""
    if answers is None:
        return data
    if is_path(data):
        raise GlossaError(
            "A file holds its own labels. To keep only some, pass `keep_labels`; for several files, a list of Paths."
        )
    if isinstance(answers, str):
        raise GlossaError(f"To name the labels' column, pass `label={answers!r}`.")
    return Paired(data, answers)
