"""builtin:pos and builtin:lemma. Each is one file for English and Spanish, whose words tell them apart."""

from collections import Counter, defaultdict
from dataclasses import replace
from pathlib import Path

import conjugation
import inflections
import treebank
import word_classes
from treebank import Sentence, Word
from word_classes import Evidence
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
    english, spanish, tests = prepare(shop)
    data = shop.write("pos.conllu", treebank.lines(english + spanish))
    model = shop.train("tagger", data, "--algorithm crf --max-size 4MB")
    figures = {
        f"{name}_accuracy": shop.run("evaluate", model, test)[0]["accuracy"] for name, test in tests.items()
    }
    return Product(model, "Universal parts of speech for English and Spanish", CREDITS, figures)


def lemmas(shop: Workshop) -> Product:
    """A model for each language, since English lemmas keep a name's capital and Spanish ones do not."""
    english, spanish, tests = prepare(shop)
    model = english_lemmatizer(shop, english, including=spanish_lemmatizer(shop, spanish))
    figures: dict[str, float] = {}
    for name, test in tests.items():
        scores = shop.run("evaluate", model, test)[0]
        figures |= {f"{name}_{metric}": scores[metric] for metric in ("accuracy", "caseless_accuracy")}
    credits = [*CREDITS, word_classes.CREDIT, "model-written inflections"]
    return Product(model, "Lemmas for English and Spanish", credits, figures)


def english_lemmatizer(shop: Workshop, sentences: list[Sentence], including: Path) -> Path:
    words = [word for sentence in sentences for word in sentence.words]
    evidence = [
        Evidence([(w.form, str(w.lemma[0].isupper())) for w in words if w.form[0].isupper()], weight=1.5),
        Evidence([(w.form, str(w.lemma[0].isupper())) for w in words]),
        Evidence([(w.form, w.upos) for w in words]),
    ]
    classes = word_classes.gazetteer(shop, "lemma-classes", word_classes.common_words(60_000), evidence, 64)
    data = shop.write("lemma.conllu", treebank.lines(sentences + inflections.english_sentences(sentences)))
    return shop.train(
        "lemmatizer", data, "--language en --max-size 6MB --gazetteer", classes, "--include", including
    )


def spanish_lemmatizer(shop: Workshop, sentences: list[Sentence]) -> Path:
    sentences = with_verbs_mended(sentences)
    data = shop.write("lemma-es.conllu", treebank.lines(sentences + inflections.spanish_sentences(sentences)))
    return shop.train("lemmatizer", data, "--language es --max-size 2MB")


def prepare(shop: Workshop) -> tuple[list[Sentence], list[Sentence], dict[str, Path]]:
    """The English and the Spanish sentences to train on, and the files to measure on."""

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
    tests = {"ud_en_ewt": english_test, "ud_es_gsd": spanish_test}
    files = {corpus: shop.write(f"{corpus}.conllu", treebank.lines(test)) for corpus, test in tests.items()}
    return english, spanish, files


def with_verbs_mended(sentences: list[Sentence]) -> list[Sentence]:
    """Some of GSD's lemmas are a program's guesses, such as "recomer" for "recomiendo". Listed verbs get their own.

    The UniMorph set is older, and leaves most participles as they are, so those teach nothing.
    """
    listed = conjugation.lemmas()
    for sentence in sentences:
        for word in sentence.words:
            form = word.form.lower()
            is_listed = listed.get(word.lemma) == word.lemma
            if word.upos == "VERB" and form in listed and not is_listed and word.lemma != "ser":
                word.lemma = listed[form]
            elif "V.PTCP" in word.features and not word.lemma.endswith("r"):
                word.lemma = "_"
    return sentences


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
