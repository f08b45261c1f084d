"""builtin:entities. The open sets are brought to Universal NER's conventions, which are these:

- There are people, places and organizations, and no other class.
- A word such as "American" is no name, and neither is an @mention.
- A name has no title or article before it, and no possessive or full stop after it.
"""

import random
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

import treebank
import word_classes
from spans import Example, Span
from treebank import Sentence, Word
from word_classes import Evidence
from workshop import Product, Workshop

TEACHER = "dslim/bert-base-NER"
CREDITS = [
    "Universal NER English EWT (Mayhew et al. 2024; CC BY-SA 4.0)",
    "UD English EWT (Silveira et al. 2014; CC BY-SA 4.0)",
    "GUM's open genres (Zeldes and the GUM annotators; CC BY and CC BY-SA)",
    "Re-DocRED (Yao et al. 2019; Tan et al. 2022; MIT, text CC BY-SA)",
    "CrossNER (Liu et al. 2021; MIT, text CC BY-SA)",
    "Broad Twitter Corpus (Derczynski et al. 2016; CC BY 4.0)",
    "WikiGold (Balasuriya et al. 2009; CC BY 4.0)",
    "WNUT 2017 (Derczynski et al. 2017; CC BY 4.0)",
    f"labels by {TEACHER} (David S. Lim; MIT)",
    word_classes.CREDIT,
]
LABELS = {"PER": "PER", "LOC": "LOC", "ORG": "ORG", "person": "PER", "location": "LOC", "place": "LOC"}
LABELS |= {"organization": "ORG", "corporation": "ORG", "group": "ORG"}
TITLE = re.compile(
    r"(mr|mrs|ms|miss|dr|prof|professor|sir|president|senator|sen|gov|governor|judge|general)\.?"
)
ADDRESS = re.compile(r"@|://|www\.")
CONNECTORS = {"of", "the", "for", "and", "&", "-", "'s", "’s", "de"}
CALENDAR = re.compile(
    r"((mon|tues?|wed(nes)?|thu(rs?)?|fri|sat(ur)?|sun)(day)?s?|jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?"
    r"|july?|aug(ust)?|sept?(ember)?|oct(ober)?|(nov|dec)(ember)?|christmas|thanksgiving|english|god|internet)\.?"
)


def build(shop: Workshop) -> Product:
    universal, test = shop.divide(
        read(shop, "entities/uner-en-ewt", "dev"), read(shop, "entities/uner-en-ewt", "test")
    )
    others, web = open_examples(shop)
    words = word_classes.common_words(90_000)
    classes = word_classes.gazetteer(shop, "name-classes", words, evidence(shop, others + web), 160)
    examples = universal * 6 + list(with_other_names(universal * 2, web))
    examples += others + web * 2 + list(with_other_names(web, others + web))
    data = shop.write_rows("entities", (example.row for example in examples))
    # Weights that the penalty removes cost nothing, while pruning to the same size afterwards costs two points.
    model = shop.train(
        "tagger", data, "--algorithm crf --l1 0.5 --language en --max-size 5.5MB --gazetteer", classes
    )
    description = "Names of people, places and organizations in English"
    return Product(model, description, CREDITS, {"uner_en_ewt_span_f1": span_f1(shop, model, test)})


def read(shop: Workshop, corpus: str, parts: str = "train") -> list[Example]:
    return [Example.of(row) for row in shop.rows(*(f"{corpus}/{part}" for part in parts.split()))]


def span_f1(shop: Workshop, model: Path, test: list[Example]) -> float:
    scores = shop.run("evaluate", model, shop.write_rows("names-test", (example.row for example in test)))
    return float(scores[0]["span_f1"])


