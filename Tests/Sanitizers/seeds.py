"""Small sound inputs for each fuzz target to start from."""

import base64
import gzip
import io
import json
import struct
import subprocess
import tarfile
import tempfile
import zipfile
from pathlib import Path

import samples

CASES = Path(__file__).resolve().parents[1] / "Cases"
FROZEN = Path(__file__).resolve().parents[1] / "GlossaTests/Frozen"
REQUESTS = {
    "/v1/predict": {"model": "entities", "texts": ["Ann left <b>Oslo</b>."], "top": 2, "explain": True},
    "/model/parse": {"text": "A fine film.", "message_id": "1"},
    "/models/sentiment": {"inputs": ["Dull.", ""], "parameters": {"top_k": 1}},
    "/models/entities/pipeline/token-classification": {"inputs": "Ann", "parameters": {"ignore_labels": []}},
}
WORKFLOWS = [
    {
        "workflow": "train classifier",
        "data": ["a.csv"],
        "max_memory": "60MB",
        "word_ngrams": "1-2",
        "seed": 3,
    },
    {
        "workflow": "train tagger",
        "data": "a.conll",
        "test_fraction": 0.2,
        "meta": {"team": "x"},
        "header": True,
    },
    {"workflow": "convert", "data": "a.csv", "output": "b.csv", "map_label": ["1,2=low"], "delimiter": ";"},
    {"workflow": "evaluate", "model": "m.glossa", "data": "a.csv", "require": ["accuracy>=0.9"]},
    {"workflow": "analyze", "texts": ["Ann left."], "only": "language,sentiment", "threads": 2},
]
PAGES = ["/v1/models/sentiment", "/metrics", "/ready", "/openapi.json"]


def seeds(glossa: Path) -> dict[str, list[bytes]]:
    folders = [{name: text.encode() for name, text in folder.items()} for folder in samples.FOLDERS]
    tables = [text.encode() for text in samples.TABLES]
    return {
        "tables": [*tables, samples.TABLES[0].encode("utf-16"), samples.TABLES[0].encode("windows-1252")],
        "json": [text.encode() for text in samples.JSON],
        "conll": [
            *(text.encode() for text in (samples.CONLL, samples.CONLLU, samples.BRACKETS)),
            *cases("*.conll*", "*.iob"),
        ],
        "spans": [*cases("*.json", "*.jsonl"), *(text.encode() for text in samples.SPANS)],
        "tokens": [text.encode() for text in samples.TOKEN_FORMS],
        "yaml": [*cases("*.yml"), *(text.encode() for text in samples.YAML)],
        "intents": [*cases("rasa*.md"), samples.LU.encode(), samples.DIALOGFLOW_TABLE.encode()],
        "projects": [packed(project) for project in projects()],
        "parquet": [samples.DECODED_ROW.encode()],
        "xml": [text.encode() for text in samples.XML],
        "arff": [samples.ARFF.encode()],
        "cells": [text.encode() for text in samples.LABEL_CELLS],
        "lines": [text.encode() for text in [*samples.LINES, *samples.LABELED_LINES]],
        "html": [samples.HTML.encode()],
        "archives": [gzip.compress(tables[0], mtime=0), *(a for folder in folders for a in archives(folder))],
        "folders": [packed(folder) for folder in folders],
        "safetensors": [
            packed(encoder("F32", "f")),
            packed(encoder("F16", "e") | sentence_files()),
            *(packed(encoder("F32", "f") | {"tokenizer.json": text}) for text in tokenizer_files()),
        ],
        "vectors": [samples.VECTORS.encode(), b"4 3\n" + samples.VECTORS.encode()],
        "requests": [
            *(f"{path}\n{json.dumps(body)}".encode() for path, body in REQUESTS.items()),
            *(path.encode() for path in PAGES),
        ],
        "models": models(glossa),
        "imports": [packed(fine_tuned(task)) for task in ("Sequence", "Token")],
        "labeling": [
            packed({name: text.encode() for name, text in files.items()})
            for files in samples.LABELING_SESSIONS
        ],
        "names": [text.encode() for text in samples.LABEL_NAMES],
        "finetune": [utterances()],
        "settings": [json.dumps(request).encode() for request in WORKFLOWS],
    }


