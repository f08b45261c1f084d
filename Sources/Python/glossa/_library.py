"""The C interface of glossa.h. ctypes releases the GIL for the length of every call."""

import ctypes
import os
import sys
from collections.abc import Callable
from ctypes import POINTER, c_bool, c_char_p, c_double, c_size_t, c_void_p
from typing import Any

from ._errors import GateError, GlossaError

ProgressHandler = ctypes.CFUNCTYPE(None, c_void_p, c_char_p, c_double)
NoticeHandler = ctypes.CFUNCTYPE(None, c_void_p, c_char_p, c_char_p)

_ERROR = POINTER(c_void_p)
# Each function's result, and then its arguments.
_SIGNATURES: dict[str, tuple[Any, ...]] = {
    "version": (c_char_p,),
    "model_load": (c_void_p, c_char_p, _ERROR),
    "model_load_bytes": (c_void_p, c_char_p, c_size_t, _ERROR),
    "model_describe": (c_void_p, c_void_p, _ERROR),
    "model_save": (c_bool, c_void_p, c_char_p, _ERROR),
    "model_free": (None, c_void_p),
    "predict_batch": (
        *(c_void_p, c_void_p, POINTER(c_char_p), POINTER(c_size_t)),
        *(c_size_t, c_char_p, c_void_p, _ERROR),
    ),
    "run": (c_void_p, c_char_p, c_void_p, _ERROR),
    "result_count": (c_size_t, c_void_p),
    "result_json": (c_char_p, c_void_p, c_size_t),
    "result_summary": (c_char_p, c_void_p),
    "result_free": (None, c_void_p),
    "monitor_new": (c_void_p, ProgressHandler, NoticeHandler, c_void_p),
    "monitor_cancel": (None, c_void_p),
    "monitor_free": (None, c_void_p),
    "error_kind": (c_char_p, c_void_p),
    "error_message": (c_char_p, c_void_p),
    "error_file": (c_char_p, c_void_p),
    "error_line": (c_size_t, c_void_p),
    "error_free": (None, c_void_p),
}

c = ctypes.CDLL(
    os.path.join(os.path.dirname(__file__), "libglossa.dylib" if sys.platform == "darwin" else "libglossa.so")
)
for _name, (_result, *_arguments) in _SIGNATURES.items():
    _function = getattr(c, f"glossa_{_name}")
    _function.restype = _result
    _function.argtypes = _arguments


class Handle:
    """One of the library's objects, which is freed with this one. ctypes passes it as its address."""

    def __init__(self, address: int, free: Callable[[c_void_p], None]):
        self._as_parameter_ = c_void_p(address)
        self._free = free

    def __del__(self) -> None:
        self._free(self._as_parameter_)


def version() -> str:
    return str(c.glossa_version().decode())


def call(function: Callable[..., Any], *arguments: object) -> Any:
    """Calls a function whose last argument is its error, and raises that."""
    error = c_void_p()
    value = function(*arguments, ctypes.byref(error))
    if not error:
        return value
    kind = c.glossa_error_kind(error).decode()
    message = c.glossa_error_message(error).decode()
    file = c.glossa_error_file(error)
    line = c.glossa_error_line(error)
    c.glossa_error_free(error)
    raise (GateError if kind == "gate" else GlossaError)(message, kind, file and file.decode(), line or None)


def result_of(function: Callable[..., Any], *arguments: object) -> tuple[str, str]:
    """Calls a function that returns a result. Gives its objects as one JSON array, and its summary."""
    result = Handle(call(function, *arguments), c.glossa_result_free)
    line, address = c.glossa_result_json, result._as_parameter_
    lines = [line(address, index) for index in range(c.glossa_result_count(result))]
    return f"[{b','.join(lines).decode()}]", c.glossa_result_summary(result).decode()


def c_path(path: str | os.PathLike[str]) -> bytes:
    encoded = os.fsencode(os.path.expanduser(path))
    if b"\0" in encoded:
        raise GlossaError(f"{os.fspath(path)!r} is no path, since it has a null character.")
    return encoded