def open_examples(shop: Workshop) -> tuple[list[Example], list[Example]]:
    """The sets other than Universal NER, and model-labelled web text, all in its conventions."""
    web = treebank.read(shop.lines("tag/ud-en-ewt/train.conllu"))
    gum = treebank.read(shop.lines("words/gum-open/train.conllu"))
    examples = read(shop, "entities/redocred") + read(shop, "entities/wikigold")
    examples += read(shop, "entities/crossner", "train dev test")
    for corpus in ("entities/btc", "tag/wnut17"):
        examples += map(without_mentions, read(shop, corpus, "train dev test"))
    examples += filter(None, map(named_mentions, gum))
    adjectives = proper_adjectives(web + gum)
    return (
        [reconciled(example, adjectives) for example in examples if example.tokens],
        [reconciled(example, adjectives) for example in model_labelled(web, teacher_answers(shop, web))],
    )


def evidence(shop: Workshop, examples: list[Example]) -> list[Evidence]:
    """What kind of name a word is with a capital, and what part of speech it is without."""
    treebanks = treebank.read(
        shop.lines("tag/ud-en-ewt/train.conllu") + shop.lines("words/gum-open/train.conllu")
    )
    words = [word for sentence in treebanks for word in sentence.words]
    return [
        Evidence(capitalized_tokens(examples), weight=2.5),
        Evidence([(word.form, word.upos) for word in words]),
    ]


def capitalized_tokens(examples: list[Example]) -> list[tuple[str, str]]:
    """A first name is told from a surname, and "Bank" or "River" from a name that stands alone."""
    return [
        (token, tag)
        for example in examples
        for token, tag in zip(example.tokens, example.row["tags"])
        if token[:1].isupper()
    ]


def with_other_names(examples: list[Example], source: list[Example]) -> Iterator[Example]:
    """Copies with each name swapped for one of its kind and length, so that the context has to tell."""
    found: defaultdict[tuple[str, int], set[tuple[str, ...]]] = defaultdict(set)
    for example in source:
        for start, end, label in example.spans:
            found[label, min(end - start, 3)].add(tuple(example.tokens[start:end]))
    names = {kind: sorted(each) for kind, each in found.items()}
    generator = random.Random(0)
    for example in (example for example in examples if example.spans):
        copy = Example([], [])
        position = 0
        for start, end, label in example.spans:
            name = generator.choice(names[label, min(end - start, 3)])
            copy.tokens += example.tokens[position:start]
            copy.spans.append((len(copy.tokens), len(copy.tokens) + len(name), label))
            copy.tokens += map(str.lower, name) if example.tokens[start].islower() else name
            position = end
        yield Example(copy.tokens + example.tokens[position:], copy.spans)


def reconciled(example: Example, adjectives: set[str]) -> Example:
    tokens = [token.lower() for token in example.tokens]
    spans = []
    for start, end, label in example.spans:
        while start < end and (
            example.tokens[start] in ("the", "#", "-")
            or (LABELS.get(label) == "PER" and TITLE.fullmatch(tokens[start]))
        ):
            start += 1
        while start < end and tokens[end - 1] in ("'s", "’s", ".", ",", "/", "-"):
            end -= 1
        is_adjective = start < end and tokens[end - 1].removesuffix("s") in adjectives and end - start <= 2
        if start < end and label in LABELS and (LABELS[label] == "PER" or not is_adjective):
            spans.append((start, end, LABELS[label]))
    return Example(example.tokens, spans)


def proper_adjectives(sentences: list[Sentence]) -> set[str]:
    """Words such as "american" and "catholic": adjectives whose lemma has a capital."""
    words = [word for sentence in sentences for word in sentence.words if word.upos == "ADJ"]
    found = {word.form.lower() for word in words if word.lemma.istitle() and word.xpos == "JJ"}
    return {
        word
        for word in found
        if word.endswith(("an", "ese", "ish", "ch", "ic", "i", "ss", "ek", "im", "iet"))
    }


def without_mentions(example: Example) -> Example:
    """Takes out @mentions, which these sets cut in two and tag as names, or leave untagged."""
    tokens = example.tokens
    kept = [
        i for i, token in enumerate(tokens) if not token.startswith("@") and (i == 0 or tokens[i - 1] != "@")
    ]
    tags = example.row["tags"]
    return Example.of({"tokens": [tokens[i] for i in kept], "tags": [tags[i] for i in kept]})