def cases(*patterns: str) -> list[bytes]:
    return [path.read_bytes() for pattern in patterns for path in sorted(CASES.glob(pattern))]


def projects() -> list[dict[str, bytes]]:
    """The folders of annotation tools, assistants and data sets."""
    found = [{name: text.encode() for name, text in project.items()} for project in samples.PROJECTS]
    for folder in (CASES / "brat", CASES / "dialogflow-cx", CASES / "glue"):
        files = sorted(path for path in folder.rglob("*") if path.is_file())
        found.append({str(path.relative_to(folder)): path.read_bytes() for path in files})
    with zipfile.ZipFile(CASES / "doccano-members.zip") as members:
        return [*found, {name: members.read(name) for name in members.namelist()}]


def packed(files: dict[str, bytes]) -> bytes:
    """Several files as one input, in the form that `FuzzInput.unpack` reads."""
    return b"".join(b"\f\f" + name.encode() + b"\n" + content for name, content in files.items())


def archives(files: dict[str, bytes]) -> list[bytes]:
    stored, deflated, tarred = io.BytesIO(), io.BytesIO(), io.BytesIO()
    for buffer, method in [(stored, zipfile.ZIP_STORED), (deflated, zipfile.ZIP_DEFLATED)]:
        with zipfile.ZipFile(buffer, "w") as archive:
            for name, content in files.items():
                archive.writestr(zipfile.ZipInfo(name), content, method)
    with tarfile.open(fileobj=tarred, mode="w") as tar:
        for name, content in files.items():
            entry = tarfile.TarInfo(name)
            entry.size = len(content)
            tar.addfile(entry, io.BytesIO(content))
        end = tar.offset + 1024
    return [stored.getvalue(), deflated.getvalue(), tarred.getvalue()[:end]]


def tokenizer_files() -> list[bytes]:
    """Unigram tokenizers that fit `encoder`, and a BPE one that is read whole before it is found too large."""
    special = ["<s>", "</s>", "<unk>"]
    frame = {
        "added_tokens": [{"id": 2, "content": "<unk>", "lstrip": True}],
        "normalizer": {"type": "Sequence", "normalizers": [{"type": "NFC"}, {"type": "Lowercase"}]},
        "post_processor": {"cls": ["<s>"], "sep": ["</s>"]},
    }
    scores = [[piece, -1.5] for piece in [*special, "▁", "a", "▁good"]]
    unigram = {"pre_tokenizer": {"type": "Metaspace"}, "model": {"unk_id": 2, "vocab": scores}}
    # A trie of four units that maps "A" to "a".
    trie = struct.pack("<5I", 16, 0x40 << 10, 2 << 10 | 0x100 | ord("A"), 0, 1 << 31) + b"a\0"
    steps = [
        {"type": "Precompiled", "precompiled_charsmap": base64.b64encode(trie).decode()},
        {"type": "Replace", "pattern": {"Regex": " {2,}"}, "content": " "},
        {"type": "Strip", "strip_right": True},
    ]
    mapping = {**unigram, "normalizer": {"type": "Sequence", "normalizers": steps}}
    pieces = [*special, *map(chr, [*range(0x21, 0x7F), *range(0xA1, 0x144)]), "go"]
    merges = {"vocab": {piece: index for index, piece in enumerate(pieces)}, "merges": ["g o"]}
    byte_pairs = {"pre_tokenizer": {"type": "ByteLevel"}, "model": merges}
    return [json.dumps({**frame, **parts}).encode() for parts in (unigram, mapping, byte_pairs)]


