"""Trains the ready-made models, measures them, and records their credits and figures in them."""

import argparse
import tempfile
from collections.abc import Callable
from pathlib import Path

import entities
import iberian_entities
import language
import sentiment
import words
from workshop import Product, Workshop

RECIPES: dict[str, Callable[[Workshop], Product]] = {
    "language": language.build,
    "pos": words.parts_of_speech,
    "lemma": words.lemmas,
    "entities": entities.build,
    "entities-es-pt": iberian_entities.build,
    "sentiment": sentiment.english,
    "sentiment-es": sentiment.spanish,
}
MODELS = Path(__file__).resolve().parents[2] / "Sources/CBuiltinModels/Models"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("glossa", type=Path, help="the executable")
    parser.add_argument("corpora", type=Path, help="the folder of corpora")
    parser.add_argument("names", nargs="*", default=list(RECIPES), help="the models to make; by default all")
    parser.add_argument(
        "--develop",
        type=Path,
        metavar="FOLDER",
        help="measure on held-out data, not test files, and work in FOLDER",
    )
    parser.add_argument(
        "--scratch", type=Path, metavar="FOLDER", help="keep the teacher and its answers in FOLDER"
    )
    options = parser.parse_args()
    if unknown := set(options.names) - set(RECIPES):
        parser.error(f"there is no model {min(unknown)}; choose from {', '.join(RECIPES)}")
    with tempfile.TemporaryDirectory() as scratch:
        folder: Path = options.develop or options.scratch or Path(scratch)
        folder.mkdir(parents=True, exist_ok=True)
        shop = Workshop(
            options.glossa.resolve(), options.corpora, folder, develops=options.develop is not None
        )
        for name in options.names:
            save(RECIPES[name](shop), (options.develop or MODELS) / f"{name}.glossa", shop)


def save(product: Product, path: Path, shop: Workshop) -> None:
    figures = {name: f"{value:.4f}" for name, value in product.figures.items()}
    facts = {"credits": "; ".join(product.credits)} | figures
    metadata = ["--author", "Glossa", "--description", product.description, "--license", "CC BY-SA 4.0"]
    shop.run(
        "edit",
        product.model,
        "-o",
        path,
        *metadata,
        *(f"--meta={key}={value}" for key, value in facts.items()),
    )
    print(
        f"{path.name}: {path.stat().st_size / 1e6:.1f} MB",
        *map(" ".join, figures.items()),
        sep=", ",
        flush=True,
    )


if __name__ == "__main__":
    main()
