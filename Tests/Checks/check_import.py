"""Compares imported models with `transformers`: tiny ones of every family and task, and two from the hub.

Downloads 700 MB of models. Usage: check_import.py GLOSSA
"""

import csv
import re
import sys
import tempfile
from pathlib import Path
from typing import Any

from conda_forge import restart_with_torch
from runner import DATASETS, Runner

restart_with_torch()

import torch
from tiny_transformers import load_tokenizer, save_tiny_model
from transformers import AutoModelForSequenceClassification, AutoModelForTokenClassification, AutoTokenizer

# Each family, and the model whose tokenizer it is given.
FAMILIES = {
    "bert": "sentence-transformers/all-MiniLM-L6-v2",
    "distilbert": "sentence-transformers/all-MiniLM-L6-v2",
    "mpnet": "sentence-transformers/all-mpnet-base-v2",
    "roberta": "FacebookAI/roberta-base",
    "xlm-roberta": "FacebookAI/xlm-roberta-base",
}
CLASSIFIER = "distilbert/distilbert-base-uncased-finetuned-sst-2-english"
TAGGER = "dslim/bert-base-NER"
# Weights are kept in 16 bits.
LARGEST_GAP = 0.005


def gap(model: Any, expected: Any, label: str, probability: float) -> float:
    """How far a probability is from the reference's. A label other than its best counts unless the two tie."""
    column = list(model.config.id2label.values()).index(label)
    return max(abs(float(expected[column]) - probability), float(expected.max() - expected[column]))


def classifier_gap(glossa: Runner, model: Any, tokenizer: Any, texts: list[str]) -> float:
    glossa.write("texts.jsonl", [{"text": text} for text in texts])
    gaps = []
    for text, row in zip(texts, glossa("predict", "m.glossa", "--input", "texts.jsonl"), strict=True):
        scores = model(torch.tensor([tokenizer.encode(text).ids])).logits[0]
        is_multi_label = model.config.problem_type == "multi_label_classification"
        expected = scores.sigmoid() if is_multi_label else scores.softmax(dim=0)
        gaps.append(gap(model, expected, *max(row["probabilities"].items(), key=lambda item: item[1])))
    return max(gaps)


def tagger_gap(glossa: Runner, model: Any, tokenizer: Any, sentences: list[list[str]]) -> float:
    glossa.write("texts.jsonl", [{"text": " ".join(words)} for words in sentences])
    rows = glossa("predict", "m.glossa", "--input", "texts.jsonl", "--pretokenized")
    gaps = []
    for words, row in zip(sentences, rows, strict=True):
        # RoBERTa is taught to tag words that each have a space before them.
        spaced = [" " + word for word in words] if model.config.model_type == "roberta" else words
        encoding = tokenizer.encode(spaced, is_pretokenized=True)
        expected = model(torch.tensor([encoding.ids])).logits[0].softmax(dim=1)
        for index, token in enumerate(row["tokens"]):
            gaps.append(
                gap(model, expected[encoding.word_ids.index(index)], token["tag"], token["probability"])
            )
    return max(gaps)


def check(glossa: Runner, title: str, source: str, model: Any, tokenizer: Any, texts: list[str]) -> None:
    if glossa("import", source, "-o", "m.glossa")[0]["kind"] == "tagger":
        largest = tagger_gap(glossa, model, tokenizer, [re.findall(r"\w+|\S", text) for text in texts])
    else:
        largest = classifier_gap(glossa, model, tokenizer, texts)
    print(
        f"{title}: the same labels on {len(texts)} texts, and probabilities within {largest:.5f}.", flush=True
    )
    if not largest <= LARGEST_GAP:
        sys.exit(f"They should be within {LARGEST_GAP}.")


def main(glossa: Runner) -> None:
    with (DATASETS / "reviews.csv").open() as file:
        reviews = [row["text"] for row in csv.DictReader(file)][:100]
    products = re.sub(r"\[(.*?)\]\(.*?\)", r"\1", (DATASETS / "products.txt").read_text()).splitlines()[:100]
    tags = dict(enumerate(["O", "B-X", "I-X", "B-Y", "I-Y"]))
    tasks = {
        "one label": (AutoModelForSequenceClassification, None),
        "several labels": (AutoModelForSequenceClassification, "multi_label_classification"),
        "tagger": (AutoModelForTokenClassification, None),
    }
    tiny = glossa.folder / "tiny"
    for family, tokenizer_of in FAMILIES.items():
        for task, (auto_class, problem) in tasks.items():
            model = save_tiny_model(
                tiny, auto_class, family, tokenizer_of, id2label=tags, problem_type=problem
            )
            check(
                glossa, f"{family}, {task}", "tiny", model, load_tokenizer(tiny / "tokenizer.json"), products
            )
    for name, auto_class, texts in [
        (CLASSIFIER, AutoModelForSequenceClassification, reviews),
        (TAGGER, AutoModelForTokenClassification, products),
    ]:
        tokenizer = AutoTokenizer.from_pretrained(name).backend_tokenizer
        check(glossa, name, name, auto_class.from_pretrained(name).eval(), tokenizer, texts)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch, torch.no_grad():
        main(Runner(Path(sys.argv[1]).resolve(), Path(scratch)))
