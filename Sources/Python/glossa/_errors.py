"""What Glossa raises, and what it warns with."""


class GlossaError(Exception):
    """Why something could not be done: the problem, where it is, and the way out.

    `kind` says what is at fault: "data", "model", "option" or "system". `file` and `line` give the place, if it is
    in a file.
    """

    def __init__(self, message: str, kind: str = "option", file: str | None = None, line: int | None = None):
        super().__init__(message)
        self.kind = kind
        self.file = file
        self.line = line


class GateError(GlossaError):
    """A result missed what `require`, `fail_on_regression` or `require_stable` asked of it."""


class GlossaWarning(UserWarning):
    """Something that may make a result other than you expect. `kind` is a stable name, such as "missing_label"."""

    def __init__(self, message: str, kind: str = ""):
        super().__init__(message)
        self.kind = kind
