"""builtin:sentiment and builtin:sentiment-es: negative, neutral or positive.

The analyzer gives these models a text's terms, which `glossa analyze --explain` shows: its words, marked where a
negation or a contrast governs them, and terms for its build. The models learn from those and from some bare texts
too, so that `glossa predict` can use them.
"""

import re
import statistics
from pathlib import Path

import patterns
from workshop import Product, Row, Workshop

CREDITS = [
    "GoEmotions (Demszky et al. 2020; CC BY 4.0)",
    "DynaSent (Potts et al. 2020; CC BY 4.0)",
    "CEBaB (Abraham et al. 2022; CC BY 4.0)",
    "Tweet Sentiment Extraction (Figure Eight; CC BY 4.0)",
    "Senti4SD (Calefato et al. 2018; MIT, text CC BY-SA)",
    "NusaX (Winata et al. 2023; CC BY-SA 4.0)",
    "Poem Sentiment (Sheng and Uthus 2020; CC BY 4.0)",
    "model-written sentences",
]
SIGNS = {"negative": -1, "neutral": 0, "positive": 1}
# Emotions that lean no clear way, such as surprise and desire, are left out with their texts.
EMOTIONS = {
    "negative": "anger annoyance disappointment disapproval disgust embarrassment fear grief nervousness sadness",
    "neutral": "neutral curiosity confusion realization",
    "positive": "admiration amusement approval excitement gratitude joy love optimism pride relief",
}
# The terms that are the same in every language.
BUILD = re.compile(r"\b(?:is|so|sum)_\w+")


def english(shop: Workshop) -> Product:
    hard, hard_test = shop.divide(read(shop, "dynasent-r1", "dev"), read(shop, "dynasent-r1", "test"))
    tweets, tweets_test = shop.divide(read(shop, "tweet-sentiment-extraction", "test"), [])
    rows = hard + tweets + open_rows(shop) + written_rows()
    model = train(
        shop,
        "sentiment",
        rows[::3] + as_terms(shop, rows, "en"),
        "--char-ngrams none --vocabulary-size 100000 --language en",
    )
    tests = {"dynasent_r1": hard_test}
    if shop.develops:
        tests["tweets"] = tweets_test
    else:
        tests |= {f"vader_{name}": read(shop, f"vader-{name}", "test") for name in ("tweets", "amazon")}
    figures = {
        f"{name}_pearson": pearson(shop, model, as_terms(shop, test, "en")) for name, test in tests.items()
    }
    return Product(model, "Whether English text is negative, neutral or positive", CREDITS, figures)


def spanish(shop: Workshop) -> Product:
    """Model-written sentences teach the words, and English texts without their words what a text's build means."""
    rows = patterns.filled("spanish", "spanish-fillers", 60)
    news = [row for row in shop.rows("language/ntrex/train") if row["label"] == "es"]
    plain = zip(news, as_terms(shop, news, "es"))
    rows += (row | {"label": "neutral"} for row, terms in plain if not re.search(r"\bis_", terms["text"]))
    builds = [
        row | {"text": " ".join(BUILD.findall(row["text"]))}
        for row in as_terms(shop, open_rows(shop)[::3] + written_rows(), "en")
    ]
    model = train(
        shop,
        "sentiment-es",
        rows + as_terms(shop, rows, "es") + builds,
        "--char-ngrams none --presence --vocabulary-size 20000 --language es",
    )
    test = shop.rows(f"classify/tweets-es/{'dev' if shop.develops else 'test'}")
    figures = {"tweets_es_pearson": pearson(shop, model, as_terms(shop, test, "es"))}
    credits = [*CREDITS, "NTREX (Federmann et al. 2022; CC BY-SA 4.0)"]
    return Product(model, "Whether Spanish text is negative, neutral or positive", credits, figures)


def read(shop: Workshop, corpus: str, parts: str) -> list[Row]:
    return shop.rows(*(f"sentiment/{corpus}/{part}" for part in parts.split()))


def open_rows(shop: Workshop) -> list[Row]:
    rows = read(shop, "dynasent-r2", "dev test") + read(shop, "tweet-sentiment-extraction", "train")
    rows += read(shop, "cebab", "train dev test") + read(shop, "senti4sd", "train test")
    rows += read(shop, "nusax-en", "train dev test") + read(shop, "poem", "train dev test")
    return rows + by_emotion(shop.rows(*(f"classify/goemotions/{part}" for part in ("train", "dev", "test"))))


def written_rows() -> list[Row]:
    """Without any filling that happens to be a sentence that is measured on."""
    measured = {row["text"] for row in patterns.rows("twists-measured")}
    rows = patterns.filled("twists", "fillers", 80) + patterns.filled("products", "fillers", 40)
    rows += patterns.filled("plain", "fillers", 600)
    return [row for row in rows if row["text"] not in measured]


def as_terms(shop: Workshop, rows: list[Row], language: str) -> list[Row]:
    texts = shop.write_rows("texts", ({"text": row["text"]} for row in rows))
    answers = shop.run(
        "analyze", "--input", texts, "--only", "sentiment", "--explain", "--language", language
    )
    return [row | {"text": answer["sentiment_terms"]} for row, answer in zip(rows, answers, strict=True)]


def train(shop: Workshop, name: str, rows: list[Row], options: str) -> Path:
    data = shop.write_rows(name, ({"text": row["text"], "label": row["label"]} for row in rows))
    return shop.train(
        "classifier",
        data,
        f"--algorithm svm --cost 0.1 --contrast 0 --word-ngrams 1-2 --markup none {options}",
    )


def pearson(shop: Workshop, model: Path, test: list[Row]) -> float:
    answers = [answer["probabilities"] for answer in shop.predict(model, test)]
    return statistics.correlation(
        [answer["positive"] - answer["negative"] for answer in answers],
        [row["score"] if "score" in row else SIGNS[row["label"]] for row in test],
    )


def by_emotion(rows: list[Row]) -> list[Row]:
    """The texts whose emotions all lean one way."""
    return [
        {"text": row["text"], "label": label}
        for row in rows
        for label, emotions in EMOTIONS.items()
        if set(row["labels"]) <= set(emotions.split())
    ]
