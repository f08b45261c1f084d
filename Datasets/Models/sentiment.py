"""builtin:sentiment: negative, neutral or positive."""

import statistics

from workshop import Product, Row, Workshop

CREDITS = [
    "GoEmotions (Demszky et al. 2020; CC BY 4.0)",
    "DynaSent (Potts et al. 2020; CC BY 4.0)",
    "CEBaB (Abraham et al. 2022; CC BY 4.0)",
    "Tweet Sentiment Extraction (Figure Eight; CC BY 4.0)",
    "Senti4SD (Calefato et al. 2018; MIT, text CC BY-SA)",
    "NusaX (Winata et al. 2023; CC BY-SA 4.0)",
    "Poem Sentiment (Sheng and Uthus 2020; CC BY 4.0)",
]
SIGNS = {"negative": -1, "neutral": 0, "positive": 1}
# Emotions that lean no clear way, such as surprise and desire, are left out with their texts.
EMOTIONS = {
    "negative": "anger annoyance disappointment disapproval disgust embarrassment fear grief nervousness sadness",
    "neutral": "neutral curiosity confusion realization",
    "positive": "admiration amusement approval excitement gratitude joy love optimism pride relief",
}


def build(shop: Workshop) -> Product:
    def read(corpus: str, parts: str) -> list[Row]:
        return shop.rows(*(f"sentiment/{corpus}/{part}" for part in parts.split()))

    hard, hard_test = shop.divide(read("dynasent-r1", "dev"), read("dynasent-r1", "test"))
    tweets, tweets_test = shop.divide(read("tweet-sentiment-extraction", "test"), [])
    rows = hard + read("dynasent-r2", "dev test") + tweets + read("tweet-sentiment-extraction", "train")
    rows += read("cebab", "train dev test") + read("senti4sd", "train test")
    rows += read("nusax-en", "train dev test") + read("poem", "train dev test")
    rows += by_emotion(shop.rows(*(f"classify/goemotions/{part}" for part in ("train", "dev", "test"))))
    data = shop.write_rows("sentiment", ({"text": row["text"], "label": row["label"]} for row in rows))
    options = "--algorithm svm --cost 0.1 --contrast 0 --vocabulary-size 100000"
    model = shop.train("classifier", data, f"{options} --markup none --language en")

    tests = {"dynasent_r1": hard_test}
    if shop.develops:
        tests["tweets"] = tweets_test
    else:
        tests |= {f"vader_{name}": read(f"vader-{name}", "test") for name in ("tweets", "amazon")}
    figures = {}
    for name, test in tests.items():
        answers = [answer["probabilities"] for answer in shop.predict(model, test)]
        figures[f"{name}_pearson"] = statistics.correlation(
            [answer["positive"] - answer["negative"] for answer in answers],
            [row["score"] if "score" in row else SIGNS[row["label"]] for row in test],
        )
    return Product(model, "Whether English text is negative, neutral or positive", CREDITS, figures)


def by_emotion(rows: list[Row]) -> list[Row]:
    """The texts whose emotions all lean one way."""
    return [
        {"text": row["text"], "label": label}
        for row in rows
        for label, emotions in EMOTIONS.items()
        if set(row["labels"]) <= set(emotions.split())
    ]
