"""Compares `glossa embed` with the `tokenizers` package and ONNX Runtime, on 1,000 varied texts.

Downloads the default encoder and its ONNX form. Usage: check_encoder.py GLOSSA
"""

import sys
import tempfile
from pathlib import Path

import numpy as np
from reference_encoder import WINDOW, ReferenceEncoder
from runner import Runner
from varied_texts import varied_texts

LOWEST_COSINE = 0.9999


def main(executable: Path) -> None:
    texts = varied_texts(1000)
    with tempfile.TemporaryDirectory() as folder:
        glossa = Runner(executable, Path(folder))
        glossa.write("texts.jsonl", [{"text": text} for text in texts])
        rows = glossa("embed", "--input", "texts.jsonl", "--pieces")

    reference = ReferenceEncoder()
    sequences = reference.piece_ids(texts)
    for text, row, ids in zip(texts, rows, sequences, strict=True):
        if row["piece_ids"] != ids:
            sys.exit(f"The pieces of {text!r} are {row['piece_ids']}, not {ids}.")

    # Glossa reads a longer text in windows, which the reference does not.
    short = [index for index, ids in enumerate(sequences) if len(ids) <= WINDOW]
    expected = reference.embed([sequences[index] for index in short])
    actual = np.array([rows[index]["vector"] for index in short])
    lowest = float((expected * actual).sum(axis=1).min())
    print(f"{len(texts)} texts have the same pieces; the lowest cosine of {len(short)} is {lowest:.7f}.")
    if not lowest >= LOWEST_COSINE or not np.allclose(np.linalg.norm(actual, axis=1), 1, atol=1e-4):
        sys.exit(f"Every vector should have length 1 and a cosine of {LOWEST_COSINE} or more.")


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
