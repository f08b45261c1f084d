"""Exports every kind of classifier to Core ML, and runs each export from Apple's specification.

On 1,000 texts, an export must give Glossa's labels, and its probabilities within 0.001.
Usage: check_coreml.py GLOSSA
"""

import csv
import itertools
import json
import sys
import tempfile
import unicodedata
from collections import Counter
from pathlib import Path

import coreml_reference
from coremltools.models.utils import load_spec
from runner import DATASETS, Runner
from varied_texts import varied_texts

TOLERANCE = 0.001
NEWS, REVIEWS = str(DATASETS / "news.jsonl"), str(DATASETS / "reviews.csv")
METADATA = ["--author", "Zoë", "--description", "A check", "--model-version", "2.1", "--license", "MIT"]
RECIPES = {
    "auto": [NEWS],
    "two labels": [REVIEWS],
    "maxent": [NEWS, "--algorithm", "maxent"],
    "naive Bayes": [NEWS, "--algorithm", "naive-bayes"],
    "mlp": [NEWS, "--algorithm", "mlp", "--hidden-layers", "24,12"],
    "several labels": ["several.jsonl"],
    "word counts": [REVIEWS, "--preset", "word-counts"],
}


def word_counts(text: str) -> dict[str, int]:
    """What an app computes for a word-counts model, with nothing of Glossa."""
    lowered = unicodedata.normalize("NFC", "".join(character.lower() for character in text))
    runs = itertools.groupby(lowered, lambda character: unicodedata.category(character)[0] in "LMN")
    return Counter("".join(run) for is_word, run in runs if is_word)


def check(glossa: Runner, name: str, texts: list[str]) -> None:
    glossa("train", "classifier", *RECIPES[name], *METADATA, "-o", "model.glossa")
    glossa("export", "model.glossa", "-o", "model.mlmodel")
    specification = load_spec(str(glossa.folder / "model.mlmodel"))
    size = specification.ByteSize()
    specification.DiscardUnknownFields()
    if specification.ByteSize() != size:
        sys.exit(f"{name}: the export has fields that Apple's definitions lack.")
    facts = specification.description.metadata
    if [facts.author, facts.shortDescription, facts.versionString, facts.license] != METADATA[1::2]:
        sys.exit(f"{name}: the metadata is {facts}.")

    if name == "word counts":
        inputs = [word_counts(text) for text in texts]
    else:
        inputs = [
            row["features"] for row in glossa("tokenize", "--model", "model.glossa", "--input", "texts.jsonl")
        ]
    model, gap = coreml_reference.load(specification), 0.0
    predictions = glossa("predict", "model.glossa", "--input", "texts.jsonl")
    for text, features, expected in zip(texts, inputs, predictions, strict=True):
        actual = model({"features": features})
        if actual["label"] != expected["label"]:
            sys.exit(f"{name}: {text!r} is {actual['label']}, not {expected['label']}.")
        for label, probability in expected["probabilities"].items():
            difference = abs(actual["probabilities"][label] - probability)
            if not difference <= TOLERANCE:
                sys.exit(f"{name}: the probability of {label} for {text!r} is off by {difference}.")
            gap = max(gap, difference)
    print(f"{name}: the same {len(texts)} labels, and probabilities within {gap:.1e}.")


def main(executable: Path) -> None:
    news = [json.loads(line) for line in Path(NEWS).read_text().splitlines()]
    with open(REVIEWS, newline="") as file:
        reviews = [row["text"] for row in csv.DictReader(file)]
    texts = [row["text"] for row in news[:250]] + reviews[:450]
    texts += varied_texts(1000 - len(texts))
    pairs = list(zip(news, news[37:] + news[:37], strict=True))
    with tempfile.TemporaryDirectory() as folder:
        glossa = Runner(executable, Path(folder))
        glossa.write("texts.jsonl", [{"text": text} for text in texts])
        glossa.write(
            "several.jsonl",
            [
                {"text": f"{a['text']} {b['text']}", "labels": sorted({a["label"], b["label"]})}
                for a, b in pairs
            ],
        )
        for name in RECIPES:
            check(glossa, name, texts)


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
