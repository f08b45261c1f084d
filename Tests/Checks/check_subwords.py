"""Compares the BPE and Unigram encoders, and E5's prefix, with `tokenizers` and `transformers`.

Ids must be identical on 1,000 texts each of English, German, Spanish, Chinese and emoji, and vectors of a sample
close. Downloads 2.6 GB of models. Usage: check_subwords.py GLOSSA [NAME...]
"""

import sys
import tempfile
from pathlib import Path

from conda_forge import restart_with_torch
from multilingual_texts import WORDS, multilingual_texts
from runner import Runner

restart_with_torch()

import torch
from huggingface_hub import hf_hub_download
from tiny_transformers import load_tokenizer, save_tiny_model
from transformers import AutoModel

MODELS = [
    "distilbert/distilroberta-base",
    "FacebookAI/roberta-base",
    "FacebookAI/xlm-roberta-base",
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
    "intfloat/e5-small-v2",
]
LOWEST_COSINE = 0.999
# The shortest window of these models. Glossa reads a longer text in several, which the reference does not.
WINDOW = 128


def as_read(text: str) -> str:
    """A row with nothing but white space is read as an empty one, before any tokenizer sees it."""
    return text if text.strip(" \t\r\n\x00\x85\xa0\u2028\u3000\u200b\ufeff") else ""


def check_ids(glossa: Runner, name: str, texts: list[str]) -> None:
    """The tokenizer is put on a tiny network, which takes no time to run."""
    save_tiny_model(glossa.folder / "tiny", AutoModel, "bert", name)
    glossa.write("texts.jsonl", [{"text": text} for text in texts])
    rows = glossa("embed", "--input", "texts.jsonl", "--embedding", "tiny", "--pieces")
    encodings = load_tokenizer(glossa.folder / "tiny/tokenizer.json").encode_batch(list(map(as_read, texts)))
    for text, row, encoding in zip(texts, rows, encodings, strict=True):
        if row["piece_ids"] != encoding.ids:
            sys.exit(f"{name} spells {text!r} as {encoding.tokens}, not {row['pieces']}.")


def lowest_cosine(glossa: Runner, name: str, texts: list[str]) -> float:
    glossa.write("texts.jsonl", [{"text": text} for text in texts])
    rows = glossa("embed", "--input", "texts.jsonl", "--embedding", name.split("/")[1])
    tokenizer = load_tokenizer(hf_hub_download(name, "tokenizer.json"))
    model = AutoModel.from_pretrained(name).eval()
    cosines = []
    for text, row in zip(texts, rows, strict=True):
        ids = tokenizer.encode(("query: " if "/e5-" in name else "") + as_read(text)).ids
        if len(ids) <= WINDOW:
            with torch.no_grad():
                expected = model(torch.tensor([ids])).last_hidden_state[0].mean(dim=0)
            cosines.append(float(torch.cosine_similarity(expected, torch.tensor(row["vector"]), dim=0)))
    return min(cosines)


def main(executable: Path, names: list[str]) -> None:
    texts = [text for language in WORDS for text in multilingual_texts(language, 1000)]
    for name in names:
        with tempfile.TemporaryDirectory() as folder:
            glossa = Runner(executable, Path(folder))
            check_ids(glossa, name, texts)
            cosine = lowest_cosine(glossa, name, texts[::101])
        print(
            f"{name}: {len(texts):,} texts have the same ids; the lowest cosine is {cosine:.7f}.", flush=True
        )
        if not cosine >= LOWEST_COSINE:
            sys.exit(f"It should be {LOWEST_COSINE} or more.")


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve(), sys.argv[2:] or MODELS)
