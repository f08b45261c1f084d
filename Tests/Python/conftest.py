import json
import subprocess
from pathlib import Path

import pandas as pd
import pytest

import glossa

ROOT = Path(__file__).resolve().parents[2]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    """Each test works in a folder of its own beside the samples, and must leave no temporary file."""
    (tmp_path / "Datasets").symlink_to(ROOT / "Datasets")
    (scratch := tmp_path / "tmp").mkdir()
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("tempfile.tempdir", str(scratch))
    monkeypatch.setenv("GLOSSA_CACHE_MB", "0")
    yield tmp_path
    assert not list(scratch.glob("glossa-*"))


@pytest.fixture(scope="session")
def root():
    return ROOT


@pytest.fixture(scope="session")
def reviews():
    return pd.read_csv(ROOT / "Datasets/reviews.csv")


@pytest.fixture(scope="session")
def model(reviews):
    return glossa.train_classifier(reviews)


@pytest.fixture(scope="session")
def command():
    """Runs the command, and returns the objects that it prints."""

    def run(*words):
        output = subprocess.check_output([ROOT / ".build/release/glossa", *words, "--json", "--quiet"])
        return [json.loads(line) for line in output.splitlines()]

    return run


@pytest.fixture
def vectors(reviews):
    """Made-up word vectors, which stand in for an encoder."""
    words = sorted({word for text in reviews["text"] for word in text.lower().split() if word.isalpha()})
    rows = (
        " ".join([word, *(str(sum(word.encode()) * step % 17 - 8) for step in range(1, 9))]) for word in words
    )
    Path("vectors.txt").write_text("\n".join(rows))
    return "vectors.txt"
