"""A class for each common word, so that a small model knows something of words that its training data lacks.

A word's pretrained vectors, in lower case and with a capital, predict how it is tagged in each of those forms: ridge
regression learns that from the words that tagged text has. k-means then groups the words whose predictions agree.
The classes become a gazetteer, which a tagger or a lemmatizer holds and sees as features.
"""

import importlib
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from workshop import Workshop

CREDIT = "Explosion's word vectors (CC0)"
PENALTY = 3.0

numpy: Any = importlib.import_module("numpy")
Matrix = Any


@dataclass(frozen=True)
class Evidence:
    """Tagged tokens to learn from, and how much their tags count when words are grouped."""

    tokens: Sequence[tuple[str, str]]
    weight: float = 1


@cache
def pretrained() -> tuple[dict[str, int], Matrix]:
    """The row of each spelling, commonest first, and the vectors. They come in spaCy's large English package."""
    package = importlib.import_module("en_core_web_lg")
    folder = next(Path(str(package.__file__)).parent.glob("*/vocab"))
    vocabulary = importlib.import_module("spacy.vocab").Vocab().from_disk(folder)
    # Of the spellings that share a row, the first is its own.
    spellings: dict[int, str] = {}
    for key, row in vocabulary.vectors.key2row.items():
        spellings.setdefault(row, vocabulary.strings[key])
    return {spelling: row for row, spelling in sorted(spellings.items())}, vocabulary.vectors.data


def common_words(count: int | None = None) -> list[str]:
    """The words that have vectors, in lower case."""
    latin = (word for word in pretrained()[0] if word.isalpha() and max(word) < "\u0250" and len(word) < 20)
    return list(dict.fromkeys(map(str.lower, latin)))[:count]


def described(words: list[str]) -> Matrix:
    """Each word's two vectors, and the ranks of its three spellings."""
    ranks, vectors = pretrained()
    rare = len(vectors)
    rows = numpy.array(
        [[ranks.get(case(w), rare) for case in (str.lower, str.title, str.upper)] for w in words]
    )

    def unit(places: Matrix) -> Matrix:
        found = vectors[numpy.minimum(places, rare - 1)] * (places < rare)[:, None]
        return found / (numpy.linalg.norm(found, axis=1, keepdims=True) + 1e-9)

    logs = numpy.log(rows + 10.0)
    ratios = [numpy.tanh(logs[:, [a]] - logs[:, [b]]) for a, b in ((0, 1), (0, 2), (1, 2))]
    columns = [unit(rows[:, 0]), unit(rows[:, 1:].min(axis=1)), logs / 5, rows == rare, *ratios]
    return numpy.hstack([*columns, numpy.ones((len(words), 1))], dtype=numpy.float32)


def predicted(words: list[str], features: Matrix, evidence: Evidence) -> Matrix:
    """For every word, the share of its tokens that each tag would get."""
    tags = sorted({tag for _, tag in evidence.tokens})
    places = {word: place for place, word in enumerate(words)}
    seen: defaultdict[int, Counter[str]] = defaultdict(Counter)
    for token, tag in evidence.tokens:
        if token.lower() in places:
            seen[places[token.lower()]][tag] += 1
    counts = numpy.array([[found[tag] for tag in tags] for found in seen.values()], dtype=numpy.float32)
    totals = numpy.array([[found.total()] for found in seen.values()], dtype=numpy.float32)
    known = features[list(seen)]
    gram = known.T @ known + PENALTY * numpy.eye(known.shape[1], dtype=numpy.float32)
    shares = features @ numpy.linalg.solve(gram, known.T @ (counts / totals))
    return evidence.weight * shares.clip(0, 1)


def clusters(points: Matrix, count: int) -> list[int]:
    centres = points[numpy.random.default_rng(0).choice(len(points), count, replace=False)]
    for _ in range(25):
        nearest = (points @ centres.T - (centres**2).sum(axis=1) / 2).argmax(axis=1)
        sizes = numpy.bincount(nearest, minlength=count)[:, None]
        sums = numpy.stack([numpy.bincount(nearest, column, count) for column in points.T], axis=1)
        centres = numpy.where(sizes > 0, sums / numpy.maximum(sizes, 1), centres).astype(numpy.float32)
    return list(map(int, nearest))


def gazetteer(
    shop: Workshop, name: str, words: list[str], evidence: list[Evidence], class_count: int
) -> Path:
    features = described(words)
    points = numpy.hstack([predicted(words, features, kind) for kind in evidence])
    rows = (
        {"text": word, "label": f"c{number}"} for word, number in zip(words, clusters(points, class_count))
    )
    return shop.train("gazetteer", shop.write_rows(name, rows), "--ignore-case")
