"""Seeded corpora that a model can only partly learn, so that every kind of mistake occurs."""

import random
from collections.abc import Sequence
from typing import Any

Row = dict[str, Any]


def _words(labels: Sequence[int], label_count: int, rng: random.Random) -> str:
    def word(label: int) -> str:
        source = label if rng.random() < 0.55 else (label + rng.randrange(4)) % label_count
        return f"w{source}x{rng.randrange(12)}"

    return " ".join(word(label) for label in labels for _ in range(3))


def texts(count: int, label_count: int, seed: int) -> list[Row]:
    """Texts with one label each. The labels are of unequal size."""
    rng = random.Random(seed)
    labels = rng.choices(range(label_count), [1 / (5 + label) for label in range(label_count)], k=count)
    return [{"text": _words([label], label_count, rng), "label": f"topic {label}"} for label in labels]


def multi_label_texts(count: int, label_count: int, seed: int) -> list[Row]:
    """Texts with one to three labels each."""
    rng = random.Random(seed)
    sets = [rng.sample(range(label_count), rng.randint(1, 3)) for _ in range(count)]
    return [{"text": _words(s, label_count, rng), "labels": [f"topic {label}" for label in s]} for s in sets]


def sentences(count: int, scheme: str, seed: int) -> list[Row]:
    """Sentences with spans in the scheme `iob1`, `iob2` or `bioes`, or with `plain` tags."""
    rng = random.Random(seed)
    types = ["PER", "LOC", "ORG", "O", "O", "O"]
    rows = []
    for _ in range(count):
        tokens: list[str] = []
        tags: list[str] = []
        for _ in range(rng.randint(1, 6)):
            kind, length = rng.choice(types), rng.randint(1, 3)
            tokens += [f"{kind if rng.random() < 0.85 else rng.choice(types)}{rng.randrange(300)}"] * length
            tags += _tags(kind, length, scheme, follows_twin=bool(tags) and tags[-1].endswith(kind))
        rows.append({"tokens": tokens, "tags": tags})
    return rows


def _tags(kind: str, length: int, scheme: str, follows_twin: bool) -> list[str]:
    if scheme == "plain":
        return [kind.replace("O", "W")] * length
    if kind == "O":
        return ["O"] * length
    if scheme == "bioes":
        prefixes = "S" if length == 1 else "B" + "I" * (length - 2) + "E"
    else:
        prefixes = ("B" if scheme == "iob2" or follows_twin else "I") + "I" * (length - 1)
    return [f"{prefix}-{kind}" for prefix in prefixes]
