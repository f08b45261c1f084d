"""Uses `glossa serve` through other people's clients and parsers, and its page through Chromium.

Usage: check_serve.py GLOSSA [FOLDER FOR SCREENSHOTS]
"""

import os
import shutil
import sys
import tempfile
from pathlib import Path
from typing import Any
from urllib.request import urlopen

import jsonschema
import openapi_spec_validator
from huggingface_hub import InferenceClient
from huggingface_hub.errors import HfHubHTTPError
from playwright.sync_api import expect, sync_playwright
from prometheus_client.parser import text_string_to_metric_families
from runner import DATASETS, Runner
from servers import Server, running

TEXT = "🙂 Miele repaired my Fairphone 5 in Bremen, and it was wonderful."
MODELS = ["Reviews.glossa", "Products.glossa", "builtin:pos", "builtin:lemma"]


def check_inference_client(server: Server, glossa: Runner) -> None:
    (expected,) = glossa("predict", "Reviews.glossa", TEXT)
    client = InferenceClient(f"{server.url}/models/Reviews")
    ranking = client.text_classification(TEXT)
    assert [(each.label, each.score) for each in ranking] == list(expected["probabilities"].items())
    assert client.text_classification(TEXT, top_k=1) == ranking[:1]

    (expected,) = glossa("predict", "Products.glossa", TEXT)
    client = InferenceClient(f"{server.url}/models/Products")
    found = [(each.entity_group, TEXT[each.start : each.end]) for each in client.token_classification(TEXT)]
    assert found and found == [(span["label"], span["text"]) for span in expected["spans"]], found
    tokens = client.token_classification(TEXT, aggregation_strategy="none", ignore_labels=[])
    assert [each.entity for each in tokens] == [token["tag"] for token in expected["tokens"]]


def check_token(glossa: Runner) -> None:
    variables = os.environ | {"GLOSSA_TOKEN": "sesame"}
    with running(glossa.executable, "serve", "builtin:sentiment", env=variables) as server:
        assert InferenceClient(server.url, token="sesame").text_classification(TEXT)[0].label == "positive"
        try:
            InferenceClient(server.url, token="barley").text_classification(TEXT)
        except HfHubHTTPError as error:
            assert "needs its token" in str(error), error
        else:
            sys.exit("A wrong token was taken.")


def check_descriptions(server: Server, glossa: Runner) -> None:
    """The answers are those of `predict` and fit the OpenAPI description, and Prometheus can read the metrics."""
    description = server.ask("/openapi.json")
    openapi_spec_validator.validate(description)

    def ask(path: str, body: Any = None) -> Any:
        operation = description["paths"][path]["get" if body is None else "post"]
        schema = operation["responses"]["200"]["content"]["application/json"]["schema"]
        answer = server.ask(path, body)
        jsonschema.validate(answer, schema | {"components": description["components"]})
        return answer

    for path, model in zip(MODELS, ask("/v1/models")["models"], strict=True):
        answer = ask("/v1/predict", {"model": model["name"], "texts": [TEXT, ""]})
        assert answer["predictions"] == glossa("predict", path, TEXT, ""), path
    assert ask("/model/parse", {"text": TEXT})["intent"]["name"] == "positive"
    with urlopen(f"{server.url}/metrics") as response:
        families = {each.name: each for each in text_string_to_metric_families(response.read().decode())}
    assert all(sample.value >= 2 for sample in families["glossa_texts"].samples)
    assert families["glossa_request_duration_seconds"].type == "histogram"


def check_page(server: Server, screenshots: Path) -> None:
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        errors: list[str] = []
        page.on("console", lambda message: errors.append(message.text))
        page.on("pageerror", lambda error: errors.append(error.message))
        page.goto(server.url)
        page.locator("#text").fill(TEXT + " <img src=x onerror=alert(1)>")
        for model, mark in (
            ("Reviews", "wonderful"),
            ("Products", "Fairphone 5"),
            ("pos", "my"),
            ("lemma", "my"),
        ):
            with page.expect_response(lambda response: "predict" in response.url):
                page.locator("#model").select_option(model)
            expect(page.locator("mark").get_by_text(mark, exact=True)).to_be_visible()
            page.screenshot(path=screenshots / f"serve-{model}.png")
        assert not errors and page.locator("img").count() == 0, errors


def main(executable: str, screenshots: str | None = None) -> None:
    with tempfile.TemporaryDirectory() as folder:
        glossa = Runner(Path(executable).resolve(), Path(folder))
        glossa("train", "classifier", str(DATASETS / "reviews.csv"), "-o", "Reviews.glossa")
        glossa("train", "tagger", str(DATASETS / "products.txt"), "-o", "Products.glossa")
        paths = [name if ":" in name else glossa.folder / name for name in MODELS]
        with running(glossa.executable, "serve", *paths) as server:
            check_inference_client(server, glossa)
            check_descriptions(server, glossa)
            check_page(server, Path(screenshots or folder))
        check_token(glossa)
    print("InferenceClient, an OpenAPI validator, Prometheus's parser and Chromium all accept the server.")


if __name__ == "__main__":
    main(*sys.argv[1:])
