"""Reads and writes CoNLL-U."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field


@dataclass
class Word:
    form: str
    lemma: str
    upos: str
    xpos: str = "_"
    features: str = "_"
    notes: str = "_"
    has_space_after: bool = True


@dataclass
class Sentence:
    words: list[Word] = field(default_factory=list)
    # For words that are written as one, as "de el" is "del": the first's index, their number and that form.
    contractions: dict[int, tuple[int, str]] = field(default_factory=dict)

    @property
    def forms(self) -> list[str]:
        return [word.form for word in self.words]


def read(lines: Iterable[str]) -> list[Sentence]:
    sentences = [Sentence()]
    spaces: list[bool] = []  # What is known of the next words, from their contraction.
    for line in lines:
        cells = line.split("\t")
        has_space = "SpaceAfter=No" not in cells[-1]
        if not line:
            sentences.append(Sentence())
        elif line.startswith("#") or "." in cells[0]:
            continue
        elif "-" in cells[0]:
            first, last = map(int, cells[0].split("-"))
            sentences[-1].contractions[first - 1] = (last - first + 1, cells[1])
            # Only a word with an apostrophe is always to be cut, as "don't" is, and not "del" or "darse".
            spaces = ["'" not in cells[1] and "’" not in cells[1]] * (last - first) + [has_space]
        else:
            has_space = spaces.pop(0) if spaces else has_space
            sentences[-1].words.append(
                Word(cells[1], cells[2], cells[3], cells[4], cells[5], cells[9], has_space)
            )
    return [sentence for sentence in sentences if sentence.words]


def lines(sentences: Iterable[Sentence]) -> Iterator[str]:
    for sentence in sentences:
        for number, word in enumerate(sentence.words, 1):
            note = "_" if word.has_space_after else "SpaceAfter=No"
            yield "\t".join([str(number), word.form, word.lemma, word.upos, *"_____", note])
        yield ""
