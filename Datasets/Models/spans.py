"""Sentences with the spans of their names."""

from dataclasses import dataclass

from workshop import Row

Span = tuple[int, int, str]


@dataclass
class Example:
    tokens: list[str]
    spans: list[Span]

    @classmethod
    def of(cls, row: Row) -> "Example":
        spans: list[Span] = []
        for index, tag in enumerate(row["tags"]):
            if tag.startswith("I-") and spans and spans[-1][1:] == (index, tag[2:]):
                spans[-1] = (spans[-1][0], index + 1, tag[2:])
            elif tag != "O":
                spans.append((index, index + 1, tag[2:]))
        return cls(row["tokens"], spans)

    @classmethod
    def answered(cls, tokens: list[str], answer: Row) -> "Example":
        """What `glossa predict` found, on tokens that may be in another letter case than those that it read."""
        return cls.of({"tokens": tokens, "tags": [token["tag"] for token in answer["tokens"]]})

    @property
    def row(self) -> Row:
        tags = ["O"] * len(self.tokens)
        for start, end, label in self.spans:
            tags[start:end] = [f"B-{label}"] + [f"I-{label}"] * (end - start - 1)
        return {"tokens": self.tokens, "tags": tags}

    def name(self, start: int, end: int) -> str:
        return " ".join(self.tokens[start:end]).lower()
