"""What workflows return: their JSON, whose keys are also attributes."""

import html
from typing import Any


class Record(dict[str, Any]):
    """A JSON object. `record.label` is `record["label"]`."""

    __slots__ = ()

    def __getattr__(self, key: str) -> Any:
        try:
            return _wrapped(self[key], key)
        except KeyError:
            raise AttributeError(
                f"This {type(self).__name__} has no {key!r}. It has {', '.join(self)}."
            ) from None

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self]

    @property
    def json(self) -> dict[str, Any]:
        """The same as a plain dictionary."""
        return dict(self)


class Span(Record):
    """A name or a slot: `text[span.start : span.end]`."""

    __slots__ = ()
    text: str
    start: int
    end: int
    label: str
    probability: float


class Token(Record):
    """A word, with a tagger's `tag` or a lemmatizer's `lemma`."""

    __slots__ = ()
    text: str
    start: int
    end: int
    tag: str
    lemma: str
    probability: float


class Prediction(Record):
    """What a model says of one text. Its kind decides which of these there are."""

    __slots__ = ()
    label: str | None
    """A classifier's or an assistant's best label, or None if it abstains."""
    probability: float
    probabilities: dict[str, float]
    score: float
    """The expected value of ordered labels."""
    tokens: list[Token]
    spans: list[Span]

    @property
    def labels(self) -> list[str]:
        """Every label that the text is given, whether the classifier gives one or several."""
        return list(self["labels"]) if "labels" in self else [self.label] if self.label is not None else []


class Result(Record):
    """A workflow's findings. It prints as words for people, and a notebook shows its report."""

    summary: str = ""
    html: str | None = None
    """The report, as a whole page that works offline."""

    def __repr__(self) -> str:
        return self.summary or super().__repr__()

    def _repr_html_(self) -> str | None:
        if self.html is None:
            return None
        # In a frame of its own, the page's styles and scripts cannot reach the notebook.
        return (
            f'<iframe sandbox="allow-scripts" title="Report" srcdoc="{html.escape(self.html)}" '
            'style="width: 100%; height: 720px; border: 0"></iframe>'
        )


def _wrapped(value: Any, key: str) -> Any:
    if isinstance(value, dict):
        return {"spans": Span, "entities": Span, "tokens": Token}.get(key, Record)(value)
    if isinstance(value, list) and value and isinstance(value[0], dict):
        return [_wrapped(item, key) for item in value]
    return value
