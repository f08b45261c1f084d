"""Has PyArrow write Parquet as Hugging Face and pandas do, and checks what Glossa reads through the real duckdb.

Usage: check_parquet.py GLOSSA
"""

import gzip
import json
import os
import random
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path
from typing import Any

import pyarrow
import pyarrow.parquet
from runner import Runner

WORDS = ["good", "poor", "café", "北京", "😀", '"so"', "a\\b", "NaN", "one\ntwo", "it's"]
NAMES = ["négatif", 'so "so"', "positif"]


def write(path: Path, columns: dict[str, list[Any]], features: dict[str, Any], codec: str = "snappy") -> None:
    table = pyarrow.table(columns)
    if features:
        table = table.replace_schema_metadata({"huggingface": json.dumps({"info": {"features": features}})})
    path.parent.mkdir(parents=True, exist_ok=True)
    pyarrow.parquet.write_table(table, path, compression=codec, row_group_size=7000)


def expect(what: str, found: object, wanted: object) -> None:
    if found != wanted:
        sys.exit(f"{what}: found {str(found)[:300]}, not {str(wanted)[:300]}")
    print(f"{what}: right")


def check_texts(glossa: Runner) -> None:
    generator = random.Random(0)
    texts = [" ".join(generator.choices(WORDS, k=8)) for _ in range(30_000)]
    labels = [generator.randrange(3) for _ in texts]
    scores = [generator.choice([float("nan"), float("-inf"), generator.random()]) for _ in texts]
    features = {"text": {"dtype": "string"}, "label": {"names": NAMES, "_type": "ClassLabel"}}
    wanted = [(text, NAMES[label]) for text, label in zip(texts, labels, strict=True)]

    def read(name: str) -> list[tuple[str, str]]:
        return [(row["text"], row["label"]) for row in glossa("convert", name, "-o", "-")]

    # Read as a glob, the last name would take in the others.
    names = {"plain.parquet": "none", "it's; -- a.parquet": "zstd", "*.parquet": "gzip"}
    for name, codec in names.items():
        write(glossa.folder / name, {"text": texts, "label": labels, "weight": scores}, features, codec)
        expect(name, read(name), wanted)

    data = glossa.folder / "set/data"
    for shard, rows in enumerate([slice(0, 100), slice(100, None)]):
        columns: dict[str, list[Any]] = {"text": texts[rows], "label": labels[rows]}
        write(data / f"train-0000{shard}-of-00002.parquet", columns, features)
    write(data / "test-00000-of-00001.parquet", {"text": texts[:9], "label": [-1] * 9}, features)
    expect("shards", read("set"), wanted)
    with zipfile.ZipFile(glossa.folder / "set.zip", "w") as archive:
        for path in data.iterdir():
            archive.write(path, f"set/data/{path.name}")
    expect("shards in a zip", read("set.zip"), wanted)

    whole = (glossa.folder / "plain.parquet").read_bytes()
    (glossa.folder / "packed.parquet.gz").write_bytes(gzip.compress(whole, 1))
    expect("gzip", read("packed.parquet.gz"), wanted)
    (glossa.folder / "cut.parquet").write_bytes(whole[:-100])
    result = subprocess.run(
        [glossa.executable, "check", "cut.parquet"],
        cwd=glossa.folder,
        capture_output=True,
        text=True,
        check=False,
    )
    expect("a cut file", result.returncode != 0 and "downloaded whole" in result.stderr, True)


def check_sentences(glossa: Runner) -> None:
    features = {"ner_tags": {"feature": {"names": ["O", "B-PER", "I-PER"]}, "_type": "Sequence"}}
    write(
        glossa.folder / "tags.parquet",
        {"tokens": [["Ann", "Lee", "left"]], "ner_tags": [[1, 2, 0]]},
        features,
    )
    spans = [[{"start": 0, "end": 7, "label": "PER"}]]
    write(glossa.folder / "spans.parquet", {"text": ["Ann Lee left"], "spans": spans}, {})
    for name in ("tags.parquet", "spans.parquet"):
        expect(name, glossa("convert", name, "-o", "-")[0]["tags"], ["B-PER", "I-PER", "O"])


def main() -> None:
    # pip puts duckdb beside this Python.
    os.environ["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    with tempfile.TemporaryDirectory() as folder:
        glossa = Runner(Path(sys.argv[1]).resolve(), Path(folder))
        check_texts(glossa)
        check_sentences(glossa)


if __name__ == "__main__":
    main()
