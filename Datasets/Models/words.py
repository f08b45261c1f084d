"""builtin:pos and builtin:lemma. Each is one model for English and Spanish, whose words tell them apart."""

from collections import Counter, defaultdict
from dataclasses import replace
from pathlib import Path

import inflections
import treebank
from treebank import Sentence, Word
from workshop import Product, Workshop

CREDITS = [
    "UD English EWT (Silveira et al. 2014; CC BY-SA 4.0)",
    "GUM's open genres (Zeldes and the GUM annotators; CC BY and CC BY-SA)",
    "UD Spanish GSD (Universal Dependencies; with McCarthy et al. 2019; CC BY-SA 4.0)",
    "UD Spanish PUD (Universal Dependencies; CC BY-SA 3.0)",
]

# The parts of speech that a UniMorph feature can stand for, the usual one first.
UNIMORPH = {
    "PROPN": ["PROPN"],
    "N": ["NOUN"],
    "ADJ": ["ADJ"],
    "V": ["VERB", "AUX"],
    "ADP": ["ADP"],
    "DET": ["DET"],
    "PRO": ["PRON"],
    "CONJ": ["SCONJ", "CCONJ"],
    "ADV": ["ADV"],
    "NUM": ["NUM"],
    "PART": ["PART", "ADV"],
}


def parts_of_speech(shop: Workshop) -> Product:
    data, tests = prepare(shop, "pos")
    model = shop.train("tagger", data, "--algorithm crf --max-size 4MB")
    figures = {
        f"{name}_accuracy": shop.run("evaluate", model, test)[0]["accuracy"] for name, test in tests.items()
    }
    return Product(model, "Universal parts of speech for English and Spanish", CREDITS, figures)


def lemmas(shop: Workshop) -> Product:
    data, tests = prepare(shop, "lemma")
    model = shop.train("lemmatizer", data, "--max-size 4MB")
    figures: dict[str, float] = {}
    for name, test in tests.items():
        scores = shop.run("evaluate", model, test)[0]
        figures |= {f"{name}_{metric}": scores[metric] for metric in ("accuracy", "caseless_accuracy")}
    return Product(model, "Lemmas for English and Spanish", [*CREDITS, "model-written inflections"], figures)


def prepare(shop: Workshop, name: str) -> tuple[Path, dict[str, Path]]:
    def read(part: str) -> list[Sentence]:
        return treebank.read(shop.lines(f"{part}.conllu"))

    english, english_test = shop.divide(read("tag/ud-en-ewt/dev"), read("tag/ud-en-ewt/test"))
    english += read("tag/ud-en-ewt/train") + read("words/gum-open/train")
    spanish, spanish_test = shop.divide(read("words/ud-es-gsd/dev"), read("words/ud-es-gsd/test"))
    # The UniMorph set was split anew, so any sentence that is measured on must be taken out of it.
    measured = {tuple(sentence.forms) for sentence in spanish_test}
    more = [
        sentence for sentence in read("words/es-gsd-lemmas/train") if tuple(sentence.forms) not in measured
    ]
    spanish += with_parts_of_speech(more, like=spanish) + with_gsd_lemmas(read("words/ud-es-pud/test"))
    spanish = [as_written(sentence) if index % 3 == 0 else sentence for index, sentence in enumerate(spanish)]
    sentences = english + spanish
    if name == "lemma":
        sentences += inflections.sentences(beside=sentences)
    tests = {"ud_en_ewt": english_test, "ud_es_gsd": spanish_test}
    return shop.write(f"{name}.conllu", treebank.lines(sentences)), {
        corpus: shop.write(f"{corpus}.conllu", treebank.lines(test)) for corpus, test in tests.items()
    }


def with_parts_of_speech(sentences: list[Sentence], like: list[Sentence]) -> list[Sentence]:
    """Turns UniMorph features into parts of speech. Where they leave a choice, the lemma's usual one is taken."""
    seen: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for sentence in like:
        for word in sentence.words:
            seen[word.lemma][word.upos] += 1
    for sentence in sentences:
        for word in sentence.words:
            word.upos = max(possible_parts(word), key=lambda part: seen[word.lemma][part])
    return sentences


def possible_parts(word: Word) -> list[str]:
    features = word.features.split(";")
    for feature, parts in UNIMORPH.items():
        if feature in features:
            return parts
    if "V.PTCP" in features or "V.MSDR" in features:
        return UNIMORPH["V"] if word.lemma.endswith("r") else ["ADJ"]
    return ["X", "SYM"] if any(character.isalnum() for character in word.form) else ["PUNCT", "SYM"]


def with_gsd_lemmas(sentences: list[Sentence]) -> list[Sentence]:
    """GSD writes every lemma in lower case, a name's too."""
    return [
        replace(sentence, words=[replace(word, lemma=word.lemma.lower()) for word in sentence.words])
        for sentence in sentences
    ]


def as_written(sentence: Sentence) -> Sentence:
    """Joins "de el" into "del" and "dar se" into "darse", as raw text has them, with the first word's answers."""
    words = list(sentence.words)
    for first, (count, form) in sorted(sentence.contractions.items(), reverse=True):
        words[first : first + count] = [
            replace(words[first], form=form, has_space_after=words[first + count - 1].has_space_after)
        ]
    return Sentence(words)
