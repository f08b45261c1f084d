"""builtin:entities. The open sets are brought to Universal NER's conventions, which are these:

- There are people, places and organizations, and no other class.
- A word such as "American" is no name, and neither is an @mention.
- A name has no title or article before it, and no possessive or full stop after it.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

import treebank
from treebank import Sentence, Word
from workshop import Product, Row, Workshop

CREDITS = [
    "Universal NER English EWT (Mayhew et al. 2024; CC BY-SA 4.0)",
    "UD English EWT (Silveira et al. 2014; CC BY-SA 4.0)",
    "GUM's open genres (Zeldes and the GUM annotators; CC BY and CC BY-SA)",
    "Re-DocRED (Yao et al. 2019; Tan et al. 2022; MIT, text CC BY-SA)",
    "CrossNER (Liu et al. 2021; MIT, text CC BY-SA)",
    "Broad Twitter Corpus (Derczynski et al. 2016; CC BY 4.0)",
    "WikiGold (Balasuriya et al. 2009; CC BY 4.0)",
    "WNUT 2017 (Derczynski et al. 2017; CC BY 4.0)",
]
LABELS = {"PER": "PER", "LOC": "LOC", "ORG": "ORG", "person": "PER", "location": "LOC", "place": "LOC"}
LABELS |= {"organization": "ORG", "corporation": "ORG", "group": "ORG"}
TITLE = re.compile(
    r"(mr|mrs|ms|miss|dr|prof|professor|sir|president|senator|sen|gov|governor|judge|general)\.?"
)
CONNECTORS = {"of", "the", "for", "and", "&", "-", "'s", "’s", "de"}
CALENDAR = re.compile(
    r"((mon|tues?|wed(nes)?|thu(rs?)?|fri|sat(ur)?|sun)(day)?s?|jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?"
    r"|july?|aug(ust)?|sept?(ember)?|oct(ober)?|(nov|dec)(ember)?|christmas|thanksgiving|english|god|internet)\.?"
)

Span = tuple[int, int, str]


@dataclass
class Example:
    tokens: list[str]
    spans: list[Span]

    @classmethod
    def of(cls, row: Row) -> "Example":
        spans: list[Span] = []
        for index, tag in enumerate(row["tags"]):
            if tag.startswith("I-") and spans and spans[-1][1:] == (index, tag[2:]):
                spans[-1] = (spans[-1][0], index + 1, tag[2:])
            elif tag != "O":
                spans.append((index, index + 1, tag[2:]))
        return cls(row["tokens"], spans)

    @property
    def row(self) -> Row:
        tags = ["O"] * len(self.tokens)
        for start, end, label in self.spans:
            tags[start:end] = [f"B-{label}"] + [f"I-{label}"] * (end - start - 1)
        return {"tokens": self.tokens, "tags": tags}


def build(shop: Workshop) -> Product:
    def read(corpus: str, parts: str = "train") -> list[Example]:
        return [Example.of(row) for row in shop.rows(*(f"{corpus}/{part}" for part in parts.split()))]

    def train(examples: list[Example], options: str) -> Path:
        return shop.train(
            "tagger", shop.write_rows("entities", (example.row for example in examples)), options
        )

    web = treebank.read(shop.lines("tag/ud-en-ewt/train.conllu"))
    gum = treebank.read(shop.lines("words/gum-open/train.conllu"))
    universal, test = shop.divide(read("entities/uner-en-ewt", "dev"), read("entities/uner-en-ewt", "test"))
    others = (
        read("entities/redocred") + read("entities/wikigold") + read("entities/crossner", "train dev test")
    )
    others += map(
        without_mentions, read("entities/btc", "train dev test") + read("tag/wnut17", "train dev test")
    )
    others += filter(None, map(named_mentions, gum))
    adjectives = proper_adjectives(web + gum)
    examples = universal * 3 + [reconciled(example, adjectives) for example in others if example.tokens]
    examples += (
        reconciled(example, adjectives) for example in model_labelled(web, shop, train(examples, ""))
    )
    model = train(examples, "--algorithm crf --language en --max-size 3.3MB")
    scores = shop.run("evaluate", model, shop.write_rows("uner", (example.row for example in test)))[0]
    description = "Names of people, places and organizations in English"
    return Product(model, description, CREDITS, {"uner_en_ewt_span_f1": scores["span_f1"]})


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


def model_labelled(sentences: list[Sentence], shop: Workshop, model: Path) -> Iterator[Example]:
    """Web text whose parts of speech say where the names are, while a first model says what they are.

    The model reads each sentence with capitals on its proper nouns alone. A name gets the label that it gets most
    often anywhere. A sentence is left out if a proper noun in it gets none.
    """

    def recased(word: Word) -> str:
        if is_proper(word):
            return (
                word.form.title()
                if word.form.islower() or (word.form.isupper() and len(word.form) > 4)
                else word.form
            )
        return word.form if word.lemma[0].isupper() else word.form.lower()

    answers = shop.predict(model, ({"tokens": list(map(recased, sentence.words))} for sentence in sentences))
    found = [
        Example.of({"tokens": [], "tags": [token["tag"] for token in answer["tokens"]]}) for answer in answers
    ]
    votes: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for sentence, example in zip(sentences, found):
        for start, end, label in example.spans:
            votes[" ".join(sentence.forms[start:end]).lower()][label] += 1
    for sentence, example in zip(sentences, found):
        words = sentence.words
        places = [(start, end) for start, end, _ in example.spans if any(map(is_proper, words[start:end]))]
        covered = {index for start, end in places for index in range(start, end)}
        for index, word in enumerate(words):
            form = word.form.lower()
            if (
                is_proper(word)
                and index not in covered
                and not (CALENDAR.fullmatch(form) or TITLE.fullmatch(form))
            ):
                places.append((index, index + 1))
        places.sort()
        labels = [votes[" ".join(sentence.forms[start:end]).lower()].most_common(1) for start, end in places]
        if all(labels) and all(a[1] < b[0] for a, b in pairwise(places)):
            yield Example(sentence.forms, [(*place, label[0][0]) for place, label in zip(places, labels)])
