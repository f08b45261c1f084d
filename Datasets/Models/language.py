"""builtin:language: a Markov model of each language's spelling."""

import importlib
import math
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import chain, pairwise

import treebank
from workshop import Product, Row, Workshop

CREDITS = [
    "NTREX (Federmann et al. 2022; CC BY-SA 4.0)",
    "Common Voice sentences (Mozilla Common Voice contributors; CC0)",
    "Tatoeba (Tatoeba contributors; CC BY 2.0 FR)",
    "UD English EWT (Silveira et al. 2014; CC BY-SA 4.0)",
    "UD Spanish GSD (Universal Dependencies; CC BY-SA 4.0)",
    "GoEmotions (Demszky et al. 2020; CC BY 4.0)",
    "CEBaB (Abraham et al. 2022; CC BY 4.0)",
    (
        "wordfreq (Speer 2022; CC BY-SA 4.0), from Wikipedia, Google Books Ngrams, the Leeds Internet Corpus, ParaCrawl, "
        "OpenSubtitles and the freely available SUBTLEX lists of Brysbaert et al."
    ),
]
MINIMUM_COUNT = 15
# The languages that take words from wordfreq, and how many each takes.
LISTED = (
    "ar bg ca cs da de en es fa fi fil fr hi hu id is it lt lv mk ms nb nl pl pt ro ru sk sl sv tr uk ur vi"
)
LISTED_COUNT = 20_000
# A list counts as a text of this many words.
LISTED_TOKENS = 300_000
# Languages that their script gives away, so that runs of their letters would be wasted bytes.
OWN_SCRIPT = "bn bo el gu he hy ka km kn ko lo ml my or pa si ta te th"
# Languages in which a single character, however rare, is evidence.
IDEOGRAPHIC = {"ja", "zh-Hans", "zh-Hant"}

Sentences = dict[str, list[list[str]]]


def build(shop: Workshop) -> Product:
    sentences: Sentences = defaultdict(list)
    for row in shop.rows("language/ntrex/train"):
        sentences[row["label"]].append(words_in(row["text"]))
    held_out = {language: texts[-80:] for language, texts in sentences.items()}
    if shop.develops:
        sentences = defaultdict(list, {language: texts[:-80] for language, texts in sentences.items()})
    for row in shop.rows("language/common-voice/train", "language/tatoeba/train"):
        sentences[row["label"]].append(words_in(row["text"]))
    # The other analyzers hang on these two being recognized, in reviews and chat as well as in news.
    informal = shop.rows("classify/goemotions/dev", "sentiment/cebab/dev")
    sentences["en"] += (words_in(row["text"]) for row in informal)
    for language, name in (("en", "tag/ud-en-ewt/dev"), ("es", "words/ud-es-gsd/dev")):
        sentences[language] += (
            words_in(" ".join(s.forms)) for s in treebank.read(shop.lines(f"{name}.conllu"))
        )

    names = international_names(sentences)
    rows: list[Row] = []
    for language, texts in sorted(sentences.items()):
        parts = list(thinned(language, [[word for word in text if word not in names] for text in texts]))
        if language in LISTED.split():
            parts += listed_words(language, {name.lower() for name in names})
        rows += ({"text": " ".join(words), "label": language} for words in parts if words)
    options = f"--algorithm markov --min-count {MINIMUM_COUNT} --class-weights balanced --markup none"
    model = shop.train("classifier", shop.write_rows("language", rows), options)

    figures = {}
    for name, test in (development_tests(held_out, names) if shop.develops else lingua_tests(shop)).items():
        shop.write_rows(name, test)
        figures[f"{name}_accuracy"] = mean_accuracy(test, shop.predict(model, test))
    return Product(model, f"Which of {len(sentences)} languages a text is in", CREDITS, figures)


def words_in(text: str) -> list[str]:
    """Runs of letters and marks, with the apostrophes inside them."""
    kept = (c if unicodedata.category(c)[0] in "LM" or c in "'’" else " " for c in text)
    return [word for part in "".join(kept).split() if (word := part.strip("'’"))]


def international_names(sentences: Sentences) -> set[str]:
    """Words that four languages or more have only with a capital. NTREX tells the same news in every language."""
    languages: Counter[str] = Counter()
    for texts in sentences.values():
        words = {word for text in texts for word in text}
        languages.update(word for word in words if word[0].isupper() and word.lower() not in words)
    return {word for word, count in languages.items() if count >= 4}


def thinned(language: str, texts: list[list[str]]) -> Iterator[list[str]]:
    """Keeps √n of a word's n occurrences, so that the commonest words do not stand for the language's spelling."""
    if language in IDEOGRAPHIC:
        yield from texts
        yield from [
            sorted({c for text in texts for word in text for c in word if c >= "\u3040"})
        ] * MINIMUM_COUNT
        return
    if language in OWN_SCRIPT.split():
        letters = {c for text in texts for word in text for c in word if c.isalpha() and c >= "\u0370"}
        yield from [sorted(letters)] * MINIMUM_COUNT
        texts = texts[:60]
    seen: Counter[str] = Counter()
    for text in texts:
        kept = []
        for word in map(str.lower, text):
            seen[word] += 1
            if math.isqrt(seen[word]) ** 2 == seen[word]:
                kept.append(word)
        yield kept


def listed_words(language: str, names: set[str]) -> Iterator[list[str]]:
    """A language's commonest words, which are far more than its sentences have, thinned as those are.

    The lists come from the web, so each also has English words, which are left out.
    """
    wordfreq = importlib.import_module("wordfreq")
    english = {} if language == "en" else wordfreq.get_frequency_dict("en", "small")
    words = [
        [word] * max(1, round(math.sqrt(frequency * LISTED_TOKENS)))
        for word, frequency in wordfreq.get_frequency_dict(language, "small").items()
        if words_in(word) == [word] and word not in names and english.get(word, 0) < frequency
    ][:LISTED_COUNT]
    yield from (list(chain(*words[start : start + 10])) for start in range(0, len(words), 10))


def lingua_tests(shop: Workshop) -> dict[str, list[Row]]:
    kinds = ("sentences", "word-pairs", "single-words")
    return {f"lingua_{kind.replace('-', '_')}": shop.rows(f"language/lingua/test-{kind}") for kind in kinds}


def development_tests(held_out: Sentences, names: set[str]) -> dict[str, list[Row]]:
    tests: dict[str, list[Row]] = {"sentences": [], "pairs": [], "words": []}
    for language, texts in held_out.items():
        label = language.split("-")[0]
        words = sorted({word for text in texts for word in text if len(word) >= 5 and word not in names})
        tests["sentences"] += ({"text": " ".join(text), "label": label} for text in texts if text)
        tests["words"] += ({"text": word, "label": label} for word in words[::5])
        pairs = (pair for text in texts for pair in pairwise(text) if min(map(len, pair)) >= 5)
        unnamed = sorted({" ".join(pair).lower() for pair in pairs if names.isdisjoint(pair)})
        tests["pairs"] += ({"text": pair, "label": label} for pair in unnamed[::2])
    return tests


def mean_accuracy(test: list[Row], answers: list[Row]) -> float:
    """The mean of the languages' accuracies, when only the test's languages are candidates."""
    totals = Counter(row["label"] for row in test)
    right: Counter[str] = Counter()
    for row, answer in zip(test, answers):
        guesses = ((probability, tag.split("-")[0]) for tag, probability in answer["probabilities"].items())
        right[row["label"]] += max(guess for guess in guesses if guess[1] in totals)[1] == row["label"]
    return sum(right[language] / total for language, total in totals.items()) / len(totals)