def is_proper(word: Word) -> bool:
    return word.xpos.startswith("NNP")


def mentions(sentence: Sentence) -> Iterator[Span]:
    """GUM's nested mentions, which read `Entity=(7-place-…` where they open and `Entity=7)` where they close."""
    opened: list[tuple[int, str]] = []
    for index, word in enumerate(sentence.words):
        note = re.search(r"Entity=([^|]*)", word.notes)
        for kind, bracket in re.findall(r"\(\d+-(\w+)[^()]*|(\))", note[1] if note else ""):
            if not bracket:
                opened.append((index, kind))
            elif opened:
                start, kind = opened.pop()
                yield start, index + 1, kind


def named_mentions(sentence: Sentence) -> Example | None:
    """The widest mentions that are just a name, or None if they leave a proper noun unexplained."""
    words = sentence.words
    spans: list[Span] = []
    free = set(range(len(words)))
    for start, end, kind in sorted(mentions(sentence), key=lambda span: span[0] - span[1]):
        while start < end and not is_proper(words[start]):
            start += 1
        inner = words[start:end]
        connectors = {"-", "de"} if kind == "person" else CONNECTORS - {"and"}
        is_name = (
            bool(inner) and is_proper(inner[-1]) and all(is_proper(w) or w.form in connectors for w in inner)
        )
        if is_name and free.issuperset(range(start, end)):
            free -= set(range(start, end))
            spans.append((start, end, kind))
    return None if any(is_proper(words[index]) for index in free) else Example(sentence.forms, sorted(spans))


def teacher_answers(shop: Workshop, sentences: list[Sentence]) -> list[Example]:
    """The teacher reads only the sentences that have a proper noun, with capitals where they belong."""

    def recased(word: Word) -> str:
        if is_proper(word):
            is_miswritten = word.form.islower() or (word.form.isupper() and len(word.form) > 4)
            return word.form.title() if is_miswritten else word.form
        return word.form if word.lemma[0].isupper() or word.form.istitle() else word.form.lower()

    asked = [index for index, sentence in enumerate(sentences) if any(map(is_proper, sentence.words))]
    answers = shop.ask(
        "english-names",
        lambda path: shop.run("import", TEACHER, "--max-size", "115MB", "-o", path),
        [{"tokens": list(map(recased, sentences[index].words))} for index in asked],
    )
    examples = [Example(sentence.forms, []) for sentence in sentences]
    for index, answer in zip(asked, answers):
        examples[index] = Example.answered(sentences[index].forms, answer)
    return examples


def model_labelled(sentences: list[Sentence], found: list[Example]) -> Iterator[Example]:
    """Text whose parts of speech say where names can be, while a model says where they end and what they are.

    A name gets the label that it gets most often anywhere. A sentence is left out if a proper noun in it gets none,
    or if a name is cut in two.
    """
    votes: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for example in found:
        for start, end, label in example.spans:
            # The teacher calls "US" in "US troops" an adjective, and Universal NER a place.
            votes[example.name(start, end)][label] += 1 if label == "MISC" else 3
    for sentence, example in zip(sentences, found):
        words = sentence.words
        places = [(start, end) for start, end, _ in example.spans if any(map(is_proper, words[start:end]))]
        covered = {index for start, end in places for index in range(start, end)}
        for index, word in enumerate(words):
            form = word.form.lower()
            is_other = CALENDAR.fullmatch(form) or TITLE.fullmatch(form) or ADDRESS.search(form)
            if is_proper(word) and index not in covered and not is_other:
                places.append((index, index + 1))
        places = sorted(place for place in places if not ADDRESS.search(example.name(*place)))
        labels = [votes[example.name(*place)].most_common(1) for place in places]
        if all(labels):
            spans = [(*place, label[0][0]) for place, label in zip(places, labels)]
            if all(a[1] < b[0] or {a[2], b[2]} == {"ORG", "PER"} for a, b in pairwise(spans)):
                yield Example(sentence.forms, spans)
