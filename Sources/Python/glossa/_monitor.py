"""Long calls: they run on a thread of their own, so that the caller's can show progress and hear Ctrl-C."""

import logging
import os
import queue
import sys
import threading
import time
import warnings
from collections.abc import Callable
from typing import TypeAlias, TypeVar

from ._errors import GlossaWarning
from ._library import Handle, NoticeHandler, ProgressHandler, c

Value = TypeVar("Value")

# Whether to show a line of progress, or a function of the stage and its fraction. None shows it to people only.
Progress: TypeAlias = bool | Callable[[str, float], object] | None


class ProgressLine:
    """One line on standard error, which only work that lasts gets."""

    def __init__(self) -> None:
        self._due = time.monotonic() + 0.5
        self._width = 0

    def __call__(self, stage: str, fraction: float) -> None:
        if time.monotonic() >= self._due:
            self._due = time.monotonic() + 0.1
            self._write(f"{stage} {fraction:.0%}" if fraction else stage)

    def clear(self) -> None:
        if self._width:
            self._write("")

    def _write(self, text: str) -> None:
        print(f"\r{text:<{self._width}}", end="" if text else "\r", file=sys.stderr, flush=True)
        self._width = len(text)


def warn(kind: str, message: str) -> None:
    """Warns at the line that called into this package."""
    level, frame = 1, sys._getframe()
    while frame.f_back and frame.f_code.co_filename.startswith(os.path.dirname(__file__) + os.sep):
        level, frame = level + 1, frame.f_back
    warnings.warn(GlossaWarning(message, kind), stacklevel=level)


def monitored(
    work: Callable[[Handle], Value], progress: Progress, reword: Callable[[str], str] = str
) -> Value:
    """Runs `work` with a monitor. Whatever is raised on this thread meanwhile stops it, and is raised once it has."""
    if progress is None:
        progress = "ipykernel" in sys.modules or (sys.stderr is not None and sys.stderr.isatty())
    line = ProgressLine()
    show = progress if callable(progress) else line
    # What this thread is to do next. None ends the wait.
    events: queue.SimpleQueue[Callable[[], object] | None] = queue.SimpleQueue()

    def tell(kind: bytes | None, message: bytes) -> None:
        line.clear()
        text = reword(message.decode())
        # In a file, labels that are numbers may have lost their names. In Python they are usual.
        if kind is None or kind == b"numbered_labels":
            logging.getLogger("glossa").info("%s", text)
        else:
            warn(kind.decode(), text)

    def on_progress(_: object, stage: bytes, fraction: float) -> None:
        events.put(lambda: show(stage.decode(), fraction))

    def on_notice(_: object, kind: bytes | None, message: bytes) -> None:
        events.put(lambda: tell(kind, message))

    handlers = (
        ProgressHandler() if progress is False else ProgressHandler(on_progress),
        NoticeHandler(on_notice),
    )
    monitor = Handle(c.glossa_monitor_new(*handlers, None), c.glossa_monitor_free)
    values: list[Value] = []
    errors: list[Exception] = []

    # The thread holds the handlers, since a second Ctrl-C leaves it running.
    def run(*_held: object) -> None:
        try:
            values.append(work(monitor))
        except Exception as error:  # noqa: BLE001 (it is raised again below)
            errors.append(error)
        finally:
            events.put(None)

    worker = threading.Thread(target=run, args=handlers, name="glossa", daemon=True)
    worker.start()
    try:
        while event := _next(events):
            event()
    except BaseException:
        c.glossa_monitor_cancel(monitor)
        raise
    finally:
        line.clear()
        worker.join()
    if errors:
        raise errors.pop()
    return values.pop()


def _next(events: "queue.SimpleQueue[Value]") -> Value:
    # A signal that reaches another thread does not end a wait, so none lasts long.
    while True:
        try:
            return events.get(timeout=0.1)
        except queue.Empty:
            continue
