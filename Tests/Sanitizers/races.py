"""Takes an executable that was built with ThreadSanitizer down every threaded path.

Usage: races.py GLOSSA
"""

import csv
import json
import os
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from seeds import encoder, fine_tuned

sys.path.append(str(Path(__file__).parents[1] / "Checks"))
from servers import running

REVIEWS = Path(__file__).resolve().parents[2] / "Datasets/reviews.csv"

COMMANDS = [
    "convert texts.jsonl -o texts.csv",
    "convert texts.jsonl --to folders -o folders",
    "check folders",
    "train classifier texts.csv -o linear.glossa --folds 2 --report report.html",
    "train classifier several.jsonl --algorithm maxent -o m.glossa",
    "train classifier texts.jsonl --algorithm naive-bayes --max-size 20kB -o m.glossa",
    "train classifier texts.jsonl --max-memory 60MB -o m.glossa",
    "train classifier several.jsonl --algorithm maxent --max-memory 80MB -o m.glossa",
    "train classifier texts.jsonl --algorithm mlp --hidden-layers 8 -o m.glossa",
    "train classifier texts.jsonl --algorithm transfer --embedding bert -o m.glossa",
    "predict m.glossa --input texts.jsonl",
    "predict linear.glossa --input texts.jsonl --explain --json",
    "compare linear.glossa m.glossa texts.jsonl",
    "inspect linear.glossa",
    "train tagger tags.jsonl -o m.glossa",
    "train tagger tags.jsonl --algorithm crf --passes 3 -o m.glossa",
    "train tagger tags.jsonl --algorithm transfer --embedding bert --passes 3 -o m.glossa",
    "evaluate m.glossa tags.jsonl",
    "predict m.glossa --input texts.jsonl --json",
    "distill m.glossa tags.jsonl -o student.glossa",
    "train classifier few.jsonl --algorithm finetune --embedding bert --epochs 1 -o m.glossa",
    "distill m.glossa texts.jsonl -o student.glossa",
    "train tagger few.jsonl --algorithm finetune --embedding bert --epochs 1 -o m.glossa",
    "train assistant few.jsonl --algorithm finetune --embedding bert -o m.glossa",
    "evaluate m.glossa few.jsonl",
    "train classifier --label-names names.txt --unlabeled texts.jsonl --embedding bert -o m.glossa",
    "discover texts.jsonl --embedding bert --report topics.html",
    "select texts.jsonl --count 20 --labeled few.jsonl --embedding bert -o chosen.jsonl",
    "drift linear.glossa texts.jsonl",
    "import tuned -o m.glossa",
    "predict m.glossa --input texts.jsonl",
    "train lemmatizer words.conllu -o m.glossa",
    "embed --embedding bert --input texts.jsonl",
    "analyze --input texts.jsonl",
]


def write_inputs(folder: Path) -> None:
    """Enough rows that work is cut into several blocks."""
    with REVIEWS.open(newline="") as file:
        texts = [row["text"] for row in csv.DictReader(file)][:600]
    sentences = [text.split() for text in texts]
    files: dict[str, list[dict[str, object]]] = {
        "texts.jsonl": [{"text": text, "label": "abc"[len(text) % 3]} for text in texts],
        "several.jsonl": [
            {"text": text, "labels": ["abc"[len(text) % 3], "de"[len(text) % 2]]} for text in texts
        ],
        "tags.jsonl": [
            {"tokens": words, "tags": ["B-NAME" if word.istitle() else "O" for word in words]}
            for words in sentences
        ],
    }
    files["few.jsonl"] = [
        {**text, **tags} for text, tags in zip(files["texts.jsonl"], files["tags.jsonl"][:150])
    ]
    for name, rows in files.items():
        (folder / name).write_text("".join(json.dumps(row) + "\n" for row in rows))
    (folder / "words.conllu").write_text("\n".join(map(conllu, sentences)))
    (folder / "names.txt").write_text("good\nbad\n")
    for model, parts in {"bert": encoder("F32", "f"), "tuned": fine_tuned("Token")}.items():
        (folder / model).mkdir()
        for name, content in parts.items():
            (folder / model / name).write_bytes(content)


def conllu(words: list[str]) -> str:
    rest = "\tX" + "\t_" * 6
    return "".join(f"{index}\t{word}\t{word.lower()}{rest}\n" for index, word in enumerate(words, 1))


def environment(folder: Path) -> dict[str, str]:
    return os.environ | {"TSAN_OPTIONS": "halt_on_error=1", "GLOSSA_CACHE": str(folder / "cache")}


def use_servers(glossa: Path, folder: Path) -> None:
    """Several clients at once, while a model is loaded again and while another learns. A race ends the server."""
    variables = environment(folder)
    model = folder / "linear.glossa"
    with (
        running(glossa, "serve", model, "--threads", 4, env=variables) as server,
        ThreadPoolExecutor(4) as pool,
    ):

        def predict(turn: int) -> None:
            server.ask("/v1/predict", {"texts": ["A quiet triumph."] * (turn % 50)})
            server.ask("/v1/models")
            if turn % 100 == 0:
                model.touch()

        list(pool.map(predict, range(400)))

    options = ["-o", folder / "labels.jsonl", "--embedding", folder / "bert", "--threads", 4]
    with running(glossa, "label", folder / "texts.jsonl", *options, env=variables) as server:
        for turn in range(100):
            row = server.ask("/api/state", {"client": ""})["item"]["row"]
            server.ask("/api/answer", {"row": row, "labels": ["abc"[turn % 3]]})
    print("clean  glossa serve, glossa label", flush=True)


def main(glossa: Path, folder: Path) -> None:
    write_inputs(folder)
    failures = 0
    for command in COMMANDS:
        status = subprocess.call(
            [glossa, *command.split(), "--threads", "4", "--quiet"],
            cwd=folder,
            env=environment(folder),
            stdout=subprocess.DEVNULL,
        )
        print("clean " if status == 0 else "FAILED", "glossa", command, flush=True)
        failures += status != 0
    use_servers(glossa, folder)
    sys.exit(1 if failures else 0)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(sys.argv[1]).resolve(), Path(scratch))