def utterances() -> bytes:
    """Just enough examples with labels and spans that some are held out."""
    words = samples.PIECES[4:]
    rows = [
        {"text": f"{first} {second}", "label": "xy"[first < second], "spans": [[0, len(first), "A"]]}
        for first in words[:4]
        for second in words
    ]
    return "".join(json.dumps(row, separators=(",", ":")) + "\n" for row in rows).encode()


def fine_tuned(task: str) -> dict[str, bytes]:
    """The files of `encoder` with a head, as `transformers` saves a classifier of sequences or of tokens."""
    head = {"bert.pooler.dense.weight": [4, 4], "bert.pooler.dense.bias": [4]}
    head |= {"classifier.weight": [3, 4], "classifier.bias": [3]}
    config = json.loads(samples.BERT_CONFIG) | {
        "architectures": [f"BertFor{task}Classification"],
        "id2label": {"0": "O", "1": "B-LOC", "2": "I-LOC"},
    }
    card = b"---\nlicense: mit\nlanguage:\n- en\n---\n"
    return encoder("F32", "f", head) | {"config.json": json.dumps(config).encode(), "README.md": card}


def encoder(
    number_type: str, number_format: str, head: dict[str, list[int]] | None = None
) -> dict[str, bytes]:
    """The files of a BERT with one layer, four numbers wide, and with tensors of the shapes in `head`."""
    shapes = {"embeddings.word_embeddings.weight": [len(samples.PIECES), 4]}
    shapes |= {
        "embeddings.position_embeddings.weight": [8, 4],
        "embeddings.token_type_embeddings.weight": [2, 4],
    }
    parts = ["attention.self.query", "attention.self.key", "attention.self.value", "attention.output.dense"]
    parts += ["attention.output.LayerNorm", "intermediate.dense", "output.dense", "output.LayerNorm"]
    for name in ["embeddings.LayerNorm", *(f"encoder.layer.0.{part}" for part in parts)]:
        shapes |= {f"{name}.weight": [4] if "Norm" in name else [4, 4], f"{name}.bias": [4]}

    header, data = {}, b""
    for name, shape in (shapes | (head or {})).items():
        count = shape[0] * (shape[1] if len(shape) > 1 else 1)
        values = struct.pack(
            f"<{count}{number_format}", *((index * 7 % 11 - 5) / 4 for index in range(count))
        )
        header[name] = {"dtype": number_type, "shape": shape, "data_offsets": [len(data), len(data + values)]}
        data += values
    text = json.dumps(header, separators=(",", ":")).encode()
    return {
        "config.json": samples.BERT_CONFIG.encode(),
        "vocab.txt": "\n".join(samples.PIECES).encode(),
        "model.safetensors": struct.pack("<Q", len(text)) + text + data,
    }


def sentence_files() -> dict[str, bytes]:
    return {name: json.dumps(content).encode() for name, content in samples.SENTENCE_FILES.items()}


def models(glossa: Path) -> list[bytes]:
    """A model of each kind, as its header, a zero byte and its sections."""
    files = {name: text.encode() for name, text in samples.TRAINING_FILES.items()}
    files |= {f"bert/{name}": content for name, content in encoder("F32", "f").items()}
    inputs = []
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "bert").mkdir()
        for name, content in files.items():
            Path(folder, name).write_bytes(content)
        for recipe in samples.RECIPES:
            subprocess.check_output(
                [glossa, "train", *recipe.split(), "-o", "seed.glossa", "--quiet"], cwd=folder
            )
            inputs.append(unsealed(Path(folder, "seed.glossa")))
    return inputs + [unsealed(path) for path in sorted(FROZEN.glob("*.glossa"))]


def unsealed(path: Path) -> bytes:
    model = path.read_bytes()
    end = 32 + int.from_bytes(model[12:16], "little")
    return model[32:end] + b"\0" + model[end + -end % 64 :]
