"""Installs the Python package as its users do, and gives it Hugging Face's data sets and a notebook's page.

The install from a git URL compiles the last commit from nothing, which takes minutes. Usage: check_python.py GLOSSA
"""

import csv
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import datasets
from check_install import build_moved_away
from playwright.sync_api import sync_playwright
from runner import DATASETS, ROOT, Runner

import glossa

REVIEWS = DATASETS / "reviews.csv"


def check_install(requirement: str, folder: Path, fingerprint: str) -> None:
    """The package and the command work in a new environment, with no build and nothing of Swift's in reach."""
    subprocess.check_call([sys.executable, "-m", "venv", folder])
    subprocess.check_call(
        [folder / "bin/pip", "install", "--quiet", "--disable-pip-version-check", requirement]
    )
    code = f"import glossa; print(glossa.train_classifier({str(REVIEWS)!r}).fingerprint)"
    script = f'python -c "{code}" && glossa --version && pip list --format=freeze --disable-pip-version-check'
    with build_moved_away():
        words = subprocess.check_output(
            ["/bin/sh", "-c", script], env={"PATH": f"{folder}/bin"}, text=True
        ).split()
    assert words[:3] == [fingerprint, "glossa", glossa.__version__], words
    assert {word.partition("==")[0] for word in words if "==" in word} <= {"glossa", "pip", "setuptools"}, (
        words
    )


def check_data_sets(fingerprint: str) -> None:
    with REVIEWS.open(encoding="utf-8") as file:
        reviews = datasets.Dataset.from_list(list(csv.DictReader(file))).class_encode_column("label")
    for data in (reviews, reviews.with_format("numpy"), reviews.to_iterable_dataset()):
        assert glossa.train_classifier(data).fingerprint == fingerprint, data
    model = glossa.train_classifier(reviews.train_test_split(0.2, seed=0))
    assert model.training.test.accuracy > 0.7
    assert model.predict(reviews["text"]) == model.predict(reviews) == model.predict(reviews.data.table)

    hidden = reviews.select(range(9)).map(lambda _: {"label": -1})
    assert (
        glossa.train_classifier(datasets.DatasetDict(train=reviews, test=hidden)).fingerprint == fingerprint
    )

    tags = datasets.List(datasets.ClassLabel(names=["O", "B-PER"]))
    sentences = datasets.Dataset.from_dict(
        {"tokens": [["I", "met", name] for name in ("Ada", "Ivo", "Noor")], "ner_tags": [[0, 0, 1]] * 3},
        datasets.Features({"tokens": datasets.List(datasets.Value("string")), "ner_tags": tags}),
    )
    assert glossa.train_tagger(sentences).predict("I met Ivo").spans[0].label == "PER"


def check_notebook_view() -> None:
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        errors: list[object] = []
        page.on("pageerror", lambda error: errors.append(error))
        page.set_content(f"<h1>A notebook</h1>{glossa.train_classifier(REVIEWS)._repr_html_()}")
        page.frame_locator("iframe").get_by_text("Better than guessing").first.wait_for()
        assert not errors, errors


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        command = Runner(Path(sys.argv[1]), folder)
        fingerprint = command("train", "classifier", os.fspath(REVIEWS), "-o", "m.glossa")[0]["fingerprint"]
        check_data_sets(fingerprint)
        check_notebook_view()
        subprocess.check_call(["make", "wheel", f"DIST={folder}"], cwd=ROOT)
        (wheel,) = folder.glob("*.whl")
        check_install(str(wheel), folder / "from-wheel", fingerprint)
        print(f"{wheel.name} ({wheel.stat().st_size / 1e6:.0f} MB) works alone.", flush=True)
        check_install(f"git+{ROOT.as_uri()}#subdirectory=Sources/Python", folder / "from-git", fingerprint)
        print(
            "The package also installs from a git URL, reads Hugging Face's data sets, and shows its report."
        )


if __name__ == "__main__":
    main()
